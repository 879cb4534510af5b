from collections.abc import Iterator

from od_lsp.css.selectors import parse_selectors
from od_lsp.lint.finding import Fix, Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.page.deck import Slide, Tone, opposite, slides
from od_lsp.page.page import Page
from od_lsp.text.edits import Edit


@rule(
    "slide-theme-missing",
    "craft",
    "P0",
    advice="Give every slide the class light or dark.",
    fix=Safety.UNSAFE,
)
def slide_theme_missing(page: Page) -> Iterator[Flag]:
    """A slide has neither the class `light` nor `dark`.

    In a deck that takes its colours from those classes, such a slide gets none. A deck is a page
    with `<section class="slide">`. One that has its own styles for slides, and no `light` or
    `dark` in them or on any slide, is themed some other way and passes.

    Flagged:

        <section class="slide dark">Routes</section><section class="slide">Fares</section>

    Passes:

        <section class="slide dark">Routes</section><section class="slide light">Fares</section>
    """
    deck = page.derive(slides)
    if not deck or _is_themed_otherwise(page, deck):
        return
    tones = [slide.tone for slide in deck]
    for index, slide in enumerate(deck):
        location = page.document.class_location(slide.element, "slide")
        if slide.tone or not location:
            continue
        tone = tones[index] = _tone_between(tones, index)
        classes = page.document.attribute(slide.element, "class")
        is_quoted = classes and page.source.text[classes.start - 1] in "\"'"
        text = f"slide {tone}" if is_quoted else f'"slide {tone}"'
        fix = Fix.unsafe(f"Make the slide {tone}", Edit(location.span, text))
        yield Flag(location, f"Slide {slide.number} is neither light nor dark.", fix)


def _is_themed_otherwise(page: Page, deck: list[Slide]) -> bool:
    if any(slide.tone_class in ("light", "dark") for slide in deck):
        return False
    if any(
        {"slide", tone} <= set(selector.chain[-1].classes) or selector.text == f".{tone}"
        for css_rule in page.styles.rules()
        for tone in ("light", "dark")
        if tone in css_rule.selector
        for selector in parse_selectors(css_rule.selector)
    ):
        return False
    styles = page.style(deck[0].element).lineage()
    is_painted = any(style.declared("background-color") for style in styles)
    return page.styles.is_partial or (is_painted and page.styles.mentions("slide"))


def _tone_between(tones: list[Tone | None], index: int) -> Tone:
    """The tone that does not make three in a row."""
    before, after = tones[max(index - 2, 0) : index], tones[index + 1 : index + 3]
    for pair in (before, after):
        if len(pair) == 2 and pair[0] and pair[0] == pair[1]:
            return opposite(pair[0])
    neighbour = next(filter(None, [*before[-1:], *after[:1]]), None)
    return opposite(neighbour) if neighbour else "light"
