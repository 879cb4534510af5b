from pathlib import Path

import pytest

from od_lsp.page.parse import parse_document
from od_lsp.page.sections import section_around
from od_lsp.text.source import Language, Source


def sections_by_line(text, name="a.html"):
    document = parse_document(Source(Path(name), text, Language.of(Path(name))))
    found = (section_around(document, line) for line in range(len(document.source.lines)))
    return [lines and (lines[0], lines[-1]) for lines in found]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_innermost_section_wins_and_a_landmark_counts_only_outside_one(line_end):
    lines = {
        "<header><nav>": (0, 1),
        "</nav>": (0, 1),
        "Ferries</header>": (0, 2),
        "<main>": None,
        "  <SECTION": (4, 11),
        "    id=fares>": (4, 11),
        "    <header><h2>Fares</h2></header>": (4, 11),
        "    <div data-od-id=winter>": (7, 9),
        "      <div><p>Hourly</div>": (7, 9),
        "    </div>": (7, 9),
        "    <!-- </section> --><script>'</section>'</script>": (4, 11),
        "  </section >": (4, 11),
        "</main>": None,
    }
    assert sections_by_line(line_end.join(lines)) == list(lines.values())


def test_a_section_that_is_never_closed_is_none():
    assert sections_by_line("</section>\n<section>\n<p>Fares") == [None] * 3


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.tsx", "export const A = () => (", ")"),
        ("a.vue", "<template>", "</template>"),
        ("a.svelte", "{#if open}", "{/if}"),
    ],
)
def test_in_a_component(name, before, after):
    text = f"{before}\n<section>\n<section /><Section>Fares</Section>\n</section>\n{after}"
    assert sections_by_line(text, name) == [None, (1, 3), (1, 3), (1, 3), None]
