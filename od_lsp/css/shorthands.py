"""Which properties set a longhand, and which part of their value it gets.

Only the longhands that rules read are listed. Logical properties are read left to right.
"""

from collections import defaultdict
from collections.abc import Callable

from od_lsp.css.terms import Term, Terms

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

_LOGICAL_SIDES = (("block", "start"), ("inline", "end"), ("block", "end"), ("inline", "start"))
_LOGICAL_CORNERS = ("start-start", "start-end", "end-end", "end-start")


def _whole(terms: Terms) -> Terms:
    return terms


def _is_length(term: Term) -> bool:
    return term.kind in ("dimension", "number") or term.function in ("calc", "min", "max", "clamp")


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
    if _is_length(term) or term.keyword in BORDER_WIDTHS:
        return "width"
    return "style" if term.keyword in BORDER_STYLES else "color"


def _of_border(aspect: str) -> Pick:
    def pick(terms: Terms) -> Terms:
        known = (term for term in terms if not term.is_unknown and _border_aspect(term) == aspect)
        return tuple(known) or tuple(term for term in terms if term.is_unknown)

    return pick


def _size_index(font: Terms) -> int | None:
    for index, term in enumerate(font):
        if (_is_length(term) and term.kind != "number") or term.keyword in FONT_SIZES:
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


def _build() -> dict[str, dict[str, Pick]]:
    table: dict[str, dict[str, Pick]] = {
        "font-size": {"font": _font_size},
        "font-family": {"font": _font_family},
        "background-color": {"background": _whole},
        "background-image": {"background": _whole},
        "outline-color": {"outline": _of_border("color")},
        "width": {"inline-size": _whole},
        "height": {"block-size": _whole},
    }
    for index, (side, (axis, edge)) in enumerate(zip(SIDES, _LOGICAL_SIDES, strict=True)):
        table[side] = {
            "inset": _of_four(index),
            f"inset-{axis}": _of_two(edge),
            f"inset-{axis}-{edge}": _whole,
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
    return table


_SHORTHANDS_OF = _build()
_LONGHANDS_OF: dict[str, list[str]] = defaultdict(list)
for _longhand, _shorthands in _SHORTHANDS_OF.items():
    for _shorthand in _shorthands:
        _LONGHANDS_OF[_shorthand].append(_longhand)


def properties_setting(longhand: str) -> list[str]:
    return [longhand, *_SHORTHANDS_OF.get(longhand, ())]


def longhands_of(name: str) -> list[str]:
    return _LONGHANDS_OF.get(name, [name])


def part_for(longhand: str, name: str, terms: Terms) -> Terms:
    """What the property `name`, with this value, gives to `longhand`."""
    return terms if name == longhand else _SHORTHANDS_OF[longhand][name](terms)
