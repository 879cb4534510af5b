"""The range of colours that may be behind some content."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from od_lsp.css.color import TRANSPARENT, Color
from od_lsp.page.fills import ANYTHING, Layer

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
