from collections.abc import Iterator

from od_lsp.lint.finding import Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.lint.value_edits import place_of, set_value
from od_lsp.page.cascade import Box
from od_lsp.page.page import Page
from od_lsp.page.passages import running_text


@rule(
    "tight-leading",
    "craft",
    "P2",
    advice="Give running text a line height of about 1.5.",
    fix=Safety.UNSAFE,
)
def tight_leading(page: Page, *, min_ratio: float = 1.3, min_length: float = 80) -> Iterator[Flag]:
    """The lines of a paragraph are less than `min-ratio` times its font size apart.

    Under 1.3, descenders meet the next line's ascenders and the eye loses its place. Only text of
    `min-length` characters counts: 80, because shorter text may never wrap. Headings, text of 24px
    and more, and `line-height: normal` pass.

    Flagged:

        <style>p { line-height: 1.1 }</style>
        <p>The first ferry leaves at six, calls at both islands, and is back in harbour by noon.</p>

    Passes:

        <style>h1 { line-height: 1.1 } p { line-height: 1.5 }</style>
        <p>The first ferry leaves at six, calls at both islands, and is back in harbour by noon.</p>
    """
    for passage, value in running_text(page, "line-height"):
        box = passage.box
        height, size = box.style.line_height, box.style.font_size
        if passage.length < min_length or not height or not size:
            continue
        ratio = round(height / size, 2)
        if ratio >= min_ratio or box.style.keyword("white-space") in ("nowrap", "pre"):
            continue
        is_sure = value.terms[0].kind == "number" or box.style.knows("font-size")
        if is_sure and not _is_held_apart(box, min_ratio * size):
            amount = f"{max(1.5, min_ratio):g}"
            fix = set_value(value, f"Set line-height to {amount}", amount)
            message = f"This running text has a line height of {ratio:g}."
            # On an ancestor the value also reaches headings, which it may suit.
            yield Flag(place_of(value), message, fix if value.owner is box.style else None, box)


def _is_held_apart(box: Box, height: float) -> bool:
    """Inline text sits on lines at least as tall as those of the block around it."""
    while box.parent and box.style.keyword("display") in ("", "inline"):
        box = box.parent
        if box.style.keyword("display").endswith(("flex", "grid")):
            return False
        if (box.style.line_height or height) >= height:
            return True
    return False
