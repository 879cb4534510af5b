"""Masks the template syntax in an HTML file, leaving markup with holes in it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from od_lsp.page.holes import BRANCH, HOLE
from od_lsp.page.scanner import VOID, raw_text_end
from od_lsp.text.edits import Edit, apply_edits
from od_lsp.text.source import FRONT_MATTER, Span

_CLOSERS = {
    "{{": "}}",
    "{{{": "}}}",
    "{{!--": "--}}",
    "{{--": "--}}",
    "{%": "%}",
    "{#": "#}",
    "<%": "%>",
    "<%--": "--%>",
    "<?": "?>",
    "${": "}",
}
# Patterns as text are compiled on first need: most pages have no template syntax.
_OPENER = r"\{(?:\{(?:!--|\{|--)?|[%#])|<(?:%(?:--)?|\?(?!xml)|script\b|!--)|\$\{"
_COMMENT = r"\{#|\{\{[-~]?\s*(?:!|/\*)|\{\{--|<%(?:#|--)|\{%-?\s*(?:#|comment\b)"
_CONTROL = (
    r"(?:\{[{%]|<%(?!=)|<\?(?:php)?)[-~+_]?\s*+"
    r"(?:[#^/]|\}|(?:if|unless|el(?:se|s?e?if)|for|foreach|range|with|case|when|end\w*)\b)"
)
_END_OF_COMMENT_BLOCK = r"\{%-?\s*endcomment\s*-?%\}"
_HOLE_AFTER_TAG_NAME = rf"(</?[a-zA-Z][\w-]*+)[{HOLE}{BRANCH}]"
_TWO_START_TAGS = rf"<([a-zA-Z][\w-]*+)[^<>]*+>\s*+(?=({BRANCH}++)\s*+(<\1\b[^<>]*+>))"


class Template(NamedTuple):
    # The file's text, with its holes masked and its template comments blanked.
    text: str
    holes: list[Span]
    comments: list[Span]
    # Whether some hole lacks its closer.
    is_half_typed: bool


def read_template(text: str) -> Template | None:
    """None if the text is plain HTML."""
    if not _may_be_template(text):
        return None
    front_matter = FRONT_MATTER.match(text)
    body = front_matter.end() if front_matter else 0
    masks = [Edit(Span(0, body), " " * body)] if body else []
    holes, comments = [], [Span(0, body)] if body else []
    is_half_typed = False
    for span, is_closed in _find_syntax(text, body):
        written = text[span.start : span.end]
        is_half_typed |= not is_closed
        if re.match(_COMMENT, written):
            comments.append(span)
            masks.append(Edit(span, " " * len(written)))
        else:
            holes.append(span)
            is_control = re.match(_CONTROL, written) and "echo" not in written
            masks.append(Edit(span, (BRANCH if is_control else HOLE) * len(written)))
    if not masks:
        return None
    masked = re.sub(_HOLE_AFTER_TAG_NAME, r"\1 ", apply_edits(text, masks))
    return Template(apply_edits(masked, _else_tags(text, masked)), holes, comments, is_half_typed)


def _may_be_template(text: str) -> bool:
    if text.startswith("---") or any(mark in text for mark in ("{{", "{%", "{#", "<%", "<?")):
        return True
    # Scripts are full of `${`, so only one before the first or after the last is a sign.
    first = text.find("${")
    return first >= 0 and (
        first < text.find("<script") or text.rfind("${") > text.rfind("</script")
    )


def _find_syntax(text: str, position: int) -> Iterator[tuple[Span, bool]]:
    """Each piece of template syntax outside scripts and HTML comments, and whether it is closed."""
    closer_at: dict[str, int] = {}

    def find(closer: str) -> int:
        # Remembered, so that many openers with no closer take linear time.
        if closer not in closer_at or 0 <= closer_at[closer] < position:
            closer_at[closer] = text.find(closer, position)
        return closer_at[closer]

    while opener := re.compile(_OPENER).search(text, position):
        start, position = opener.span()
        if opener[0] == "<!--":
            position = max(position, find("-->"))
        elif opener[0] == "<script":
            tag_end = max(position, find(">"))
            if text[tag_end - 1] not in "?%" and "{" not in text[position:tag_end]:
                position = raw_text_end(text, tag_end, "script")
        elif (end := find(closer := _CLOSERS[opener[0]])) >= 0 and not (
            closer in ("}}", "%}")
            and text.find(opener[0], position, end) >= 0
            and text[start + 2] != "!"
        ):
            position = end + len(closer)
            if opener[0] == "{%" and re.match(r"-?\s*comment\b", text[opener.end() : end]):
                block_end = re.compile(_END_OF_COMMENT_BLOCK).search(text, position)
                position = block_end.end() if block_end else len(text)
            yield Span(start, position), True
        elif text.startswith("<?php", start):  # its last `?>` may be left out
            yield Span(start, len(text)), True
            return
        elif opener[0] not in ("{#", "<?") or text.startswith((" ", "="), position):  # not `{#id`
            rest = re.compile(r"""[^\r\n<>"']*""").match(text, position)
            position = rest.end() if rest else position
            yield Span(start, position), False


def _else_tags(text: str, masked: str) -> Iterator[Edit]:
    """In `{% if %}<div a>{% else %}<div b>{% endif %}` one element opens, and not two."""
    for pair in re.finditer(_TWO_START_TAGS, masked):
        if pair[1] not in VOID and re.search(r"\bel(?:se|s?e?if)\b", text[slice(*pair.span(2))]):
            yield Edit(Span(*pair.span(3)), BRANCH * len(pair[3]))
