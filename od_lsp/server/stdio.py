"""Owns the event loop, so that every way of ending stops every task and child."""

import asyncio
import gc
import os
import signal
import sys
import threading
from contextlib import suppress

import anyio
from pygls.io_ import run_async

from od_lsp.server.session import Session
from od_lsp.server.setup import build_server


class _Output:
    def __init__(self) -> None:
        self._stream = sys.stdout.buffer

    def write(self, data: bytes) -> None:
        # The editor may be gone while a run is still being wound up.
        with suppress(BrokenPipeError):
            self._stream.write(data)
            self._stream.flush()

    def close(self) -> None:
        pass


def _pump(loop: asyncio.AbstractEventLoop, reader: asyncio.StreamReader) -> None:
    """A daemon thread can read any kind of input, and never holds up an exit."""
    with suppress(RuntimeError):  # the loop has closed
        with suppress(OSError):
            while data := os.read(sys.stdin.fileno(), 1 << 16):
                loop.call_soon_threadsafe(reader.feed_data, data)
        loop.call_soon_threadsafe(reader.feed_eof)


async def serve_stdio() -> int:
    """Until `exit`, the end of input or a signal."""
    loop, reader = asyncio.get_running_loop(), asyncio.StreamReader()
    async with anyio.create_task_group() as tasks:
        session = Session(tasks)
        build_server(session)
        session.protocol.set_writer(_Output())
        for name in ("SIGTERM", "SIGINT", "SIGHUP"):
            if number := getattr(signal, name, None):
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(session.stop))
        threading.Thread(target=_pump, args=(loop, reader), daemon=True).start()
        gc.freeze()  # lsprotocol's classes would be rescanned at every full collection
        with suppress(asyncio.IncompleteReadError):
            await run_async(threading.Event(), reader, session.protocol)
        session.stop()
    return session.exit_status
