"""A child process with an owner: when the block ends, so does all that the child started."""

import os
import signal
import sys
import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import anyio
import psutil
from anyio import to_thread
from anyio.abc import Process

_GRACE = 1.0  # seconds between asking a process to end and killing it
_POLL = 0.02
_MARK = "OD_PROCESS_MARK"  # inherited by all that the child starts


@asynccontextmanager
async def owned_process(argv: Sequence[str], cwd: Path) -> AsyncIterator[Process]:
    mark = uuid.uuid4().hex
    with anyio.CancelScope(shield=True):
        env = os.environ | {_MARK: mark}
        process = await anyio.open_process(argv, cwd=cwd, env=env, start_new_session=True)
    try:
        yield process
    finally:
        with anyio.CancelScope(shield=True):
            await _end(process, await to_thread.run_sync(_family, process, mark))


async def exited(process: Process) -> int:
    """Not `wait()`, which also waits for every grandchild that holds the pipes open."""
    while process.returncode is None:  # noqa: ASYNC110
        await anyio.sleep(_POLL)
    return process.returncode


def _family(process: Process, mark: str) -> list[psutil.Process]:
    """A descendant may leave the process group, and outlive the parent that links it to us."""
    family: list[psutil.Process] = []
    if process.returncode is None:
        with suppress(psutil.Error):
            leader = psutil.Process(process.pid)
            family = [leader, *leader.children(recursive=True)]
    we_started = psutil.Process().create_time()
    for other in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if other.create_time() >= we_started and other.environ().get(_MARK) == mark:
                family.append(other)
    return list(dict.fromkeys(family))


async def _end(process: Process, family: list[psutil.Process]) -> None:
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
