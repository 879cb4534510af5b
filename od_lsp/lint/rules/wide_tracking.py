from collections.abc import Iterator

from od_lsp.lint.finding import Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.lint.value_edits import place_of, set_value
from od_lsp.page.capitals import spacing_of_capitals, tracking
from od_lsp.page.cascade import Box
from od_lsp.page.page import Page
from od_lsp.page.passages import running_text


@rule(
    "wide-tracking",
    "craft",
    "P2",
    advice="Leave running text at the spacing that its font was drawn with.",
    fix=Safety.UNSAFE,
)
def wide_tracking(page: Page, *, max_em: float = 0.05) -> Iterator[Flag]:
    """Running text in lower case is spaced out by more than `max-em`.

    Past 0.05em the letters stop forming the word shapes that a reader knows. Capitals, short
    labels, and Chinese, Japanese and Korean, which are often set open, pass. There is no edit
    where capitals rely on the same declaration.

    Flagged:

        <p style="letter-spacing: 0.12em">The first ferry leaves at six and calls at Mull.</p>

    Passes:

        <p style="letter-spacing: 0.12em; text-transform: uppercase">Departures</p>
    """
    for passage, value in running_text(page, "letter-spacing"):
        style = passage.box.style
        amount = style.derive(tracking)
        if amount is None or amount <= max_em or passage.is_cjk or passage.text.isupper():
            continue
        if style.keyword("text-transform") == "uppercase" or _has_small_capitals(passage.box):
            continue
        is_shared = value.declaration in page.derive(spacing_of_capitals)
        fix = None if is_shared else set_value(value, "Set letter-spacing to 0", "0em")
        message = f"This running text is spaced out by {amount:.2g}em."
        yield Flag(place_of(value), message, fix, passage.box)


def _has_small_capitals(box: Box) -> bool:
    return any(
        "caps" in above.style.keyword(name)
        for above in box.lineage()
        for name in ("font-variant", "font-variant-caps")
    )
