"""What is behind a box's content.

There is no layout here. So whatever may be behind, such as a gradient's stops or a positioned
neighbour, widens the ground to a range, and a rule acts on what holds across all of it.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable

from od_lsp.css.color import WHITE, Color
from od_lsp.page.cascade import Box
from od_lsp.page.fills import ANYTHING, NO_FILL, Layer, fill_of
from od_lsp.page.ground import Ground
from od_lsp.page.overlaps import (
    PICTURES,
    block_of,
    is_canvas,
    is_in_padding,
    is_lifted,
    least_size,
    may_be_backdrop,
    may_be_lifted,
    may_stick_out,
    paint_of,
)
from od_lsp.page.page import Page
from od_lsp.page.surfaces import is_out_of_flow
from od_lsp.page.text_runs import text_runs

_DARK_CANVAS = Color(18, 18, 18)
_BAR = 64  # pixels
_MANY = 4  # texts; more than fit on a bar
_MOST_NEIGHBOURS = 100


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
            if box.element.tag in PICTURES or box.style.derive(fill_of).layers:
                self._painted.append(box.element.index)
            for part in (box, *box.generated) if box.element.index in generating else (box,):
                if (
                    part.style.derive(may_be_lifted)
                    and is_lifted(part)
                    and (part.pseudo or not self._has_text(part))
                ):
                    self._underlays[block_of(part).element.index].append(
                        (part.element.index, part.pseudo)
                    )

            if box.element.is_component and may_be_backdrop(box.element):
                self._underlays[block_of(box, "absolute").element.index].append(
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
        if not box.style.derive(may_be_lifted) or not is_lifted(box):
            return ground
        if box.presumed:
            return ground.under(ANYTHING)
        block = block_of(box)
        beside = [] if is_in_padding(box, block) else self._paint_within(block, without=box)
        if block.parent and may_stick_out(box.style):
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
            underlays = [part for part in box.generated if is_lifted(part)]
        elif box.element.index not in self._underlays:
            return ground
        else:
            underlays = [
                box.cascade.box(*key) for key in self._underlays.get(box.element.index, ())
            ]
        for underlay in underlays:
            if (least_size(underlay.style) or _BAR + 1) <= _BAR and self._count_texts(box) >= _MANY:
                ground = ground._replace(has_patches=True)
                continue
            inner = [] if underlay.pseudo else self._paint_within(underlay)
            opacity = underlay.style.derive(fill_of).opacity
            faded = (tuple(color.faded(opacity) for color in layer) for layer in inner)
            ground = ground.maybe_under([*paint_of(underlay), *faded])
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
            boxes = filter(lambda box: not self._has_text(box) or is_canvas(box, block), boxes)
        return [layer for box in boxes for layer in paint_of(box)]
