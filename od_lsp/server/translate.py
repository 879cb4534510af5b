"""Findings and edits, as the protocol has them."""

from collections.abc import Iterable, Mapping

from lsprotocol import types

from od_lsp.lint.finding import Finding, Report
from od_lsp.server.documents import Documents
from od_lsp.text.edits import Edit
from od_lsp.text.source import Location, Problem, Source

SOURCE = "od"

# Taste is never a red error.
_DEFAULT_SEVERITIES = {"P0": "warning", "P1": "information", "P2": "hint"}
_TOP_OF_FILE = types.Range(types.Position(0, 0), types.Position(0, 0))


class Translator:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self.severities: Mapping[str, str] = {}

    def range(self, location: Location) -> types.Range:
        lines, units = location.source.lines, self._documents.units
        start, end = (types.Position(*lines.position(offset, units)) for offset in location.span)
        return types.Range(start, end)

    def diagnostics(self, report: Report) -> list[types.Diagnostic]:
        return [*map(self._problem, report.problems), *map(self.diagnostic, report.findings)]

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        level = self.severities.get(finding.severity, _DEFAULT_SEVERITIES[finding.severity])
        related = [
            types.DiagnosticRelatedInformation(
                types.Location(self._documents.uri_of(at.source.path), self.range(at)), message
            )
            for at, message in finding.related
        ]
        return types.Diagnostic(
            self.range(finding.location),
            f"{finding.severity}: {finding.message} {finding.advice}",
            severity=types.DiagnosticSeverity[level.title()],
            code=finding.rule_id,
            source=SOURCE,
            related_information=related or None,
        )

    def _problem(self, problem: Problem) -> types.Diagnostic:
        where = self.range(problem.location) if problem.location else _TOP_OF_FILE
        return types.Diagnostic(
            where, problem.message, types.DiagnosticSeverity.Error, source=SOURCE
        )

    def workspace_edit(
        self, source: Source, edits: Iterable[Edit], *, versioned: bool
    ) -> types.WorkspaceEdit:
        """With the version where the client takes one, so that it refuses an edit gone stale."""
        uri = self._documents.uri_of(source.path)
        text_edits = [types.TextEdit(self.range(source.at(*span)), text) for span, text in edits]
        if not versioned:
            return types.WorkspaceEdit(changes={uri: text_edits})
        opened = self._documents.open.get(source.path)
        document = types.OptionalVersionedTextDocumentIdentifier(uri, opened and opened.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, text_edits)])
