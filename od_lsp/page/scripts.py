"""The JavaScript in a page, told apart from its comments and strings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from od_lsp.page.tree import Document
from od_lsp.text.excerpt import Excerpt
from od_lsp.text.source import Span

_IS_CODE = re.compile(r"(?:module|.*(?:script|babel|jsx).*)?", re.IGNORECASE)
_NOT_CODE = re.compile(
    r"(?P<comment>//[^\r\n]*|/\*.*?(?:\*/|\Z))"
    r"""|"(?:[^"\\\r\n]|\\.)*+"?|'(?:[^'\\\r\n]|\\.)*+'?|`(?:[^`\\]|\\.)*+`?"""
    # A slash starts a regular expression only where a value is expected.
    r"|(?:[(,=:!&|?;]|\breturn)[ \t]*+/(?![/*])(?:[^/\\\[\r\n]|\\.|\[(?:[^\]\\\r\n]|\\.)*+\])++/",
    re.DOTALL,
)


class Script(NamedTuple):
    excerpt: Excerpt

    def code(self) -> str:
        """The text with comments, strings and regular expressions blanked out."""
        return _NOT_CODE.sub(lambda match: " " * len(match[0]), self.excerpt.text)

    def comments(self) -> list[Span]:
        return [Span(*m.span()) for m in _NOT_CODE.finditer(self.excerpt.text) if m["comment"]]

    def literals_and_comments(self) -> list[Span]:
        return [Span(*match.span()) for match in _NOT_CODE.finditer(self.excerpt.text)]


def find_scripts(document: Document) -> Iterator[Script]:
    """Inline scripts and event handlers."""
    for element in document.elements:
        is_script = element.tag == "script" and _IS_CODE.fullmatch(
            element.attributes.get("type", "")
        )
        if is_script and (content := document.raw_text(element)):
            yield Script(content)
        for name, value in element.attributes.items():
            is_code = name.startswith("on") or value.startswith("javascript:")
            if is_code and (handler := document.attribute(element, name)):
                yield Script(handler)
