"""Finds where tags, text and comments are, which no browser-faithful parser reports.

Each start tag and each stretch of text is stamped with its number. The stamps go through the
real parser, so every node of the tree names its own place in the source.
"""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from od_lsp.text.source import FileError, Source, Span

MAX_DEPTH = 1_000  # the tree builder is quadratic in depth
TAG_STAMP = "od-n"
TEXT_STAMP = re.compile("\x01([0-9]{1,9})\x02")

_WS = r"\t\n\f\r "
_ATTRIBUTE = (
    rf"[{_WS}/]*+([^{_WS}/>][^{_WS}/>=]*+)"
    rf"""(?:[{_WS}]*+=[{_WS}]*+(?:"([^"]*+)"?|'([^']*+)'?|([^{_WS}>]*+)))?"""
)
_ONE_ATTRIBUTE = re.compile(_ATTRIBUTE)
_ANY_ATTRIBUTES = "(?:" + re.sub(r"\((?!\?)", "(?:", _ATTRIBUTE) + ")*+"
_MARKUP = re.compile(
    rf"<(?:(?P<slash>/?)(?P<name>[a-zA-Z][^{_WS}/>]*+){_ANY_ATTRIBUTES}(?P<tail>[{_WS}/]*+>?)"
    r"|(?P<comment>!--(?:-?>|.*?(?:--!?>|\Z)))"
    r"|[!?/][^>]*+>?)",
    re.DOTALL,
)
_SCRIPT_MARK = re.compile(rf"<!(?=--)|-->|</?script(?=[{_WS}/>])", re.IGNORECASE)

RAW_TEXT = frozenset(
    {"script", "style", "textarea", "title", "xmp", "iframe", "noembed", "noframes", "plaintext"}
)
# Void elements, and those whose end tag may be left out, say nothing about depth.
_UNCOUNTED = frozenset(
    """area base br col embed hr img input link meta param source track wbr
    p li dt dd tr td th thead tbody tfoot colgroup option optgroup rt rp a""".split()  # noqa: SIM905
)


class Tag(NamedTuple):
    """A start tag."""

    name: str
    span: Span
    self_closing: bool
    # Of a raw-text element, such as `<style>`.
    content: Span | None

    @property
    def name_end(self) -> int:
        return self.span.start + 1 + len(self.name)


@dataclass
class Scan:
    tags: list[Tag] = field(default_factory=list)
    end_tags: list[Span] = field(default_factory=list)
    texts: list[Span] = field(default_factory=list)
    comments: list[Span] = field(default_factory=list)


def scan(source: Source, text: str) -> tuple[Scan, str]:
    """Scan `text`, which has the source's offsets. Also gives the stamped text."""
    found = Scan()
    stamped: list[str] = []
    copied = position = depth = foreign = 0

    def stamp(offset: int, mark: str) -> None:
        nonlocal copied
        stamped.extend((text[copied:offset], mark))
        copied = offset

    while True:
        match = _MARKUP.search(text, position)
        start = match.start() if match else len(text)
        # Stamping after the leading spaces keeps them out of <body>, as they would have been.
        if words := text[position:start].lstrip("\t\n\f\r "):
            stamp(start - len(words), f"\x01{len(found.texts)}\x02")
            found.texts.append(Span(position, start))
        if not match:
            return found, "".join(stamped) + text[copied:]
        position = match.end()
        span = Span(start, position)
        if not match["name"]:
            if match["comment"]:
                found.comments.append(span)
            continue
        name = match["name"].lower()
        if match["slash"]:
            found.end_tags.append(span)
            depth -= depth > 0 and name not in _UNCOUNTED
            foreign -= foreign > 0 and name in ("svg", "math")
            continue
        opens_foreign = name in ("svg", "math")
        content = None
        self_closing = match["tail"].endswith("/>")
        if not (self_closing and (foreign or opens_foreign)):
            foreign += opens_foreign
            depth += name not in _UNCOUNTED
            if name in RAW_TEXT:
                content = Span(position, _raw_text_end(text, position, name))
                position = content.end
        if depth > MAX_DEPTH:
            message = f"Elements nest deeper than the limit of {MAX_DEPTH}. Close the open tags."
            raise FileError(source.path, message, source.at(*span))
        stamp(match.end("name"), f' {TAG_STAMP}="{len(found.tags)}"')
        found.tags.append(Tag(name, span, self_closing, content))


@cache
def _end_tag(name: str) -> re.Pattern[str]:
    return re.compile(rf"</{name}[{_WS}/>]", re.IGNORECASE)


def _raw_text_end(text: str, start: int, name: str) -> int:
    if name != "script":
        end = None if name == "plaintext" else _end_tag(name).search(text, start)
        return end.start() if end else len(text)
    # After `<!--` and `<script`, the next `</script>` does not end the script.
    escaped = nested = False
    for mark in _SCRIPT_MARK.finditer(text, start):
        match mark[0].lower():
            case "<!":
                escaped = True
            case "-->":
                escaped = nested = False
            case "<script":
                nested = escaped
            case _ if nested:
                nested = False
            case _:
                return mark.start()
    return len(text)


def attribute_value_span(text: str, tag: Tag, name: str) -> Span | None:
    for match in _ONE_ATTRIBUTE.finditer(text, tag.name_end, tag.span.end):
        if match[1].lower() == name:
            group = match.lastindex or 1
            return Span(*match.span(group)) if group > 1 else None
    return None
