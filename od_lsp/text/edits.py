"""Changes to text, as data."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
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


def move_offsets(offsets: list[int], edits: Iterable[Edit]) -> list[int]:
    """Where each is once the edits are applied. One in replaced text goes to its start."""
    ordered = sorted(edits)
    ends = [edit.span.end for edit in ordered]
    shifts = [0, *accumulate(len(text) - (end - start) for (start, end), text in ordered)]
    moved: list[int] = []
    for offset in offsets:
        passed = bisect_right(ends, offset)
        next_start = ordered[passed].span.start if passed < len(ordered) else offset
        moved.append(min(offset, next_start) + shifts[passed])
    return moved
