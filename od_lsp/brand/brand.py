"""The colours and faces that a brand declares. They outrank every rule of taste."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from od_lsp.css.color import FUNCTIONS, Color, parse_color
from od_lsp.text.source import Language, Source

_COLOR = re.compile(rf"#[0-9a-f]{{3,8}}\b|\b(?:{'|'.join(FUNCTIONS)})\([^()]*\)", re.IGNORECASE)
_HEADING = re.compile(r"(#{1,6})\s+(.*)|\*\*([^*]+)\*\*:?\s*$")
_FORBIDS = re.compile(r"\b(?:don.?ts?|do not|never|avoid|anti-patterns?|forbidden)\b|❌", re.I)
_ALSO_ALLOWS = re.compile(r"\bdo.?s\b", re.IGNORECASE)
_ABOUT_TYPE = re.compile(r"font|typ(?:e|ograph)|face|family|head(?:ing|line)|display|title", re.I)


class Brand(NamedTuple):
    colors: tuple[Color, ...] = ()
    # The lines that speak of type, in lower case.
    typography: str = ""

    def has_color(self, color: Color) -> bool:
        return color.is_among(self.colors)

    def has_face(self, family: str) -> bool:
        return bool(re.search(rf"(?<![\w-]){re.escape(family.lower())}(?![\w-])", self.typography))


def read_brand(sources: Iterable[Source]) -> Brand:
    """From a DESIGN.md and the tokens.css beside it."""
    lines = [line for source in sources for line in _declaring_lines(source)]
    colors = (parse_color(css) for _, line in lines for css in _COLOR.findall(line))
    typography = (line for heading, line in lines if _ABOUT_TYPE.search(f"{heading} {line}"))
    return Brand(tuple(dict.fromkeys(filter(None, colors))), "\n".join(typography).lower())


def _declaring_lines(source: Source) -> Iterator[tuple[str, str]]:
    """Each line with its headings, less whatever is named only to forbid it."""
    headings: dict[int, str] = {}
    for line in source.text.splitlines():
        if source.language is Language.MARKDOWN and (heading := _HEADING.match(line)):
            level = len(heading[1]) if heading[1] else 7
            headings = {depth: text for depth, text in headings.items() if depth < level}
            headings[level] = heading[2] or heading[3] or ""
        if any(
            _FORBIDS.search(text) and not _ALSO_ALLOWS.search(text) for text in headings.values()
        ):
            continue
        ban = _FORBIDS.search(line)
        yield " ".join(headings.values()), line[: ban.start()] if ban else line
