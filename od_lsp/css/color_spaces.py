"""Colours at full precision: converting between spaces, and mixing.

sRGB, HSL and Oklab are worked out here because pages use them daily and coloraide, which does the
rest, takes longer to import than a page takes to lint.
"""

import colorsys
import math
from typing import NamedTuple

Triple = tuple[float, float, float]
_Matrix = tuple[Triple, Triple, Triple]

# Where the hue is among a space's channels.
HUE_INDEX = {"hsl": 0, "hwb": 0, "lch": 2, "oklch": 2}

# Björn Ottosson's matrices, between linear sRGB, cone responses and Oklab.
_RGB_TO_CONES: _Matrix = (
    (0.4122214708, 0.5363325363, 0.0514459929),
    (0.2119034982, 0.6806995451, 0.1073969566),
    (0.0883024619, 0.2817188376, 0.6299787005),
)
_CONES_TO_OKLAB: _Matrix = (
    (0.2104542553, 0.7936177850, -0.0040720468),
    (1.9779984951, -2.4285922050, 0.4505937099),
    (0.0259040371, 0.7827717662, -0.8086757660),
)
_OKLAB_TO_CONES: _Matrix = (
    (1.0, 0.3963377774, 0.2158037573),
    (1.0, -0.1055613458, -0.0638541728),
    (1.0, -0.0894841775, -1.2914855480),
)
_CONES_TO_RGB: _Matrix = (
    (4.0767416621, -3.3077115913, 0.2309699292),
    (-1.2684380046, 2.6097574011, -0.3413193965),
    (-0.0041960863, -0.7034186147, 1.7076147010),
)
_GREY = 1e-4  # with less chroma than this, a hue means nothing


class Exact(NamedTuple):
    """Channels are in the ranges of CSS, but sRGB's run from 0 to 1."""

    space: str
    channels: Triple
    alpha: float

    def to(self, space: str) -> "Exact":
        if space == self.space:
            return self
        return Exact(space, _from_srgb(space, _to_srgb(self.space, self.channels)), self.alpha)


def _times(matrix: _Matrix, x: float, y: float, z: float) -> Triple:
    first, second, third = [a * x + b * y + c * z for a, b, c in matrix]
    return first, second, third


def to_linear(value: float) -> float:
    size = abs(value)
    return math.copysign(
        size / 12.92 if size <= 0.04045 else ((size + 0.055) / 1.055) ** 2.4, value
    )


def _to_gamma(value: float) -> float:
    size = abs(value)
    encoded = size * 12.92 if size <= 0.0031308 else 1.055 * size ** (1 / 2.4) - 0.055
    return math.copysign(encoded, value)


def _to_srgb(space: str, channels: Triple) -> Triple:
    x, y, z = channels
    if space == "srgb":
        return channels
    if space == "hsl":
        return colorsys.hls_to_rgb(x / 360, z / 100, y / 100)
    if space == "oklch":
        return _to_srgb("oklab", (x, y * math.cos(math.radians(z)), y * math.sin(math.radians(z))))
    if space == "oklab":
        cones = (value**3 for value in _times(_OKLAB_TO_CONES, *channels))
        red, green, blue = map(_to_gamma, _times(_CONES_TO_RGB, *cones))
        return red, green, blue
    return _by_library(space, channels, "srgb")


def _from_srgb(space: str, rgb: Triple) -> Triple:
    if space == "srgb":
        return rgb
    if space == "hsl":
        hue, lightness, saturation = colorsys.rgb_to_hls(*(min(max(c, 0), 1) for c in rgb))
        return hue * 360, saturation * 100, lightness * 100
    if space == "oklch":
        lightness, a, b = _from_srgb("oklab", rgb)
        return lightness, math.hypot(a, b), math.degrees(math.atan2(b, a)) % 360
    if space == "oklab":
        cones = _times(_RGB_TO_CONES, *map(to_linear, rgb))
        return _times(_CONES_TO_OKLAB, *map(math.cbrt, cones))
    return _by_library("srgb", rgb, space)


def _by_library(space: str, channels: Triple, target: str) -> Triple:
    import coloraide

    x, y, z = channels
    given = [x, y / 100, z / 100] if space == "hwb" else [x, y, z]
    x, y, z = coloraide.Color(space, given).convert(target).coords(nans=False)
    return (x, y * 100, z * 100) if target == "hwb" else (x, y, z)


def mix(first: Exact, second: Exact, share: float, space: str, arc: str = "shorter") -> Exact:
    """As `color-mix()` does, with `share` of the second."""
    one, other = list(first.to(space).channels), list(second.to(space).channels)
    alpha = first.alpha * (1 - share) + second.alpha * share
    # A colour counts by its opacity, so mixing with `transparent` changes only alpha.
    weight = second.alpha * share / alpha if alpha else share
    x, y, z = mixed = [a + (b - a) * weight for a, b in zip(one, other, strict=True)]
    if (index := HUE_INDEX.get(space)) is not None:
        start = other[index] if _is_grey(first, space) else one[index]
        end = start if _is_grey(second, space) else other[index]
        mixed[index] = (start + _turn(start, end, arc) * share) % 360
        x, y, z = mixed
    return Exact(space, (x, y, z), alpha)


def _is_grey(color: Exact, space: str) -> bool:
    rgb = color.to("srgb").channels
    return color.space != space and max(rgb) - min(rgb) < _GREY


def _turn(start: float, end: float, arc: str) -> float:
    forwards = (end - start) % 360
    is_short = forwards < 180 or (forwards == 180 and end > start)
    goes_forwards = {"shorter": is_short, "longer": not is_short, "increasing": True}.get(arc)
    return forwards if goes_forwards or (arc == "decreasing" and not forwards) else forwards - 360
