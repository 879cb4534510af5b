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
from od_lsp.server.delivery import Linted
from od_lsp.server.translate import Translator
from od_lsp.studio.studio import Studio
from od_lsp.text.source import Language
from od_lsp.workspace.live import Outcome, lint_for_editor, outdated, own_files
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
        translator: Translator,
        deliver: Callable[[Path, Linted | None], None],
    ) -> None:
        self.tracker = Tracker()
        # Whether the whole workspace has been linted, and so is to stay linted.
        self.keeps_all = False
        self._studio = studio
        self._spawn = spawn
        self._translator = translator
        self._deliver = deliver
        self._are_answers_in_doubt = False
        self._in_progress = 0
        self._urgent: dict[Path, None] = {}
        self._later: dict[Path, None] = {}
        self._wake = anyio.Event()
        self._indexed: anyio.Event | None = None
        self._index_deadline = 0.0

    def is_busy(self) -> bool:
        return bool(self._in_progress or self._urgent or self._later)

    def opened(self, path: Path) -> None:
        self.tracker.open.add(path)
        self.edited(path)

    def closed(self, path: Path) -> None:
        self.tracker.open.discard(path)
        self._doubt_answers()
        self.refresh([path, *self.tracker.affected_by(path)])
        self._spawn(self._relink, path)

    async def _relink(self, page: Path) -> None:
        """Unsaved links are gone with the buffer."""
        sheets = await self._studio.in_workspace(Workspace.linked_sheets, page)
        if not self.tracker.is_shown(page):
            self.refresh(filter(self.tracker.is_shown, self.tracker.note_reads(page, sheets)))

    def edited(self, path: Path) -> None:
        self._doubt_answers()
        self.refresh([path, *sorted(self.tracker.affected_by(path))])

    async def changed_on_disk(self, paths: Iterable[Path]) -> None:
        """Files or folders that were made, changed or deleted."""
        changed = set(paths)
        if not changed:
            return
        self._studio.workspace.definitions.disk_changed()
        gone = await to_thread.run_sync(lambda: {p for p in changed if not os.path.exists(p)})
        if gone:
            gone |= {path for path in self.tracker.known() if not gone.isdisjoint(path.parents)}
        for path in sorted(changed | gone):
            if path not in gone:
                self.keep(await self._studio.in_workspace(own_files, path))
            self.refresh(self.tracker.affected_by(path))
        self._doubt_answers()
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
            while self._urgent or self._are_answers_in_doubt or self._later:
                try:
                    if self._are_answers_in_doubt and not self._urgent:
                        await self._check_answers()
                    else:
                        await self.update(next(iter(self._urgent or self._later)))
                except Exception:
                    log.exception("Linting failed")

    def _doubt_answers(self) -> None:
        """Any file may define a custom property, so any change may end or start a finding."""
        self._are_answers_in_doubt = True
        self._wake.set()

    async def _check_answers(self) -> None:
        self._are_answers_in_doubt = False
        if answers := self.tracker.answers():
            wrong = await self._studio.in_workspace(outdated, answers)
            self.refresh(self.tracker.relying_on(wrong))

    async def update(self, path: Path) -> Report | None:
        """Lint the file now and deliver its findings, unless an edit overtakes them."""
        self._urgent.pop(path, None)
        self._later.pop(path, None)
        linted = None
        if self.tracker.is_shown(path):
            linted = await self.lint(path)
        if not self.tracker.is_shown(path):
            linted = None
            self.tracker.note_answers(path, ())
            self.refresh(self.tracker.note_brings(path, ()))
        if path not in self._urgent and path not in self._later:
            self._deliver(path, linted)
        return linted.report if linted else None

    async def lint(self, path: Path) -> Linted:
        """The findings in the file's present text."""
        tracker = self.tracker
        is_sheet = Language.of(path) is Language.CSS
        if is_sheet:
            await self._await_index()
        judges = tracker.judges_of(path) if is_sheet else []

        def work(workspace: Workspace) -> tuple[Outcome, Linted]:
            outcome = lint_for_editor(workspace, path, judges)
            # Here too, since thousands of diagnostics would hold up the event loop.
            return outcome, Linted(outcome.report, self._translator.diagnostics(outcome.report))

        self._in_progress += 1
        try:
            outcome, linted = await self._studio.in_workspace(work)
        finally:
            self._in_progress -= 1
        if outcome.is_gone:
            tracker.kept.discard(path)
        relinked = tracker.note_reads(path, outcome.reads)
        self.refresh(filter(tracker.is_shown, relinked))
        if tracker.is_shown(path):
            self.refresh(tracker.note_brings(path, outcome.brings))
            if tracker.note_answers(path, outcome.answers):
                # A change during this lint may have been checked before they were on record.
                self._doubt_answers()
        return linted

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
            language = Language.of(page)
            can_link = language in (Language.HTML, Language.CSS) or language.is_component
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
