"""What a box shows of itself: borders, rounding, shadows and fill."""

from collections.abc import Iterable
from typing import NamedTuple

from od_lsp.css.color import Color, color_of
from od_lsp.css.lengths import is_length
from od_lsp.css.sheet import Declaration
from od_lsp.css.shorthands import BORDER_WIDTHS, CORNERS, SIDES
from od_lsp.css.terms import Terms, split_at_commas
from od_lsp.page.style import Style

_BORDER_STYLES = frozenset(f"border-{side}-style" for side in SIDES)
_BORDER_PARTS = [f"border-{side}-{part}" for side in SIDES for part in ("width", "style", "color")]
_FAINTEST = 0.02  # a colour more transparent than this leaves no mark
_ROUND = 50  # percent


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
    declarations = set(map(style.winners.get, _BORDER_PARTS))
    # Most borders are one `border`, and then one side tells of all four.
    if all(declaration and declaration.name == "border" for declaration in declarations):
        width = _painted_width(style, "top")
        return dict.fromkeys(SIDES, width) if width else {}
    return {side: width for side in SIDES if (width := _painted_width(style, side))}


def _painted_width(style: Style, side: str) -> float | None:
    width = border_width(style, side)
    color = style.paint(f"border-{side}-color") if width else None
    return width if color and color.alpha > _FAINTEST else None


def radius(style: Style, corner: str = CORNERS[0]) -> float | None:
    """In pixels. None too for a percentage."""
    longhand = f"border-{corner}-radius"
    return style.length(longhand) if style.value(longhand) else 0


def is_circle(style: Style) -> bool:
    value = style.value(f"border-{CORNERS[0]}-radius")
    if value is None:
        return False
    if value.terms[0].value == "%":
        return value.terms[0].number >= _ROUND
    width = style.length("width")
    return bool(width and width == style.length("height") and (radius(style) or 0) >= width / 2)


def rounding(style: Style, corners: Iterable[str] = CORNERS) -> Declaration | None:
    """The declaration that rounds one of these corners."""
    for corner in corners:
        value = style.value(f"border-{corner}-radius")
        if value and (value.terms[0].number > 0 or (radius(style, corner) or 0) > 0):
            return value.declaration
    return None


def frame(style: Style) -> Declaration | None:
    """The declaration that draws a border on all four sides."""
    if len(style.derive(visible_borders)) < len(SIDES):
        return None
    return style.declared("border-right-width") or style.declared("border-right-style")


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


def filling(style: Style) -> Declaration | None:
    """The declaration that gives it a background."""
    color, image = style.paint("background-color"), style.value("background-image")
    if image and image.keyword != "none" and not image.terms[0].is_unknown:
        return image.declaration
    return style.declared("background-color") if color and color.alpha > _FAINTEST else None


def has_fill(style: Style) -> bool:
    color, image = style.paint("background-color"), style.value("background-image")
    return bool(color and color.alpha > _FAINTEST) or bool(image and image.keyword != "none")


def blur_radius(style: Style) -> float:
    """Of its `filter`, in pixels."""
    value = style.value("filter")
    blurs = [t.args[0] for t in value.terms if t.function == "blur" and t.args] if value else []
    return max((style.pixels(length) or 0 for length in blurs), default=0)


def is_unseen(style: Style) -> bool:
    """Whether it paints nothing as it stands, whatever a script or a state may do later."""
    return style.opacity == 0 or style.keyword("display") == "none"


def is_out_of_flow(style: Style) -> bool:
    return "position" in style.winners and style.keyword("position") in ("absolute", "fixed")


def stacks(style: Style) -> bool:
    """Whether its children go one under another."""
    display = style.keyword("display")
    if display.endswith("flex"):
        direction = style.value("flex-direction")
        return bool(direction and any(term.keyword == "column" for term in direction.terms))
    return not (display.endswith("grid") and style.value("grid-template-columns"))
