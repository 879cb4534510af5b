import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types

from od_lsp.server.documents import apply_changes
from od_lsp.text.source import Language, Source
from tests.support.editor import from_range

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
TEXT = st.lists(
    st.sampled_from(["a", "é", "時", "🚀", "\r\n", "\n", "\r", "\u2028", "\f", "\x85"])
).map("".join)


def position(text, offset, units):
    """As an editor works it out, from a plain string."""
    *above, line = re.split(r"\r\n|\r|\n", text[:offset])
    codec, size = CODECS[units]
    return len(above), len(line.encode(codec)) // size


@given(TEXT, st.sampled_from(list(CODECS)), st.data())
def test_random_edits_keep_the_text_equal_to_a_plain_string(model, units, data):
    source = Source(Path("a.html"), model, Language.HTML)
    changes = []
    for _ in range(data.draw(st.integers(1, 8))):
        places = [
            n for n in range(len(model) + 1) if model[max(n - 1, 0) : n + 1] != "\r\n" or n == 0
        ]
        start, end = sorted(data.draw(st.sampled_from(places)) for _ in range(2))
        typed = data.draw(TEXT)
        span = types.Range(*(types.Position(*position(model, n, units)) for n in (start, end)))
        changes.append(types.TextDocumentContentChangePartial(span, typed))
        model = model[:start] + typed + model[end:]
    source = apply_changes(source, changes, units)
    assert source.text == model
    for offset in range(len(model) + 1):
        if offset == 0 or model[offset - 1 : offset + 1] != "\r\n":
            assert source.lines.position(offset, units) == position(model, offset, units)


@pytest.mark.parametrize("units", list(CODECS))
def test_the_server_uses_the_negotiated_encoding(editor, units):
    client = editor(capabilities={"general": {"positionEncodings": [units]}})
    assert client.capabilities["positionEncoding"] == units
    text = "<p>\f\u2028\r\n<p>a 😀\u2028\f é  ipsum"
    client.open("a.html", text)
    client.expect("a.html")
    at = position(text, text.index(" ipsum"), units)
    client.change("a.html", "Lorem", (*at, *at))
    (diagnostic,) = client.expect("a.html", "filler-copy")
    assert from_range(diagnostic["range"]) == (*at, 1, at[1] + len("Lorem ipsum"))
