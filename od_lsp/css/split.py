"""Cuts CSS into statements at `{`, `}` and `;`.

Tokenizing a whole sheet is slow, and most values are never looked at, so
tinycss2 gets each value and selector only when something asks for it.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from od_lsp.text.source import Span

COMMENT = r"/\*.*?(?:\*/|\Z)"
_STRING = r""""(?:[^"\\\n\r\f]|\\\r\n|\\.)*+"?|'(?:[^'\\\n\r\f]|\\\r\n|\\.)*+'?"""
_URL = r"""(?<=[uU][rR][lL])\((?!\s*["'])(?:[^)\\]|\\.)*+\)?"""
_FLAT_PARENTHESES = r"""\([^()\[\]{}"'/\\]*+\)"""

# Everything up to the next character that gives the sheet its structure, then that character.
_STEP = re.compile(
    rf"""(?:[^{{}}()\[\];"'/\\]++|{_STRING}|{_URL}|{_FLAT_PARENTHESES}|\\.?|/(?!\*))*+"""
    rf"({COMMENT}|.|\Z)",
    re.DOTALL,
)
_BLANK = re.compile(rf"(?:\s++|{COMMENT}|<!--|-->)*+", re.DOTALL)
_CUSTOM_PROPERTY = re.compile(r"--[^\s:;{}]*\s*:")
_CLOSER_OF = {"(": ")", "[": "]", "{": "}"}


class Statement(NamedTuple):
    """Text with no whitespace or comments around it, and the character that ended it."""

    start: int
    end: int
    ender: Literal["{", "}", ";"]


def split(css: str, comments: list[Span], *, in_block: bool = False) -> Iterator[Statement]:
    """Yield each statement, and add each comment to `comments`."""
    depth = int(in_block)
    closers: list[str] = []
    begin = 0
    last_comment = Span(-1, -1)

    def trimmed(end: int) -> tuple[int, int]:
        blank = _BLANK.match(css, begin, end)
        start = blank.end() if blank else begin
        end = start + len(css[start:end].rstrip())
        if end == last_comment.end and last_comment.start > start:
            end = start + len(css[start : last_comment.start].rstrip())
        return start, end

    for step in _STEP.finditer(css):
        mark, at = step[1], step.start(1)
        if len(mark) > 1:
            last_comment = Span(at, step.end())
            comments.append(last_comment)
        elif not mark:
            yield Statement(*trimmed(at), ";")
            return
        elif closers:
            if mark == closers[-1]:
                closers.pop()
            elif mark in _CLOSER_OF:
                closers.append(_CLOSER_OF[mark])
        elif mark in "([":
            closers.append(_CLOSER_OF[mark])
        elif mark in "{};":
            start, end = trimmed(at)
            if mark == "{" and depth and _CUSTOM_PROPERTY.match(css, start):
                closers.append("}")
                continue
            if mark == "{":
                depth += 1
                yield Statement(start, end, "{")
            elif mark == "}" and depth:
                depth -= 1
                yield Statement(start, end, "}")
            elif mark == ";" and (depth or css.startswith("@", start)):
                yield Statement(start, end, ";")
            else:
                continue  # outside any block it is part of the next selector, and spoils it
            begin = step.end()
