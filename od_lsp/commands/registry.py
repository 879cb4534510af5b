"""Every command, by name. The editor offers each as `od.<name>`."""

from typing import Any

from od_lsp.commands.brand.diff import diff_brand
from od_lsp.commands.brand.export import export_brand
from od_lsp.commands.brand.extract import extract_brand
from od_lsp.commands.brand.init import init_brand
from od_lsp.commands.brand.show import show_brand
from od_lsp.commands.command import Command
from od_lsp.commands.conversation import show_conversation
from od_lsp.commands.design import cancel, compose_prompt, generate, send
from od_lsp.commands.doctor import doctor
from od_lsp.commands.library import add_to_library, check_library, list_library, show_library
from od_lsp.commands.preview import preview, stop_preview
from od_lsp.commands.runs import diff_run, list_runs, replay_run, show_run, undo_run
from od_lsp.commands.setup import list_agents, trust

_ALL: list[Command[Any, Any]] = [
    *(compose_prompt, generate, send, cancel, list_agents, trust),
    doctor,
    *(preview, stop_preview),
    *(list_runs, show_run, diff_run, undo_run, replay_run, show_conversation),
    *(show_brand, init_brand, extract_brand, export_brand, diff_brand),
    *(list_library, show_library, check_library, add_to_library),
]

COMMANDS = {command.name: command for command in _ALL}
