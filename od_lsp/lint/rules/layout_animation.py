from collections.abc import Iterator

from od_lsp.css.shorthands import SIDES
from od_lsp.css.terms import split_at_commas
from od_lsp.lint.finding import Flag
from od_lsp.lint.rule import rule
from od_lsp.page.animations import (
    animations,
    layer_of,
    seconds_in,
    shows_progress,
)
from od_lsp.page.cascade import Box
from od_lsp.page.headings import runs_within
from od_lsp.page.page import Page
from od_lsp.page.purposes import DEPICTIONS, is_part_of
from od_lsp.page.style import Style
from od_lsp.page.surfaces import has_fill, is_out_of_flow

_LAYOUT = frozenset(
    {
        *(f"{limit}{side}" for limit in ("", "min-", "max-") for side in ("width", "height")),
        *(f"{space}-{side}" for space in ("margin", "padding") for side in SIDES),
        *("margin", "padding", "font-size", "gap"),
    }
)
_HINTS = ("width", "height", "margin", "padding", "font-size", "gap", "var(")
_GAUGES = DEPICTIONS | {"bar", "bars", "fill", "track", "svg"}


@rule(
    "layout-animation",
    "craft",
    "P2",
    advice="Animate transform or opacity, which need no new layout.",
)
def layout_animation(page: Page) -> Iterator[Flag]:
    """A transition or an animation is on a size, a margin or padding.

    The browser must lay the page out again for every frame, which stutters on a slow phone and
    shoves the neighbours about. Boxes that move nothing else pass: those out of the flow, and the
    fills of progress bars and meters.

    Flagged:

        .card { transition: padding 0.3s }

    Passes:

        .card { transition: transform 0.3s }
    """
    candidates = [
        candidate
        for candidate in page.setting("transition-property")
        if any(hint in candidate.declaration.value for hint in _HINTS)
    ]
    for declaration, box in page.applications(candidates, "transition-property".__eq__):
        if (names := box.style.derive(_transitioned)) and _moves_neighbours(page, box):
            yield Flag(declaration.location, _message("transition", names), None, box)
    for animation in page.derive(animations):
        names = sorted(animation.properties & _LAYOUT)
        if names and not animation.shows_waiting and _moves_neighbours(page, animation.box):
            message = _message("animation", names)
            yield Flag(animation.declaration.location, message, None, animation.box)


def _message(kind: str, names: list[str]) -> str:
    return f"This {kind} of {' and '.join(names)} needs a new layout for every frame."


def _transitioned(style: Style) -> list[str]:
    value = style.value("transition-property")
    return [
        term.keyword
        for number, layer in enumerate(split_at_commas(value.terms if value else ()))
        for term in layer
        if term.keyword in _LAYOUT
        if seconds_in(layer_of(style, "transition-duration", number)) != 0
    ]


def _moves_neighbours(page: Page, box: Box) -> bool:
    if is_out_of_flow(box.style) or shows_progress(box):
        return False
    if box.pseudo or _fills_parent(box):
        return False
    # A bar in a chart may hold its figure, but a navigation bar holds more.
    is_bare = box.presumed or len(runs_within(page, box.element)) <= 1
    return not (is_bare and is_part_of(box, _GAUGES, depth=1))


def _fills_parent(box: Box) -> bool:
    height = box.style.declared("height")
    return bool(height and height.value == "100%" and has_fill(box.style))
