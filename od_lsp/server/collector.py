"""Collects garbage between keystrokes. Left alone, Python does it in the middle of a lint."""

import gc
import time
from collections.abc import Callable

import anyio

_PAUSE_SECONDS = 0.015  # enough for the diagnostics to be on their way
# New objects at which Python collects them by itself. Older ones take too long to scan mid-lint.
_THRESHOLD = 200_000
_NEVER = 1_000_000
# After this many of those, work that has no pauses must make one.
_OVERDUE = 3
# The share of the time for full collections, which take longer the more files are cached.
_FULL_SHARE = 0.02


class Collector:
    def __init__(self) -> None:
        self._littered = anyio.Event()

    def after_lint(self) -> None:
        self._littered.set()

    async def run(self, is_busy: Callable[[], bool]) -> None:
        gc.freeze()  # lsprotocol's classes and the rules need never be scanned again
        gc.set_threshold(_THRESHOLD, _NEVER, _NEVER)
        next_full = 0.0
        while True:
            await self._littered.wait()
            self._littered = anyio.Event()
            await anyio.sleep(_PAUSE_SECONDS)
            if (self._littered.is_set() or is_busy()) and gc.get_count()[1] < _OVERDUE:
                continue
            start = time.monotonic()
            if start < next_full:
                gc.collect(1)
            else:
                gc.collect()
                next_full = start + (time.monotonic() - start) / _FULL_SHARE
