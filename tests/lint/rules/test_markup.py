from urllib.parse import unquote

import pytest
from lxml import etree

from od_lsp.lint.finding import Safety
from tests.support.marked import check, check_fix, check_no_fix, fixed


@pytest.mark.parametrize(
    "source",
    [
        '<img src="«https://images.unsplash.com/photo-1?w=80&amp;q=6»">',
        '<img src="«https://placehold.co/600?text=Two words»">',
        "<IMG ALT=a SRC=«//PLACEHOLD.CO/600»>",
        '<img srcset="«https://picsum.photos/1» 1x, «https://picsum.photos/2» 2x">',
        'a { background: «url("https://loremflickr.com/1/2")» }',
        '<a href="https://picsum.photos/1">a</a><img src="img/picsum.photos/1.png">',
        '<img src="https://picsum.photos.example.com/1"><img src="https://a.example/?u=//picsum.photos">',
    ],
)
def test_external_image(source):
    check("external-image", source)


def test_a_placeholder_becomes_a_local_box_of_its_size():
    page = fixed("<img src=https://picsum.photos/id/237/800/600>", unsafe=True)["index.html"]
    svg = etree.fromstring(unquote(page.removeprefix("<img src=data:image/svg+xml,")[:-1]))
    assert (svg.get("width"), svg.get("height")) == ("800", "600")


def test_a_chosen_photo_is_left_in_place():
    check_no_fix("external-image", '<img src="https://images.unsplash.com/photo-1">')


def deck(*classes):
    return "".join(
        f'<section id="s{n}" class="{name}"></section>' for n, name in enumerate(classes)
    )


THEMES = "<style>.slide.light { background: #fff } .slide.dark { background: #000 }</style>"


@pytest.mark.parametrize(
    "source",
    [
        deck("«slide»"),
        THEMES + deck("slide dark", "hero «slide»", "slide light hero"),
        deck("slide theme-dark", "slide-in", "slides"),
        '<div class="carousel">' + deck("slide") + "</div>",
        "<style>.slide { background: #fff } .slide.dark { background: #000 }</style>"
        + deck("slide", "slide dark"),
        THEMES + "<style>.orange { background: orange }</style>" + deck("slide orange"),
    ],
)
def test_slide_theme(source):
    check("slide-theme-missing", source)


def test_slide_theme_fix_starts_no_run():
    before = deck("slide dark", "slide", "slide light", "slide light", "slide")
    after = deck("slide dark", "slide dark", "slide light", "slide light", "slide dark")
    check_fix("slide-theme-missing,slide-rhythm", before, after)
    check_fix("slide-theme-missing", "<section class=slide>", '<section class="slide light">')


@pytest.mark.parametrize(
    "source",
    [
        deck("slide dark", "slide hero dark", "slide", "slide «dark»", "slide dark"),
        deck("slide dark", "slide dark", "slide light", "slide light", "slide dark"),
        deck("dark", "dark", "dark"),
    ],
)
def test_slide_rhythm(source):
    check("slide-rhythm", source)


def test_slide_rhythm_fix_starts_no_other_run():
    before = deck(*["slide dark"] * 3, *["slide light"] * 2)
    after = deck("slide dark", "slide light", "slide dark", "slide light", "slide light")
    check_fix("slide-rhythm", before, after)


def test_section_anchor():
    source = '«<section»></section><section data-od-id=a></section><section data-screen-label="1">'
    check("missing-section-anchor", source)


def test_section_anchors_are_named_and_distinct():
    before = (
        '<section id=top></section><section><h2>Fares & passes</h2></section><section class="top">'
    )
    after = (
        '<section data-od-id="top" id=top></section><section data-od-id="fares-passes">'
        '<h2>Fares & passes</h2></section><section data-od-id="top-2" class="top">'
    )
    check_fix("missing-section-anchor", before, after, Safety.SAFE)


def test_an_anchor_that_css_selects_is_not_safe():
    style = "<style>[data-od-id] { color: red }</style>"
    after = f'{style}<section data-od-id="section">'
    check_fix("missing-section-anchor", f"{style}<section>", after)


@pytest.mark.parametrize(
    "source",
    [
        "<script type=module>a?.«scrollIntoView»({}); b\n  .«scrollIntoView» ()</script>",
        '<a onclick="find(&quot;a&quot;).«scrollIntoView»()">',
        '<a href="javascript:a.«scrollIntoView»()">',
        "<script>a.replace(/'/g, ''); a.«scrollIntoView»()</script>",
        "<script>// a.scrollIntoView()\n/* a.scrollIntoView() */ b = 'a.scrollIntoView()'</script>",
        "<p>a.scrollIntoView()</p><script type=application/json>a.scrollIntoView()</script>",
    ],
)
def test_scroll_into_view(source):
    check("scroll-into-view", source)
