"""Which declaration makes a piece of text too faint."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from od_lsp.css.color import TRANSPARENT
from od_lsp.css.selectors import parse_selectors
from od_lsp.css.terms import Term
from od_lsp.lint.classes import written_at
from od_lsp.page.cascade import Box
from od_lsp.page.fills import fill_of
from od_lsp.page.legibility import Sample
from od_lsp.page.page import Page
from od_lsp.page.style import Value
from od_lsp.text.source import Location

Kind = Literal["color", "token", "ground", "opacity", "library"]
Judge = Callable[[Sample], bool]


class Cause(NamedTuple):
    kind: Kind
    location: Location
    term: Term
    # Where the declaration applies.
    box: Box


def text_cause(page: Page, sample: Sample) -> Cause | None:
    """The `color` that the text has, if the user can edit it."""
    value = sample.box.style.value("color")
    if value is None:
        return None
    owner = next(box for box in sample.box.lineage() if box.style is value.owner)
    return _cause(page, "color", value, owner)


def token_cause(page: Page, sample: Sample) -> Cause | None:
    """Where the custom property that gives the text its colour is defined."""
    value = sample.box.style.value("color")
    term = value.terms[0] if value else None
    if term is None or term.reference is None or not term.declaration.is_custom:
        return None
    places = written_at(page, term.location, sample.box) if page.can_edit(term.declaration) else []
    return Cause("token", places[0], term, sample.box) if places else None


def opacity_cause(page: Page, sample: Sample, passes: Judge) -> Cause | None:
    """The faintest opacity over text that would pass without any."""
    if not sample.ground.veil.alpha:
        return None
    if not passes(sample._replace(ground=sample.ground._replace(veil=TRANSPARENT))):
        return None
    box = min(sample.box.lineage(), key=lambda box: box.style.derive(fill_of).opacity)
    value = box.style.value("opacity")
    return value and _cause(page, "opacity", value, box)


def ground_cause(page: Page, sample: Sample) -> Cause | None:
    """The nearest background, if it was chosen after the text's colour was."""
    color = sample.box.style.value("color")
    is_open = color is None or not page.can_edit(color.declaration)
    for box in sample.box.lineage():
        style = box.style
        is_owner = color is not None and style is color.owner
        if style.derive(fill_of).layers:
            image = style.value("background-image")
            value = image if image and image.keyword != "none" else style.value("background-color")
            is_later = not is_owner or (
                color is not None and value is not None and _is_state_of(value, color)
            )
            return _cause(page, "ground", value, box) if value and (is_later or is_open) else None
        if is_owner and not is_open:
            break
    return None


def library_cause(page: Page, sample: Sample) -> Cause | None:
    """For a colour from a library's sheet: the class, or else the tag, that brings it in."""
    value = sample.box.style.value("color")
    if value is None or sample.box.presumed or page.can_edit(value.declaration):
        return None
    owner = next(box for box in sample.box.lineage() if box.style is value.owner)
    selectors = parse_selectors(value.declaration.rule.selector)
    names = (name for selector in selectors for name in selector.chain[-1].classes)
    places = (page.document.class_location(owner.element, name) for name in names)
    tags = map(page.document.location, (owner.element, sample.box.element))
    location = next(filter(None, places), None) or next(filter(None, tags), None)
    return Cause("library", location, value.terms[0], owner) if location else None


def _is_state_of(ground: Value, color: Value) -> bool:
    """As when `:hover` changes the background of a button and leaves its text."""
    one, other = ground.declaration.rule.selector, color.declaration.rule.selector
    return any(state in one and state not in other for state in (":hover", ":focus"))


def _cause(page: Page, kind: Kind, value: Value, box: Box) -> Cause | None:
    declaration = value.declaration
    term = value.terms[0].reference or value.terms[0]
    if not page.can_edit(declaration) or term.declaration is not declaration:
        return None
    places = written_at(page, term.location, box)
    return Cause(kind, places[0], term, box) if places else None
