import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from od_lsp.lint.finding import Safety
from od_lsp.text.source import Language, Source
from od_lsp.workspace.batch import lint_files
from od_lsp.workspace.workspace import Choices, Workspace
from tests.support.marked import FOLDER, check, report_of, workspace_of

INDIGO, FLAGGED = "a { color: #6366f1 }", "a { color: «#6366f1» }"
RULE = "ai-default-indigo"
CAPS = ".tag { text-transform: uppercase }"


def link(address):
    return f'<link rel="stylesheet" href="{address}"><a>'


@pytest.mark.parametrize(
    "files",
    [
        {
            "a.html": link("css/my%20a.css?v=2"),
            "b.html": link("./css/my a.css"),
            "css/my a.css": FLAGGED,
        },
        {"site/blog/a.html": link("/css/a.css"), "site/css/a.css": FLAGGED},
        {
            "a.html": link("/a.css"),
            "od.toml": 'site-root = "www"',
            "www/a.css": FLAGGED,
            "a.css": INDIGO,
        },
        {
            "a.html": link("a.css"),
            "a.css": '@import "x/b.css";',
            "x/b.css": f'@import "../a.css"; {FLAGGED}',
        },
        {"a.html": link("a.css") + "<style>a { color: red }</style>", "a.css": INDIGO},
        {"a.html": link("a.min.css"), "a.min.css": INDIGO},
        {"a.html": link("vendor/a.css"), "vendor/a.css": INDIGO},
        {"a.html": link("a.css"), "a.css": INDIGO + "/*# sourceMappingURL=a.css.map */"},
        {"a.html": link("old/a.css"), "old/a.css": INDIGO, "od.toml": 'ignore = ["old/"]'},
    ],
)
def test_a_cause_is_reported_once_in_the_sheet_that_the_user_can_edit(files):
    check("ai-default-indigo", files)


def test_a_vendor_sheet_feeds_the_cascade():
    page = link("a.min.css") + '<p style="«border-left: 4px solid»">'
    check("left-accent-card", {"a.html": page, "a.min.css": "p { border-radius: 8px }"})


def test_the_page_that_has_the_element_outranks_the_page_that_lacks_it():
    spaced = link("a.css") + '<p style="letter-spacing: .1em"><b class=tag>Go</b>'
    check("all-caps-no-tracking", {"a.html": link("a.css"), "b.html": spaced, "a.css": CAPS})
    flagged = ".tag { «text-transform: uppercase» }"
    cramped = link("a.css") + "<b class=tag>Go</b>"
    check("all-caps-no-tracking", {"a.html": cramped, "b.html": spaced, "a.css": flagged})


def test_a_shared_sheet_gets_no_token_that_only_one_page_defines():
    own_style = {
        "a.html": link("a.css") + "<style>:root { --accent: teal }</style>",
        "a.css": INDIGO,
    }
    assert "var(" not in report_of(own_style, RULE).findings[0].fix.edits[0].text
    files = {
        "a.html": link("t.css") + link("a.css"),
        "t.css": ":root { --accent: #6366f1 }",
        "a.css": INDIGO,
    }
    assert report_of(files, RULE).findings[0].fix.safety is Safety.UNSAFE
    assert report_of(files | {"b.html": link("a.css")}, RULE).findings[0].fix is None


def test_nothing_outside_the_project_is_read(site):
    (site.path.parent / "outside.css").write_text(INDIGO)
    (site / "inside.css").symlink_to("../outside.css")
    site.write("a.html", link("../outside.css") + link("inside.css") + link("/../outside.css"))
    assert site.found() == []


def test_a_warm_result_follows_gitignore(site):
    page = site.write("a.html", link("a.css"))
    site.write("a.css", INDIGO)
    workspace = Workspace([site.path], Choices(select=frozenset([RULE])))
    assert len(lint_files(workspace, [page]).findings) == 1
    site.write(".gitignore", "a.css")
    assert lint_files(workspace, [page]).findings == []


VERSIONS = {
    "a.html": [link("a.css"), link("b.css") + "<b class=tag>Go</b>", "<h1>🚀</h1>"],
    "a.css": [INDIGO, '@import "b.css";', CAPS, None],
    "b.css": [CAPS, INDIGO, None],
    "DESIGN.md": ["#6366f1", "#000", None],
    "od.toml": ['ignore = ["b.css"]', 'rules.ai-default-indigo = "P2"', "broken", None],
}


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([(n, t) for n, texts in VERSIONS.items() for t in texts]), min_size=6)
)
def test_a_warm_result_equals_a_cold_one(edits):
    files = {"a.html": link("a.css")}
    warm = workspace_of(files)
    for name, text in edits:
        path = FOLDER / name
        files.pop(name, None)
        warm.files.buffers.pop(path, None)
        if text is not None:
            files[name] = text
            warm.files.buffers[path] = Source(path, text, Language.of(path))
        assert lint_files(warm, [FOLDER / "a.html"]) == report_of(files)
