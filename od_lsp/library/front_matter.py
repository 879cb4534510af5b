"""Reads the top of a SKILL.md, as leniently as Claude Code does."""

import re
from typing import NamedTuple

from od_lsp.brand.front_matter.yaml_tree import Node, Parser, YamlError
from od_lsp.text.source import FRONT_MATTER, FileError, Problem, Source, Span

MAX_FRONT_MATTER = 100_000  # characters

_OPENING = re.compile(r"\s*(---[ \t]*\n)")
_TOP_KEY = re.compile(r"^([\w-]+)[ \t]*:(?=\s)[ \t]*", re.MULTILINE)
_UNFINISHED = re.compile(r"""\[[^\]]*|\{[^}]*|"[^"]*|'[^']*""")
# Ours, so there is no other reader whose leniency to match.
_STRICT_KEY = "od"


class Document(NamedTuple):
    fields: dict[str, Node]
    body_start: int
    # Where it is not YAML, and was read as its author must have meant it.
    slips: tuple[Problem, ...] = ()


def read_document(source: Source) -> Document:
    if not (opening := _OPENING.match(source.text)):
        return Document({}, 0)
    if not (block := FRONT_MATTER.match(source.text, opening.start(1))):
        message = 'The front matter is never closed. End it with a line of "---".'
        raise FileError(source.path, message, source.at(opening.start(1), opening.end() - 1))
    span = Span(opening.end(), source.text.rindex("---", 0, block.end()))
    if span.end - span.start > MAX_FRONT_MATTER:
        message = f"The front matter is over the limit of {MAX_FRONT_MATTER:,} characters."
        raise FileError(source.path, message)
    parser = Parser(source)
    slips: list[Problem] = []
    try:
        fields = _fields(parser, span)
    except YamlError as error:
        fields = _key_by_key(parser, span, error, slips)
    # As in `description: [Beta]`, which YAML takes for a list.
    if (node := fields.get("description")) and (node.pairs or node.items):
        fields["description"] = parser.as_meant(node.span)
        slips.append(_needs_quotes(source, "description", node.span))
    return Document(fields, block.end(), tuple(slips))


def members(node: Node | None) -> dict[str, Node]:
    return {key.text: value for key, value in (node and node.pairs) or ()}


def _fields(parser: Parser, span: Span) -> dict[str, Node]:
    root = parser.parse(span)
    if root.text or root.items is not None:
        raise YamlError('expected lines such as "name: my-skill"', root.span.start)
    return members(root)


def _key_by_key(
    parser: Parser, span: Span, first: YamlError, slips: list[Problem]
) -> dict[str, Node]:
    source = parser.source
    keys = list(_TOP_KEY.finditer(source.text, *span))
    if not keys or first.offset < keys[0].start():
        raise _broken(source, first)
    fields: dict[str, Node] = {}
    ends = [*(key.start() for key in keys[1:]), span.end]
    for key, end in zip(keys, ends, strict=True):
        try:
            fields |= _fields(parser, Span(key.start(), end))
        except YamlError as error:
            written = source.text[key.end() : end].rstrip()
            value = Span(key.end(), key.end() + len(written))
            is_name_astray = key[1] == "name" and "\n" in written
            if key[1] == _STRICT_KEY or is_name_astray or _UNFINISHED.fullmatch(written):
                raise _broken(source, error, value.end) from None
            fields[key[1]] = parser.as_meant(value)
            slips.append(_needs_quotes(source, key[1], value))
    return fields


def _needs_quotes(source: Source, key: str, value: Span) -> Problem:
    message = f'The value of "{key}" is not valid YAML text, so stricter tools refuse it. Quote it.'
    return Problem(source.path, message, source.at(*value))


def _broken(source: Source, error: YamlError, latest: int | None = None) -> FileError:
    """A parser that runs out of text blames the line after, so `latest` holds it back."""
    offset = error.offset if latest is None else min(error.offset, latest)
    message = f"The front matter is not valid YAML: {error.problem}."
    return FileError(source.path, message, source.at(offset, offset))
