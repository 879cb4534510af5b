"""Lengths in pixels, and the arithmetic of `calc()`."""

import math
from collections.abc import Mapping

from od_lsp.css.terms import Term, Terms, split_at_commas

DEFAULT_FONT_SIZE = 16.0
ABSOLUTE_UNITS = {"px": 1.0, "pt": 4 / 3, "pc": 16.0, "in": 96.0, "cm": 96 / 2.54, "mm": 96 / 25.4}
MATH_FUNCTIONS = frozenset({"calc", "min", "max", "clamp"})

# What each unit, or name, is worth. One that is absent has no known size here.
Scale = Mapping[str, float]

# Browsers hold infinity, as in `calc(infinity * 1px)`, to about this.
_CONSTANTS = {"infinity": 2.0**25, "pi": math.pi, "e": math.e}


class _UnknownError(Exception):
    pass


def is_length(term: Term) -> bool:
    return term.kind in ("dimension", "number") or term.function in MATH_FUNCTIONS


def pixels(term: Term, scale: Scale) -> float | None:
    if term.kind == "number":
        # Only SVG's attributes may leave out the unit.
        return term.number if term.number == 0 or term.declaration.is_attribute else None
    return evaluate(term, scale)


def evaluate(term: Term, scale: Scale) -> float | None:
    """Plain numbers count as they are."""
    try:
        result = _evaluate(term, scale)
        return result if math.isfinite(result) else None
    except (_UnknownError, ArithmeticError):
        return None


def _evaluate(term: Term, scale: Scale) -> float:
    if term.kind == "number":
        return term.number
    if term.kind == "dimension" and term.value in scale:
        return term.number * scale[term.value]
    if (
        term.keyword
        and (named := scale.get(term.keyword, _CONSTANTS.get(term.keyword))) is not None
    ):
        return named
    if term.kind == "block" or term.function == "calc":
        return _sum(term.args, scale)
    if term.function in MATH_FUNCTIONS:
        values = [_sum(group, scale) for group in split_at_commas(term.args)]
        if term.function != "clamp":
            return min(values) if term.function == "min" else max(values)
        if len(values) == 3:
            return max(values[0], min(values[1], values[2]))
    raise _UnknownError


def _sum(terms: Terms, scale: Scale) -> float:
    if len(terms) % 2 == 0:
        raise _UnknownError
    addends = [_evaluate(terms[0], scale)]
    for operator, operand in zip(terms[1::2], terms[2::2], strict=True):
        value = _evaluate(operand, scale)
        match operator.value:
            case "+":
                addends.append(value)
            case "-":
                addends.append(-value)
            case "*":
                addends[-1] *= value
            case "/":
                addends[-1] /= value
            case _:
                raise _UnknownError
    return sum(addends)
