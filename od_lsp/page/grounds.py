"""What is behind a box's content.

There is no layout here. So whatever may be behind, such as a gradient's stops or a positioned
neighbour, widens the ground to a range, and a rule acts on what holds across all of it.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from od_lsp.css.color import TRANSPARENT, WHITE, Color
from od_lsp.css.shorthands import SIDES
from od_lsp.page.cascade import Box
from od_lsp.page.fills import ANYTHING, NO_FILL, Layer, fill_of
from od_lsp.page.page import Page
from od_lsp.page.style import Style
from od_lsp.page.surfaces import is_out_of_flow
from od_lsp.page.text_runs import text_runs
from od_lsp.page.tree import Element

_DARK_CANVAS = Color(18, 18, 18)
_PICTURES = frozenset({"img", "picture", "video", "canvas", "svg", "iframe", "object", "embed"})
_BACKDROP_NAME = r"(?i)image|img|picture|video|background|backdrop|canvas|gradient|pattern|^bg"
_SLIVER = 14  # pixels; no line of text fits on anything thinner
_ICON = 48  # pixels
_BAR = 64  # pixels
_MANY = 4  # texts; more than fit on a bar
_OVERLAP = -24  # pixels; a margin that pulls a box this far puts it over its neighbour
_MOST_NEIGHBOURS = 100
_ONE_TONE = 1.5  # the contrast within which what shows through from an image hardly matters


class Ground(NamedTuple):
    darkest: Color
    lightest: Color
    # What the opacity of the box and its ancestors lays over both content and ground.
    veil: Color = TRANSPARENT
    # Whether an image or an unknown may show through; and whether nothing inside can hide it.
    is_open: bool = False
    is_lost: bool = False
    # Whether a bar or a badge lies somewhere on it, which could be behind one or two of its texts.
    has_patches: bool = False

    @property
    def is_known(self) -> bool:
        is_wide = self.is_open and self.darkest.contrast(self.lightest) > _ONE_TONE
        return not (self.is_lost or is_wide)

    @property
    def colors(self) -> tuple[Color, ...]:
        is_flat = self.darkest == self.lightest
        return (self.darkest,) if is_flat else (self.darkest, self.lightest)

    def contrast(self, text: Color) -> float:
        """The best that text of this colour can have anywhere on it."""
        return _contrast(text, self)

    def under(self, layer: Layer) -> "Ground":
        return _under(self, layer)

    def maybe_under(self, layers: Iterable[Layer]) -> "Ground":
        ground = self
        for layer in dict.fromkeys(layers):
            ground = ground.under((*layer, TRANSPARENT))
        return ground

    def faded(self, opacity: float) -> "Ground":
        if not self.is_known:
            return self._replace(is_lost=True)
        middle = self.darkest.faded(0.5).over(self.lightest)
        return self._replace(veil=self.veil.over(middle.faded(1 - opacity)))


@lru_cache(maxsize=4_000)
def _contrast(text: Color, ground: Ground) -> float:
    veil = ground.veil
    return max(veil.over(text.over(below)).contrast(veil.over(below)) for below in ground.colors)


@lru_cache(maxsize=4_000)
def _under(ground: Ground, layer: Layer) -> Ground:
    tones = [color.over(below) for color in layer for below in ground.colors]
    is_open = layer[:2] == ANYTHING or (ground.is_open and any(c.alpha < 1 for c in layer))
    darkest, lightest = min(tones, key=_luminance), max(tones, key=_luminance)
    has_patches = ground.has_patches and any(color.alpha < 1 for color in layer)
    return Ground(darkest, lightest, ground.veil, is_open, ground.is_lost, has_patches)


def _luminance(color: Color) -> float:
    return color.luminance


class Grounds:
    """Get it by `page.derive(Grounds)`."""

    def __init__(self, page: Page) -> None:
        self._grounds: dict[Box, Ground] = {}
        self._lettered = [run.box.element.index for run in page.derive(text_runs)]
        # By containing block, the positioned boxes with no text, which may be behind its text.
        self._underlays: dict[int, list[tuple[int, str]]] = defaultdict(list)
        self._painted: list[int] = []
        generating = page.at_rest.with_generated
        for box in page.boxes:
            if box.element.tag in _PICTURES or box.style.derive(fill_of).layers:
                self._painted.append(box.element.index)
            for part in (box, *box.generated) if box.element.index in generating else (box,):
                if (
                    part.style.derive(_may_be_lifted)
                    and _is_lifted(part)
                    and (part.pseudo or not self._has_text(part))
                ):
                    self._underlays[_block_of(part).element.index].append(
                        (part.element.index, part.pseudo)
                    )

            if box.element.is_component and _may_be_backdrop(box.element):
                self._underlays[_block_of(box, "absolute").element.index].append(
                    (box.element.index, "")
                )

    def inside(self, box: Box) -> Ground:
        """Behind its content, with its own background."""
        grounds = self._grounds
        if box in grounds:
            return grounds[box]
        missing: list[Box] = []
        above: Box | None = box
        while above and above not in grounds:
            missing.append(above)
            above = above.parent
        for inner in reversed(missing):
            grounds[inner] = self._enter(inner, self.around(inner))
        return grounds[box]

    def around(self, box: Box) -> Ground:
        """Behind the box itself."""
        if box.parent is None:
            canvas = _DARK_CANVAS if box.style.is_dark else WHITE
            return Ground(canvas, canvas)
        ground = self._grounds.get(box.parent) or self.inside(box.parent)
        if not box.style.derive(_may_be_lifted) or not _is_lifted(box):
            return ground
        if box.presumed:
            return ground.under(ANYTHING)
        block = _block_of(box)
        beside = [] if _is_in_padding(box, block) else self._paint_within(block, without=box)
        if block.parent and _may_stick_out(box.style):
            outside = self.inside(block.parent)
            beside.append(ANYTHING if outside.is_open else outside.colors)
        return ground.maybe_under(beside)

    def _enter(self, box: Box, ground: Ground) -> Ground:
        fill = box.style.derive(fill_of)
        if fill is not NO_FILL:
            if fill.is_altered:
                ground = ground._replace(is_lost=True)
            if fill.opacity < 1:
                ground = ground.faded(fill.opacity)
            for layer in fill.layers:
                ground = ground.under(layer)
        if box.pseudo:
            return ground
        if box.presumed:
            underlays = [part for part in box.generated if _is_lifted(part)]
        elif box.element.index not in self._underlays:
            return ground
        else:
            underlays = [
                box.cascade.box(*key) for key in self._underlays.get(box.element.index, ())
            ]
        for underlay in underlays:
            if (_least_size(underlay.style) or _BAR + 1) <= _BAR and self._count_texts(
                box
            ) >= _MANY:
                ground = ground._replace(has_patches=True)
                continue
            inner = [] if underlay.pseudo else self._paint_within(underlay)
            opacity = underlay.style.derive(fill_of).opacity
            faded = (tuple(color.faded(opacity) for color in layer) for layer in inner)
            ground = ground.maybe_under([*_paint_of(underlay), *faded])
        return ground

    def _has_text(self, box: Box) -> bool:
        return self._count_texts(box) > 0

    def _count_texts(self, box: Box) -> int:
        lettered, element = self._lettered, box.element
        return bisect_right(lettered, element.last) - bisect_left(lettered, element.index)

    def _paint_within(self, block: Box, without: Box | None = None) -> list[Layer]:
        painted = self._painted
        start = bisect_right(painted, block.element.index)
        end = bisect_right(painted, block.element.last)
        indices = painted[start:end]
        if without:
            own = without.element
            indices = (
                painted[start : bisect_left(painted, own.index)]
                + painted[bisect_right(painted, own.last) : end]
            )
        if len(indices) > _MOST_NEIGHBOURS:
            return [ANYTHING]
        boxes: Iterable[Box] = map(block.cascade.box, indices)
        # A bar may lie over the top of any page. A label is not put over a card's other text.
        if without and block.element.tag != "body" and is_out_of_flow(without.style):
            boxes = filter(lambda box: not self._has_text(box) or _is_canvas(box, block), boxes)
        return [layer for box in boxes for layer in _paint_of(box)]


def _is_canvas(box: Box, block: Box) -> bool:
    """Whether it is sized, or placed first, like a picture for something else to lie on."""
    is_sized = not box.style.winners.keys().isdisjoint(("height", "min-height", "aspect-ratio"))
    return is_sized or (box.parent is block and box.element.tag in ("section", "header"))


def _is_in_padding(box: Box, block: Box) -> bool:
    """As a slide's footer is, clear of all that flows in the slide."""
    style = box.style
    if style.keyword("position") != "absolute" or block.element.tag == "body":
        return False
    offsets = {side: at for side in ("top", "bottom") if (at := style.length(side)) is not None}
    return len(offsets) == 1 and all(
        0 <= offset + _SLIVER <= (block.style.length(f"padding-{side}") or 0)
        for side, offset in offsets.items()
    )


def _may_stick_out(style: Style) -> bool:
    offsets = [value for side in SIDES if (value := style.value(side)) and value.keyword != "auto"]
    lengths = (style.pixels(value.terms[0]) for value in offsets)
    is_moved = style.keyword("transform") != "none" and style.value("transform")
    return not offsets or bool(is_moved) or any(size is None or size < 0 for size in lengths)


def _paint_of(box: Box) -> list[Layer]:
    """What text that lies over this box may have behind it."""
    element, style = box.element, box.style
    if box.pseudo or element.tag not in _PICTURES:
        return style.derive(_own_paint)
    width = element.attributes.get("width", "")
    size = _least_size(style) or (float(width) if width.isdecimal() else None)
    if size and size < (_ICON if element.tag == "svg" else _SLIVER):
        return []
    return [tuple(color.faded(style.derive(fill_of).opacity) for color in ANYTHING)]


def _own_paint(style: Style) -> list[Layer]:
    if (_least_size(style) or _SLIVER) < _SLIVER:
        return []
    fill = style.derive(fill_of)
    layers = (ANYTHING,) if fill.is_altered else fill.layers
    return [tuple(color.faded(fill.opacity) for color in layer) for layer in layers]


def _may_be_backdrop(component: Element) -> bool:
    """It may position itself, as Next's `<Image fill>` does."""
    is_sized = "width" in component.attributes
    return bool(re.search(_BACKDROP_NAME, component.tag)) and not is_sized


def _least_size(style: Style) -> float | None:
    """A size of nothing does not count: such a box grows on hover, or a script sizes it."""
    return min(filter(None, map(style.length, ("width", "height"))), default=None)


def _may_be_lifted(style: Style) -> bool:
    pull = "margin-top" in style.winners and (style.length("margin-top") or 0) <= _OVERLAP
    return is_out_of_flow(style) or pull or "grid-area" in style.winners


def _is_lifted(box: Box) -> bool:
    """Whether it may lie over, or under, other boxes."""
    if not box.parent or not box.style.derive(_may_be_lifted):
        return False
    area = box.style.declared("grid-area")
    if area is None or is_out_of_flow(box.style):
        return True
    areas = (sibling.style.declared("grid-area") for sibling in box.parent.children[:8])
    return sum(other is not None and other.value == area.value for other in areas) > 1


def _block_of(box: Box, presumed_position: str = "") -> Box:
    """The ancestor within which it is placed."""
    position = presumed_position or box.style.keyword("position")
    block = box.parent or box
    if position not in ("absolute", "fixed"):
        return block.parent or block if "grid-area" not in box.style.winners else block
    while block.parent and block.element.tag != "body":
        if position == "absolute" and block.style.keyword("position") not in ("", "static"):
            break
        block = block.parent
    return block
