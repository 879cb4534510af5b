"""The port, in any editor."""

import hashlib
import os
import shutil
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

import anyio
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from od_lsp.agents.events import FileWrite, Notice, Plan, Text, Thinking
from od_lsp.config.directories import cache_directory
from od_lsp.errors import UserError
from od_lsp.lint.reports.common import printable
from od_lsp.server.form_messages import ask_by_messages
from od_lsp.server.form_request import ask_by_request
from od_lsp.server.progress import Bar
from od_lsp.server.session import Session
from od_lsp.studio.events import Done, Event, Start
from od_lsp.studio.forms.form import Answers, Form
from od_lsp.studio.narration import Headway, activity, outcome
from od_lsp.studio.port import Listener, Piece
from od_lsp.text.files import write_atomically
from od_lsp.text.source import FileError
from od_lsp.workspace.files import normalize

_STATUS_WIDTH = 80
_STATUSES_A_SECOND = 20
_MOST_UNREAD = 1_000_000
_SHOW_SECONDS = 5
_RESULTS_KEPT = 50
_CAN_SHOW = "window.show_document.support"


def presented_folder() -> Path:
    """Editors can be shown only files, so results are written here."""
    return normalize(cache_directory() / "shown")


class EditorPort:
    def __init__(self, session: Session, token: types.ProgressToken | None) -> None:
        self._session = session
        self._token = token
        self._folder = Path()
        self._run = self._line = ""
        self._status = ""
        self._redraws: deque[float] = deque(maxlen=_STATUSES_A_SECOND)

    @asynccontextmanager
    async def progress(
        self, title: str, cancel: Callable[[], None], *, has_plan: bool = True
    ) -> AsyncIterator[Listener]:
        percentage = 0 if has_plan else None
        async with self._session.progress.bar(title, cancel, self._token, percentage) as bar:
            yield partial(self._on_event, bar, Headway())

    @asynccontextmanager
    async def bulletin(
        self, title: str, cancel: Callable[[], None], name: str | None
    ) -> AsyncIterator[Callable[[str], None]]:
        lines: list[str] = []

        def say(line: str) -> None:
            lines.append(f"{printable(line)}\n")
            bar.report(_inert(printable(line.strip())))

        async with self._session.progress.bar(title, cancel, self._token) as bar:
            yield say
        if name:
            await self.present(name, lines)

    async def catch_up(self) -> None:
        while self._session.unread_output() > _MOST_UNREAD:  # noqa: ASYNC110
            await anyio.sleep(0.01)

    async def ask(self, question: str, choices: Sequence[str]) -> str | None:
        return await self._choose(question, choices, types.MessageType.Warning)

    async def fill_in(self, form: Form) -> Answers | None:
        if self._session.client_wants("ask"):
            with suppress(JsonRpcException):
                return await ask_by_request(self._session, self._run, form, self.tell)
        choose = partial(self._choose, kind=types.MessageType.Info)
        return await ask_by_messages(form, choose, self.tell)

    async def _choose(
        self, question: str, choices: Sequence[str], kind: types.MessageType
    ) -> str | None:
        actions = [types.MessageActionItem(choice) for choice in choices]
        params = types.ShowMessageRequestParams(kind, _inert(question), actions)
        with suppress(JsonRpcException):
            chosen = await self._session.server.window_show_message_request_async(params)
            return chosen.title if chosen else None
        return None

    async def typed_lines(self) -> AsyncIterator[str]:
        """An editor has `od.send`."""
        for line in list[str]():
            yield line

    def unsaved(self, folder: Path) -> list[Path]:
        return self._session.unsaved.under(folder)

    async def save(self, paths: Sequence[Path]) -> None:
        session = self._session
        if not session.client_wants("save"):
            for path in paths:
                session.unsaved.write(path)
            return
        uris = [session.documents.uri_of(path) for path in paths]
        with suppress(JsonRpcException):
            await session.protocol.send_request_async("od/save", {"uris": uris})
        for path in paths:
            if session.unsaved.under(path):
                raise UserError(f"The editor did not save {path}. Save it, then run again.")

    def reload(self) -> None:
        if self._session.client_wants("reload"):
            self._session.protocol.notify("od/reload", {})

    async def show(self, path: Path) -> None:
        if self._session.client_has(_CAN_SHOW):
            await self.reveal(path)
        else:
            await self.tell(f"Open {path} to see the result.")

    async def reveal(self, path: Path) -> None:
        session = self._session
        if not session.client_has(_CAN_SHOW):
            return
        params = types.ShowDocumentParams(session.documents.uri_of(path), take_focus=True)
        with anyio.move_on_after(_SHOW_SECONDS), suppress(JsonRpcException):
            await session.server.window_show_document_async(params)

    async def present(self, name: str, pieces: Sequence[Piece]) -> None:
        text = "".join(piece for piece in pieces if isinstance(piece, str))
        data = text.encode(errors="replace")
        # An editor would go on showing the old text of a file that it has open.
        path = presented_folder() / hashlib.sha256(data).hexdigest()[:12] / name
        with suppress(OSError):  # the write says why
            presented_folder().mkdir(0o700, parents=True, exist_ok=True)
            oldest_first = sorted(presented_folder().iterdir(), key=os.path.getmtime)
            for old in oldest_first[:-_RESULTS_KEPT]:
                shutil.rmtree(old, ignore_errors=True)
            path.parent.mkdir(exist_ok=True)
        try:
            write_atomically(path, data)
        except FileError as error:  # the caller still gets the result
            self._session.tell(f"The result cannot be shown. {error}", types.MessageType.Warning)
        else:
            await self.show(path)

    async def tell(self, message: str) -> None:
        self._session.tell(_inert(printable(message)), types.MessageType.Info)

    def _on_event(self, bar: Bar, headway: Headway, event: Event) -> None:
        session, status = self._session, None
        if isinstance(event, Start):
            self._folder, self._run = Path(event.folder), event.run
        if session.client_wants("events"):
            session.protocol.notify("od/event", {"run": self._run, "event": event.model_dump()})
        match event:
            case Start():
                status = "Starting"
            case Notice():
                session.tell(_inert(printable(event.message)), types.MessageType.Warning)
            case Plan():
                headway.follow(event)
                status = activity(event, self._folder)
            case Thinking():
                status = "Thinking"
            case Text():
                *finished, self._line = (self._line + event.text)[-1_000:].split("\n")
                said = next((line for line in (self._line, *finished[::-1]) if line.strip()), "")
                status = printable(said.strip()[-_STATUS_WIDTH:])
            case FileWrite():
                session.spawn(
                    session.linter.changed_on_disk, [normalize(self._folder / event.path)]
                )
            case Done():
                bar.last_words = outcome(event)
                session.linter.keep_written([self._folder / name for name in event.files])
                deleted = [self._folder / name for name in event.deleted]
                session.spawn(session.linter.changed_on_disk, deleted)
                session.update_watches()
                if event.files or event.deleted:
                    self.reload()
                # Many editors hide a bar's last words, or show no bar.
                session.tell(_inert(outcome(event)), types.MessageType.Info)
                if event.error:
                    session.tell(_inert(event.error), types.MessageType.Error)
            case _:
                status = activity(event, self._folder)
        if status and status != self._status and not (isinstance(event, Text) and self._is_hasty()):
            self._status = status
            # A status lasts a moment, so the step stays in front of each.
            step = "" if isinstance(event, Plan) else headway.step[:_STATUS_WIDTH]
            bar.report(_inert(f"{step} · {status}" if step else status), headway.percentage)

    def _is_hasty(self) -> bool:
        """Whether words come faster than a status line is worth redrawing."""
        now = anyio.current_time()
        if len(self._redraws) == _STATUSES_A_SECOND and now - self._redraws[0] < 1:
            return True
        self._redraws.append(now)
        return False


def _inert(message: str) -> str:
    """VS Code makes `[words](command:…)` in a message a link that runs the command."""
    return message.replace("](", "] (")
