"""One folder's preview: the page on show, and all that the controls are told about it."""

import logging
from pathlib import Path

import anyio
from anyio import to_thread

from od_lsp.errors import UserError
from od_lsp.preview.comments import Comments
from od_lsp.preview.elements import Picked, element_at, moved
from od_lsp.preview.host import Host
from od_lsp.preview.review import Review, review, site_roots
from od_lsp.preview.served import Served, Watch
from od_lsp.preview.stamping import version_of
from od_lsp.text.source import Language, Source
from od_lsp.workspace.recent import Recent

_LOOK_SECONDS = 0.1
# Proxies drop a request that stays silent for long.
_LONGEST_WAIT = 20
_MAX_REMEMBERED = 10_000_000

log = logging.getLogger(__name__)


class View:
    def __init__(self, host: Host, root: Path) -> None:
        self.host, self.root = host, root
        self.served = Served(root, host.typed)
        self.comments = Comments(host, self.served, self._announce)
        self.page = root / "index.html"
        self.page_encoding = "utf-8"
        self.site_roots: list[Path] = []
        # What the page has loaded, and what its findings depend on.
        self.loaded, self._inputs = Watch(self.served), Watch(self.served)
        self.review: Review | None = None
        self.is_closed = False
        self._serial = self._reloads = self._onlookers = 0
        # How often each sheet has changed since the last reload.
        self._sheets: dict[str, int] = {}
        self._versions: Recent[str, Source] = Recent(_MAX_REMEMBERED)
        self._news, self._is_stale, self._is_typed_in = anyio.Event(), anyio.Event(), anyio.Event()

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    async def show(self, page: Path) -> None:
        roots = await self.host.in_workspace(site_roots, page)
        if page != self.page or not self._reloads:
            self.page, self.site_roots, self.review = page, roots, None
            self.loaded, self._inputs = Watch(self.served), Watch(self.served)
            self._is_stale.set()
            self._reload()

    def look_now(self) -> None:
        self._is_typed_in.set()

    def close(self) -> None:
        self.is_closed = True
        self._announce()

    async def state_after(self, serial: int) -> dict[str, object]:
        """Waits, for a while, until there is something newer than that."""
        self._onlookers += 1
        try:
            with anyio.move_on_after(_LONGEST_WAIT):
                while serial == self._serial and not self.is_closed:
                    await self._news.wait()
        finally:
            self._onlookers -= 1
        return {
            "serial": self._serial,
            "isClosed": self.is_closed,
            "page": self.name_of(self.page),
            "reloads": self._reloads,
            "sheets": self._sheets,
            "review": self.review.shown if self.review else None,
            **self.comments.shown(),
        }

    def remember(self, source: Source) -> None:
        """A version that has been served, in which a click may yet come."""
        self._versions.put(version_of(source), source, len(source.text))

    async def pick(self, version: str, offset: int) -> Picked:
        """Both come from the page's frame, so they are only a claim."""
        source = self._versions.get(version)
        picked = None
        if source and source.path == self.page:
            picked = await to_thread.run_sync(element_at, source, offset)
        if picked is None:
            raise UserError("That element is not in the page's source. Pick it again.")
        return picked

    async def jump_to(self, picked: Picked) -> Picked:
        now = await to_thread.run_sync(self.served.page, picked.source.path)
        current = await to_thread.run_sync(moved, picked, now.source) if now else None
        if current is None:
            raise UserError("The page has changed. Pick the element again.")
        await self.host.jump(current.start_tag)
        return current

    async def follow(self) -> None:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._follow_files)
            tasks.start_soon(self._follow_findings)

    async def _follow_files(self) -> None:
        while True:
            with anyio.move_on_after(_LOOK_SECONDS):
                await self._is_typed_in.wait()
            self._is_typed_in = anyio.Event()
            if not self._onlookers:
                continue
            loaded, inputs = await to_thread.run_sync(self._changes)
            if loaded or inputs:
                self._is_stale.set()
            if any(Language.of(path) is not Language.CSS for path in loaded):
                self._reload()
            elif loaded:
                names = map(self.name_of, loaded)
                self._sheets = self._sheets | {n: self._sheets.get(n, 0) + 1 for n in names}
                self._announce()

    def _changes(self) -> tuple[list[Path], list[Path]]:
        return self.loaded.changed(), self._inputs.changed()

    async def _follow_findings(self) -> None:
        """Apart from the files, so that a slow lint never holds up a reload."""
        while True:
            await self._is_stale.wait()
            self._is_stale = anyio.Event()
            try:
                await self._review(self.page, self._inputs)
            except Exception:
                log.exception("The preview's lint failed")

    async def _review(self, page: Path, inputs: Watch) -> None:
        await to_thread.run_sync(inputs.add, page)
        found = await self.host.in_workspace(review, page, self.host.typed)
        roots = await self.host.in_workspace(site_roots, page)
        for path in found.inputs if found else ():
            await to_thread.run_sync(inputs.add, path)
        if page == self.page:
            has_moved = roots != self.site_roots
            self.review, self.site_roots = found, roots
            (self._reload if has_moved else self._announce)()

    def _reload(self) -> None:
        self._reloads += 1
        self._sheets = {}
        self._announce()

    def _announce(self) -> None:
        self._serial += 1
        self._news.set()
        self._news = anyio.Event()
