"""The element tree, the same for HTML, SVG and Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from od_lsp.page.scanner import Scan, Tag, attribute_value_span
from od_lsp.text.excerpt import Excerpt
from od_lsp.text.source import Language, Location, Source, Span

# A text node that is only whitespace.
SPACE = Span(0, 0)

ANY = "*"

_DOCTYPE = re.compile(r"<!doctype\s+html", re.IGNORECASE)
_CDATA = re.compile(r"\s*<!\[CDATA\[(.*)\]\]>\s*", re.DOTALL)


@dataclass(eq=False, slots=True)
class Element:
    # In document order, so its descendants are those from `index + 1` to `last`.
    index: int
    last: int
    tag: str
    attributes: dict[str, str]
    classes: list[str]
    parent: "Element | None"
    previous: "Element | None"
    # None where the parser implied the element.
    start_tag: Tag | None
    children: "list[Element | Span]" = field(default_factory=list)
    # The attributes that a template or a component computes, in whole or part; ANY for a spread.
    computed: frozenset[str] = frozenset()

    def computes(self, attribute: str) -> bool:
        return attribute in self.computed or ANY in self.computed

    def __repr__(self) -> str:
        return f"<{self.tag} #{self.index}>"

    def lineage(self) -> Iterator["Element"]:
        """Itself, then its ancestors."""
        element: Element | None = self
        while element:
            yield element
            element = element.parent


def append_element(
    elements: list[Element],
    parent: Element | None,
    tag: str,
    attributes: dict[str, str],
    start_tag: Tag | None = None,
) -> Element:
    """Add the next element in document order. Call `close_tree` after the last."""
    previous = None
    if parent:
        previous = next((c for c in reversed(parent.children) if isinstance(c, Element)), None)
    index = len(elements)
    classes = attributes.get("class", "").split()
    element = Element(index, index, tag, attributes, classes, parent, previous, start_tag)
    elements.append(element)
    if parent:
        parent.children.append(element)
    return element


def close_tree(elements: list[Element]) -> list[Element]:
    for element in reversed(elements):
        if element.parent and element.parent.last < element.last:
            element.parent.last = element.last
    return elements


@dataclass(eq=False)
class Document:
    source: Source
    scan: Scan
    elements: list[Element]

    @cached_property
    def is_fragment(self) -> bool:
        """Whether it is part of some page that supplies its ground, its type and its head."""
        has_root = any(tag.name in ("html", "head", "body") for tag in self.scan.tags[:5])
        is_page = has_root or _DOCTYPE.search(self.source.text, 0, 2_000)
        return not (is_page and self.source.language is Language.HTML)

    def find(self, *tags: str) -> list[Element]:
        return [element for element in self.elements if element.tag in tags]

    def location(self, element: Element) -> Location | None:
        """The `<name` that opens the element."""
        tag = element.start_tag
        return self.source.at(tag.span.start, tag.name_end) if tag else None

    def attribute(self, element: Element, name: str) -> Excerpt | None:
        if name not in element.attributes or not element.start_tag:
            return None
        span = attribute_value_span(self.source.text, element.start_tag, name)
        return Excerpt.decoded(self.source, *span) if span else None

    def class_location(self, element: Element, name: str) -> Location | None:
        classes = self.attribute(element, "class")
        match = re.search(rf"(?<!\S){re.escape(name)}(?!\S)", classes.text) if classes else None
        return classes.locate(*match.span()) if classes and match else None

    def raw_text(self, element: Element) -> Excerpt | None:
        """The content of a `<style>`, `<script>` or `<title>`."""
        if not element.start_tag or not element.start_tag.content:
            return None
        content = element.start_tag.content
        if cdata := _CDATA.fullmatch(self.source.text, *content):
            return Excerpt.verbatim(self.source, *cdata.span(1))
        is_escaped = element.tag == "title" or self.source.language is Language.SVG
        return (Excerpt.decoded if is_escaped else Excerpt.verbatim)(self.source, *content)
