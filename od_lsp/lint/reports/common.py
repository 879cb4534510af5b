"""What every report needs."""

import re
from functools import lru_cache
from pathlib import Path
from typing import TypedDict

from od_lsp.text.source import Location, Problem

# Control characters and bidirectional overrides: a page's text must not drive a terminal.
_UNPRINTABLE = "[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


class Point(TypedDict):
    line: int
    column: int


class Range(TypedDict):
    start: Point
    end: Point


def range_of(location: Location) -> Range:
    """Counting from 1, in code points, with the end exclusive."""
    source, (start, end) = location
    lines = source.lines
    first, last = lines.line_of(start), lines.line_of(end)
    return {
        "start": {"line": first + 1, "column": start - lines.start(first) + 1},
        "end": {"line": last + 1, "column": end - lines.start(last) + 1},
    }


@lru_cache(maxsize=1024)
def shown_path(path: Path, base: Path) -> str:
    return (path.relative_to(base) if path.is_relative_to(base) else path).as_posix()


def shown_place(location: Location, base: Path) -> str:
    start = range_of(location)["start"]
    return f"{shown_path(location.source.path, base)}:{start['line']}:{start['column']}"


def shown_problem(problem: Problem, base: Path) -> str:
    location = problem.location
    place = shown_place(location, base) if location else shown_path(problem.path, base)
    return f"{place}: {problem.message}"


def printable(text: str) -> str:
    """One line of the same length, safe to show."""
    return text if text.isprintable() else re.sub(_UNPRINTABLE, "\ufffd", text)


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
