"""Finds phrases in what a page says."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from od_lsp.page.page import Page
from od_lsp.page.tree import Element
from od_lsp.text.source import Location

_SHOWN_ATTRIBUTES = frozenset({"alt", "title", "placeholder", "aria-label", "value"})


class Phrase(NamedTuple):
    location: Location
    match: re.Match[str]
    # The paragraph, heading or attribute that holds it, and what comes before it there.
    block: str
    before: str
    attribute: str = ""

    @property
    def words(self) -> str:
        return " ".join(self.match[0].split())


def find_phrases(page: Page, pattern: re.Pattern[str]) -> Iterator[Phrase]:
    prose = page.prose
    for match in pattern.finditer(prose.text):
        if not page.is_hidden(prose.element_at(match.start())):
            start, end = prose.block_around(*match.span())
            location = prose.locate(*match.span())
            yield Phrase(location, match, prose.text[start:end], prose.text[start : match.start()])
    for element, name, text in page.derive(_labels):
        if not pattern.search(text) or (name and page.is_hidden(element)):
            continue
        label = page.document.attribute(element, name) if name else page.document.raw_text(element)
        if label:
            for match in pattern.finditer(label.text):
                before = label.text[: match.start()]
                yield Phrase(label.locate(*match.span()), match, label.text, before, name)


def _labels(page: Page) -> list[tuple[Element, str, str]]:
    """Text that is shown or read aloud but is not in the flow of the page, with its attribute."""
    document = page.document
    labels = [
        (element, "", title.text)
        for element in document.find("title")
        if (title := document.raw_text(element))
    ]
    for element in document.elements:
        attributes = element.attributes
        if element.tag == "meta" and attributes.get("name") == "description":
            labels.append((element, "content", attributes.get("content", "")))
        elif not _SHOWN_ATTRIBUTES.isdisjoint(attributes):
            labels += [
                (element, name, value)
                for name, value in attributes.items()
                if name in _SHOWN_ATTRIBUTES and (name != "value" or _shows_value(element))
            ]
    return labels


def _shows_value(element: Element) -> bool:
    is_data = element.attributes.get("type") in ("hidden", "radio", "checkbox")
    return element.tag == "input" and not is_data
