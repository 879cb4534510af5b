from collections.abc import Iterator

from od_lsp.lint.finding import Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.lint.surface_fixes import flag_stripe
from od_lsp.page.page import Page
from od_lsp.page.stripes import stripes
from od_lsp.page.surfaces import is_circle, rounding


@rule(
    "left-accent-card",
    "slop",
    "P0",
    advice="Drop the stripe, or drop the rounding. Set the card apart by its fill or its heading.",
    fix=Safety.UNSAFE,
)
def left_accent_card(page: Page) -> Iterator[Flag]:
    """A rounded box has a stripe down its left edge.

    It is the stock way for a model to make a card look important. The stripe may be a border, an
    inset shadow or a thin positioned bar, and the radius may come from another rule. An even
    border, a grey hairline and a square-cornered quotation pass.

    Flagged:

        <aside style="border-left: 4px solid #c2410c; border-radius: 12px">Gale warning</aside>

    Passes:

        <aside style="border: 1px solid #c2410c; border-radius: 12px">Gale warning</aside>
    """
    for stripe in stripes(page, "left"):
        card = stripe.box
        # A circle with one marked side is a spinner.
        if (radius := rounding(card.style)) and not is_circle(card.style):
            message = "A stripe down the left edge of a rounded box is a stock generated card."
            yield flag_stripe(stripe, radius, message)
