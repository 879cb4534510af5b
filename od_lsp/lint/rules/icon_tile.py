from collections.abc import Iterator

from od_lsp.lint.finding import Flag
from od_lsp.lint.rule import rule
from od_lsp.page.cascade import Box
from od_lsp.page.page import Page
from od_lsp.page.purposes import (
    is_one_of,
)
from od_lsp.page.surfaces import (
    filling,
    frame,
    is_out_of_flow,
    rounding,
    stacks,
)
from od_lsp.page.tree import Element

_SQUARE = 1.25  # the longer side over the shorter
_TITLES = ("h2", "h3", "h4", "h5", "CardTitle")
_TILES = ("div", "span", "i", "figure")
_PORTRAITS = frozenset({"avatar", "logo", "photo", "img", "picture"})


@rule(
    "icon-tile",
    "slop",
    "P1",
    advice="Set the icon beside the heading with no tile, or show the thing itself.",
)
def icon_tile(page: Page, *, min_size: float = 32, max_size: float = 128) -> Iterator[Flag]:
    """An icon sits in a small rounded tile above a heading.

    Tile, heading, paragraph is the feature card that every model draws. Under `min-size` pixels
    the tile is a bullet, and over `max-size` an illustration. Bare icons, icons beside a heading,
    avatars and numbered steps pass.

    Flagged:

        <article>
          <div style="width: 48px; height: 48px; border-radius: 12px; background: #fde8d7">
            <svg viewBox="0 0 8 8"><path d="M0 4h8"/></svg>
          </div>
          <h3>Live tides</h3>
        </article>

    Passes:

        <h3><svg viewBox="0 0 8 8"><path d="M0 4h8"/></svg> Live tides</h3>
    """
    for heading in page.document.find(*_TITLES):
        above = heading.previous
        if not above or not heading.parent or above.tag not in _TILES:
            continue
        tile = page.box(above)
        if not filling(tile.style) and len(inner := tile.children) == 1:
            tile = inner[0]
        style = tile.style
        cause = filling(style) or frame(style)
        if not (cause and page.can_edit(cause) and rounding(style)) or is_out_of_flow(style):
            continue
        short, long = sorted(_size(tile))
        if not (min_size <= short and long <= min(max_size, short * _SQUARE)):
            continue
        around = page.style(heading.parent)
        if (
            (_is_card_header(heading.parent) or (around.knows("flex-direction") and stacks(around)))
            and not page.style(heading).keyword("display").startswith("inline")
            and _holds_icon(page, tile)
            and not page.is_hidden(heading)
        ):
            message = "An icon in a rounded tile above a heading is a stock generated layout."
            yield Flag(cause.location, message, None, tile)


def _size(tile: Box) -> list[float]:
    """Its own, or that of its icon with the padding around it."""
    style = tile.style
    sides = [style.length(name) or 0 for name in ("width", "height")]
    if any(sides) or not style.keyword("display").startswith("inline") or len(tile.children) != 1:
        return sides
    icon = tile.children[0]
    return [
        _icon_size(icon, name) + 2 * (style.length(f"padding-{side}") or 0)
        for name, side in (("width", "left"), ("height", "top"))
    ]


def _icon_size(icon: Box, name: str) -> float:
    attribute = icon.element.attributes.get(name, "")
    return icon.style.length(name) or (float(attribute) if attribute.isdecimal() else 0)


def _is_card_header(element: Element) -> bool:
    """That of shadcn/ui stacks its children, unless a class lays them out otherwise."""
    is_laid_out = any("flex" in name or "grid" in name for name in element.classes)
    return element.tag == "CardHeader" and not is_laid_out


def _holds_icon(page: Page, tile: Box) -> bool:
    inside = page.document.within(tile.element)
    if any(is_one_of(element, _PORTRAITS) for element in inside[:3]) or tile.style.keyword(
        "float"
    ) in ("left", "right"):
        return False
    text = page.prose.text_of(tile.element).strip()
    if any(map(str.isalnum, text)):
        return any("material-" in name for element in inside for name in element.classes)
    return bool(text) or any(
        e.tag in ("svg", "i", "iconify-icon") or e.is_component for e in inside
    )
