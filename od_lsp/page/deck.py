"""The slides of a deck."""

import re
from typing import Literal, NamedTuple

from od_lsp.page.page import Page
from od_lsp.page.tree import Element

Tone = Literal["light", "dark"]

_CAROUSEL = re.compile(r"carousel|slider|swiper|splide|glide")
_TONE = re.compile(r"\b(?:light|dark)\b")


class Slide(NamedTuple):
    number: int
    element: Element
    tone: Tone | None
    # The class that gives it the tone.
    tone_class: str = ""


def opposite(tone: Tone) -> Tone:
    return "dark" if tone == "light" else "light"


def slides(page: Page) -> list[Slide]:
    """None, unless the page is a deck. A carousel is no deck."""
    elements = [
        element
        for element in page.document.find("section")
        if "slide" in element.classes
        and not any(_CAROUSEL.search(" ".join(e.classes)) for e in element.lineage())
    ]
    return [_slide(number, element) for number, element in enumerate(elements, 1)]


def _slide(number: int, element: Element) -> Slide:
    exact = [name for name in element.classes if name in ("light", "dark")]
    for name in (*exact, *element.classes, element.attributes.get("data-theme", "")):
        if (found := _TONE.search(name)) and not name.startswith("text-"):
            tone: Tone = "light" if found[0] == "light" else "dark"
            return Slide(number, element, tone, name if name in element.classes else "")
    return Slide(number, element, None)
