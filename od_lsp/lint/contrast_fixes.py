"""Edits that give text enough contrast wherever its cause reaches."""

from collections.abc import Callable, Iterator

from od_lsp.css.color import Color, color_of, from_exact, parse_color
from od_lsp.css.color_spaces import Exact
from od_lsp.lint.classes import class_setting, swap_class
from od_lsp.lint.contrast_causes import Cause, Judge
from od_lsp.lint.css_edits import insert_after, remove_declaration, replace_term
from od_lsp.lint.finding import Fix
from od_lsp.lint.palette import is_purple
from od_lsp.lint.token_fixes import can_use, suits
from od_lsp.page.class_source import ClassSource
from od_lsp.page.colors import color_tokens
from od_lsp.page.legibility import Sample
from od_lsp.page.page import Page

_HALVINGS = 8
_SAME_HUE = 0.06  # the distance in Oklab's a and b within which a token is the same kind of colour
_GREY = "text-gray-500"


def contrast_fix(page: Page, cause: Cause, reach: list[Sample], passes: Judge) -> Fix | None:
    """`reach` is all the text that the edit would recolour, whether it passes now or not."""
    declaration = cause.term.declaration
    source = declaration.source
    if cause.kind == "library":
        return None
    if cause.kind == "opacity":
        if isinstance(source, ClassSource):
            return swap_class(cause.location, source.name, [])
        if len(declaration.rule.declarations) > 1:
            return Fix.unsafe("Remove the opacity", remove_declaration(declaration))
        return Fix.unsafe("Remove the opacity", replace_term(cause.location, "1"))
    reach = list({(s.color, s.ground, s.is_large, s.box.style): s for s in reach}.values())

    def works(color: Color) -> bool:
        return all(passes(sample._replace(color=color)) for sample in reach)

    faintest = min(reach, key=lambda sample: sample.ratio).color
    if isinstance(source, ClassSource):
        return _as_class(page, cause, source, faintest, works)
    if cause.kind == "ground" and not _can_take_color(cause):
        return None
    text = _token(page, cause, reach, passes) if cause.kind != "token" else None
    if text is None and (color := nearest_passing(faintest, works)):
        was_hex = cause.term.kind == "hash" and cause.kind != "ground"
        # One more hex than there was could tip the file over raw-hex's limit.
        text = color.hex if was_hex or not declaration.takes_spaces else color.rgb
    if text is None:
        return None
    if cause.kind == "ground":
        return Fix.unsafe(f"Set the text in {text}", insert_after(declaration, "color", text))
    return Fix.unsafe(f"Replace with {text}", replace_term(cause.location, text))


def nearest_passing(color: Color, works: Callable[[Color], bool]) -> Color | None:
    """The same hue, as little darker or lighter as will do; opaque, if no lightness will."""
    for start in dict.fromkeys([color, color._replace(alpha=1.0)]):
        found = filter(None, (_first_passing(start, end, works) for end in (0.0, 1.0)))
        if nearest := min(found, key=start.contrast, default=None):
            return nearest
    return None


def _first_passing(start: Color, end: float, works: Callable[[Color], bool]) -> Color | None:
    """On the way to black, or to white."""
    lightness, a, b = start.exact.to("oklab").channels

    def at(share: float) -> Color:
        kept = 1 - share * share  # neither end has any chroma
        channels = (lightness + (end - lightness) * share, a * kept, b * kept)
        return from_exact(Exact("oklab", channels, start.alpha)) or start

    low, high = 0.0, 1.0
    if not works(at(high)):
        return None
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (low, middle) if works(at(middle)) else (middle, high)
    return at(high)


def _can_take_color(cause: Cause) -> bool:
    """Whether a `color` beside the background would reach the text."""
    ground, style = cause.term.declaration, cause.box.style
    own = style.declared("color")
    return not ground.is_attribute and (own is None or style.outranks(ground, own))


def _token(page: Page, cause: Cause, reach: list[Sample], passes: Judge) -> str | None:
    """The nearest token of the same kind of colour that passes in every theme."""
    declaration, now = cause.term.declaration, reach[0].color.exact.to("oklab").channels
    near: list[tuple[float, str]] = []
    for token in page.derive(color_tokens):
        lightness, a, b = token.colors[0].exact.to("oklab").channels
        if abs(a - now[1]) + abs(b - now[2]) <= _SAME_HUE and suits(token.name, "color"):
            near += [(abs(lightness - now[0]), token.name)] * can_use(page, token, declaration)
    for _, name in sorted(near):
        values = (sample.box.style.variable(name) for sample in reach)
        colors = (color_of(value[0]) if value else None for value in values)
        if all(c and passes(s._replace(color=c)) for s, c in zip(reach, colors, strict=True)):
            return f"var({name})"
    return None


def _as_class(
    page: Page, cause: Cause, source: ClassSource, now: Color, works: Callable[[Color], bool]
) -> Fix | None:
    if cause.kind == "ground":
        return _add_text_class(page, cause, source, nearest_passing(now, works))
    name = next(
        (name for name, color in _other_shades(page, cause, source, now) if works(color)), None
    )
    if name is None and (color := nearest_passing(now, works)):
        name = class_setting(page, cause.term.declaration, color.hex)
    return swap_class(cause.location, source.name, [name]) if name else None


def _add_text_class(
    page: Page, cause: Cause, source: ClassSource, color: Color | None
) -> Fix | None:
    tailwind = page.styles.tailwind
    is_state = ":" in source.name
    if not (tailwind and color and (is_state or cause.box.style.declared("color") is None)):
        return None
    name = tailwind.compiler.class_for(source.name, "color", color.hex)
    is_new = name not in cause.box.element.classes
    return swap_class(cause.location, source.name, [source.name, name]) if name and is_new else None


def _other_shades(
    page: Page, cause: Cause, source: ClassSource, now: Color
) -> Iterator[tuple[str, Color]]:
    """Without its opacity modifier, then along its ramp. White and black go along the greys."""
    assert page.styles.tailwind
    compiler = page.styles.tailwind.compiler
    solid = source.name.rpartition("/")[0] if now.alpha < 1 else ""
    names = [solid, *compiler.siblings(solid)] if solid else compiler.siblings(source.name)
    if not names and now.chroma == 0:
        variants = source.name[: source.name.rfind(":") + 1]
        names = compiler.siblings(variants + _GREY)
    for name in names:
        utility = compiler.utility(name)
        value = dict(utility.blocks[0].declarations).get("color", "") if utility else ""
        token = value.startswith("var(") and cause.box.style.variable(value[4:-1])
        color = color_of(token[0]) if token else parse_color(value)
        # The user's other theme colours are siblings too, whatever their hue.
        if color and _is_akin(color, now) and (is_purple(now) or not is_purple(color)):
            yield name, color


def _is_akin(one: Color, other: Color) -> bool:
    turn = abs(one.hue - other.hue)
    return max(one.chroma, other.chroma) < 0.15 or min(turn, 360 - turn) < 30
