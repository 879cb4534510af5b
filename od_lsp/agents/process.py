"""A child process with an owner: when the block ends, so does all that the child started."""

import os
import signal
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import anyio
import psutil
from anyio.abc import Process

_GRACE = 1.0  # seconds between asking a process to end and killing it
_POLL = 0.02


@asynccontextmanager
async def owned_process(argv: Sequence[str], cwd: Path) -> AsyncIterator[Process]:
    with anyio.CancelScope(shield=True):
        process = await anyio.open_process(argv, cwd=cwd, start_new_session=True)
    try:
        yield process
    finally:
        with anyio.CancelScope(shield=True):
            await _end(process)


async def exited(process: Process) -> int:
    """Not `wait()`, which also waits for every grandchild that holds the pipes open."""
    while process.returncode is None:  # noqa: ASYNC110
        await anyio.sleep(_POLL)
    return process.returncode


async def _end(process: Process) -> None:
    # A descendant in a session of its own is missed by a signal to the group.
    family: list[psutil.Process] = []
    if process.returncode is None:
        with suppress(psutil.Error):
            leader = psutil.Process(process.pid)
            family = [leader, *leader.children(recursive=True)]
    _signal(process, family, force=False)
    with anyio.move_on_after(_GRACE):
        await exited(process)
    _signal(process, family, force=True)
    with anyio.move_on_after(_GRACE):
        await process.aclose()


def _signal(process: Process, family: list[psutil.Process], *, force: bool) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL if force else signal.SIGTERM)
    for member in family:
        with suppress(psutil.Error):
            member.kill() if force else member.terminate()
