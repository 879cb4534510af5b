"""Reads colours. `color-mix()`, `from` and `calc()` are reduced here, for tinycss2 to read."""

from tinycss2 import color4

from od_lsp.css.color_spaces import Exact, mix
from od_lsp.css.lengths import MATH_FUNCTIONS, evaluate
from od_lsp.css.terms import Term, Terms, split_at_commas, walk

FUNCTIONS = frozenset(
    {"rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "color"}
)

_UNITS = {"%": 1.0, "deg": 1.0, "turn": 360.0, "grad": 0.9, "rad": 57.29577951}
_ALIASES = {"rgb": "srgb", "rgba": "srgb", "hsla": "hsl", "xyz": "xyz-d65"}


class _NoColorError(Exception):
    pass


def read_color(term: Term, current: Exact | None = None) -> Exact | None:
    """`current` is what `currentcolor` stands for."""
    try:
        return _read(term, current)
    except (_NoColorError, ValueError, ArithmeticError):
        return None


def read_plain_color(css: str) -> Exact | None:
    try:
        parsed = color4.parse_color(css)
        if not isinstance(parsed, color4.Color):
            return None
        if parsed.space == "hwb":
            parsed = parsed.to("srgb")
        x, y, z = (value or 0.0 for value in parsed.coordinates)
    except (ValueError, AttributeError, ArithmeticError):  # half-typed, as in `color()`
        return None
    space = _ALIASES.get(parsed.space, parsed.space)
    if space == "hsl":
        y, z = min(max(y, 0), 100), min(max(z, 0), 100)
    elif space in ("oklab", "oklch"):
        x, y = min(max(x, 0), 1), max(y, 0) if space == "oklch" else y
    return Exact(space, (x, y, z), parsed.alpha)


def _read(term: Term, current: Exact | None) -> Exact:
    if term.function == "color-mix":
        return _mix(term.args, current)
    if term.keyword == "currentcolor":
        color = current
    elif term.function in FUNCTIONS:
        color = read_plain_color(f"{term.function}({_plain_channels(term, current)})")
    else:
        color = read_plain_color(term.css)
    if color is None:
        raise _NoColorError
    return color


def _plain_channels(function: Term, current: Exact | None) -> str:
    args, scale, alpha = function.args, _UNITS, ""
    if len(args) > 2 and args[0].keyword == "from":
        origin, args = _read(args[1], current), args[2:]
        scale = _UNITS | _named_channels(origin, function.function, args[0].keyword)
        alpha = "" if any(arg.is_literal("/") for arg in args) else f" / {origin.alpha}"
    channels = [_plain(arg, scale) for arg in args]
    if function.function[0] == "h" and "," not in channels:
        # tinycss2 cannot mix numbers and percentages here.
        channels[1:3] = [f"{text}%" if text[-1].isdigit() else text for text in channels[1:3]]
    return " ".join(channels) + alpha


def _named_channels(origin: Exact, function: str, first_word: str) -> dict[str, float]:
    space = first_word if function == "color" else function
    space = _ALIASES.get(space, space)
    names = "xyz" if space.startswith("xyz") else "rgb" if function == "color" else function[-3:]
    names = {"gba": "rgb", "sla": "hsl"}.get(names, names)
    size = 255 if function.startswith("rgb") else 1
    values = (value * size for value in origin.to(space).channels)
    return dict(zip(names, values, strict=True), alpha=origin.alpha)


def _plain(term: Term, scale: dict[str, float]) -> str:
    if term.function not in MATH_FUNCTIONS and term.keyword not in scale:
        return term.css
    value = evaluate(term, scale)
    if value is None:
        raise _NoColorError
    return f"{value:f}{'%' * any(inner.value == '%' for inner in walk(term.args))}"


def _mix(args: Terms, current: Exact | None) -> Exact:
    *method, first, second = split_at_commas(args)
    words = [term.keyword for term in method[0]] if method else ["in", "oklab"]
    if len(method) > 1 or len(words) < 2 or words[0] != "in":
        raise _NoColorError
    (one, own), (other, share) = _ingredient(first, current), _ingredient(second, current)
    if own is None:
        own = 0.5 if share is None else 1 - share
    total = own + (share := 1 - own if share is None else share)
    space = _ALIASES.get(words[1], words[1])
    mixed = mix(one, other, share / total, space, *words[2:3])
    return mixed._replace(alpha=mixed.alpha * min(total, 1))


def _ingredient(terms: Terms, current: Exact | None) -> tuple[Exact, float | None]:
    amounts = [term for term in terms if term.value == "%" or term.function in MATH_FUNCTIONS]
    (color,) = (term for term in terms if term not in amounts)
    if not amounts:
        return _read(color, current), None
    share = evaluate(amounts[0], {"%": 0.01})
    if share is None or not 0 <= share <= 1:
        raise _NoColorError
    return _read(color, current), share
