"""From a stamp to the element's source, and on to where an edit has moved it."""

import re
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from od_lsp.page.html import parse_html
from od_lsp.page.scanner import VOID, Tag, attribute_value_span, scan
from od_lsp.page.tree import Document
from od_lsp.text.source import Location, Source, Span

_LONGEST_LABEL = 48
# With the marks of Tailwind's classes.
_NAME = re.compile(r"[\w:/.\[\]-]+")


class Picked(NamedTuple):
    """An element, in one version of its file."""

    source: Source
    tag: Tag
    end: int

    @property
    def start_tag(self) -> Location:
        return self.source.at(*self.tag.span)

    @property
    def lines(self) -> tuple[int, int]:
        """The first and the last, from 1."""
        covered = self.source.lines.covering(self.tag.span.start, self.end)
        return covered.start + 1, covered.stop

    @property
    def column(self) -> int:
        return self.source.lines.position(self.tag.span.start).column + 1

    @property
    def label(self) -> str:
        """As a selector would name it."""
        text, label = self.source.text, _first_name(self.tag.name)
        for mark, attribute in (("#", "id"), (".", "class")):
            span = attribute_value_span(text, self.tag, attribute)
            if name := span and _first_name(text[span.start : span.end]):
                return _shortened(label + mark + name, _LONGEST_LABEL)
        return _shortened(label, _LONGEST_LABEL)


def _first_name(text: str) -> str:
    found = _NAME.search(text)
    return found[0] if found else ""


def _shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def element_at(source: Source, offset: int) -> Picked | None:
    """None unless a start tag begins there."""
    document = parse_html(source, source.text)
    tag = next((tag for tag in document.scan.tags if tag.span.start == offset), None)
    return Picked(source, tag, _end_of(document, tag)) if tag else None


def _end_of(document: Document, tag: Tag) -> int:
    if tag.name in VOID:
        return tag.span.end
    text, start = document.source.text, tag.span.start
    # The content of a <template> is not in the tree.
    element = next((each for each in document.elements if each.start_tag == tag), None)
    inner = document.within(element) if element else []
    after = (each.start_tag for each in document.elements[element.last + 1 :]) if element else ()
    limit = next((t.span.start for t in after if t and t.span.start > start), len(text))
    opens = [(t.span, 1) for t in document.scan.tags if t.name == tag.name]
    closes = [(span, -1) for span in document.scan.end_tags if _name_in(text, span) == tag.name]
    depth = 0
    for span, step in sorted(mark for mark in opens + closes if start <= mark[0].start < limit):
        if not (depth := depth + step):
            return span.end
    # Its end tag is left out.
    spans = [each.start_tag.span for each in inner if each.start_tag]
    spans += [child for each in inner for child in each.children if isinstance(child, Span)]
    end, names = max(span.end for span in [tag.span, *spans]), {each.tag for each in inner}
    for span in document.scan.end_tags:
        is_next = end <= span.start < limit and not text[end : span.start].strip()
        if is_next and _name_in(text, span) in names:
            end = span.end
    return len(text[:end].rstrip())


def _name_in(text: str, end_tag: Span) -> str:
    return text[end_tag.start + 2 : end_tag.end].strip("\t\n\f\r />").lower()


def moved(picked: Picked, now: Source) -> Picked | None:
    """The same element in another version of the file. None if it cannot be told."""
    if now.text == picked.source.text:
        return picked
    before = scan(picked.source, picked.source.text)[0].tags
    after = scan(now, now.text)[0].tags
    old, new = _signs(picked.source, before), _signs(now, after)
    index = before.index(picked.tag)
    # Comparing is quadratic at worst, and most edits leave both ends of a file alone.
    same = sum(takewhile(bool, map(eq, old, new)))
    if index < same:
        return element_at(now, after[index].span.start)
    index, old, new, after = index - same, old[same:], new[same:], after[same:]
    for kind, first, last, new_first, new_last in SequenceMatcher(None, old, new).get_opcodes():
        if first <= index < last:
            stands_in = kind == "replace" and last - first == new_last - new_first
            found = new_first + index - first
            if kind == "equal" or (stands_in and after[found].name == picked.tag.name):
                return element_at(now, after[found].span.start)
    is_unique = old.count(old[index]) == new.count(old[index]) == 1
    return element_at(now, after[new.index(old[index])].span.start) if is_unique else None


def _signs(source: Source, tags: list[Tag]) -> list[str]:
    """Each start tag, with the words that follow it: they tell one `<li>` from the next."""
    text = source.text
    ends = (text.find("<", tag.span.end) for tag in tags)
    return [
        " ".join(text[tag.span.start : end if end >= 0 else None].split())
        for tag, end in zip(tags, ends, strict=True)
    ]
