"""A line that says what a Markdown page is about."""

import re

from od_lsp.text.source import FRONT_MATTER

_MAX_SUMMARY = 240
_READ = 8_000  # characters
_NOT_PROSE = re.compile(
    r"<!--.*?(?:-->|\Z)|^```.*?(?:^```|\Z)|^#{1,6} [^\n]*|^[-=]{3,}$|^[|!][^\n]*"
    r"|^[> *]*(?:category|surface)\** ?[:\uff1a][^\n]*",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_MARKS = re.compile(r"^[> \t]+|[*`]", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[.!?]) |(?<=[\u3002\uff01\uff1f])")


def first_paragraph(markdown: str) -> str:
    front_matter = FRONT_MATTER.match(markdown)
    start = front_matter.end() if front_matter else 0
    prose = _MARKS.sub("", _NOT_PROSE.sub("", markdown[start : start + _READ]))
    return " ".join(prose.strip().partition("\n\n")[0].split())[:_MAX_SUMMARY]


def first_sentence(text: str) -> str:
    return _SENTENCE_END.split(text, maxsplit=1)[0]
