"""The stripes along one edge of a box: a border, an inset shadow or a thin positioned bar."""

from collections.abc import Iterator
from typing import NamedTuple

from od_lsp.css.color import Color, color_of, paints_in
from od_lsp.css.sheet import Declaration
from od_lsp.css.shorthands import SIDES, properties_setting
from od_lsp.css.terms import Terms, split_at_commas
from od_lsp.page.cascade import Box
from od_lsp.page.page import Page
from od_lsp.page.purposes import DEPICTIONS, is_drawn, is_empty, is_part_of
from od_lsp.page.style import Style
from od_lsp.page.surfaces import border_width

_WIDEST = 12  # pixels; anything wider is a panel
_FAINTEST = 0.1  # a more transparent edge is a sheen
_INSTRUMENTS = DEPICTIONS | {"resize", "resizer", "indicator", "cursor", "playhead", "scrollbar"}
_LOGICAL = {"left": "inline-start", "top": "block-start", "bottom": "block-end"}


class Stripe(NamedTuple):
    declaration: Declaration
    # The box that it marks, and the one that draws it, which may be a bar in it.
    box: Box
    drawn_by: Box
    # Those that can be worked out.
    colors: list[Color]
    # Whether the declaration draws nothing else.
    is_alone: bool


def stripes(page: Page, side: str) -> Iterator[Stripe]:
    """On the left, top or bottom."""
    for stripe in (*_borders(page, side), *_shadows(page, side), *_bars(page, side)):
        if not stripe.colors or any(color.alpha >= _FAINTEST for color in stripe.colors):
            yield stripe


def _colors(style: Style, *longhands: str) -> list[Color]:
    values = filter(None, map(style.value, longhands))
    return [paint.color for value in values for paint in paints_in(value.terms)]


def _borders(page: Page, side: str) -> Iterator[Stripe]:
    one_sided = (f"border-{side}", f"border-{_LOGICAL[side]}")
    aspects = (f"border-{side}-{aspect}" for aspect in ("width", "style", "color"))
    names = {name for longhand in aspects for name in properties_setting(longhand)}
    candidates = [
        candidate
        for candidate in page.declared(sorted(names - {"border", "border-inline", "border-block"}))
        if candidate.declaration.name.startswith(one_sided)
        or len(candidate.declaration.tokens) >= (4 if side == "left" else 3)
        if side == "left" or not candidate.declaration.value.startswith(("1px", "none"))
    ]
    beside = "top" if side == "left" else "left"
    for declaration, box in page.applications(candidates):
        style = box.style
        width = border_width(style, side)
        if not width or width > _WIDEST or _is_clear(style, side):
            continue
        others = [border_width(style, other) for other in SIDES if other != side]
        if any(other is None or other >= width for other in others):
            continue
        if (border_width(style, beside) or 0) > 2 and _is_clear(style, beside):
            continue  # a triangle drawn with borders
        colors = _colors(style, f"border-{side}-color")
        if width < 2 and (side != "left" or not any(color.chroma > 0.2 for color in colors)):
            continue
        if declaration is _cause(style, side):
            yield Stripe(declaration, box, box, colors, declaration.name.startswith(one_sided))


def _cause(style: Style, side: str) -> Declaration | None:
    """The declaration that widens the edge; or that colours it, if it would else be invisible."""
    width, color = style.declared(f"border-{side}-width"), style.declared(f"border-{side}-color")
    if width and any(p.color.alpha == 0 for p in paints_in(style.resolve(width))):
        return color
    return width or style.declared(f"border-{side}-style")


def _is_clear(style: Style, side: str) -> bool:
    value = style.value(f"border-{side}-color")
    color = color_of(value.terms[0]) if value else None
    return color is not None and color.alpha == 0


def _shadows(page: Page, side: str) -> Iterator[Stripe]:
    for declaration, box, layers in page.derive(_inset_shadows):
        edges = [_inset_edge(box.style, layer, side) for layer in layers]
        # With a matching edge on the other side, it is a frame.
        if 2 <= max(edges) <= _WIDEST and min(edges) >= 0:
            colors = [paint.color for paint in paints_in(layers[edges.index(max(edges))])]
            yield Stripe(declaration, box, box, colors, len(layers) == 1)


def _inset_shadows(page: Page) -> list[tuple[Declaration, Box, list[Terms]]]:
    inset = [
        candidate
        for candidate in page.declared(["box-shadow"])
        if "inset" in candidate.declaration.value.lower().replace("inset-", "")
    ]
    return [
        (declaration, box, split_at_commas(box.style.resolve(declaration)))
        for declaration, box in page.applications(inset)
    ]


def _inset_edge(style: Style, shadow: Terms, side: str) -> float:
    """The width of the hard edge that a shadow draws inside this side: negative on the other."""
    sizes = [size for term in shadow if (size := style.pixels(term)) is not None]
    if len(sizes) < 2 or not any(term.keyword == "inset" for term in shadow):
        return 0
    inward = sizes.pop(0 if side == "left" else 1) * (-1 if side == "bottom" else 1)
    is_edge = not any(sizes) and all(paint.color.alpha > 0.2 for paint in paints_in(shadow))
    return inward if is_edge else 0


def _may_be_thin(size: Declaration) -> bool:
    if "(" in size.value:
        return True
    return any(
        0 < token.number <= (_WIDEST if token.value == "px" else 1) and token.value != "%"
        for token in size.tokens
    )


def _is_bar(box: Box) -> bool:
    if box.pseudo:
        return is_drawn(box)
    is_leaf = box.element.last == box.element.index
    return is_leaf and is_empty(box) and not is_part_of(box, _INSTRUMENTS, depth=0)


def _bars(page: Page, side: str) -> Iterator[Stripe]:
    thickness, length, ends = (
        ("width", "height", ("top", "bottom"))
        if side == "left"
        else ("height", "width", ("left", "right"))
    )
    candidates = [c for c in page.setting(thickness) if _may_be_thin(c.declaration)]
    for declaration, box in page.applications(candidates):
        bar, card = box.style, box.parent
        if not (card and bar.keyword("position") == "absolute" and _is_bar(box)):
            continue
        offset, span = bar.length(side), bar.value(length)
        is_whole = span.terms[0].css == "100%" if span else None not in map(bar.length, ends)
        fill = bar.value("background-color") or bar.value("background-image")
        if (
            2 <= (bar.length(thickness) or 0) <= _WIDEST
            and offset is not None
            and abs(offset) <= 2
            and is_whole
            and fill
            and fill.keyword not in ("none", "transparent")
            and card.style.keyword("position") in ("relative", "absolute", "fixed", "sticky")
        ):
            colors = _colors(bar, "background-color", "background-image")
            yield Stripe(declaration, card, box, colors, is_alone=True)
