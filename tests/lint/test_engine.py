from hypothesis import given
from hypothesis import strategies as st

from od_lsp.lint.catalogue import catalogue
from tests.support.marked import fixed, report_of

ALL = ",".join(catalogue())
SLOPPY = """<!doctype html><title>Lorem ipsum</title>
<style>
:root { --accent: teal; --rgb: 99 102 241; --g: linear-gradient(#7c3aed, rgb(var(--rgb))) }
@media (width < 40em) { h1:not(.a) > b::before { content: "🚀"; color: #6366f1 } }
h1 { font: 700 2rem/1 Inter, serif; text-transform: uppercase; letter-spacing: calc(1px / 2) }
/* a comment
   on two lines */ .a { border-left: 4px solid; border-radius: 8px; &:hover { color: #4f46e5 } }
</style>
<h1 class="a"
    style="background: linear-gradient(blue, cyan);
           color: #4338ca">🚀 10x faster</h1>
<section class="slide"><img src="https://picsum.photos/80"
  alt="Feature One"></section><!-- a comment
on two lines --><p>Placeholder text
<script>const a = `two
lines`; a.scrollIntoView()</script>
"""


def test_a_rule_that_raises_costs_only_itself(monkeypatch):
    def broken(page):
        raise KeyError("oops")

    rules = catalogue()
    monkeypatch.setitem(rules, "emoji-icon", rules["emoji-icon"]._replace(check=broken))
    findings, (problem,) = report_of("<h1>🚀 Lorem ipsum")
    assert [finding.rule_id for finding in findings] == ["filler-copy"]
    assert "emoji-icon failed" in problem.message


CUTS = st.tuples(
    st.integers(0, len(SLOPPY)), st.integers(0, 30), st.text("<>{}()\"';:,&/\\# \n", max_size=2)
)


@given(st.lists(CUTS, min_size=1, max_size=4))
def test_half_typed_pages_break_no_rule_and_their_fixes_settle(cuts):
    text = SLOPPY
    for start, length, typed in cuts:
        text = text[:start] + typed + text[start + length :]
    assert report_of({"index.html": text}, ALL).problems == []
    once = fixed({"index.html": text}, ALL, unsafe=True)
    assert fixed(once, ALL, unsafe=True) == once
