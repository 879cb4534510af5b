"""Watches the disk, for what the client cannot or does not watch."""

import logging
import os
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from enum import Enum
from pathlib import Path

import anyio
from anyio import to_thread

from od_lsp.workspace.walk import is_foreign_folder, walk

_QUIET_MS = 30  # how long the disk is still before a batch of changes is reported
_LONGEST_BATCH_MS = 300
_SETTLED_MS = 200
_RETRY_SECONDS = 1

log = logging.getLogger(__name__)
logging.getLogger("watchfiles").setLevel(logging.ERROR)


class Watcher:
    """Watches each folder on its own: a recursive watch would take in all of node_modules."""

    def __init__(
        self,
        report: Callable[[Iterable[Path]], Awaitable[None]],
        known: Callable[[], Iterable[Path]],
    ) -> None:
        self._report = report
        self._known = known
        self._trees: frozenset[Path] = frozenset()
        self._extra: frozenset[Path] = frozenset()
        self._walked: frozenset[Path] = frozenset()
        self._restart = anyio.Event()
        self._blind_since = time.time()
        self._must_poll = False

    def watch(self, trees: Iterable[Path], folders: Iterable[Path]) -> None:
        """Everything under `trees`, and what is directly in `folders`."""
        before = self._trees, self._extra - self._walked
        self._trees, self._extra = frozenset(trees), frozenset(folders)
        if before != (self._trees, self._extra - self._walked):
            self._restart.set()

    async def run(self) -> None:
        while True:
            self._restart = anyio.Event()
            self._walked = await to_thread.run_sync(
                _folders_under, self._trees, abandon_on_cancel=True
            )
            folders = self._walked | set(filter(os.path.isdir, self._extra))
            if not folders:
                await self._restart.wait()
                continue
            try:
                await self._watch_until_restart(folders)
            except FileNotFoundError:  # a folder went between the walk and the watch
                await anyio.sleep(_QUIET_MS / 1000)
            except (OSError, RuntimeError, ExceptionGroup) as error:
                log.warning("Cannot watch the workspace (%r); polling it instead.", error)
                self._must_poll = True
                await anyio.sleep(_RETRY_SECONDS)

    async def _watch_until_restart(self, folders: frozenset[Path]) -> None:
        from watchfiles import awatch

        caught_up = False
        async for changes in awatch(
            *folders,
            watch_filter=None,
            debounce=_LONGEST_BATCH_MS,
            step=_QUIET_MS,
            stop_event=self._restart,
            rust_timeout=_SETTLED_MS,
            yield_on_timeout=True,
            recursive=False,
            force_polling=self._must_poll or None,
            ignore_permission_denied=True,
        ):
            since, self._blind_since = self._blind_since, time.time()
            paths = _changed_paths(changes)
            if any(map(self._alters_folders, paths)):
                self._restart.set()
            if not caught_up:
                caught_up = True
                missed = await to_thread.run_sync(_missed, folders, list(self._known()), since)
                paths |= missed
                if any(map(os.path.isdir, missed)):
                    self._restart.set()
            await self._report(sorted(paths))

    def _alters_folders(self, path: Path) -> bool:
        is_new_folder = os.path.isdir(path) and not is_foreign_folder(path.name)
        return is_new_folder or path in self._walked or path.name == ".gitignore"


def _changed_paths(changes: Iterable[tuple[Enum, str]]) -> set[Path]:
    """A folder counts as modified whenever a file in it comes or goes, which is no news."""
    return {Path(n) for change, n in changes if change.name != "modified" or not os.path.isdir(n)}


def _folders_under(trees: Iterable[Path]) -> frozenset[Path]:
    return frozenset(folder for tree in trees for folder, _ in walk(tree))


def _missed(folders: frozenset[Path], known: list[Path], since: float) -> set[Path]:
    """What changed while no watch was running."""
    missed = {path for path in known if not os.path.exists(path)}
    for folder in folders:
        with suppress(OSError):
            for entry in os.scandir(folder):
                path = Path(entry.path)
                if path not in folders and entry.stat(follow_symlinks=False).st_ctime >= since:
                    missed.add(path)
    return missed
