from hypothesis import given
from hypothesis import strategies as st

from od_lsp.css.selectors import class_selector, parse_selectors

PARTS = st.sampled_from(
    [
        "p",
        "h1",
        "P",
        ".a",
        ".-b",
        ".c_1",
        ".2",
        ".",
        " ",
        " > ",
        ">",
        "  ",
        "é",
        ":hover",
        ":focus-within",
        "\\:",
        "\\.5",
        "\\31 ",
    ]
)


@given(st.lists(PARTS, min_size=1, max_size=6).map("".join))
def test_the_short_cut_for_plain_selectors_reads_as_the_parser_does(text):
    def read(selectors):
        return [(each.chain, each.specificity, each.states) for each in selectors]

    # A comment sends it the long way.
    assert read(parse_selectors(text)) == read(parse_selectors(f"{text.strip()}/**/"))


@given(st.text("a2-_:/[]().#%!é", min_size=2, max_size=8))
def test_any_class_name_can_be_selected(name):
    (selector,) = parse_selectors(class_selector(name))
    assert selector.chain[0].classes == (name,)
