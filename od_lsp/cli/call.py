"""Runs one of the registry's commands in the terminal."""

import os
from argparse import Namespace
from pathlib import Path
from typing import Any

import anyio
from pydantic.alias_generators import to_camel

from od_lsp.cli.log import start_log
from od_lsp.cli.terminal import TerminalPort
from od_lsp.commands.command import Context
from od_lsp.commands.registry import COMMANDS
from od_lsp.studio.studio import Studio
from od_lsp.workspace.workspace import Workspace


def call_command(name: str, options: Namespace, arguments: dict[str, object]) -> Any:
    async def call() -> Any:
        folder = Path.cwd()
        port = TerminalPort(folder, as_json=options.json)
        locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
        context = Context(Studio(Workspace([folder])), port, folder, locale=locale)
        return await COMMANDS[name].run(context, arguments)

    start_log()
    return anyio.run(call)


def arguments_of(options: Namespace, *, but: str) -> dict[str, object]:
    """The options as a command takes them, less those that only the terminal has a use for."""
    own = vars(options).keys() - {"handler", "json", but}
    return {to_camel(key): vars(options)[key] for key in own}
