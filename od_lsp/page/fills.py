"""The colours that one box lays over whatever is behind it."""

from typing import NamedTuple

from od_lsp.css.color import BLACK, TRANSPARENT, WHITE, Color
from od_lsp.css.terms import Term
from od_lsp.page.backdrops import is_clipped_to_text, read_image
from od_lsp.page.style import Style
from od_lsp.page.surfaces import box_shadows

# The colours that a layer may have at any one point.
Layer = tuple[Color, ...]

# An image, or a colour that cannot be worked out.
ANYTHING: Layer = (BLACK, WHITE)

_FLOODING = 8  # pixels; an inset shadow that reaches this far in is behind the text
_HARMLESS_FILTERS = frozenset({"blur", "drop-shadow", "saturate", "grayscale", ""})
_BEARING = frozenset(
    {"background-color", "background-image", "box-shadow", "backdrop-filter", "opacity"}
    | {"filter", "mix-blend-mode"}
)


class Fill(NamedTuple):
    # From the bottom up.
    layers: tuple[Layer, ...] = ()
    opacity: float = 1.0
    # Whether a filter or a blend mode alters all that is in the box.
    is_altered: bool = False


NO_FILL = Fill()


def fill_of(style: Style) -> Fill:
    is_known = style.knows("background-color")
    if is_known and _BEARING.isdisjoint(style.winners):
        return NO_FILL
    layers = [ANYTHING] if _alters(style, "backdrop-filter") else []
    if not is_known:
        layers.append(ANYTHING)
    elif not is_clipped_to_text(style):
        color = style.paint("background-color")
        layers += [ANYTHING] if color is None else [(color,)] if color.alpha else []
        layers += _images(style)
    layers += [
        (shadow.color, TRANSPARENT)
        for shadow in style.derive(box_shadows)
        if shadow.inset and max(abs(shadow.x), abs(shadow.y), shadow.spread) >= _FLOODING
    ]
    opacity = style.opacity
    is_blended = style.keyword("mix-blend-mode") not in ("", "normal")
    is_altered = opacity is None or is_blended or _alters(style, "filter")
    # What starts out invisible, or animates, is meant to be seen whole.
    is_passing = not opacity or style.keyword("animation-name") not in ("", "none")
    return Fill(tuple(layers), 1.0 if is_passing or opacity is None else opacity, is_altered)


def _alters(style: Style, longhand: str) -> bool:
    value = style.value(longhand)
    return value is not None and any(t.function not in _HARMLESS_FILTERS for t in value.terms)


def _images(style: Style) -> list[Layer]:
    value = style.value("background-image")
    if value is None:
        return []
    has_gaps = style.value("background-size") or style.value("background-repeat")
    terms = [term for term in value.terms if term.kind in ("url", "function")]
    return [(*_stops(style, term), *(TRANSPARENT,) * bool(has_gaps)) for term in reversed(terms)]


def _stops(style: Style, image: Term) -> Layer:
    return tuple(stop.color for stop in read_image(style, image).stops) or ANYTHING
