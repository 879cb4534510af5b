"""Finds the agent CLIs that are installed."""

import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import anyio
from pydantic import BaseModel

from od_lsp.agents.catalogue import agent_named, all_agents
from od_lsp.agents.definition import Agent
from od_lsp.agents.process import exited, owned_process
from od_lsp.errors import UserError

_PROBE_SECONDS = 5
# Where installers put CLIs. An editor started from a dock often has none of them in PATH.
_USUAL_FOLDERS = ("~/.local/bin", "~/.npm-global/bin", "/opt/homebrew/bin", "/usr/local/bin")


class Installed(NamedTuple):
    agent: Agent
    executable: str


class AgentStatus(BaseModel):
    id: str
    name: str
    available: bool
    path: str | None
    version: str | None = None
    auth: Literal["ok", "missing", "unknown"] = "unknown"
    models: list[str]
    install: str


def search_folders() -> list[str]:
    """Absolute ones only: a relative one would find programs in the project."""
    listed = os.environ.get("OD_AGENT_PATH")
    if listed is None:
        folders = [*os.get_exec_path(), *map(os.path.expanduser, _USUAL_FOLDERS)]
    else:
        folders = listed.split(os.pathsep)
    return list(dict.fromkeys(filter(os.path.isabs, folders)))


def find_executable(agent: Agent) -> str | None:
    override = os.environ.get(agent.override_variable)
    if override and os.path.dirname(override):
        return shutil.which(os.path.abspath(os.path.expanduser(override)))
    path = os.pathsep.join(search_folders())
    names = [override] if override else agent.executables
    found = (shutil.which(name, path=path) for name in names)
    # On Windows, which() tries the current directory first.
    return next((file for file in found if file and os.path.isabs(file)), None)


def choose_agent(agent_id: str | None) -> Installed:
    """The one named, or else the first installed."""
    wanted = [agent_named(agent_id)] if agent_id else all_agents()
    for agent in wanted:
        if executable := find_executable(agent):
            return Installed(agent, executable)
    raise UserError(not_found_message(wanted))


def not_found_message(agents: Sequence[Agent]) -> str:
    names = ", ".join(name for agent in agents for name in agent.executables)
    where = "PATH and the usual install folders"
    if "OD_AGENT_PATH" in os.environ:
        where = f"OD_AGENT_PATH ({os.pathsep.join(search_folders()) or 'no absolute folder'})"
    lines = [f"No agent CLI was found. Looked for {names} in {where}."]
    for agent in agents:
        variable = agent.override_variable
        if override := os.environ.get(variable):
            lines.append(f"{variable} is {override}, which is not an executable. Mend or unset it.")
        else:
            lines.append(f"Install {agent.name} with `{agent.install}`, or set {variable} to it.")
    return "\n".join(lines)


async def detect_agents() -> list[AgentStatus]:
    statuses = [
        AgentStatus(
            id=agent.id,
            name=agent.name,
            available=False,
            path=find_executable(agent),
            models=list(agent.models),
            install=agent.install,
        )
        for agent in all_agents()
    ]
    async with anyio.create_task_group() as tasks:
        for agent, status in zip(all_agents(), statuses, strict=True):
            tasks.start_soon(_examine, agent, status)
    return statuses


async def _examine(agent: Agent, status: AgentStatus) -> None:
    if not status.path:
        return
    try:
        _, output = await _probe([status.path, "--version"])
        status.available = True
        if version := re.search(r"\d+\.\d+[\w.+-]*", output):
            status.version = version[0]
        if agent.auth_probe:
            code, _ = await _probe([status.path, *agent.auth_probe])
            status.auth = "ok" if code == 0 else "missing" if code == 1 else "unknown"
    except OSError:
        status.available = False


async def _probe(argv: list[str]) -> tuple[int | None, str]:
    """In an empty folder, since a CLI loads the hooks of whatever project it starts in."""
    output = b""
    with tempfile.TemporaryDirectory() as neutral, anyio.move_on_after(_PROBE_SECONDS):
        async with owned_process(argv, Path(neutral)) as process:
            assert process.stdin
            assert process.stdout
            await process.stdin.aclose()
            async for chunk in process.stdout:
                output = (output + chunk)[:4_000]
            return await exited(process), output.decode(errors="replace")
    return None, output.decode(errors="replace")
