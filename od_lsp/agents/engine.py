"""Runs one turn of an agent CLI. Nothing here knows one agent from another."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import anyio
from anyio.abc import ByteReceiveStream, Process
from anyio.lowlevel import checkpoint
from anyio.streams.buffered import BufferedByteReceiveStream

from od_lsp.agents.definition import Agent, Launch, Wire
from od_lsp.agents.detect import Installed
from od_lsp.agents.events import AgentEvent, Error
from od_lsp.agents.process import exited, owned_process

MAX_LINE = 64_000_000
_STDERR_TAIL = 1_000
_LAST_WORDS = 1.0  # seconds for output that is still in the pipe when the process exits
_WIND_DOWN = 3.0  # seconds for a CLI to save its session once the turn is over

Emit = Callable[[AgentEvent], Awaitable[None]]


async def run_turn(
    installed: Installed, launch: Launch, prompt: str, cwd: Path, emit: Emit
) -> None:
    """A failure is an `Error` event. Cancelling ends the process and all that it started."""
    agent = installed.agent

    async def emit_with_advice(event: AgentEvent) -> None:
        await emit(_advised(agent, event) if isinstance(event, Error) else event)

    argv = [installed.executable, *agent.arguments(launch)]
    started = False
    try:
        async with owned_process(argv, cwd) as process:
            started = True
            failure = await _converse(process, agent.wire(), prompt, emit_with_advice)
    except OSError as error:
        if started:
            raise
        failure = f"{installed.executable} could not be started: {error.strerror}"
    if failure:
        await emit_with_advice(Error(code="crashed", message=failure))


async def _converse(process: Process, wire: Wire, prompt: str, emit: Emit) -> str | None:
    """Gives the reason if the turn did not reach its end."""
    stdin, stdout, stderr = process.stdin, process.stdout, process.stderr
    assert stdin and stdout and stderr  # noqa: PT018
    tail = bytearray()
    reading = anyio.CancelScope()

    async def send_prompt() -> None:
        with suppress(anyio.BrokenResourceError, anyio.ClosedResourceError, OSError):
            await stdin.send(wire.opening(prompt))

    async def keep_tail() -> None:
        async for chunk in stderr:
            tail[:] = (tail + chunk)[-_STDERR_TAIL:]

    async def stop_reading_after_exit() -> None:
        await exited(process)
        reading.deadline = anyio.current_time() + _LAST_WORDS

    async def emit_and_extend(event: AgentEvent) -> None:
        with anyio.CancelScope(shield=True):
            await emit(event)
        if process.returncode is not None:
            reading.deadline = anyio.current_time() + _LAST_WORDS

    overflowed = False
    async with anyio.create_task_group() as tasks:
        for task in (send_prompt, keep_tail, stop_reading_after_exit):
            tasks.start_soon(task)
        with reading:
            overflowed = not await _read(stdout, wire, emit_and_extend)
        with anyio.move_on_after(_WIND_DOWN):
            with suppress(anyio.BrokenResourceError, OSError):
                await stdin.aclose()
            await exited(process)
        tasks.cancel_scope.cancel()
    if wire.finished:
        return None
    if overflowed:
        return f"It printed a line over the limit of {MAX_LINE // 1_000_000} MB"
    said = " ".join(tail.decode(errors="replace").split())
    ended = (
        "closed its output" if process.returncode is None else f"exited with {process.returncode}"
    )
    return f"It {ended} before the turn was over" + (f": {said}" if said else "")


async def _read(stdout: ByteReceiveStream, wire: Wire, emit: Emit) -> bool:
    """False if a line is too long."""
    lines = BufferedByteReceiveStream(stdout)
    at_end = False
    while not (wire.finished or at_end):
        await checkpoint()  # reading what is already buffered does not notice a cancellation
        try:
            line = await lines.receive_until(b"\n", MAX_LINE)
        except anyio.IncompleteRead:
            line, at_end = lines.buffer, True
        except anyio.DelimiterNotFound:
            return False
        for event in wire.read(line) if line.strip() else ():
            await emit(event)
    return True


def _advised(agent: Agent, error: Error) -> Error:
    next_step = {
        "login": f"Log in with `{agent.login}`, then try again.",
        "quota": "Wait for the limit to reset, or choose another model.",
        "denied": "It may write only inside this folder; check its permission settings too.",
    }.get(error.code, f"Run `{agent.executables[0]}` in a terminal to see whether it works there.")
    message = f"{agent.name}: {error.message.rstrip('.')}. {next_step}"
    return Error(code=error.code, message=message)
