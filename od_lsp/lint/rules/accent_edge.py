from collections.abc import Iterator

from od_lsp.css.shorthands import CORNERS
from od_lsp.lint.finding import Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.lint.surface_fixes import flag_stripe
from od_lsp.page.cascade import Box
from od_lsp.page.page import Page
from od_lsp.page.purposes import (
    CONTROLS,
    DEPICTIONS,
    is_empty,
    is_part_of,
    is_signal,
)
from od_lsp.page.stripes import stripes
from od_lsp.page.surfaces import (
    is_circle,
    is_unseen,
    rounding,
)

_COLORED = 0.2  # with less chroma it is a rule, and no accent
_NOT_CARDS = CONTROLS | {"nav", "link", "th", "td", "tr"}


@rule(
    "accent-edge",
    "slop",
    "P1",
    advice="Drop the stripe, or drop the rounding. Set the card apart by its fill or its heading.",
    fix=Safety.UNSAFE,
)
def accent_edge(page: Page) -> Iterator[Flag]:
    """A rounded box has a coloured stripe along its top or bottom edge.

    It is the left accent card turned on its side, and the stripe fights the curve of the corners.
    It may be a border, an inset shadow or a thin positioned bar. Square corners, grey rules,
    spinners, the underlines of tabs, links and fields, and brand colours pass.

    Flagged:

        <aside style="border-top: 4px solid #c2410c; border-radius: 12px">Gale warning</aside>

    Passes:

        <aside style="border-top: 4px solid #c2410c">Gale warning</aside>
    """
    for side in ("top", "bottom"):
        for stripe in stripes(page, side):
            card = stripe.box
            corners = rounding(card.style, [corner for corner in CORNERS if side in corner])
            colors = [c for c in stripe.colors if c.chroma >= _COLORED and c.alpha > 0.3]
            if not corners or all(map(page.brand.has_color, colors)) or not _is_card(card):
                continue
            if is_unseen(stripe.drawn_by.style) or is_signal(stripe.declaration, card):
                continue
            message = (
                f"A coloured stripe along the {side} of a rounded box is a stock generated card."
            )
            yield flag_stripe(stripe, corners, message)


def _is_card(box: Box) -> bool:
    is_link = box.element.tag == "a" and not box.children
    return not (
        box.pseudo
        or is_link
        or is_circle(box.style)
        or is_empty(box)
        or is_part_of(box, _NOT_CARDS | DEPICTIONS, depth=0)
    )
