import pytest
from hypothesis import given
from hypothesis import strategies as st

from od_lsp.config.plain import is_plainly_valid
from od_lsp.config.schema import ProjectTable, check
from tests.support.marked import report_of
from tests.support.site import other_rules_off_in_toml

PAGE = "<h1>🚀 Fares</h1><section>Lorem ipsum</section>"


def severities(toml, name="index.html"):
    report = report_of({name: PAGE, "od.toml": toml + other_rules_off_in_toml()})
    assert report.problems == []
    return {finding.rule_id: finding.severity for finding in report.findings}


def test_presets_and_severities():
    assert severities("") == {"emoji-icon": "P0", "filler-copy": "P0"}
    assert "missing-section-anchor" in severities('preset = "artifact"')
    rules = '[rules]\nemoji-icon = "off"\nfiller-copy = "P2"\nmissing-section-anchor = "on"'
    assert severities(rules) == {"filler-copy": "P2", "missing-section-anchor": "P2"}


def test_later_overrides_win_on_their_paths():
    toml = """
        [[overrides]]
        paths = ["drafts/"]
        rules = { filler-copy = "off", emoji-icon = "P1" }
        [[overrides]]
        paths = ["*.draft.html"]
        rules.emoji-icon.severity = "P2"
    """
    assert severities(toml) == {"emoji-icon": "P0", "filler-copy": "P0"}
    assert severities(toml, "drafts/a/b.html") == {"emoji-icon": "P1"}
    assert severities(toml, "drafts/b.draft.html") == {"emoji-icon": "P2"}


def test_a_threshold():
    page = '<p style="text-transform: uppercase; letter-spacing: .04em">Go'
    assert report_of(page, "all-caps-no-tracking").findings
    toml = "[rules.all-caps-no-tracking]\nmin-em = 0.04"
    assert report_of({"index.html": page, "od.toml": toml}, "all-caps-no-tracking") == ([], [])


def test_a_linked_sheet_goes_by_its_own_path():
    files = {
        "index.html": '<link rel=stylesheet href="old/a.css"><a style="fill: #6366f1">',
        "old/a.css": "a { color: #6366f1 }",
        "od.toml": '[[overrides]]\npaths = ["old/"]\nrules.ai-default-indigo = "P2"',
    }
    assert [f.severity for f in report_of(files, "ai-default-indigo").findings] == ["P0", "P2"]


def test_the_nearest_file_wins_whole():
    files = {
        "a/index.html": PAGE,
        "od.toml": 'rules.emoji-icon = "off"',
        "a/od.toml": other_rules_off_in_toml(),
    }
    assert len(report_of(files).findings) == 2


@pytest.mark.parametrize(
    ("toml", "message", "line", "text"),
    [
        (
            '# presett = 1\npresett = "all"',
            'Unknown key "presett". Did you mean "preset"?',
            1,
            "presett",
        ),
        (
            '[rules]\nraw_hex = "off"',
            'Unknown rule "raw_hex". Did you mean "raw-hex"?',
            1,
            "raw_hex",
        ),
        ("[rules.raw-hex]\nmaximum = 3", 'Did you mean "max"?', 1, "maximum"),
        ("[rules.raw-hex]\nmax = -1", "greater than or equal to 0", 1, "max"),
        ("[rules]\nraw-hex = false", "one of 'P0', 'P1', 'P2', 'on', 'off'", 1, "raw-hex"),
        ('preset = "strict"', "'recommended', 'artifact' or 'all'", 0, "preset"),
        ('ignore = "dist"', "ignore: Input should be a valid list", 0, "ignore"),
        (
            "[[overrides]]\npaths = []\n[[overrides]]\npaths = []\nrule = 1",
            'mean "rules"',
            4,
            "rule",
        ),
        ("\npreset = all", "Invalid TOML", 1, ""),
    ],
)
def test_a_mistake_is_named_and_placed_and_stops_the_lint(toml, message, line, text):
    findings, (problem,) = report_of({"index.html": PAGE, "od.toml": toml})
    assert findings == []
    assert message in problem.message
    location = problem.location
    assert (location.source.lines.line_of(location.span.start), location.text) == (line, text)


def tables(entries):
    """Mostly right, with a wrong key or value now and then."""
    odd = st.sampled_from([True, -1, 1.5, float("nan"), float("inf"), "x", "", [], [1], {}, ["!"]])
    pairs = st.one_of([st.tuples(st.just(key), value) for key, value in entries.items()])
    wrong = st.tuples(st.sampled_from([*entries, "other"]), odd)
    return st.lists(st.sampled_from([pairs] * 6 + [wrong]).flatmap(lambda s: s), max_size=3).map(
        dict
    )


LEVEL = st.sampled_from(["P0", "off", "on"])
PATTERNS = st.lists(st.sampled_from(["a/", "*.css", "!b"]), max_size=2)
LINT_KEYS = {
    "preset": st.just("all"),
    "rules": tables({"a": LEVEL, "b": tables({"severity": LEVEL, "max": st.integers(0, 9)})}),
}
OVERRIDES = st.lists(tables({"paths": PATTERNS, **LINT_KEYS}), max_size=2)
TEXT_KEYS = dict.fromkeys(("site-root", "agent", "instructions"), st.just("text"))


@given(tables({"ignore": PATTERNS, "overrides": OVERRIDES, **LINT_KEYS, **TEXT_KEYS}))
def test_the_quick_check_agrees_with_the_schema(table):
    rules = {"a": [], "b": ["max"]}
    assert is_plainly_valid(table, lambda: rules) == (not check(table, ProjectTable, rules))
