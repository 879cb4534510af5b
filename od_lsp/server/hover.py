"""Hover: the manual of each rule that flags the text under the pointer."""

import re
from collections.abc import Iterator

from lsprotocol import types

from od_lsp.lint.catalogue import catalogue
from od_lsp.lint.finding import Finding
from od_lsp.lint.reports.common import printable
from od_lsp.lint.reports.reference import describe, rule_page
from od_lsp.server.documents import path_of
from od_lsp.server.session import Session
from od_lsp.text.lines import Position
from od_lsp.text.source import Source, Span


def register(session: Session) -> None:
    @session.server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        """Answers from the findings on show, so that it never waits for a lint."""
        path, at = path_of(params.text_document.uri), params.position
        findings = session.delivery.findings(path)
        if not findings:
            return None
        source = session.documents.source(path) or findings[0].location.source
        offset = source.lines.offset(Position(at.line, at.character), session.documents.units)
        here = sorted(_findings_at(findings, source, offset), key=lambda f: f[0].end - f[0].start)
        if not here:
            return None
        by_rule: dict[str, Finding] = {}
        for _, finding in here:
            by_rule.setdefault(finding.rule_id, finding)
        if _takes_markdown(session):
            kind, text = (
                types.MarkupKind.Markdown,
                "\n---\n\n".join(map(_markdown, by_rule.values())),
            )
        else:
            kind, text = types.MarkupKind.PlainText, "\n\n".join(map(_plain, by_rule.values()))
        where = session.translator.range(source.at(*here[0][0]))
        return types.Hover(types.MarkupContent(kind, text), where)


def _findings_at(
    findings: list[Finding], now: Source, offset: int
) -> Iterator[tuple[Span, Finding]]:
    """With their present spans. One that has edits inside it, or on both sides, is left out."""
    for finding in findings:
        then, (start, end) = finding.location
        shift = len(now.text) - len(then.text)
        if start <= offset < end and now.text.startswith(then.text[:end]):
            yield Span(start, end), finding
        elif start <= offset - shift < end and now.text.endswith(then.text[start:]):
            yield Span(start + shift, end + shift), finding


def _takes_markdown(session: Session) -> bool:
    document = session.server.client_capabilities.text_document
    formats = document.hover.content_format if document and document.hover else None
    return formats is not None and types.MarkupKind.Markdown in formats


def _markdown(finding: Finding) -> str:
    # The message quotes the page. In a code block that cannot become a link, an image or markup.
    message = printable(finding.message)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", message))])
    return f"{fence}text\n{message}\n{fence}\n\n{rule_page(catalogue()[finding.rule_id])}"


def _plain(finding: Finding) -> str:
    rule = catalogue()[finding.rule_id]
    return f"{rule.id}: {printable(finding.message)}\n\n{describe(rule)}"
