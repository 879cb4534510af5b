from collections.abc import Iterator
from itertools import takewhile

from od_lsp.lint.finding import Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.lint.surface_fixes import remove_images
from od_lsp.page.backdrops import Image, backdrops, is_smaller_than
from od_lsp.page.page import Page
from od_lsp.page.purposes import (
    DEPICTIONS,
    is_part_of,
    is_signal,
)
from od_lsp.page.style import Style
from od_lsp.page.surfaces import (
    blur_radius,
)

_COLORED = 0.12  # with less chroma it is a grey vignette
_FAINTEST = 0.06  # chroma times opacity; a weaker tint is lost in the ground
_SOFT = 20  # percent of the radius; a shorter fade is the edge of a disc
_BLOB = 20  # pixels of blur


@rule(
    "radial-halo",
    "slop",
    "P1",
    advice="Leave the ground flat, and let the content draw the eye.",
    fix=Safety.UNSAFE,
)
def radial_halo(page: Page, *, min_size: float = 160) -> Iterator[Flag]:
    """A coloured radial gradient fades out behind the content, as a halo or a spotlight.

    Models light the corners of a page this way when they have no picture to show. Under
    `min-size` pixels it is a dot or a highlight on an object, and passes. So do hard-edged discs,
    tiled patterns, grey vignettes, the parts of charts and games, and brand colours.

    Flagged:

        <body style="background: radial-gradient(at top, #f9731655, transparent 60%), #111">

    Passes:

        <body style="background: #111">
    """
    for backdrop in page.derive(backdrops):
        _, box, images = backdrop
        halos = [
            image
            for image in images
            if image.term.function == "radial-gradient" and _is_halo(box.style, image, min_size)
            if page.can_edit(image.term.declaration)
            if not page.brand.has_color(image.stops[0].color)
        ]
        if not halos or is_smaller_than(box, min_size) or blur_radius(box.style) >= _BLOB:
            continue
        if is_part_of(box, DEPICTIONS) or is_signal(backdrop.declaration, box):
            continue
        color = halos[0].stops[0].color.hex[:7]
        message = f"A radial gradient fades out from {color} as a halo, a stock generated backdrop."
        fix = remove_images("Remove the halo", backdrop, halos)
        yield Flag(halos[0].term.declaration.location, message, fix, box)


def _is_halo(style: Style, image: Image, min_size: float) -> bool:
    if len(image.stops) < 2 or (image.tile or min_size) < min_size:
        return False
    centre, rim = image.stops[0].color, image.stops[-1].color
    strength = centre.chroma * centre.alpha * (style.opacity or 1)
    if rim.alpha > 0.02 or centre.chroma < _COLORED or strength < _FAINTEST:
        return False
    shape = takewhile(lambda term: term.keyword != "at", image.geometry)
    radii = [size for term in shape if (size := style.pixels(term))]
    return max(radii, default=min_size) >= min_size / 2 and _fades_softly(style, image, min_size)


def _fades_softly(style: Style, image: Image, min_size: float) -> bool:
    clear = next(stop for stop in image.stops if stop.color.alpha <= 0.02)
    if not clear.places:
        return True
    end, solid = clear.places[0], image.stops[0].places
    start = solid[-1].number if solid else 0
    if end.value == "%":
        return end.number - start >= _SOFT
    return (style.pixels(end) or 0) - start >= min_size / 2
