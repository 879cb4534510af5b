from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from od_lsp.css.selectors import parse_selectors
from od_lsp.page.matcher import Matcher, TreeIndex
from tests.support.marked import page_of

TAGS = ["<div>", "<div class=a>", "<span class='a b'>", "<span lang=en-GB>", "</div>", "</span>"]
SIMPLE = st.sampled_from(
    [
        *("div", "span", "*", ".a", "span.b", "[lang|=en]", "[class~=b]", "[lang$=gb i]", ":empty"),
        *(
            ":first-child",
            ":last-of-type",
            ":only-child",
            ":nth-child(2n+1)",
            ":nth-last-child(-n+2)",
        ),
        *(
            ":not(.a, span)",
            ":is(div > span, .b)",
            "div:has(> span + div)",
            ":has(.a .b)",
            ":has(~ .a)",
        ),
    ]
)
STEPS = st.lists(
    st.tuples(st.sampled_from([" ", " > ", " + ", " ~ "]), SIMPLE).map("".join), max_size=2
)


@given(st.lists(st.sampled_from(TAGS), min_size=8, max_size=25), SIMPLE, STEPS)
def test_the_matcher_agrees_with_lexbor(tags, first, steps):
    html = "".join(
        tag.replace(">", f" id={n}>") if "/" not in tag else tag for n, tag in enumerate(tags)
    )
    text = "body " + first + "".join(steps)
    elements = page_of(html).document.elements
    (selector,) = parse_selectors(text)
    ours = {
        elements[index].attributes["id"] for index in Matcher(TreeIndex(elements)).match(selector)
    }
    assert ours == {node.id for node in LexborHTMLParser(html).css(text)}
