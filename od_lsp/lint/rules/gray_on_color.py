from collections.abc import Iterator

from od_lsp.lint.contrast_causes import text_cause
from od_lsp.lint.finding import Flag
from od_lsp.lint.rule import rule
from od_lsp.page.legibility import samples
from od_lsp.page.page import Page

_GREY = 0.1  # chroma; Tailwind's greys stay under it, and its slates nearly do
# The luminances between which a neutral reads as grey, and not as black or white.
_DARKEST, _LIGHTEST = 0.06, 0.62
_READABLE = 3  # below this ratio it is low-contrast's to report


@rule(
    "gray-on-color",
    "craft",
    "P2",
    advice="Use white or black, or a lighter or darker shade of the background's own hue.",
)
def gray_on_color(page: Page, *, min_chroma: float = 0.3) -> Iterator[Flag]:
    """Grey text sits on a background with a chroma of `min-chroma` or more.

    A grey that looks quiet on white looks dirty on a colour. The default is where a background
    reads as a colour, and no longer as a tinted neutral. Near-white, near-black and translucent
    text pass, and what is too faint to read is left to `low-contrast`.

    Flagged:

        <p style="color: #4b4b4b; background: #fbbf24">Gale warning</p>

    Passes:

        <p style="color: #451a03; background: #fbbf24">Gale warning</p>
    """
    for sample in page.derive(samples):
        color, grounds = sample.color, sample.ground.colors
        if (
            color.chroma <= _GREY
            and color.alpha == 1
            and _DARKEST < color.luminance < _LIGHTEST
            and all(ground.chroma >= min_chroma for ground in grounds)
            and sample.ratio >= (_READABLE if sample.is_large else 4.5)
            and not page.brand.has_color(color)
            and (cause := text_cause(page, sample))
        ):
            where = sample.box.cascade.situation.words
            message = f"This grey ({color.hex}) is set on a colour ({grounds[0].hex}){where}."
            yield Flag(cause.location, message, None, sample.box)
