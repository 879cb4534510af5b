"""Text that CSS puts in capitals, and how text is spaced."""

from collections.abc import Iterator
from typing import NamedTuple

from od_lsp.css.sheet import Declaration
from od_lsp.page.cascade import Box
from od_lsp.page.page import Page
from od_lsp.page.style import Style
from od_lsp.text.source import Span

# From this many pixels on, capitals may be set tight on purpose.
POSTER_SIZE = 40


class Capitals(NamedTuple):
    declaration: Declaration
    # Where the declaration applies, and the boxes there and below that have letters.
    owner: Box
    lettered: list[Box]


def capitals(page: Page) -> list[Capitals]:
    candidates = [
        candidate
        for candidate in page.declared(["text-transform"])
        if any(word in candidate.declaration.value.lower() for word in ("uppercase", "var("))
    ]
    return [
        Capitals(declaration, owner, list(_lettered_boxes(page, owner)))
        for declaration, owner in page.applications(candidates)
        if owner.style.keyword("text-transform") == "uppercase"
    ]


def spacing_of_capitals(page: Page) -> set[Declaration]:
    """The `letter-spacing` declarations that some capitals rely on."""
    return {
        spacing.declaration
        for found in page.derive(capitals)
        for box in found.lettered
        if (spacing := box.style.value("letter-spacing"))
    }


def tracking(style: Style) -> float | None:
    """The letter spacing in ems."""
    spacing = style.value("letter-spacing")
    if spacing is None or spacing.keyword == "normal":
        return 0
    term = spacing.terms[0]
    is_relative = term.kind == "dimension" and term.value in ("em", "%")
    if is_relative and spacing.owner.font_size == style.font_size:
        return term.number if term.value == "em" else term.number / 100
    width, size = style.letter_spacing, style.font_size
    if not width:
        return width
    return round(width / size, 6) if size and style.knows("font-size") else None


def _lettered_boxes(page: Page, owner: Box) -> Iterator[Box]:
    element, cascade = owner.element, owner.cascade
    if cascade.presumed or owner.pseudo or not page.prose.text_of(element).strip():
        if owner.pseudo != "first-letter":
            yield owner  # the text comes later, from a script or from the user
        return
    for inner in cascade.elements[element.index : element.last + 1]:
        texts = (page.source.at(*child).text for child in inner.children if isinstance(child, Span))
        if has_cased_word("".join(texts)):
            box = cascade.box(inner.index)
            transform = box.style.value("text-transform")
            if transform and transform.owner is owner.style and not page.is_hidden(inner):
                yield box


def has_cased_word(text: str) -> bool:
    cased = (letter for letter in text.strip()[:400] if letter.lower() != letter.upper())
    return bool(next(cased, "") and next(cased, ""))
