import random
import tracemalloc
from itertools import groupby

import pytest

from od_lsp.agents import artifacts, tags
from od_lsp.agents.artifacts import Artifact, ArtifactReader, Broken

OPEN, CLOSE = '<artifact identifier="a" type="html">', "</artifact>"
BLOCK = f"{OPEN}\n<p>\n{CLOSE}"
PAGE = Artifact("a", "html", "", "<p>\n")


def read(*chunks):
    reader = ArtifactReader()
    pieces = [*(piece for chunk in chunks for piece in reader.feed(chunk)), *reader.close()]
    runs = groupby(pieces, lambda piece: isinstance(piece, str))
    return [each for is_text, run in runs for each in (["".join(run)] if is_text else run)]


@pytest.mark.parametrize(
    "before",
    [
        "Here it is: ",
        "It`s here: ",
        "In `code` and ``a ` b``: ",
        "`open\n",
        "```html```\n",
        "```\ncode\n```\n",
        "  ~~~~css\r\n~~~\r\n  ~~~~ \r\n",
        "I use an <artifact tag, as in <artifact ...>: ",
    ],
)
def test_a_block_is_taken_out(before):
    text = f"{before}{BLOCK} Done."
    assert read(text) == read(*text) == [before, PAGE, " Done."]


@pytest.mark.parametrize(
    "text",
    [
        f"```html\n{BLOCK}\n```\n",
        f"~~~\r\n{BLOCK}\r\n~~~",
        f"````\n```\n{BLOCK}\n```\n````",
        f"```\n```js\n{BLOCK}\n```",
        f"Write `{OPEN}<p>{CLOSE}` for it.",
        f"``a ` {OPEN}<p>{CLOSE}``",
        f"<artifact><p>{CLOSE}",
        f'<artifacts type="html"><p>{CLOSE}',
        '<artifact identifier="a',
    ],
)
def test_what_is_no_block_stays_text(text):
    assert read(text) == read(*text) == [text]


def test_attributes_as_models_write_them():
    tag = "<ARTIFACT\r\n  Title=\"Ann's > Tom &amp; Co\" type = 'text/css' identifier=a >"
    assert read(f"{tag}\r\na\r\nb\r\n</Artifact >") == [
        Artifact("a", "text/css", "Ann's > Tom & Co", "a\r\nb\r\n")
    ]


def test_a_fence_inside_a_block_is_dropped_unless_it_is_part_of_a_document():
    assert read(f"{OPEN}\n```html\n<p>\n```\n{CLOSE}") == [PAGE]
    document = "```js\na\n```\nAnd:\n```\nb\n```\n"
    assert read(f'<artifact type="md">\n{document}{CLOSE}')[0].content == document


def test_a_broken_block_stays_text_and_spares_the_next(monkeypatch):
    unclosed = Broken("a", "it was never closed")
    assert read(f"{OPEN}<h1>") == [unclosed, f"{OPEN}<h1>"]
    assert read(f"{OPEN}<h1>\n{BLOCK}") == [unclosed, f"{OPEN}<h1>\n", PAGE]
    assert read(f"{OPEN} {CLOSE}") == [Broken("a", "it is empty"), f"{OPEN} {CLOSE}"]
    monkeypatch.setattr(artifacts._TAG, "most_characters", 50)
    large = f"{OPEN}\n```\n{'x' * 99}{CLOSE}"
    broken, *rest = read(*large, BLOCK)
    assert ("over" in broken.reason, rest) == (True, [large, PAGE])


@pytest.mark.parametrize("seed", range(4))
def test_any_cut_gives_the_same_and_loses_nothing(seed, monkeypatch):
    monkeypatch.setattr(artifacts._TAG, "most_characters", 90)
    monkeypatch.setattr(tags, "_LOOKAHEAD", 60)
    dice = random.Random(seed)
    words = [BLOCK, OPEN, CLOSE, "<artifact ", "<art", "\r\n", "```", "~~~", "x" * 30]
    words += [*'\n\n\n`~ é">']
    for _ in range(400):
        text = "".join(dice.choices(words, k=dice.randrange(30)))
        cuts = sorted(dice.choices(range(len(text) + 1), k=dice.randrange(12)))
        chunks = [text[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
        whole = read(text)
        assert read(*chunks) == read(*text) == whole, text
        if not any(isinstance(piece, Artifact) for piece in whole):
            assert "".join(piece for piece in whole if isinstance(piece, str)) == text


def test_prose_is_not_held_back():
    assert "".join(ArtifactReader().feed("Uses `a` <b> and no line end")).endswith("no line end")


def test_memory_is_bounded_in_a_block_that_never_ends():
    reader, chunk = ArtifactReader(), "x" * 64_000
    tracemalloc.start()
    try:
        pieces = (piece for text in [OPEN, *[chunk] * 1_000] for piece in reader.feed(text))
        said = sum(len(piece) for piece in pieces if isinstance(piece, str))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert said > 63_000_000
    assert peak < 40_000_000
