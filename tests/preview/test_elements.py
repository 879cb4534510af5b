import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from od_lsp.preview.elements import element_at, moved
from od_lsp.preview.stamping import stamped
from od_lsp.text.source import Language, Source


def source(text):
    return Source(Path("/a.html"), text, Language.HTML)


def picked(marked):
    """The element that starts at `«`."""
    return element_at(source(re.sub("[«»]", "", marked)), marked.index("«"))


@pytest.mark.parametrize(
    "marked",
    [
        "<main>«<div><div>a</div>\n</div>»<div>b</div></main>",
        "<ul>«<li>one <b>two</b>»\n<li>three</li></ul>",
        "<p>«<img src=a.png>» after</p>",
        "<div>«<p>open»</div><p>next</p>",
        "<svg>«<path d='M0 0'/>»<path></path></svg>",
        "<template>«<li><b>a</b></li>»</template><li>b</li>",
        "🚀\r\n«<H1>é</H1 >»\r\n",
        "«<script>'<script>'</script>»<p>",
        "«<p>{{ name }}</p>»",
    ],
)
def test_an_element_runs_to_its_end(marked):
    assert picked(marked).end == marked.index("»") - 1


@pytest.mark.parametrize("offset", [-1, 1, 3, 8, 10**30])
def test_only_a_start_tag_is_an_element(offset):
    assert element_at(source("<p><!-- <b> --></p>"), offset) is None


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<h1>a</h1>«<p>b</p>", "<nav></nav>\n<h1>a</h1>«<p>b</p>"),
        ("<li>a«<li>b<li>c", "<li>new<li>a«<li>b<li>c"),
        ("<h1>a</h1>«<p>b</p><hr>", "<h1>a</h1>«<p class=lead>better</p><hr>"),
        ("«<h2>a</h2><p>b<p>c<p>d", "<p>b<p>c<p>d«<h2>a</h2>"),
        ("<li>a«<li>b<li>c", "<li>a<li>c"),
        ("<h1>a</h1>«<p>b</p>", "<h1>a</h1><table></table>"),
    ],
)
def test_an_element_is_followed_through_an_edit_or_given_up(before, after):
    found = moved(picked(before), source(after.replace("«", "")))
    assert (found.tag.span.start if found else -1) == after.find("«")


def tree_of(html):
    """Without the stamps and the bridge; or comments and spaces in <head>, which nothing shows."""
    tree = LexborHTMLParser(html)
    for script in tree.css("script[data-version]"):
        script.decompose()
    return re.sub(r"<head>\s+", "<head>", re.sub(r' od-at="\d+"|<!--.*?-->', "", tree.html))


PROLOGUES = [
    "",
    "<!doctype html>",
    "<!-- a -->\n<!DOCTYPE html>\n",
    "<?xml version='1.0'?><!doctype html>",
]
OPENINGS = ["", "<html lang=en>", "<html>\n<!-- b --><head class=h>", "<head>\n", "<body class=b>"]
PIECES = [
    *("<p>", "</p>", "<br/>", "<a href=x/>", "text", " ", "\r\n", "<table><tr><td>", "</table>"),
    *("<svg><path/><g/></svg>", "<pre>\n", "<textarea><b></textarea>", "<!-- <i> -->", "a < b"),
    *(
        "<script>'<b>'</script>",
        "<title><i></title>",
        "<img alt='<b>'>",
        "<template><li></template>",
    ),
]


@given(
    st.sampled_from(PROLOGUES),
    st.sampled_from(OPENINGS),
    st.lists(st.sampled_from(PIECES), max_size=8),
)
def test_stamping_leaves_the_tree_as_it_was(prologue, opening, pieces):
    text = prologue + opening + "".join(pieces)
    served = stamped(source(text))
    assert tree_of(served) == tree_of(text)
    assert served.count("\n") == text.count("\n")
    for name, offset in re.findall(r"<(\w+) od-at=(\d+)", served):
        assert text.startswith(f"<{name}", int(offset))
