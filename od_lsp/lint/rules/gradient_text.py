from collections.abc import Iterator
from itertools import pairwise

from od_lsp.css.color import Color, paints_in
from od_lsp.css.sheet import Declaration
from od_lsp.lint.css_edits import remove_declaration
from od_lsp.lint.finding import Fix, Flag, Related, Safety
from od_lsp.lint.palette import is_purple
from od_lsp.lint.rule import rule
from od_lsp.page.backdrops import Image, images_of, is_clipped_to_text
from od_lsp.page.cascade import Box
from od_lsp.page.grounds import Grounds
from od_lsp.page.page import Page
from od_lsp.page.purposes import (
    DEPICTIONS,
    is_part_of,
)
from od_lsp.page.style import Style
from od_lsp.text.edits import Edit

_FILLS = ("-webkit-text-fill-color", "color")
_PARTS = ("background-image", "background-clip", "-webkit-background-clip", "background")
_READABLE = 4.5  # WCAG's ratio for text of any size


@rule(
    "gradient-text",
    "slop",
    "P1",
    advice="Set the words in one solid colour, and stress them by size or weight.",
    fix=Safety.UNSAFE,
)
def gradient_text(page: Page) -> Iterator[Flag]:
    """Text is filled with a gradient.

    It is how a model makes a headline look special, and its contrast changes from letter to
    letter. A picture in the letters passes, as do a gradient of the brand's own colours, a
    hard-edged fill such as a star rating, and a gradient that opaque text covers.

    Flagged:

        <h1 style="background: linear-gradient(90deg, #b91c1c, #f59e0b); background-clip: text;
          color: transparent">Tides</h1>

    Passes:

        <h1 style="color: #b91c1c">Tides</h1>
    """
    clips = page.declared(["background-clip", "-webkit-background-clip", "background"])
    clips = [c for c in clips if "text" in c.declaration.value.lower().replace("-text", "")]
    for declaration, box in page.applications(clips, "background-clip".__eq__):
        style = box.style
        ink = style.paint("-webkit-text-fill-color")
        if (
            not is_clipped_to_text(style)
            or not ink
            or ink.alpha > 0.5
            or is_part_of(box, DEPICTIONS, 0)
        ):
            continue
        image = next((i for i in style.derive(images_of) if _is_blend(page, i)), None)
        if image and style.declared("background-clip") is declaration:
            related = (Related(image.term.location, "The gradient"),)
            message = "This fills text with a gradient, the stock headline of a generated page."
            yield Flag(
                declaration.location, message, _fix(page, declaration, box, image), box, related
            )


def _is_blend(page: Page, image: Image) -> bool:
    if not image.stops:
        return image.term.function.endswith("gradient")
    is_soft = any(
        one.color != other.color
        and not (one.places and other.places and other.places[0].css in ("0", one.places[-1].css))
        for one, other in pairwise(image.stops)
    )
    return is_soft and not all(page.brand.has_color(stop.color) for stop in image.stops)


def _fix(page: Page, clip: Declaration, box: Box, image: Image) -> Fix | None:
    """Only where one rule holds the whole effect, and the colour left behind can be read."""
    style, own = box.style, clip.rule.declarations
    clear = [d for d in own if d.name in _FILLS and _is_clear(style, d)]
    if style.declared("background-image") not in own or not clear or not box.parent:
        return None
    if any(d and d not in own and _is_clear(style, d) for d in map(style.declared, _FILLS)):
        return None
    edits = [remove_declaration(d) for d in own if d.name in _PARTS]
    ground = page.derive(Grounds).around(box)

    def reads(color: Color | None) -> bool:
        return color is not None and all(
            color.over(below).contrast(below) >= _READABLE for below in ground.colors
        )

    left = box.parent.style.color if style.declared("color") in clear else style.color
    if ground.is_known and not box.presumed and reads(left):
        return Fix.unsafe("Use the plain text colour", *edits, *map(remove_declaration, clear))
    stops = [s.color for s in image.stops if s.color.alpha == 1 and not is_purple(s.color)]
    solid = next((color for color in stops if reads(color) or not ground.is_known), None)
    # A literal would be wrong in the other themes.
    if solid is None or len(page.themes) > 1:
        return None
    text = solid.rgb if clip.takes_spaces else solid.hex
    edits += [Edit(declaration.value_location.span, text) for declaration in clear]
    return Fix.unsafe(f"Set the text in {solid.hex}", *edits)


def _is_clear(style: Style, declaration: Declaration) -> bool:
    return any(paint.color.alpha <= 0.5 for paint in paints_in(style.resolve(declaration)))
