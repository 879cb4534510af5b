"""Builds the tree of a component file from what its scanner meets."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from od_lsp.page.bindings import bound_by
from od_lsp.page.class_expressions import class_names
from od_lsp.page.holes import HOLE, mask_css, whole_words
from od_lsp.page.scanner import Scan
from od_lsp.page.tree import ANY, COMPUTED, Document, Element, append_element, close_tree
from od_lsp.text.source import Language, Source, Span

# They group their children and leave nothing in the page.
_WRAPPERS = frozenset({"", "Fragment", "React.Fragment", "svelte:fragment", "template"})
_VUE_BUILT_INS = frozenset({"component", "transition", "teleport", "suspense"})
_HTML_NAMES = {
    "classname": "class",
    "htmlfor": "for",
    "xlinkhref": "xlink:href",
    "stopcolor": "stop-color",
    "floodcolor": "flood-color",
    "httpequiv": "http-equiv",
}
# A component's other properties need not mean what they do in HTML: `color="indigo"` is no CSS.
_PASSED_ON = frozenset({"class", "style", "id", "for", "src", "alt", "title", "placeholder"})
_LITERAL = re.compile(r"""\s*(?:"([^"\\]*)"|'([^'\\]*)'|`([^`\\]*)`|(true|-?[\d.]+))\s*""")


class Attribute(NamedTuple):
    name: str
    # Inside its quotes or braces.
    value: Span | None = None
    is_expression: bool = False
    # The `{…}` in a quoted value, or the `${…}` in an expression.
    holes: tuple[Span, ...] = ()


def literal_in(text: str, expression: Span) -> Span | None:
    """The content of the string, or the number, that is all of an expression."""
    match = _LITERAL.fullmatch(text, *expression)
    return Span(*match.span(match.lastindex or 0)) if match else None


class ComponentTree:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._masked = list(source.text)
        self.document = Document(source, Scan(), [])
        self.document.values = {}
        root = append_element(self.document.elements, None, "html", {})
        append_element(self.document.elements, root, "head", {})
        self.body = append_element(self.document.elements, root, "body", {})

    def finish(self) -> Document:
        self.document.masked = "".join(self._masked)
        close_tree(self.document.elements)
        self.document.scan.tags.sort(key=lambda tag: tag.span)
        return self.document

    def open(self, parent: Element, name: str) -> Element | None:
        """None for a wrapper."""
        if name in _WRAPPERS:
            return None
        name = re.sub(r"\A(?:motion|m|animated)\.(?=[a-z])", "", name)  # these render the tag
        is_vue = self._source.language is Language.VUE
        is_component = (
            name[0].isupper() or not name.isalnum() or (is_vue and name in _VUE_BUILT_INS)
        )
        tag = "head" if name == "svelte:head" else name if is_component else name.lower()
        element = append_element(self.document.elements, parent, tag, {})
        if is_component or tag == "slot":
            element.is_component = tag != "head"
            element.computed = frozenset({ANY})
        return element

    def open_root(self) -> Element:
        """Stands for the unknown place of one piece of JSX, which is no sibling of the next."""
        root = append_element(self.document.elements, self.body, "Root", {})
        root.computed = frozenset({ANY})
        return root

    def add_hole(self, parent: Element) -> None:
        if not parent.children or parent.children[-1] is not COMPUTED:
            parent.children.append(COMPUTED)

    def mask(self, value: Span, holes: Iterable[Span], *, is_css: bool) -> str:
        for start, end in holes:
            self._masked[start:end] = HOLE * (end - start)
        masked = "".join(self._masked[value.start : value.end])
        if is_css and HOLE in masked:
            self._masked[value.start : value.end] = masked = mask_css(masked)
        return masked

    def set_attributes(self, element: Element, attributes: list[Attribute]) -> None:
        for attribute in attributes:
            name = _HTML_NAMES.get(attribute.name.lower(), attribute.name.lower())
            bound = ANY if name == ANY else bound_by(name)
            if bound:
                element.computed |= {bound}
            if (bound or name) == "class":
                self._set_classes(element, attribute, is_bound=bool(bound))
            elif not bound and (not element.is_component or name in _PASSED_ON or "-" in name):
                self._set_value(element, name, attribute)
        if element.classes:
            element.attributes["class"] = " ".join(element.classes)

    def _set_value(self, element: Element, name: str, attribute: Attribute) -> None:
        value = attribute.value
        if value and attribute.is_expression:
            value = literal_in(self._source.text, value)
        if attribute.holes or (attribute.value and not value):
            element.computed |= {name}
        if value:
            element.attributes[name] = self.mask(value, attribute.holes, is_css=name == "style")
            assert self.document.values is not None
            self.document.values[element, name] = value
        elif not attribute.value:
            element.attributes[name] = ""

    def _set_classes(self, element: Element, attribute: Attribute, *, is_bound: bool) -> None:
        text, value = self._source.text, attribute.value
        if attribute.name.startswith("class:") and attribute.name != "class:list":
            assert value  # the scanner gives a directive its class name as its value
            spans = [value]
        elif not value:
            return
        elif attribute.is_expression or is_bound:
            spans, is_static = class_names(text, *value)
            element.computed |= set() if is_static else {"class"}
        else:
            self._set_value(element, "class", attribute)
            if not attribute.holes:
                element.classes += element.attributes["class"].split()
                return
            words = whole_words(element.attributes["class"], 0, value.end - value.start)
            spans = [Span(value.start + start, value.start + end) for start, end in words]
            for start, end in attribute.holes:
                left = start > value.start and not text[start - 1].isspace()
                right = end < value.end and not text[end].isspace()
                spans += class_names(text, start + 1, end - 1, (left, right)).spans
        self.document.add_classes(element, spans)
