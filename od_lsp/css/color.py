"""Colours, compared as colours whatever their notation."""

import colorsys
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tinycss2 import color4

from od_lsp.css.terms import Term, split_at_commas
from od_lsp.text.source import Location

FUNCTIONS = frozenset(
    {"rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "color"}
)

# Writing a hex colour as hsl() or oklch() with the usual rounding moves a channel this far.
_NOTATION_SLACK = 4


class Color(NamedTuple):
    """In sRGB, 0 to 255. Wider colours are clipped, as browsers clip them."""

    red: int
    green: int
    blue: int
    alpha: float = 1.0

    @classmethod
    def from_hex(cls, digits: str) -> "Color":
        red, green, blue = bytes.fromhex(digits)
        return cls(red, green, blue)

    @property
    def hex(self) -> str:
        alpha = "" if self.alpha == 1 else f"{round(self.alpha * 255):02x}"
        return f"#{bytes(self[:3]).hex()}{alpha}"

    @property
    def rgb(self) -> str:
        alpha = "" if self.alpha == 1 else f" / {self.alpha:.3g}"
        return f"rgb({self.red} {self.green} {self.blue}{alpha})"

    @property
    def hue(self) -> float:
        """In degrees, as in hsl()."""
        return colorsys.rgb_to_hsv(self.red, self.green, self.blue)[0] * 360

    @property
    def chroma(self) -> float:
        """From 0 for a grey to 1 for a pure hue."""
        return (max(self[:3]) - min(self[:3])) / 255

    @property
    def luminance(self) -> float:
        """WCAG relative luminance."""
        red, green, blue = (
            value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
            for value in (self.red / 255, self.green / 255, self.blue / 255)
        )
        return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)

    def contrast(self, other: "Color") -> float:
        """The WCAG ratio of the two, taken as opaque."""
        darker, lighter = sorted((self.luminance, other.luminance))
        return (lighter + 0.05) / (darker + 0.05)

    def is_among(self, others: Iterable["Color"]) -> bool:
        """Whether one of them is this colour, at any opacity."""
        red, green, blue, _ = self
        return any(
            abs(red - other.red) <= _NOTATION_SLACK
            and abs(green - other.green) <= _NOTATION_SLACK
            and abs(blue - other.blue) <= _NOTATION_SLACK
            for other in others
        )

    def with_hue(self, hue: float) -> "Color":
        """Another hue at the same luminance, so that every contrast ratio holds."""
        saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in self[:3]))[2]
        low, high, target = 0.0, 1.0, self.luminance
        candidate = self
        for _ in range(12):
            middle = (low + high) / 2
            candidate = _from_fractions(
                colorsys.hls_to_rgb(hue / 360, middle, saturation), self.alpha
            )
            low, high = (middle, high) if candidate.luminance < target else (low, middle)
        return candidate


def _from_fractions(channels: Iterable[float], alpha: float) -> Color:
    red, green, blue = (round(min(max(channel, 0), 1) * 255) for channel in channels)
    return Color(red, green, blue, alpha)


@lru_cache(maxsize=10_000)
def parse_color(css: str) -> Color | None:
    try:
        parsed = color4.parse_color(css)
        if not isinstance(parsed, color4.Color):
            return None
        if parsed.space in ("srgb", "hsl", "hwb"):
            channels = list(parsed.to("srgb").coordinates)
        else:
            import coloraide  # slow to import, and only wide spaces need it

            coordinates = [value or 0.0 for value in parsed.coordinates]
            space = "xyz-d65" if parsed.space == "xyz" else parsed.space
            channels = coloraide.Color(space, coordinates).convert("srgb").coords()
    except (ValueError, AttributeError, ArithmeticError):  # half-typed, as in `color()`
        return None
    return _from_fractions(channels, parsed.alpha) if all(map(math.isfinite, channels)) else None


class Paint(NamedTuple):
    """A colour in a value."""

    color: Color
    term: Term

    @property
    def channels(self) -> tuple[Term, ...]:
        """For `rgb(var(--ink) / 50%)`, the numbers in `--ink`; else nothing."""
        own = self.term.declaration
        lent = [arg for arg in self.term.args if arg.declaration is not own]
        same = tuple(arg for arg in lent if arg.declaration is lent[0].declaration)
        return same if len(same) >= 3 else ()

    @property
    def location(self) -> Location:
        """Where the colour was chosen."""
        if channels := self.channels:
            return channels[0].location.through(channels[-1].location)
        return self.term.location


def color_of(term: Term) -> Color | None:
    if term.kind in ("hash", "ident") or term.function in FUNCTIONS:
        return parse_color(term.css)
    return None


def paints_in(terms: Iterable[Term]) -> Iterator[Paint]:
    """Every colour in a value. An ingredient of `color-mix()` is as opaque as its share."""
    for term in terms:
        if color := color_of(term):
            yield Paint(color, term)
        elif term.function == "color-mix":
            yield from _ingredients(term)
        else:
            yield from paints_in(term.args)


def _ingredients(mix: Term) -> Iterator[Paint]:
    parts = split_at_commas(mix.args)[-2:]
    shares = [next((t.number / 100 for t in part if t.value == "%"), None) for part in parts]
    for part, own, other in zip(parts, shares, reversed(shares), strict=True):
        share = own if own is not None else 0.5 if other is None else 1 - other
        for color, term in paints_in(part):
            yield Paint(color._replace(alpha=color.alpha * share), term)
