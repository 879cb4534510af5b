"""Marks what an HTML file leaves open: its holes, its bindings and its half-typed tags."""

import re
from collections.abc import Iterator
from functools import lru_cache

from od_lsp.page.bindings import bound_by
from od_lsp.page.holes import BRANCH, HOLE, mask_css, whole_words
from od_lsp.page.scanner import UNREAD, attribute_value_span
from od_lsp.page.templates import Template
from od_lsp.page.tree import ANY, COMPUTED, SPACE, Document, Element
from od_lsp.text.edits import Edit, apply_edits
from od_lsp.text.source import Span


def mark_holes(document: Document, template: Template) -> None:
    text, scan = template.text, document.scan
    scan.comments += template.comments
    scan.literals += template.holes
    scan.is_half_typed |= template.is_half_typed
    document.masked = text
    css: set[Span] = set()
    for element in document.elements:
        element.children = [part for child in element.children for part in _split(document, child)]
        tag = element.start_tag
        if element.tag == "head" and COMPUTED in element.children:
            document.has_unseen_styles = True
        if not tag:
            continue
        if element.tag == "style" and tag.content and _has_hole(text[slice(*tag.content)]):
            css.add(tag.content)
            document.has_unseen_styles = True
        if _has_hole(text[tag.span.start : tag.span.end]):
            _mark_tag(document, element)
            if "style" in element.computed and (span := attribute_value_span(text, tag, "style")):
                css.add(span)
    edits = (Edit(span, mask_css(text[span.start : span.end])) for span in css)
    document.masked = apply_edits(text, edits).replace(BRANCH, HOLE)


def _has_hole(text: str) -> bool:
    return HOLE in text or BRANCH in text


def _split(document: Document, child: Element | Span) -> Iterator[Element | Span]:
    """A stretch of text as its literal parts and its holes, less its template comments."""
    if isinstance(child, Element) or child is SPACE:
        yield child
        return
    masked, written = document.masked or "", document.source.text
    start = child.start
    for gap in re.compile(rf"[{HOLE}{BRANCH}]+| {{4,}}|\Z").finditer(masked, *child):
        is_hole = _has_hole(gap[0])
        if gap[0] and not is_hole and gap[0] == written[gap.start() : gap.end()]:
            continue
        if start < gap.start():
            yield Span(start, gap.start()) if masked[start : gap.start()].strip() else SPACE
        if gap[0]:
            yield COMPUTED if is_hole else SPACE
        start = gap.end()


def _mark_tag(document: Document, element: Element) -> None:
    attributes, text = element.attributes, document.masked or ""
    if any(map(_has_hole, attributes)):
        element.computed |= {ANY}
    element.computed |= {name for name, value in attributes.items() if _has_hole(value)}
    element.attributes = {
        name: value.replace(BRANCH, HOLE)
        for name, value in attributes.items()
        if not _has_hole(name)
    }
    if "class" in element.computed and element.start_tag:
        element.classes = []
        if span := attribute_value_span(text, element.start_tag, "class"):
            document.add_classes(element, whole_words(text, *span))
    if element.tag == "link" and "stylesheet" in attributes.get("rel", ""):
        document.has_unseen_styles = True


def mark_attributes(document: Document) -> None:
    names = set[str]().union(*[element.attributes for element in document.elements])
    telling = set(filter(_is_telling, names))
    for element in document.elements if telling else ():
        for name in sorted(telling.intersection(element.attributes)):
            bound = bound_by(name)
            element.computed |= {bound or ANY}
            if bound == "class":
                _add_bound_classes(document, element, name)


@lru_cache(maxsize=1_000)
def _is_telling(attribute: str) -> bool:
    """Whether it is a binding, or the debris of a quote or a tag that was left open."""
    return (
        attribute == UNREAD
        or bool(bound_by(attribute))
        or any(mark in attribute for mark in "\"'<")
    )


def _add_bound_classes(document: Document, element: Element, attribute: str) -> None:
    from od_lsp.page.class_expressions import class_names

    text, tag = document.masked or document.source.text, element.start_tag
    if tag and "." not in attribute and (span := attribute_value_span(text, tag, attribute)):
        names = class_names(text, *span).spans
        document.add_classes(element, (s for s in names if HOLE not in text[s.start : s.end]))
