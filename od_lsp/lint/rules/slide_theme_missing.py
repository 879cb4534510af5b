from collections.abc import Iterator

from od_lsp.css.selectors import parse_selectors
from od_lsp.lint.finding import Fix, Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.page.deck import Slide, Tone, opposite, slides
from od_lsp.page.page import Page
from od_lsp.text.edits import Edit

_TONES = {"light", "dark"}


@rule(
    "slide-theme-missing",
    "craft",
    "P0",
    advice="Give every slide the class light or dark.",
    fix=Safety.UNSAFE,
)
def slide_theme_missing(page: Page) -> Iterator[Flag]:
    """A slide has neither the class `light` nor `dark`.

    In a deck that takes its colours from those two classes, such a slide gets none. A deck is a
    page with `<section class="slide">`. One that paints its slides by default and does not use both
    classes passes, and so does a slide with a background of its own.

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
        if slide.tone or not location or _has_own_look(page, slide):
            continue
        tone = tones[index] = _tone_between(tones, index)
        classes = page.document.attribute(slide.element, "class")
        text = f'"slide {tone}"' if classes and classes.is_unquoted_attribute else f"slide {tone}"
        fix = Fix.unsafe(f"Make the slide {tone}", Edit(location.span, text))
        yield Flag(location, f"Slide {slide.number} is neither light nor dark.", fix)


def _is_themed_otherwise(page: Page, deck: list[Slide]) -> bool:
    in_use = {slide.tone_class for slide in deck}
    styled = {
        tone
        for css_rule in page.styles.rules()
        for tone in _TONES
        if tone in css_rule.selector
        for selector in parse_selectors(css_rule.selector)
        if {"slide", tone} <= set(selector.chain[-1].classes) or selector.text == f".{tone}"
    }
    if in_use | styled >= _TONES:
        return False
    plain = next((slide for slide in deck if not slide.tone), deck[0])
    is_painted = any(
        b.style.declared("background-color") for b in page.box(plain.element).lineage()
    )
    return page.styles.is_partial or (is_painted and page.styles.mentions("slide"))


def _has_own_look(page: Page, slide: Slide) -> bool:
    """As a slide with the class `orange` may."""
    background = page.style(slide.element).declared("background-color")
    selectors = parse_selectors(background.rule.selector) if background else ()
    return background is not None and all(s.chain[-1].classes != ("slide",) for s in selectors)


def _tone_between(tones: list[Tone | None], index: int) -> Tone:
    """The tone that does not make three in a row."""
    before, after = tones[max(index - 2, 0) : index], tones[index + 1 : index + 3]
    for pair in (before, after):
        if len(pair) == 2 and pair[0] and pair[0] == pair[1]:
            return opposite(pair[0])
    neighbour = next(filter(None, [*before[-1:], *after[:1]]), None)
    return opposite(neighbour) if neighbour else "light"
