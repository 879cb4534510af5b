"""Changes to text, as data."""

from collections.abc import Iterable
from typing import NamedTuple

from od_lsp.text.source import Location, Span


class Edit(NamedTuple):
    span: Span
    text: str

    @classmethod
    def insert(cls, offset: int, text: str) -> "Edit":
        return cls(Span(offset, offset), text)

    @classmethod
    def delete(cls, location: Location) -> "Edit":
        """Delete with the spaces that follow, or the whole line if nothing else is on it."""
        source, (start, end) = location
        lines = source.lines
        line = lines.line_of(end)
        rest = source.text[end : lines.start(line + 1)]
        indent = source.indent_before(start)
        if indent is not None and not rest.strip():
            return cls(Span(start - len(indent), lines.start(line + 1)), "")
        return cls(Span(start, end + len(rest) - len(rest.lstrip(" \t"))), "")


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits that do not overlap."""
    pieces: list[str] = []
    done = 0
    for (start, end), replacement in sorted(edits):
        pieces += [text[done:start], replacement]
        done = end
    return "".join(pieces) + text[done:]
