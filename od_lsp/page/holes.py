"""Holes: the parts of a file that a template or a component computes."""

import re
from collections.abc import Iterator

from od_lsp.text.source import Span

# In place of each character of a hole, so that no offset moves.
HOLE = "\ufffc"
# The same for `{% if %}` and its kind, which choose between literal texts and write none.
BRANCH = "\ufffb"


def mask_css(css: str) -> str:
    """Widen each hole to the whole of its declaration's value, and clear those between rules."""
    return re.sub(r"""(?:url\([^()]*\)|"[^"\n]*"|'[^'\n]*'|[^;{}])++""", _mask_statement, css)


def _mask_statement(match: re.Match[str]) -> str:
    statement = match[0]
    if HOLE not in statement and BRANCH not in statement:
        return statement
    lead = re.match(rf"(?s)(?:[\s{BRANCH}]|/\*.*?\*/|{HOLE}++(?![\w:-]))*+", statement)
    start = lead.end() if lead else 0
    cleared = statement[:start].replace(HOLE, " ").replace(BRANCH, " ")
    rest = statement[start:].replace(BRANCH, HOLE)
    name, colon, value = rest.partition(":")
    if HOLE not in rest or match.string.startswith("{", match.end()):
        return cleared + rest
    if HOLE in name:
        return cleared + " " * len(rest)
    written = value.strip()
    return cleared + name + colon + value.replace(written, HOLE * len(written), 1)


def whole_words(text: str, start: int, end: int) -> Iterator[Span]:
    """The words of a masked class list that no hole adds to."""
    for run in re.finditer(r"\S+", text[start:end]):
        if HOLE in run[0]:
            continue
        if BRANCH not in run[0]:
            yield Span(start + run.start(), start + run.end())
        elif not re.search(f"[-_:/]{BRANCH}|[^{BRANCH}]{BRANCH}++[-_:/]|^{BRANCH}++[-_]", run[0]):
            offset = start + run.start()
            for word in re.finditer(f"[^{BRANCH}]+", run[0]):
                yield Span(offset + word.start(), offset + word.end())
