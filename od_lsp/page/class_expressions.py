"""The class names that a JavaScript expression spells out."""

import re
from typing import NamedTuple

from od_lsp.text.source import Span

_JOINERS = frozenset({"cn", "cx", "clsx", "classNames", "classnames", "twMerge", "twJoin"})
_TOKEN = re.compile(
    r"""(?:\s++|//[^\r\n]*+|/\*.*?(?:\*/|\Z))*+"""
    r"""("(?:[^"\\\r\n]|\\.)*+"|'(?:[^'\\\r\n]|\\.)*+'|[\w$]++|[=!]==?|.|\Z)""",
    re.DOTALL,
)
_TEMPLATE_TEXT = re.compile(r"(?:[^`\\$]|\\.|\$(?!\{))*+", re.DOTALL)
_WORD = re.compile(r"\S+")
_COMPARISONS = frozenset({"==", "===", "!=", "!==", "in", "case"})


class ClassNames(NamedTuple):
    spans: list[Span]
    # Whether these names are all of the value, whatever happens at run time.
    is_static: bool


class _Bracket(NamedTuple):
    opener: str
    # Whether a string here reaches the class list, as `cn("a")` does and `t("a")` does not.
    counts: bool
    # Whether other text may be joined to its value, with no space, on the left and on the right.
    glued: tuple[bool, bool]
    # How many names had been found when it opened.
    first: int


def class_names(
    text: str, start: int, end: int, glued: tuple[bool, bool] = (False, False)
) -> ClassNames:
    """Names that only hold under a condition count too. Parts of names never do."""
    spans: list[Span] = []
    brackets = [_Bracket("", True, glued, 0)]
    is_static, after_space, previous, position = True, False, "", start

    def token_at(offset: int) -> re.Match[str] | None:
        match = _TOKEN.match(text, offset, end)
        return match if match and match[1] else None

    def is_glued_at(offset: int) -> bool:
        plus = token_at(offset)
        operand = token_at(plus.end()) if plus and plus[1] == "+" else None
        return bool(operand and not text[operand.start(1) + 1 : operand.start(1) + 2].isspace())

    def add(first: int, last: int, left: bool, right: bool) -> None:
        for word in _WORD.finditer(text, first, last):
            is_part = (left and word.start() == first) or (right and word.end() == last)
            if not is_part and "\\" not in word[0]:
                spans.append(Span(*word.span()))

    while match := token_at(position):
        token, position, inner = match[1], match.end(), brackets[-1]
        following = after[1] if (after := token_at(position)) else ""
        is_key = previous in ("{", ",") and following == ":"
        counts = inner.counts and (is_key or inner.opener != "{") and previous not in _COMPARISONS
        left = not after_space if previous == "+" else inner.glued[0]
        if token[0] in "\"'" and len(token) > 1:
            if counts and following not in _COMPARISONS:
                add(match.start(1) + 1, position - 1, left, inner.glued[1] or is_glued_at(position))
            after_space = token[-2].isspace()
        elif token == "`" or (token == "}" and inner.opener == "${"):
            if token == "}":
                brackets.pop()
                if inner.counts and not re.match(r"[\s`]", text[position : position + 1]):
                    spans[inner.first :] = [
                        s for s in spans[inner.first :] if text[s.end].isspace()
                    ]
                counts, left = inner.counts, True
            literal = _TEMPLATE_TEXT.match(text, position, end)
            stop = literal.end() if literal else position
            opens_hole = text.startswith("${", stop, end)
            if counts:
                add(position, stop, left, opens_hole or is_glued_at(min(stop + 1, end)))
            after_space = text[stop - 1].isspace() if stop > position else not left
            if opens_hole:
                brackets.append(_Bracket("${", counts, (not after_space, False), len(spans)))
                is_static = False
            position, token = min(stop + 1 + opens_hole, end), "${" if opens_hole else "`"
        elif token in "([{":
            is_applied = token != "{" and bool(re.fullmatch(r"[\w$]+|[)\]]", previous))
            counts = counts and (not is_applied or previous in _JOINERS)
            brackets.append(_Bracket(token, counts, (left, inner.glued[1]), len(spans)))
            is_static &= token != "{"
        elif token in ")]}":
            if len(brackets) > 1:
                brackets.pop()
            if is_glued_at(position):
                spans[inner.first :] = [s for s in spans[inner.first :] if text[s.end].isspace()]
        elif token != "," and token not in _JOINERS:
            is_static = False
            after_space &= token == "+"
            if counts and inner.opener == "{" and token.isidentifier():
                spans.append(Span(*match.span(1)))
        previous = token
    return ClassNames(spans, is_static)
