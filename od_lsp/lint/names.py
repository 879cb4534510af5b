"""What a screen reader would call an element, and whether that can be known."""

import re
from collections.abc import Iterator
from functools import cached_property

from od_lsp.page.page import Page
from od_lsp.page.tree import SPACE, Element
from od_lsp.page.visibility import FOR_SCREEN_READERS

_NAMING = ("aria-label", "aria-labelledby", "title")
_NEVER_READ = frozenset({"head", "noscript", "template", "script", "style", "defs"})
# They hide in sheets that are often remote. With a variant beside it, one may be shown again.
_HIDING_CLASSES = frozenset({"hidden", "d-none", "is-hidden", "invisible"})
_SHOWING_CLASS = r":(?:block|flex|grid|inline|table|visible)|^d-\w+-(?!none)"
_NO_NAME_INSIDE = frozenset({"style", "script", "select", "textarea"})
_WRITES_TEXT = ("textContent", "innerHTML", "innerText", "append", ".text(", ".html(")


class Names:
    """Get it with `page.derive(Names)`. Whatever might supply a name is taken to supply one."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._document = page.document

    def is_judged(self, element: Element) -> bool:
        """Whether it is surely in the accessibility tree, now or once a script shows it."""
        if self._document.scan.is_half_typed or not element.start_tag:
            return False
        if element.computes("aria-hidden") or element.computes("role"):
            return False
        if any(map(_is_withheld, element.lineage())):
            return False
        # A field that is not displayed is worked through a button or a label, and is never shown.
        if element.tag == "input" and self._page.style(element).keyword("display") == "none":
            return False
        is_only_spoken = not FOR_SCREEN_READERS.isdisjoint(element.classes)
        return not self._page.is_hidden((is_only_spoken and element.parent) or element)

    def has_label(self, element: Element) -> bool:
        """From its own attributes."""
        attributes = element.attributes
        if attributes.get("aria-label", "").strip() or attributes.get("title", "").strip():
            return True
        if element.computed and any(map(element.computes, _NAMING)):
            return True
        references = attributes.get("aria-labelledby", "").split()
        return any(name in self._ids or self.is_incomplete for name in references)

    def has_content(self, element: Element) -> bool:
        """From the words and the labelled images inside it."""
        pending = [element]
        while pending:
            inner = pending.pop()
            if inner is not element:
                if inner.attributes.get("aria-hidden") == "true" or inner.tag in _NO_NAME_INSIDE:
                    continue
                if self._names_its_parent(inner):
                    return True
            if inner.has_hole:
                return True
            for child in inner.children:
                if isinstance(child, Element):
                    pending.append(child)
                elif (
                    child is not SPACE
                    and self._page.source.at(*child).text.replace("&nbsp;", " ").strip()
                ):
                    return True
        return False

    def _names_its_parent(self, inner: Element) -> bool:
        if (
            self.has_label(inner)
            or inner.attributes.get("alt", "").strip()
            or inner.computes("alt")
        ):
            return True
        if inner.tag == "title":
            title = self._document.raw_text(inner)
            return bool(title and title.text.strip())
        # A custom element may draw words of its own.
        return inner.tag == "template" or "-" in inner.tag

    def is_scripted(self, element: Element, *attributes: str) -> bool:
        """Whether an inline script names both the element and one of these attributes."""
        return any(name in self._code for name in attributes) and self._is_reached(element)

    def may_be_scripted(self, element: Element, attribute: str) -> bool:
        """As `is_scripted`, but a script in another file may be the one."""
        return (self._has_unread_script or attribute in self._code) and self._is_reached(element)

    def may_be_filled(self, element: Element) -> bool:
        """Whether it has an empty place that a script could write words into."""
        if not self._has_unread_script and not any(call in self._code for call in _WRITES_TEXT):
            return False
        inside = self._document.within(element)
        if any(inner.tag in ("svg", "img", "i") for inner in inside):
            inside = [inner for inner in inside if inner.tag in ("span", "div")]
        return any(inner.last == inner.index and self._is_reached(inner) for inner in inside)

    @cached_property
    def is_incomplete(self) -> bool:
        """Whether the page has elements or ids that this file does not show."""
        document = self._document
        return (
            document.is_fragment
            or bool(document.masked)
            or any(e.computes("id") for e in document.elements)
        )

    def _is_reached(self, element: Element) -> bool:
        if "ref" in element.attributes or "ref" in element.computed or "this" in element.computed:
            return True
        if self._has_unread_script and any(
            name == "id" or name.startswith("data-") for name in element.attributes
        ):
            return True
        return any(
            hook in self._code and re.search(rf"{re.escape(hook)}(?![\w-])", self._code)
            for hook in _hooks(element)
        )

    @cached_property
    def _ids(self) -> set[str]:
        return {e.attributes["id"] for e in self._document.elements if "id" in e.attributes}

    @cached_property
    def _code(self) -> str:
        contents = map(self._document.raw_text, self._document.find("script"))
        return "\n".join(content.text for content in contents if content)

    @cached_property
    def _has_unread_script(self) -> bool:
        """A library from a CDN does not know this page's elements."""
        addresses = (script.attributes.get("src") for script in self._document.find("script"))
        return self._document.is_fragment or any(
            address and "//" not in address and ".min." not in address for address in addresses
        )


def role_of(element: Element) -> str:
    """The role that it is given, if any."""
    return element.attributes.get("role", "").strip().lower().partition(" ")[0]


def with_role(page: Page) -> list[Element]:
    return [element for element in page.document.elements if "role" in element.attributes]


def _is_withheld(element: Element) -> bool:
    attributes = element.attributes
    if (
        element.tag in _NEVER_READ
        or attributes.get("aria-hidden") == "true"
        or "inert" in attributes
    ):
        return True
    if _HIDING_CLASSES.isdisjoint(element.classes) and "hidden" not in attributes:
        return False
    is_leaf_or_control = element.last == element.index or element.tag in ("a", "button", "select")
    return is_leaf_or_control and not any(re.search(_SHOWING_CLASS, c) for c in element.classes)


def _hooks(element: Element) -> Iterator[str]:
    """How a script would spell a reference to it."""
    if name := element.attributes.get("id"):
        yield name
    for name in element.classes:
        yield f".{name}"
    yield from (name for name in element.attributes if name.startswith("data-"))
