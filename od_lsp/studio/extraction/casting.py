"""Which value has each role, going by the signs."""

import math
from collections.abc import Callable, Mapping

from od_lsp.brand.role_words import USUAL_NAMES
from od_lsp.brand.token import Role, slug_of
from od_lsp.css.color import WHITE, Color
from od_lsp.studio.extraction.signs import Sign
from od_lsp.studio.extraction.uses import SOLID, Use

Weights = Mapping[Use, float]

_VIVID = 0.07  # chroma in Oklab; slate and warm greys have less
_TINTED = 0.035
_LEGIBLE = 3.0
_APART = 1.15  # the ratio by which muted text has less contrast than the main text
_PANEL = 1.8  # the most contrast that a panel has with the ground
_FAIR_SHARE = 0.1  # of the commonest text colour's letters
_NAMED = 6
_MARK = 0.3  # what a use anywhere else counts for, beside one on a link


def cast_roles(signs: Mapping[Sign, Weights]) -> dict[Role, Use]:
    def best(role: Role, sign: Sign, fits: Callable[[Color], bool]) -> Use | None:
        weights = _favouring_names(role, signs[sign])
        return _heaviest(weights, lambda use: bool(use.color and fits(use.color.over(ground))))

    def is_like(use: Use | None, color: Color) -> bool:
        return bool(use and use.color and use.color.over(ground) == color)

    background = _heaviest(signs[Sign.GROUND])
    ground = (background and background.color) or WHITE
    text = _text(
        signs, best(Role.TEXT, Sign.TEXT, lambda color: color.contrast(ground) >= _LEGIBLE), ground
    )
    strongest = ground.contrast(text.color.over(ground)) if text and text.color else 21
    body = _heaviest(signs[Sign.BODY_FACE])
    roles = {
        Role.BACKGROUND: background,
        Role.SURFACE: best(
            Role.SURFACE,
            Sign.PANEL,
            lambda c: c != ground and c.contrast(ground) < _PANEL and chroma(c) < _VIVID,
        ),
        Role.TEXT: text,
        Role.MUTED: best(
            Role.MUTED,
            Sign.TEXT,
            lambda c: 2 < c.contrast(ground) < strongest / _APART and chroma(c) < _VIVID,
        ),
        Role.BORDER: best(Role.BORDER, Sign.LINE, lambda c: c != ground and chroma(c) < _VIVID),
        Role.ACCENT: _accent(signs, ground, lambda color: not is_like(text, color)),
        Role.DISPLAY: _heaviest(signs[Sign.HEADLINE_FACE]) or body,
        Role.BODY: body,
        Role.MONO: _heaviest(signs[Sign.CODE_FACE]),
    }
    return {role: use for role, use in roles.items() if use}


def chroma(color: Color) -> float:
    return math.hypot(*color.exact.to("oklab").channels[1:])


def _favouring_names(role: Role, weights: Weights) -> dict[Use, float]:
    """A page that calls a colour `--accent` has said so, unless it hardly uses it."""
    names = USUAL_NAMES[role].split()[:2]
    return {
        use: weight * (_NAMED if slug_of(use.kind, use.variable) in names else 1)
        for use, weight in weights.items()
    }


def _heaviest(weights: Weights, fits: Callable[[Use], bool] = bool) -> Use | None:
    fitting = (use for use, weight in weights.items() if weight and fits(use))
    return max(fitting, key=weights.__getitem__, default=None)


def _text(signs: Mapping[Sign, Weights], commonest: Use | None, ground: Color) -> Use | None:
    """A page may have more small print than text. The root's colour says which is which."""
    root, letters = _heaviest(signs[Sign.ROOT_TEXT]), signs[Sign.TEXT]
    if not (root and root.color and root.color.over(ground).contrast(ground) >= _LEGIBLE):
        return commonest
    if not (commonest and commonest.color):
        return root
    is_in_use = letters.get(root, 0) >= letters[commonest] * _FAIR_SHARE
    is_accent = commonest in signs[Sign.ACTION] and chroma(commonest.color) >= _VIVID
    return root if is_in_use or is_accent else commonest


def _accent(
    signs: Mapping[Sign, Weights], ground: Color, is_free: Callable[[Color], bool]
) -> Use | None:
    """A vivid colour if there is one, and else whatever sets the buttons apart."""
    actions, marks = signs[Sign.ACTION], signs[Sign.MARK]
    # Many uses count for less each, or a table's worth of badges would outvote the main button.
    scores = {
        use: math.sqrt(actions.get(use, 0)) + _MARK * math.sqrt(marks.get(use, 0))
        for use in (*actions, *marks)
    }
    scores = _favouring_names(Role.ACCENT, scores)
    colors = {use: color for use in scores if (color := use.color) and color.alpha > SOLID}
    apart = {use: color for use, color in colors.items() if color.contrast(ground) > 1.3}
    return (
        _heaviest(scores, lambda use: use in apart and chroma(apart[use]) >= _VIVID)
        or _heaviest(
            actions, lambda u: u in apart and chroma(apart[u]) >= _TINTED and is_free(apart[u])
        )
        or _heaviest(actions, lambda use: use in apart)
    )
