"""Keeps the findings of every shown file current."""

import logging
import os
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

import anyio
from anyio import to_thread

from od_lsp.config.settings import CONFIG_NAME
from od_lsp.lint.finding import Report
from od_lsp.studio.studio import Studio
from od_lsp.text.source import Language
from od_lsp.workspace.live import lint_for_editor, own_files
from od_lsp.workspace.tracker import Tracker
from od_lsp.workspace.walk import is_checked, is_lintable
from od_lsp.workspace.workspace import Workspace

# Seconds that a first sheet waits to learn its pages, rather than be judged alone and then again.
_INDEX_PATIENCE = 0.5

log = logging.getLogger(__name__)


class Linter:
    """Lints one file at a time, open ones first. Edits that arrive meanwhile are coalesced."""

    def __init__(
        self,
        studio: Studio,
        spawn: Callable[..., None],
        deliver: Callable[[Path, Report | None], None],
    ) -> None:
        self.tracker = Tracker()
        # Whether the whole workspace has been linted, and so is to stay linted.
        self.keeps_all = False
        self._studio = studio
        self._spawn = spawn
        self._deliver = deliver
        self._urgent: dict[Path, None] = {}
        self._later: dict[Path, None] = {}
        self._wake = anyio.Event()
        self._indexed: anyio.Event | None = None
        self._index_deadline = 0.0

    def opened(self, path: Path) -> None:
        self.tracker.open.add(path)
        self.edited(path)

    def closed(self, path: Path) -> None:
        self.tracker.open.discard(path)
        self.refresh([path, *self.tracker.affected_by(path)])
        self._spawn(self._relink, path)

    async def _relink(self, page: Path) -> None:
        """Unsaved links are gone with the buffer."""
        sheets = await self._studio.in_workspace(Workspace.linked_sheets, page)
        if not self.tracker.is_shown(page):
            self.refresh(filter(self.tracker.is_shown, self.tracker.note_reads(page, sheets)))

    def edited(self, path: Path) -> None:
        self.refresh([path, *sorted(self.tracker.affected_by(path))])

    async def changed_on_disk(self, paths: Iterable[Path]) -> None:
        """Files or folders that were made, changed or deleted."""
        changed = set(paths)
        gone = await to_thread.run_sync(lambda: {p for p in changed if not os.path.exists(p)})
        if gone:
            gone |= {path for path in self.tracker.known() if not gone.isdisjoint(path.parents)}
        for path in sorted(changed | gone):
            if path not in gone:
                self.keep(await self._studio.in_workspace(own_files, path))
            self.refresh(self.tracker.affected_by(path))
        if self.keeps_all and any(path.name in (CONFIG_NAME, ".gitignore") for path in changed):
            before = self.tracker.kept
            self.tracker.kept = {*await find_files(self._studio), *self.tracker.written}
            self.refresh(before ^ self.tracker.kept)

    def keep(self, paths: Iterable[Path]) -> None:
        """Show these files' findings whether or not they are open."""
        for path in filter(is_checked, paths):
            self.tracker.kept.add(path)
            self.edited(path)

    def refresh(self, paths: Iterable[Path]) -> None:
        for path in paths:
            (self._urgent if path in self.tracker.open else self._later)[path] = None
        self._wake.set()

    def keep_written(self, paths: list[Path]) -> None:
        self.tracker.written.update(filter(is_lintable, paths))
        self.keep(paths)

    def folders_changed(self) -> None:
        self._indexed = None
        self.refresh(self.tracker.shown())
        folders = self._studio.workspace.projects.folders
        self.tracker.kept = {p for p in self.tracker.kept if any(map(p.is_relative_to, folders))}

    async def run(self) -> None:
        while True:
            await self._wake.wait()
            self._wake = anyio.Event()
            while queue := self._urgent or self._later:
                try:
                    await self.update(next(iter(queue)))
                except Exception:
                    log.exception("Linting failed")

    async def update(self, path: Path) -> Report | None:
        """Lint the file now and deliver its findings, unless an edit overtakes them."""
        self._urgent.pop(path, None)
        self._later.pop(path, None)
        report = None
        if self.tracker.is_shown(path):
            report = await self.report(path)
        if not self.tracker.is_shown(path):
            report = None
            self.refresh(self.tracker.note_brings(path, ()))
        if path not in self._urgent and path not in self._later:
            self._deliver(path, report)
        return report

    async def report(self, path: Path) -> Report:
        """The findings in the file's present text."""
        tracker = self.tracker
        is_sheet = Language.of(path) is Language.CSS
        if is_sheet:
            await self._await_index()
        judges = tracker.judges_of(path) if is_sheet else []
        outcome = await self._studio.in_workspace(lint_for_editor, path, judges)
        if outcome.is_gone:
            tracker.kept.discard(path)
        relinked = tracker.note_reads(path, outcome.reads)
        self.refresh(filter(tracker.is_shown, relinked))
        if tracker.is_shown(path):
            self.refresh(tracker.note_brings(path, outcome.brings))
        return outcome.report

    async def _await_index(self) -> None:
        if self._indexed is None:
            self._indexed = anyio.Event()
            self._index_deadline = anyio.current_time() + _INDEX_PATIENCE
            self._spawn(self._index_links, self._indexed)
        with anyio.CancelScope(deadline=self._index_deadline):
            await self._indexed.wait()

    async def _index_links(self, done: anyio.Event) -> None:
        """Learn which closed pages link which sheets."""
        linked: set[Path] = set()
        for page in await find_files(self._studio):
            can_link = Language.of(page) in (Language.HTML, Language.CSS)
            if can_link and not self.tracker.has_been_read(page):
                sheets = await self._studio.in_workspace(Workspace.linked_sheets, page)
                if not self.tracker.has_been_read(page):
                    linked |= self.tracker.note_reads(page, sheets)
        self.refresh(filter(self.tracker.is_shown, linked))
        done.set()


async def find_files(studio: Studio) -> list[Path]:
    """All that there is to lint. The walk gives way to other work as it goes."""
    found: dict[Path, None] = {}
    for folder in studio.workspace.projects.folders:
        paths = studio.workspace.discover(folder)
        while batch := await studio.in_workspace(lambda _, rest: list(islice(rest, 50)), paths):
            found |= dict.fromkeys(batch)
    return list(found)
