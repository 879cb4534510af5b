"""Which properties set a longhand, and which part of their value it gets.

Only the longhands that rules read are listed. Logical properties are read left to right.
"""

from collections import defaultdict
from collections.abc import Callable

from od_lsp.css.lengths import is_length
from od_lsp.css.terms import Term, Terms, split_at_commas

# Picks a longhand's terms from a value. No terms means the longhand's initial value.
Pick = Callable[[Terms], Terms]

SIDES = ("top", "right", "bottom", "left")
CORNERS = ("top-left", "top-right", "bottom-right", "bottom-left")
BORDER_STYLES = frozenset(
    {"none", "hidden", "solid", "dashed", "dotted", "double", "groove", "ridge", "inset", "outset"}
)
BORDER_WIDTHS = {"thin": 1.0, "medium": 3.0, "thick": 5.0}
FONT_SIZES = {
    "xx-small": 9.0,
    "x-small": 10.0,
    "small": 13.0,
    "medium": 16.0,
    "large": 18.0,
    "x-large": 24.0,
    "xx-large": 32.0,
    "xxx-large": 48.0,
}

CSS_WIDE = frozenset({"inherit", "initial", "unset", "revert", "revert-layer"})
INHERITED = frozenset(
    """color color-scheme fill stroke font-family font-size font-style font-weight line-height
    letter-spacing text-transform text-align text-indent text-shadow hyphens white-space visibility
    pointer-events cursor -webkit-text-fill-color -webkit-text-stroke-width""".split()  # noqa: SIM905
)

_BOXES = frozenset({"border-box", "padding-box", "content-box", "text"})
_REPEATS = frozenset({"repeat", "repeat-x", "repeat-y", "no-repeat", "space", "round"})
_PLACINGS = frozenset({*SIDES, "center", "cover", "contain", "auto", "fixed", "scroll", "local"})
_NOT_COLORS = _BOXES | _REPEATS | _PLACINGS | {"none"}
_EASINGS = frozenset(
    {"ease", "ease-in", "ease-out", "ease-in-out", "linear", "step-start", "step-end"}
)
_NOT_NAMES = _EASINGS | frozenset(
    """infinite normal reverse alternate alternate-reverse forwards backwards both running paused
    allow-discrete""".split()  # noqa: SIM905
)
_LOGICAL_SIDES = (("block", "start"), ("inline", "end"), ("block", "end"), ("inline", "start"))
_LOGICAL_CORNERS = ("start-start", "start-end", "end-end", "end-start")


def _whole(terms: Terms) -> Terms:
    return terms


def _of_four(index: int) -> Pick:
    def pick(terms: Terms) -> Terms:
        count = next((n for n, term in enumerate(terms) if term.is_literal("/")), len(terms))
        if not 1 <= count <= 4:
            return ()
        order = {1: (0, 0, 0, 0), 2: (0, 1, 0, 1), 3: (0, 1, 2, 1), 4: (0, 1, 2, 3)}[count]
        return (terms[order[index]],)

    return pick


def _of_two(edge: str) -> Pick:
    return (lambda terms: terms[:1]) if edge == "start" else (lambda terms: terms[-1:])


def _border_aspect(term: Term) -> str:
    if is_length(term) or term.keyword in BORDER_WIDTHS:
        return "width"
    return "style" if term.keyword in BORDER_STYLES or term.keyword == "auto" else "color"


def _of_border(aspect: str) -> Pick:
    def pick(terms: Terms) -> Terms:
        known = (term for term in terms if not term.is_unknown and _border_aspect(term) == aspect)
        return tuple(known) or tuple(term for term in terms if term.is_unknown)

    return pick


def _size_index(font: Terms) -> int | None:
    for index, term in enumerate(font):
        if (is_length(term) and term.kind != "number") or term.keyword in FONT_SIZES:
            return index
    return None


def _font_size(font: Terms) -> Terms:
    index = _size_index(font)
    return font if index is None else font[index : index + 1]


def _font_family(font: Terms) -> Terms:
    index = _size_index(font)
    if index is None:
        return font
    rest = font[index + 1 :]
    return rest[2:] if rest and rest[0].is_literal("/") else rest


def _before_size(wanted: Callable[[Term], bool]) -> Pick:
    def pick(font: Terms) -> Terms:
        index = _size_index(font)
        if index is None:
            return font
        return tuple(term for term in font[:index] if wanted(term) or term.is_unknown)[:1]

    return pick


def _line_height(font: Terms) -> Terms:
    index = _size_index(font)
    if index is None:
        return font
    rest = font[index + 1 :]
    return rest[1:2] if rest and rest[0].is_literal("/") else ()


def _of_layers(wanted: Callable[[Term], bool]) -> Pick:
    """What each layer of a comma-separated value says of one longhand, with the commas."""

    def pick(terms: Terms) -> Terms:
        if not any(term.is_unknown or wanted(term) for term in terms):
            return ()
        return tuple(t for t in terms if t.is_unknown or t.is_literal(",") or wanted(t))

    return pick


def is_image(term: Term) -> bool:
    return term.kind == "url" or term.function.endswith(("gradient", "image-set", "cross-fade"))


def _background_color(terms: Terms) -> Terms:
    return tuple(
        term
        for term in split_at_commas(terms)[-1]
        if not (is_image(term) or is_length(term) or term.kind == "literal")
        if term.keyword not in _NOT_COLORS
    )


def _background_size(terms: Terms) -> Terms:
    sizes: list[Term] = []
    is_size = False
    for term in terms:
        is_size = is_size and (is_length(term) or term.keyword in ("cover", "contain", "auto"))
        if is_size or term.is_literal(","):
            sizes.append(term)
        is_size = is_size or term.is_literal("/")
    return tuple(sizes) if any(term.kind != "literal" for term in sizes) else ()


def _is_name(term: Term) -> bool:
    return term.kind in ("ident", "string") and term.keyword not in _NOT_NAMES


def _is_easing(term: Term) -> bool:
    return term.keyword in _EASINGS or term.function in ("cubic-bezier", "steps", "linear")


def _is_weight(term: Term) -> bool:
    return term.kind == "number" or term.keyword in ("bold", "bolder", "lighter")


def _build() -> dict[str, dict[str, Pick]]:
    times = _of_layers(lambda term: term.kind == "dimension")
    table: dict[str, dict[str, Pick]] = {
        "font-size": {"font": _font_size},
        "font-family": {"font": _font_family},
        "font-weight": {"font": _before_size(_is_weight)},
        "font-style": {"font": _before_size(lambda term: term.keyword in ("italic", "oblique"))},
        "line-height": {"font": _line_height},
        "background-color": {"background": _background_color},
        "background-image": {"background": _of_layers(is_image)},
        "background-size": {"background": _background_size},
        "background-repeat": {"background": _of_layers(lambda term: term.keyword in _REPEATS)},
        "background-clip": {
            "background": _of_layers(lambda term: term.keyword in _BOXES),
            "-webkit-background-clip": _whole,
        },
        "transition-property": {"transition": _of_layers(_is_name)},
        "transition-timing-function": {"transition": _of_layers(_is_easing)},
        "transition-duration": {"transition": times},
        "animation-name": {"animation": _of_layers(_is_name)},
        "animation-timing-function": {"animation": _of_layers(_is_easing)},
        "animation-duration": {"animation": times},
        "animation-iteration-count": {
            "animation": _of_layers(
                lambda term: term.kind == "number" or term.keyword == "infinite"
            )
        },
        "text-decoration-line": {"text-decoration": _whole},
        "-webkit-text-stroke-width": {"-webkit-text-stroke": _of_border("width")},
        "hyphens": {"-webkit-hyphens": _whole},
        "flex-direction": {"flex-flow": _whole},
        "width": {"inline-size": _whole},
        "height": {"block-size": _whole},
        "overflow-x": {"overflow": _of_two("start")},
        "overflow-y": {"overflow": _of_two("end")},
        "row-gap": {"gap": _of_two("start"), "grid-gap": _of_two("start")},
        "column-gap": {"gap": _of_two("end"), "grid-gap": _of_two("end")},
    }
    for aspect in ("width", "style", "color"):
        table[f"outline-{aspect}"] = {"outline": _of_border(aspect)}
    for index, (side, (axis, edge)) in enumerate(zip(SIDES, _LOGICAL_SIDES, strict=True)):
        for name in ("inset", "margin", "padding"):
            table[side if name == "inset" else f"{name}-{side}"] = {
                name: _of_four(index),
                f"{name}-{axis}": _of_two(edge),
                f"{name}-{axis}-{edge}": _whole,
            }
        for aspect in ("width", "style", "color"):
            borders = ("border", f"border-{side}", f"border-{axis}", f"border-{axis}-{edge}")
            table[f"border-{side}-{aspect}"] = dict.fromkeys(borders, _of_border(aspect)) | {
                f"border-{aspect}": _of_four(index),
                f"border-{axis}-{aspect}": _of_two(edge),
                f"border-{axis}-{edge}-{aspect}": _whole,
            }
    for index, (corner, logical) in enumerate(zip(CORNERS, _LOGICAL_CORNERS, strict=True)):
        table[f"border-{corner}-radius"] = {
            "border-radius": _of_four(index),
            f"border-{logical}-radius": _whole,
        }
    for longhand in {*table, *INHERITED, "display", "position", "opacity", "box-shadow"}:
        table.setdefault(longhand, {})["all"] = _whole
    return table


_SHORTHANDS_OF = _build()
_LONGHANDS_OF: dict[str, list[str]] = defaultdict(list)
for _longhand, _shorthands in _SHORTHANDS_OF.items():
    for _shorthand in _shorthands:
        _LONGHANDS_OF[_shorthand].append(_longhand)


def properties_setting(longhand: str) -> list[str]:
    """Itself and its shorthands, but for `all`."""
    return [longhand, *(name for name in _SHORTHANDS_OF.get(longhand, ()) if name != "all")]


def longhands_of(name: str) -> list[str]:
    return _LONGHANDS_OF.get(name) or [name]


def part_for(longhand: str, name: str, terms: Terms) -> Terms:
    """What the property `name`, with this value, gives to `longhand`."""
    if name == longhand or (len(terms) == 1 and terms[0].keyword in CSS_WIDE):
        return terms
    return _SHORTHANDS_OF[longhand][name](terms)
