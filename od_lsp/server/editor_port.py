"""The port, in any editor."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import anyio
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from od_lsp.agents.events import FileWrite, Text, Thinking
from od_lsp.lint.reports.common import printable
from od_lsp.server.progress import Bar
from od_lsp.server.session import Session
from od_lsp.studio.events import Done, Event, Start
from od_lsp.studio.narration import activity, outcome
from od_lsp.studio.port import Listener
from od_lsp.workspace.files import normalize

_STATUS_WIDTH = 80
_SHOW_SECONDS = 5


class EditorPort:
    def __init__(self, session: Session, token: types.ProgressToken | None) -> None:
        self._session = session
        self._token = token
        self._folder = Path()
        self._line = ""
        self._status = ""

    @asynccontextmanager
    async def progress(self, title: str, cancel: Callable[[], None]) -> AsyncIterator[Listener]:
        async with self._session.progress.bar(title, cancel, self._token) as bar:
            yield lambda event: self._on_event(bar, event)

    async def ask(self, question: str, choices: Sequence[str]) -> str | None:
        actions = [types.MessageActionItem(choice) for choice in choices]
        params = types.ShowMessageRequestParams(types.MessageType.Warning, question, actions)
        with suppress(JsonRpcException):
            chosen = await self._session.server.window_show_message_request_async(params)
            return chosen.title if chosen else None
        return None

    async def show(self, path: Path) -> None:
        session = self._session
        if not session.client_has("window.show_document.support"):
            session.tell(f"The page is at {path}.", types.MessageType.Info)
            return
        params = types.ShowDocumentParams(session.documents.uri_of(path), take_focus=True)
        with anyio.move_on_after(_SHOW_SECONDS), suppress(JsonRpcException):
            await session.server.window_show_document_async(params)

    def _on_event(self, bar: Bar, event: Event) -> None:
        session, status = self._session, None
        match event:
            case Start():
                self._folder, status = Path(event.folder), "Starting"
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
                session.update_watches()
                if event.error:
                    session.tell(event.error, types.MessageType.Error)
            case _:
                status = activity(event, self._folder)
        if status and status != self._status:
            self._status = status
            bar.report(status)
