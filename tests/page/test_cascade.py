import pytest

from tests.support.marked import page_of


def style_of(css, attributes=""):
    page = page_of(f"<style>{css}</style><div><p id=p class=a {attributes}></div>")
    return page.style(page.document.find("p")[0])


@pytest.mark.parametrize(
    ("css", "attributes"),
    [
        ("p { color: red } p { color: green }", ""),
        (".a { color: green } div p { color: red }", ""),
        ("p { color: green !important } #p { color: red }", 'style="color: red"'),
        ("#p { color: red }", 'style="color: green"'),
        ("* { color: green }", "color=red"),
        ("div { color: green } p { color: red; color: inherit }", ""),
        ("p { color: green } p:hover, p::before { color: red }", ""),
        ("p { color: green } @media (max-width: 600px) { p { color: red } }", ""),
        (":where(#p) { color: red } p { color: green }", ""),
        ("p { color: green } @layer a { #p { color: red } }", ""),
        ("@layer b, a; @layer a { p { color: green } } @layer b { #p { color: red } }", ""),
        ("@layer a { p { color: green !important } } #p { color: red !important }", ""),
        (":root { --a: green; --b: var(--a) } p { --a: red; color: var(--b) }", ""),
        ("p { --a: var(--b, red); --b: var(--a, red); color: var(--a, green) }", ""),
        (":root { --a: green } [data-theme=dark] { --a: red } p { color: var(--a) }", ""),
    ],
)
def test_the_winner_is_green(css, attributes):
    assert style_of(css, attributes).keyword("color") == "green"


@pytest.mark.parametrize(
    ("css", "size"),
    [
        ("", 16),
        (
            "html { font-size: 62.5% } div { font-size: 2em } p { font-size: calc(1em + 2 * 1rem) }",
            40,
        ),
        ("p { font: italic 700 12pt/2 serif }", 16),
        ("div { font-size: var(--unknown) } p { font-size: 2em }", None),
    ],
)
def test_font_size(css, size):
    assert style_of(css).font_size == size


def test_a_value_that_doubles_at_each_step_stays_small():
    doubling = "".join(f"--v{n + 1}: var(--v{n}) var(--v{n});" for n in range(30))
    assert (
        len(style_of(f"p {{ --v0: a; {doubling} color: var(--v30) }}").value("color").terms) < 3000
    )
