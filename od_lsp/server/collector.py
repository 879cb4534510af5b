"""Collects garbage between keystrokes. Left alone, Python does it in the middle of a lint."""

import gc
from collections.abc import Callable

import anyio

_PAUSE_SECONDS = 0.015  # enough for the diagnostics to be on their way
# New objects at which Python collects them by itself. Older ones take too long to scan mid-lint.
_THRESHOLD = 200_000
_NEVER = 1_000_000
# After this many of those, work that has no pauses must make one.
_OVERDUE = 3
# A full collection takes longer the more files are cached, so it waits for a rest from typing,
# or else for this many lints.
_REST_SECONDS = 1.0
_MOST_LINTS = 300


class Collector:
    def __init__(self) -> None:
        self._littered = anyio.Event()

    def after_lint(self) -> None:
        self._littered.set()

    async def run(self, is_busy: Callable[[], bool]) -> None:
        gc.freeze()  # lsprotocol's classes and the rules need never be scanned again
        gc.set_threshold(_THRESHOLD, _NEVER, _NEVER)
        while True:
            for _ in range(_MOST_LINTS):
                await self._littered.wait()
                self._littered = anyio.Event()
                await anyio.sleep(_PAUSE_SECONDS)
                if gc.get_count()[1] >= _OVERDUE or not (self._littered.is_set() or is_busy()):
                    gc.collect(1)
                with anyio.move_on_after(_REST_SECONDS):
                    await self._littered.wait()
                if not (self._littered.is_set() or is_busy()):
                    break
            gc.collect()
