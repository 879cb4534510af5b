"""Edits that put a token, or another colour, in a colour's place."""

import re
from collections.abc import Iterable

from od_lsp.css.color import Color, Paint, color_of
from od_lsp.css.sheet import Declaration
from od_lsp.css.shorthands import BORDER_STYLES
from od_lsp.css.terms import Term, as_written, split_at_commas, walk
from od_lsp.lint.finding import Fix, Safety
from od_lsp.lint.palette import is_purple
from od_lsp.page.colors import ColorToken, color_declarations, color_tokens
from od_lsp.page.gradients import Gradient
from od_lsp.page.page import Page
from od_lsp.text.edits import Edit

MAX_INLINE_ACCENTS = 6

# Rust: far from indigo, blue and cyan alike, and still a colour at any lightness.
_FALLBACK_HUE = 18
_ACCENT_CHROMA = 0.25
_AS_LIGHT = 2.0  # the contrast ratio within which one colour can take another's place
_ACCENT_NAME = re.compile(r"--(?:colou?r-)?(accent|brand|primary)(?:-colou?r)?")
_ROLE_WORDS = {
    "background": {"bg", "background", "surface", "paper", "canvas", "panel", "card"},
    "color": {"fg", "foreground", "text", "ink", "muted", "on", "meta"},
    "border": {"border", "line", "rule", "divider", "outline", "ring"},
    "shadow": {"shadow"},
}
_PLAIN_KEYWORDS = BORDER_STYLES | {"to", "top", "right", "bottom", "left", "at", "circle", "center"}
_PLAIN_FUNCTIONS = {"linear-gradient", "radial-gradient", "conic-gradient", "var"}


def use_equal_token(page: Page, paint: Paint) -> Fix | None:
    """Swap a literal for a token of the same colour. Safe if that can change nothing."""
    declaration = paint.term.declaration
    if declaration.is_attribute or paint.channels:
        return None
    equal = [token for token in _usable_tokens(page, declaration) if token.colors[0] == paint.color]
    suited = [token for token in equal if _suits(token.name, declaration.name)]
    if not suited:
        return None
    token = suited[0]
    is_safe = (
        len(suited) == 1
        and token.is_constant
        and _takes_var(declaration)
        # Another page may link this sheet without the sheet that defines the token.
        and declaration.source in (page.source, token.declaration.source)
    )
    reference = f"var({token.name})"
    safety = Safety.SAFE if is_safe else Safety.UNSAFE
    return Fix(f"Use {reference}", safety, (Edit(paint.location.span, reference),))


def recolor(page: Page, paints: Iterable[Paint]) -> Fix:
    edits = {Edit(paint.location.span, _substitute(page, paint)): None for paint in paints}
    texts = dict.fromkeys(edit.text for edit in edits)
    return Fix.unsafe(f"Replace with {' and '.join(texts)}", *edits)


def calm_gradient(page: Page, gradient: Gradient, offending: list[Paint]) -> Fix | None:
    """One flat colour where a colour may stand for the gradient; else new colours for its stops."""
    term = gradient.term
    if term and all(stop.color.alpha == 1 for stop in gradient.stops):
        declaration = term.declaration
        first = gradient.stops[0]
        keep = not is_purple(first.color) and not _accent_token(page, declaration)
        flat = _as_written(first, term) if keep else _substitute(page, first, declaration)
        title = f"Replace the gradient with {flat}"
        *_, last_layer = split_at_commas(as_written(declaration))
        if declaration.name == "background" and any(t.token == term.token for t in last_layer):
            return Fix.unsafe(title, Edit(gradient.location.span, flat))
        if declaration.name == "background-image" and declaration.tokens == (term.token,):
            whole = declaration.location.source.at(
                declaration.location.span.start, gradient.location.span.end
            )
            return Fix.unsafe(title, Edit(whole.span, f"background-color: {flat}"))
    if all(map(gradient.spells_out, offending)):
        return recolor(page, offending)
    return None


def _as_written(stop: Paint, gradient: Term) -> str:
    """The stop's own text, unless it comes from a `var()` that holds more than this colour."""
    reference = stop.term.reference
    brought = [arg for arg in gradient.args if reference and arg.reference is reference]
    written = reference if len(brought) == 1 and reference else stop.term
    return written.location.text if written.declaration is gradient.declaration else stop.color.rgb


def _substitute(page: Page, paint: Paint, into: Declaration | None = None) -> str:
    """The page's accent or the brand's, if about as light; else its hue at this lightness."""
    color, declaration = paint.color, into or paint.term.declaration
    as_channels = bool(paint.channels) and not into
    # The opacity of an ingredient of color-mix() is its share, which stays where it is written.
    alpha = own.alpha if (own := color_of(paint.term)) else 1.0
    token = _accent_token(page, declaration)
    branded = next((c for c in page.brand.colors if c.chroma >= _ACCENT_CHROMA), None)
    accent = token.colors[0] if token else branded
    if accent is None or accent.contrast(color) > _AS_LIGHT:
        has_hue = accent and accent.chroma >= _ACCENT_CHROMA and not is_purple(accent)
        accent = color.with_hue(accent.hue if accent and has_hue else _FALLBACK_HUE)
    elif token and not (as_channels or declaration.is_attribute):
        reference = f"var({token.name})"
        faded = f"color-mix(in srgb, {reference} {alpha:.0%}, transparent)"
        return reference if alpha == 1 else faded
    new = accent._replace(alpha=alpha)
    if as_channels:
        return _like_channels(paint, new)
    # One more hex than there was could tip the file over raw-hex's limit.
    return new.hex if paint.term.kind == "hash" and not paint.term.reference else new.rgb


def _like_channels(paint: Paint, color: Color) -> str:
    separator = ", " if any(term.is_literal(",") for term in paint.channels) else " "
    return separator.join(map(str, color[:3]))


def _accent_token(page: Page, declaration: Declaration) -> ColorToken | None:
    accents = [
        token
        for token in _usable_tokens(page, declaration)
        if _ACCENT_NAME.fullmatch(token.name)
        and all(page.brand.has_color(color) or not is_purple(color) for color in token.colors)
    ]
    return accents[0] if accents else None


def _usable_tokens(page: Page, declaration: Declaration) -> list[ColorToken]:
    tokens = [token for token in page.derive(color_tokens) if token.name != declaration.name]
    is_inline = not declaration.rule.selector
    if is_inline and page.derive(_inline_color_count) > MAX_INLINE_ACCENTS:
        return [token for token in tokens if token.name != "--accent"]  # or accent-overuse fires
    return tokens


def _inline_color_count(page: Page) -> int:
    colored = sum(1 for candidate in page.derive(color_declarations) if candidate.element)
    return colored + sum(s.excerpt.text.count("--accent") for s in page.styles.style_attributes)


def _suits(token: str, property_name: str) -> bool:
    """A white that is `--bg` today is the wrong token for white text."""
    words = set(token.strip("-").lower().split("-"))
    roles = {role for role, role_words in _ROLE_WORDS.items() if words & role_words}
    if "on" in words:
        roles = {"color"}
    use = next(
        (role for role in ("shadow", "background", "border") if role in property_name), "color"
    )
    return not roles or (use in roles and not property_name.startswith("--"))


def _takes_var(declaration: Declaration) -> bool:
    """A browser skips a value that it cannot parse, unless it has a `var()`: then it unsets."""
    return all(
        color_of(term)
        or term.kind in ("number", "dimension")
        or term.is_literal(",")
        or term.is_literal("/")
        or term.keyword in _PLAIN_KEYWORDS
        or term.keyword.startswith("--")
        or term.function in _PLAIN_FUNCTIONS
        for term in walk(as_written(declaration))
    )
