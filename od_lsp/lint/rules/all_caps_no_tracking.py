import re
from collections.abc import Iterator

from od_lsp.css.sheet import Declaration
from od_lsp.lint.css_edits import insert_after
from od_lsp.lint.finding import Fix, Flag, Related, Safety
from od_lsp.lint.rule import rule
from od_lsp.page.browser import BROWSER
from od_lsp.page.cascade import Box
from od_lsp.page.page import Page
from od_lsp.page.style import Style, Value
from od_lsp.text.edits import Edit
from od_lsp.text.source import Span

_ROUNDING = 1e-6
_POSTER_SIZE = 40  # pixels
_UTILITY_CLASS = re.compile(r"tracking|spacing|\bls-")


@rule(
    "all-caps-no-tracking",
    "craft",
    "P1",
    advice="Add letter-spacing of 0.06em to 0.1em, or drop the capitals.",
    fix=Safety.UNSAFE,
)
def all_caps_no_tracking(page: Page, *, min_em: float = 0.06) -> Iterator[Flag]:
    """Text is set in capitals with less than `min-em` of letter spacing.

    Fonts are spaced for lower case, so capitals crowd together; the default is where they stop
    doing so. The spacing may be inherited or come from another rule, and must hold in every theme.
    Where no rule gives the text a size, 1px is enough. Scripts without capitals pass, and so do
    capitals of 40px and more that were tightened on purpose, as on a poster.

    Flagged:

        <p style="text-transform: uppercase">Departures</p>

    Passes:

        <p style="text-transform: uppercase; letter-spacing: 0.08em">Departures</p>
    """
    candidates = [
        candidate
        for candidate in page.declared(["text-transform"])
        if any(word in candidate.declaration.value.lower() for word in ("uppercase", "var("))
    ]
    for declaration, owner in page.applications(candidates):
        if owner.style.keyword("text-transform") != "uppercase":
            continue
        for box in _lettered_boxes(page, owner):
            style = box.style
            spacing = style.value("letter-spacing")
            tracking = _tracking(page, box, spacing, min_em)
            if tracking is None or tracking >= min_em - _ROUNDING:
                continue
            if tracking < 0 and (style.font_size or 0) >= _POSTER_SIZE:
                continue
            own = spacing.declaration if spacing and spacing.declaration.source != BROWSER else None
            amount = f"a letter spacing of {tracking:.2g}em" if tracking else "no letter spacing"
            yield Flag(
                declaration.location,
                f"These capitals have {amount}.",
                _fix(declaration, owner.style, spacing if own else None, f"{min_em:g}em"),
                box,
                (Related(own.location, "The spacing"),) if own else (),
            )
            break


def _lettered_boxes(page: Page, owner: Box) -> Iterator[Box]:
    """The boxes whose text the declaration puts in capitals."""
    element, cascade = owner.element, owner.cascade
    if cascade.presumed or owner.pseudo or not page.prose.text_of(element).strip():
        if owner.pseudo != "first-letter":
            yield owner  # the text comes later, from a script or from the user
        return
    for inner in cascade.elements[element.index : element.last + 1]:
        texts = (page.source.at(*child).text for child in inner.children if isinstance(child, Span))
        if sum(letter.lower() != letter.upper() for text in texts for letter in text[:400]) > 1:
            box = cascade.box(inner.index)
            transform = box.style.value("text-transform")
            if transform and transform.owner is owner.style and not page.is_hidden(inner):
                yield box


def _tracking(page: Page, box: Box, spacing: Value | None, min_em: float) -> float | None:
    """In ems. None where it cannot be known."""
    style = box.style
    if page.styles.is_partial and _may_be_spaced_elsewhere(page, box):
        return None
    if spacing is None or spacing.keyword == "normal":
        return 0
    term = spacing.terms[0]
    if term.kind == "dimension" and term.value in ("em", "%"):
        return term.number if term.value == "em" else term.number / 100
    width = spacing.owner.pixels(term)
    if width is None:
        return None
    size_value = style.value("font-size")
    if width >= 1 and (size_value is None or size_value.declaration.source == BROWSER):
        return min_em
    size = style.font_size
    return width / size if size else 0 if width == 0 else None


def _may_be_spaced_elsewhere(page: Page, box: Box) -> bool:
    """Whether CSS that we cannot read, such as Tailwind's, may set the spacing through a class."""
    has_foreign_class = any(not page.styles.mentions(name) for name in box.element.classes)
    own = box.style.declared("letter-spacing")
    if has_foreign_class and (own is None or own.source == BROWSER):
        return True
    return any(_UTILITY_CLASS.search(e.attributes.get("class", "")) for e in box.element.lineage())


def _fix(capitals: Declaration, owner: Style, spacing: Value | None, amount: str) -> Fix | None:
    title = f"Set letter-spacing to {amount}"
    own = owner.declared("letter-spacing")
    is_inherited = spacing is None or spacing.declaration is _inherited_spacing(owner)
    is_weaker = (
        spacing is not None
        and own is spacing.declaration
        and own.rule is not capitals.rule
        and owner.outranks(capitals, own)
    )
    if is_inherited or is_weaker:
        siblings = [d for d in capitals.rule.declarations if d.name == "letter-spacing"]
        if not siblings:
            return Fix.unsafe(title, insert_after(capitals, "letter-spacing", amount))
        return Fix.unsafe(title, Edit(siblings[-1].value_location.span, amount))
    if spacing and spacing.declaration.source is capitals.source:
        return Fix.unsafe(title, Edit(spacing.declaration.value_location.span, amount))
    return None


def _inherited_spacing(style: Style) -> Declaration | None:
    value = style.value("letter-spacing")
    return value.declaration if value and value.owner is not style else None
