"""Edits to whole declarations."""

import re

from od_lsp.css.sheet import Declaration
from od_lsp.text.edits import Edit
from od_lsp.text.source import Location

_SEMICOLON = re.compile(r"[ \t]*;")


def replace_term(location: Location, text: str) -> Edit:
    """`solid#fff` is two tokens, but `solidvar(--a)` would be one."""
    start = location.span.start
    touches = re.match(r"[\w.-]", location.source.text[start - 1 : start]) and text[0] != "#"
    return Edit(location.span, f" {text}" if touches else text)


def remove_declaration(declaration: Declaration) -> Edit:
    excerpt = declaration.excerpt
    semicolon = _SEMICOLON.match(excerpt.text, declaration.end)
    end = semicolon.end() if semicolon else declaration.end
    return Edit.delete(excerpt.locate(declaration.start, end))


def insert_after(declaration: Declaration, name: str, value: str) -> Edit:
    """Add a declaration, laid out like the one before it."""
    source, (start, end) = declaration.location
    indent = source.indent_before(start)
    space = " " if declaration.excerpt.text[declaration.value_start - 1].isspace() else ""
    gap = space if indent is None else source.newline + indent
    return Edit.insert(end, f";{gap}{name}:{space}{value}")
