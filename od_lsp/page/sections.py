"""Which part of a page a line is in."""

import re

from od_lsp.page.scanner import VOID
from od_lsp.page.tree import Document

# They count only outside any section, whose own <header> is not a part to work on alone.
_LANDMARKS = ("header", "footer", "nav", "aside", "article", "form", "dialog")
_END_TAG_NAME = re.compile(r"</([^\s/>]*)")


def section_around(document: Document, line: int) -> range | None:
    """The lines of the innermost one, from 0. One that is never closed has none."""
    lines = document.source.lines
    ends = _ends(document)
    sections = [e for e in document.elements if e.tag == "section" or "data-od-id" in e.attributes]
    for element in reversed([*document.find(*_LANDMARKS), *sections]):
        if element.start_tag and (end := ends.get(element.start_tag.span.start)):
            first, last = lines.line_of(element.start_tag.span.start), lines.line_of(end - 1)
            if first <= line <= last:
                return range(first, last + 1)
    return None


def _ends(document: Document) -> dict[int, int]:
    """Where each element ends, by where it starts. The tree knows only the start."""
    scan, text = document.scan, document.source.text
    starts = [(t.span, t.name, True) for t in scan.tags if not (t.self_closing or t.name in VOID)]
    closers = ((span, _END_TAG_NAME.match(text, span.start)) for span in scan.end_tags)
    stops = [(span, name[1], False) for span, name in closers if name]
    opened: dict[str, list[int]] = {}
    ends: dict[int, int] = {}
    for span, name, opens in sorted([*starts, *stops]):
        stack = opened.setdefault(name.lower(), [])
        if opens:
            stack.append(span.start)
        elif stack:
            ends[stack.pop()] = span.end
    return ends
