"""Edits to whole declarations."""

import re

from od_lsp.css.sheet import Declaration
from od_lsp.text.edits import Edit

_SEMICOLON = re.compile(r"[ \t]*;")


def remove_declaration(declaration: Declaration) -> Edit:
    excerpt = declaration.excerpt
    semicolon = _SEMICOLON.match(excerpt.text, declaration.end)
    end = semicolon.end() if semicolon else declaration.end
    return Edit.delete(excerpt.locate(declaration.start, end))


def insert_after(declaration: Declaration, name: str, value: str) -> Edit:
    """Add a declaration, laid out like the one before it."""
    source, (start, end) = declaration.location
    indent = source.indent_before(start)
    # With no space in it, the declaration may be an attribute value without quotes.
    space = " " if declaration.excerpt.text[declaration.value_start - 1].isspace() else ""
    gap = space if indent is None else source.newline + indent
    return Edit.insert(end, f";{gap}{name}:{space}{value}")
