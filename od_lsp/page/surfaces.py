"""What a box shows of itself: borders, rounding, shadows and fill."""

from typing import NamedTuple

from od_lsp.css.color import Color, color_of
from od_lsp.css.lengths import is_length
from od_lsp.css.shorthands import BORDER_WIDTHS, CORNERS, SIDES
from od_lsp.css.terms import Terms, split_at_commas
from od_lsp.page.style import Style

_BORDER_STYLES = frozenset(f"border-{side}-style" for side in SIDES)
_FAINTEST = 0.02  # a colour more transparent than this leaves no mark


class Shadow(NamedTuple):
    """One layer of a `box-shadow` or `text-shadow`, in pixels."""

    x: float
    y: float
    blur: float
    spread: float
    color: Color
    inset: bool
    terms: Terms


def border_width(style: Style, side: str) -> float | None:
    line = style.value(f"border-{side}-style")
    if line is None or line.keyword in ("none", "hidden"):
        return 0
    width = style.value(f"border-{side}-width")
    if width is None:
        return BORDER_WIDTHS["medium"]
    return BORDER_WIDTHS.get(width.keyword) or style.pixels(width.terms[0])


def visible_borders(style: Style) -> dict[str, float]:
    """By side, the width of each border that is known to paint."""
    if _BORDER_STYLES.isdisjoint(style.winners):
        return {}
    return {
        side: width
        for side in SIDES
        if (width := border_width(style, side))
        if (color := style.paint(f"border-{side}-color")) and color.alpha > _FAINTEST
    }


def radius(style: Style, corner: str = CORNERS[0]) -> float | None:
    """In pixels. None too for a percentage."""
    longhand = f"border-{corner}-radius"
    return style.length(longhand) if style.value(longhand) else 0


def shadows_in(style: Style, terms: Terms) -> list[Shadow]:
    """The layers of a value that can be worked out, and that paint."""
    found: list[Shadow] = []
    for layer in split_at_commas(terms):
        lengths = [style.pixels(term) for term in layer if is_length(term)]
        others = [term for term in layer if not is_length(term) and term.keyword != "inset"]
        color = color_of(others[0], style.color) if others else style.color
        sizes = [size for size in lengths if size is not None]
        if color and color.alpha > _FAINTEST and 2 <= len(sizes) == len(lengths) and any(sizes):
            x, y, blur, spread = [*sizes, 0, 0][:4]
            inset = any(term.keyword == "inset" for term in layer)
            found.append(Shadow(x, y, blur, spread, color, inset, layer))
    return found


def box_shadows(style: Style) -> list[Shadow]:
    value = style.value("box-shadow")
    return shadows_in(style, value.terms) if value else []


def has_fill(style: Style) -> bool:
    color, image = style.paint("background-color"), style.value("background-image")
    return bool(color and color.alpha > _FAINTEST) or bool(image and image.keyword != "none")


def is_out_of_flow(style: Style) -> bool:
    return "position" in style.winners and style.keyword("position") in ("absolute", "fixed")
