"""Finds phrases in what a page says."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from od_lsp.page.page import Page
from od_lsp.text.excerpt import Excerpt
from od_lsp.text.source import Location

_SHOWN_ATTRIBUTES = ("alt", "title", "placeholder", "aria-label", "value")


class Phrase(NamedTuple):
    location: Location
    match: re.Match[str]
    # The paragraph, heading or attribute that holds it, and what comes before it there.
    block: str
    before: str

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
    for label in _labels(page, pattern):
        for match in pattern.finditer(label.text):
            yield Phrase(
                label.locate(*match.span()), match, label.text, label.text[: match.start()]
            )


def _labels(page: Page, pattern: re.Pattern[str]) -> Iterator[Excerpt]:
    """Text that is shown or read aloud, but is not in the flow of the page."""
    document = page.document
    for element in document.elements:
        attributes = element.attributes
        if element.tag == "title" and (title := document.raw_text(element)):
            yield title
        names = [name for name in _SHOWN_ATTRIBUTES if name in attributes] if attributes else []
        if element.tag == "meta" and attributes.get("name") == "description":
            names = ["content"]
        for name in names:
            is_data = name == "value" and (
                element.tag != "input" or attributes.get("type") in ("hidden", "radio", "checkbox")
            )
            if is_data or not pattern.search(attributes.get(name, "")) or page.is_hidden(element):
                continue
            if label := document.attribute(element, name):
                yield label
