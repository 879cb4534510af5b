"""Every template under every design system: to the linter, to axe-core, and on a narrow phone."""

import re
import shutil

import pytest
from selectolax.lexbor import LexborHTMLParser

from benchmarks.browser import chromium
from benchmarks.showroom import exhibits
from benchmarks.showroom.inspection import faults_in_browser, findings_in
from tests.support.site import program

TEMPLATES = [
    *("article", "dashboard", "deck", "docs"),
    *("landing-page", "mobile-app", "motion-piece", "pricing"),
]
FILES = ("assets/template.html", "references/layouts.md", "references/checklist.md", "example.html")
PLAIN = """<!doctype html><html lang="en"><title>Fares</title><style data-od-tokens></style>
<style>body { background: var(--bg); color: var(--fg); font-family: var(--font-body) }
h1 { font-family: var(--font-display) }</style>
<main><h1>Fares</h1>%s</main>"""

every_template = pytest.mark.parametrize("template", TEMPLATES)
every_part = pytest.mark.parametrize("part", ["example", "starter"])


@pytest.fixture(scope="module")
def tab():
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on PATH")
    program("fonts/node_modules/@fontsource")
    program("oracles/node_modules/axe-core")
    with chromium() as tab:
        yield tab


@pytest.fixture
def mount(tmp_path):
    def under(html, systems=()):
        return [exhibits.mount(html, s, tmp_path / s) for s in systems or exhibits.systems()]

    return under


def by_system(pages, faults):
    return {page.parent.name: found for page, found in zip(pages, faults, strict=True) if found}


def test_the_templates_are_these():
    assert exhibits.templates() == TEMPLATES


@every_template
def test_each_has_four_parts_and_names_them(template):
    folder = exhibits.TEMPLATES / template
    instructions = (folder / "SKILL.md").read_text("utf-8")
    assert [f for f in FILES if not (folder / f).is_file() or f not in instructions] == []


def test_each_example_has_the_current_tokens_of_a_system_of_its_own():
    """`python -m benchmarks.showroom bind` brings them up to date."""
    owners = {t: exhibits.own_system(exhibits.text_of(t, "example")) for t in TEMPLATES}
    assert set(owners.values()) == set(exhibits.systems()), owners


@every_template
def test_a_starter_has_current_tokens_too(template):
    assert exhibits.own_system((exhibits.TEMPLATES / template / FILES[0]).read_text("utf-8"))


def test_an_edited_token_is_noticed():
    html = exhibits.text_of("docs", "example")
    assert exhibits.own_system(re.sub(r"--accent: [^;]+", "--accent: teal", html)) is None


@every_template
def test_every_link_of_an_example_leads_somewhere(template):
    page = LexborHTMLParser(exhibits.text_of(template, "example"))
    places = {f"#{node.id}" for node in page.css("[id]")}
    links = {node.attributes["href"] for node in page.css("a[href]")}
    assert {link for link in links - places if not link.startswith("mailto:")} == set()


@every_part
@every_template
def test_no_p0_or_p1_finding_under_any_system(mount, template, part):
    pages = mount(exhibits.text_of(template, part))
    assert by_system(pages, map(findings_in, pages)) == {}


@every_part
@every_template
def test_no_axe_violation_or_overflow_under_any_system(tab, mount, template, part):
    pages = mount(exhibits.text_of(template, part))
    assert by_system(pages, faults_in_browser(tab, pages)) == {}


def test_a_finding_is_noticed(mount):
    [page] = mount(PLAIN % '<p style="color: #eee">Book by noon</p>', ["wayfinder"])
    assert "low-contrast" in [finding.split()[0] for finding in findings_in(page)]


@pytest.mark.parametrize(
    ("markup", "fault"),
    [
        ("<button></button>", "360px: axe button-name"),
        ('<hr style="width: 400px">', "360px: the page is 4"),
        (f'<pre style="overflow: hidden">{"Book by noon. " * 5}</pre>', "runs off the screen"),
        ("<script>sail()</script>", "script: sail is not defined"),
    ],
)
def test_a_fault_in_the_browser_is_noticed(tab, mount, markup, fault):
    [faults] = faults_in_browser(tab, mount(PLAIN % markup, ["wayfinder"]))
    assert fault in faults[0]


def test_a_fault_under_one_system_is_laid_to_that_one(tab, mount):
    markup = '<p style="color: #222">Book by noon</p>'
    pages = mount(PLAIN % markup, ["wayfinder", "nocturne", "porcelain"])
    faults = by_system(pages, faults_in_browser(tab, pages))
    assert list(faults) == ["nocturne"]
    assert "axe color-contrast" in faults["nocturne"][0]


def test_words_that_fit_only_in_a_narrow_web_font_are_noticed(tab, mount):
    markup = '<pre style="font: 40px var(--font-display), monospace">mmmmmmmmmmm</pre>'
    pages = mount(PLAIN % markup, ["wayfinder", "playbill"])
    faults = by_system(pages, faults_in_browser(tab, pages))["playbill"]
    assert all(fault.startswith("360px: without web fonts") for fault in faults)


def test_a_fault_on_the_last_slide_is_noticed(tab, mount):
    before, end, after = exhibits.text_of("deck", "example").rpartition("</section>")
    pages = mount(
        f'{before}<p style="color: var(--tint)">Adjourn</p>{end}{after}', ["playbill", "nocturne"]
    )
    for faults in faults_in_browser(tab, pages):
        assert "axe color-contrast" in faults[0]
