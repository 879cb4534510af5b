from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from markdown_it import MarkdownIt

from tests.support.editor import RequestError, as_range, from_range
from tests.support.site import wait_until

MARKDOWN = {"textDocument": {"hover": {"contentFormat": ["markdown", "plaintext"]}}}


def test_a_finding_links_to_its_rules_page_and_hover_shows_that_page(editor):
    client = editor(capabilities=MARKDOWN)
    client.open("a.html", "<p>Fares\n<p>\U0001d49c Lorem ipsum</p>")
    (diagnostic,) = client.expect("a.html", "filler-copy")
    page = Path(url2pathname(urlparse(diagnostic["codeDescription"]["href"]).path))
    hover = client.hover("a.html", 1, 6)
    assert (hover["contents"]["kind"], hover["range"]) == ("markdown", diagnostic["range"])
    assert page.name == "filler-copy.md"
    assert hover["contents"]["value"].endswith(page.read_text("utf-8"))
    assert [client.hover("a.html", *at) for at in ((0, 4), (1, 5), (1, 17), (9, 0))] == [None] * 4
    assert client.hover("other.html", 1, 6) is None
    client.close("a.html")
    client.expect("a.html")
    assert client.hover("a.html", 1, 6) is None


def test_a_client_without_markdown_gets_plain_text(editor):
    client = editor()
    client.open("a.html", "<p>Lorem ipsum")
    client.expect("a.html", "filler-copy")
    contents = client.hover("a.html", 0, 3)["contents"]
    assert contents["kind"] == "plaintext"
    assert contents["value"].startswith('filler-copy: "Lorem ipsum" is filler.\n')


def test_text_from_the_page_stays_text(editor, site):
    site.add_rule("def check(page): yield Flag(page.source.at(0, 1), page.source.text)")
    client = editor(capabilities=MARKDOWN)
    client.open("a.html", "a\n```\n\n![b](c.png) [d](e) <img src=f> ````")
    client.expect("a.html", "probe")
    html = MarkdownIt().render(client.hover("a.html", 0, 0)["contents"]["value"])
    assert "![b](c.png) [d](e) &lt;img src=f&gt;" in html
    assert "<img" not in html
    assert "<a " not in html


def test_a_lint_that_never_ends_holds_up_neither_hover_nor_cancellation(editor, site):
    # It spins, and so competes for the interpreter as a large file does.
    site.add_rule("""
        def check(page):
            if "huge" in page.source.text:
                open("busy", "w").close()
                while not os.path.exists("done"):
                    sum(range(100_000))
            return ()
    """)
    client = editor()
    client.open("a.html", "<p>Lorem ipsum\n<p>Fares\n<p>Lorem ipsum")
    client.expect("a.html", "filler-copy", "filler-copy")
    client.change("a.html", "huge\n\n", (1, 3, 1, 3))
    wait_until((site / "busy").exists)

    assert from_range(client.hover("a.html", 0, 4)["range"]) == (0, 3, 0, 14)
    assert from_range(client.hover("a.html", 4, 4)["range"]) == (4, 3, 4, 14)
    assert client.hover("a.html", 2, 0) is client.hover("a.html", 3, 4) is None
    client.change("a.html", "x", (4, 5, 4, 6))
    assert client.hover("a.html", 4, 4) is None

    params = {
        "textDocument": {"uri": client.uri("a.html")},
        "range": as_range(0, 4, 0, 4),
        "context": {"diagnostics": []},
    }
    request = client.begin("textDocument/codeAction", params)
    client.notify("$/cancelRequest", {"id": request})
    with pytest.raises(RequestError) as raised:
        client.result(request)
    assert raised.value.code == -32800
    assert len(client.published("a.html")) == 1
    site.write("done", "")
    client.expect("a.html", "filler-copy")
