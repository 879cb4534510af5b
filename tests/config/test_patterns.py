from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from pathspec import GitIgnoreSpec

from od_lsp.config.settings import Patterns, is_pattern

FOLDER = Path("/site")
LINES = st.lists(st.sampled_from([*"ab./*?![]\\# -", "**", "[ab]"]), max_size=5).map("".join)
NAMES = st.lists(st.sampled_from(["a", "b", "ab", "a.b", ".a", "#", "a b"]), min_size=1, max_size=3)


@settings(max_examples=500)
@given(st.lists(LINES, max_size=3), NAMES, st.booleans())
def test_the_shortcuts_change_no_verdict(lines, names, is_folder):
    spec = GitIgnoreSpec.from_lines(filter(is_pattern, lines))
    expected = spec.check_file("/".join(names) + "/" * is_folder).include
    verdict = Patterns(FOLDER, lines).verdict(FOLDER.joinpath(*names), is_folder=is_folder)
    assert verdict == expected
