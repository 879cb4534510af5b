"""Gets diagnostics to the editor: pushed, or kept for it to pull. Never both."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

import anyio
from lsprotocol import types
from pygls.lsp.server import LanguageServer

from od_lsp.lint.finding import Finding, Report
from od_lsp.server.documents import Documents

_REFRESH_PAUSE = 0.05  # seconds; a refresh makes the client pull every open file again


class Linted(NamedTuple):
    report: Report
    diagnostics: list[types.Diagnostic]


class _Delivered(NamedTuple):
    uri: str
    version: int | None
    diagnostics: list[types.Diagnostic]
    result_id: str


class Delivery:
    def __init__(self, server: LanguageServer, documents: Documents) -> None:
        self.is_pulled = False
        self._server = server
        self._documents = documents
        self._findings: dict[Path, list[Finding]] = {}
        self._delivered: dict[Path, _Delivered] = {}
        # A client may keep what it pulled for a file that it has since closed, and not ask again.
        self._to_clear: dict[Path, types.PreviousResultId] = {}
        self._result_ids = map(str, count(1))
        self._news = anyio.Event()

    def findings(self, path: Path) -> list[Finding]:
        """Those last delivered, which may be for an earlier text."""
        return self._findings.get(path, [])

    def deliver(self, path: Path, linted: Linted | None) -> None:
        """None clears a file that is no longer shown."""
        previous = self._delivered.get(path)
        if linted is None:
            self._findings.pop(path, None)
            self._delivered.pop(path, None)
            if previous and previous.diagnostics:
                if self.is_pulled:
                    self._to_clear[path] = types.PreviousResultId(previous.uri, previous.result_id)
                self._send(previous._replace(version=None, diagnostics=[]))
            return
        current = self._record(path, linted)
        if previous is None:
            is_news = bool(current.diagnostics) or not self.is_pulled
        elif self.is_pulled:
            # A client pulls again by itself after each of its own edits.
            is_edited = current.version not in (None, previous.version)
            is_news = current.result_id != previous.result_id and not is_edited
        else:
            is_news = current != previous
        if is_news:
            self._send(current)

    def document_report(
        self, path: Path, linted: Linted, previous_id: str | None
    ) -> types.DocumentDiagnosticReport:
        current = self._record(path, linted)
        if current.result_id == previous_id:
            return types.RelatedUnchangedDocumentDiagnosticReport(current.result_id)
        return types.RelatedFullDocumentDiagnosticReport(
            current.diagnostics, result_id=current.result_id
        )

    def workspace_report(
        self, known: dict[Path, types.PreviousResultId]
    ) -> types.WorkspaceDiagnosticReport:
        """What has changed in closed files. Open ones are pulled one by one."""
        items: list[types.WorkspaceDocumentDiagnosticReport] = []
        known, self._to_clear = known | self._to_clear, {}
        for path in sorted((self._delivered.keys() | known.keys()) - self._documents.open.keys()):
            previous = known.get(path)
            now = self._delivered.get(path)
            uri = previous.uri if previous else self._documents.uri_of(path)
            diagnostics, result_id = (now.diagnostics, now.result_id) if now else ([], "none")
            if (previous.value != result_id) if previous else diagnostics:
                items.append(
                    types.WorkspaceFullDocumentDiagnosticReport(
                        uri, diagnostics, result_id=result_id
                    )
                )
        return types.WorkspaceDiagnosticReport(items)

    async def ask_for_pulls(self) -> None:
        while True:
            await self._news.wait()
            await anyio.sleep(_REFRESH_PAUSE)
            self._news = anyio.Event()
            self._server.workspace_diagnostic_refresh(None)

    def _record(self, path: Path, linted: Linted) -> _Delivered:
        previous = self._delivered.get(path)
        opened = self._documents.open.get(path)
        self._findings[path], diagnostics = linted.report.findings, linted.diagnostics
        is_same = previous and previous.diagnostics == diagnostics
        self._delivered[path] = _Delivered(
            # Clients spell a URI in different ways, so keep the spelling that this one used.
            opened.uri if opened else previous.uri if previous else path.as_uri(),
            opened.version if opened else None,
            diagnostics,
            previous.result_id if previous and is_same else next(self._result_ids),
        )
        return self._delivered[path]

    def _send(self, delivered: _Delivered) -> None:
        if self.is_pulled:
            self._news.set()
        else:
            uri, version, diagnostics, _ = delivered
            params = types.PublishDiagnosticsParams(uri, diagnostics, version)
            self._server.text_document_publish_diagnostics(params)
