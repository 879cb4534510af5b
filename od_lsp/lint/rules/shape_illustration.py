from collections import Counter
from collections.abc import Iterator

from od_lsp.lint.finding import Flag
from od_lsp.lint.rule import rule
from od_lsp.page.cascade import Box
from od_lsp.page.page import Page
from od_lsp.page.purposes import (
    DEPICTIONS,
    is_part_of,
)
from od_lsp.page.tree import Element
from od_lsp.text.source import Language

_ROUND = frozenset({"circle", "ellipse", "polygon"})
_UNDRAWN = frozenset({"defs", "symbol", "pattern", "mask", "clippath", "marker"})
_FEWEST_FILLS = 3
_MEANINGFUL = DEPICTIONS | {"diagram", "logo", "icon", "qr", "sparkline", "game", "clock"}


@rule(
    "shape-illustration",
    "slop",
    "P2",
    advice="Show a photograph, a screenshot or a real drawing, or leave the space to the type.",
)
def shape_illustration(
    page: Page, *, min_shapes: float = 8, min_size: float = 200
) -> Iterator[Flag]:
    """A large inline SVG is a picture put together from circles and rectangles.

    A model that has no image builds one from primitives, and it looks like a placeholder. It takes
    `min-shapes` of them to make a scene, and under `min-size` pixels it is an icon. Charts,
    labelled diagrams, patterns and drawings made mostly of paths pass.

    Flagged:

        <svg width="400" height="300">
          <rect width="400" height="300" fill="skyblue"/><circle cx="60" r="30" fill="gold"/>
          <circle cx="200" r="20" fill="white"/><circle cx="230" r="25" fill="white"/>
          <rect y="220" width="400" height="80" fill="teal"/><rect x="90" width="8" height="60"/>
          <polygon points="98,0 150,50 98,50"/><ellipse cx="99" cy="220" rx="60" ry="9"/>
        </svg>

    Passes:

        <img src="harbour.jpg" alt="The harbour at dawn" width="400" height="300">
    """
    for svg in page.document.find("svg"):
        if (
            svg.last - svg.index < min_shapes
            or not svg.parent
            or page.source.language is Language.SVG
        ):
            continue
        drawn = _drawn(page, svg)
        tags = Counter(element.tag for element in drawn)
        shapes = [element for element in drawn if element.tag == "rect" or element.tag in _ROUND]
        if len(shapes) < max(min_shapes, tags["path"]) or tags["text"] or tags["image"]:
            continue
        # One kind of shape, or ruled lines, make a chart.
        if len({shape.tag for shape in shapes}) < 2 or tags["polyline"] or tags["line"] > 3:
            continue
        box, location = page.box(svg), page.document.location(svg)
        if _width(box) < min_size or page.is_hidden(svg) or is_part_of(box, _MEANINGFUL):
            continue
        values = (page.style(shape).value("fill") for shape in shapes)
        if location and len({value.terms[0].css for value in values if value}) >= _FEWEST_FILLS:
            yield Flag(location, f"This picture is put together from {len(shapes)} basic shapes.")


def _drawn(page: Page, svg: Element) -> list[Element]:
    drawn: list[Element] = []
    skipped_to = -1
    for element in page.document.within(svg):
        if element.tag in _UNDRAWN:
            skipped_to = max(skipped_to, element.last)
        elif element.index > skipped_to:
            drawn.append(element)
    return drawn


def _width(svg: Box) -> float:
    """One with no size of its own is taken to be shown about as large as it was drawn."""
    attributes = svg.element.attributes
    if size := svg.style.length("width") or svg.style.length("height"):
        return size
    view = attributes.get("viewbox", attributes.get("viewBox", "")).replace(",", " ").split()
    sizes = (attributes.get("width", "").removesuffix("px"), *view[2:3])
    return next((float(size) for size in sizes if size.replace(".", "", 1).isdecimal()), 0)
