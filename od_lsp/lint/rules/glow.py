from collections.abc import Iterator

from od_lsp.lint.finding import Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.lint.surface_fixes import remove_shadows
from od_lsp.page.cascade import Box
from od_lsp.page.cast_shadows import cast_shadows
from od_lsp.page.grounds import Grounds
from od_lsp.page.page import Page
from od_lsp.page.purposes import (
    DEPICTIONS,
    is_part_of,
    is_signal,
)
from od_lsp.page.surfaces import (
    Shadow,
    is_unseen,
)

_COLORED = 0.25  # with less chroma it is a tinted shade
_FAINTEST = 0.15  # a blurred colour more transparent than this is hardly seen
_CENTRED = 2  # pixels


@rule(
    "glow",
    "slop",
    "P1",
    advice="Drop the glow. To lift the box, give it a neutral shadow or a border.",
    fix=Safety.UNSAFE,
)
def glow(page: Page, *, min_blur: float = 8, dark_ground: float = 0.1) -> Iterator[Flag]:
    """A box or text gives off a coloured glow.

    Neon light is a model's stand-in for emphasis. A coloured shadow glows when it has no offset,
    or lies on a ground whose luminance is under `dark-ground`, where a shadow could not be lighter
    than its ground. Under `min-blur` pixels it reads as an outline. Focus rings, marks of state,
    the parts of charts and games, and brand colours pass.

    Flagged:

        <a href="/book" style="box-shadow: 0 0 24px rgb(34 211 238 / 60%)">Book a crossing</a>

    Passes:

        <a href="/book" style="box-shadow: 0 2px 8px rgb(0 0 0 / 20%)">Book a crossing</a>
    """
    for cast in page.derive(cast_shadows):
        declaration, box, shadows = cast
        glows = [
            shadow
            for shadow in shadows
            if shadow.blur >= min_blur and shadow.blur + 2 * shadow.spread > 0
            if shadow.color.chroma >= _COLORED and shadow.color.alpha >= _FAINTEST
            if not page.brand.has_color(shadow.color)
            if _is_centred(shadow) or _is_on_dark(page, box, dark_ground)
        ]
        if (
            not glows
            or is_unseen(box.style)
            or is_signal(declaration, box)
            or is_part_of(box, DEPICTIONS)
        ):
            continue
        message = (
            f"This shadow is a coloured glow ({glows[0].color.hex[:7]}), a stock generated effect."
        )
        # Clear letters may show by their shadow alone.
        ink = box.style.color
        is_ink = declaration.name == "text-shadow" and not (ink and ink.alpha > 0.5)
        fix = None if is_ink else remove_shadows("Remove the glow", cast, glows)
        yield Flag(declaration.location, message, fix, box)


def _is_centred(shadow: Shadow) -> bool:
    return max(abs(shadow.x), abs(shadow.y)) <= min(_CENTRED, shadow.blur / 10)


def _is_on_dark(page: Page, box: Box, luminance: float) -> bool:
    ground = page.derive(Grounds).around(box)
    return ground.is_known and ground.lightest.luminance < luminance
