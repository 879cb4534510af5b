"""What templates rely on in the built-in design systems, and that no two are alike."""

import json
import re
from functools import cache
from itertools import combinations, pairwise, product
from math import dist

import pytest
from coloraide import Color

from od_lsp.brand.package.schema import SCHEMA
from od_lsp.brand.token import Role
from od_lsp.brand.values import families_in
from od_lsp.library.library import Library
from od_lsp.workspace.workspace import Workspace
from tests.support.site import ROOT

SHELF = ROOT / "content" / "design-systems"
SYSTEMS = [
    *("broadsheet", "control-room", "field-guide", "nocturne"),
    *("playbill", "porcelain", "schoolyard", "wayfinder"),
]
DIRECTIONS = sorted(folder.name for folder in (ROOT / "content" / "directions").iterdir())
FILES = {
    *("manifest.json", "DESIGN.md", "USAGE.md", "tokens.css", "components.html"),
    *("design-tokens.json", "tailwind-v4.css"),
}
SAFE_FOR_TEXT = [
    *product(
        ("fg", "fg-2", "muted", "meta", "accent", "success", "warn", "danger"),
        ("bg", "surface", "surface-warm"),
    ),
    *product(("accent-on",), ("accent", "accent-hover", "accent-active")),
    ("bg", "fg"),
]
SIZES = [f"text-{step}" for step in ("xs", "sm", "base", "lg", "xl", "2xl", "3xl", "4xl")]
SPACES = [f"space-{step}" for step in (1, 2, 3, 4, 5, 6, 8, 12)]
# Of the ten ways in which `differences` can tell two systems apart.
FEWEST_DIFFERENCES = 6


def read(system, name):
    return (SHELF / system / name).read_text("utf-8")


@cache
def tokens_of(brand):
    """As a run is given them, so a direction's are derived."""
    css = Library(ROOT).design_system(brand).tokens
    stated = dict(re.findall(r"--([\w-]+): ([^;]+);", css))
    return {
        name: re.sub(r"var\(--([\w-]+)\)", lambda use: stated[use[1]], value)
        for name, value in stated.items()
    }


def number(value):
    return float(value.removesuffix("px").removesuffix("ms"))


def differences(one, other):
    """Each threshold is a step that shows when two pages lie side by side."""

    def colors_differ(name):
        return dist(*(Color(t[name]).convert("oklab").coords() for t in (one, other))) >= 0.04

    def sizes_differ(measure, ratio):
        small, large = sorted(map(measure, (one, other)))
        return large > small and large >= small * ratio

    def total(*names):
        return lambda tokens: sum(number(tokens[name]) for name in names)

    ways = {
        "ground": colors_differ("bg"),
        "accent": colors_differ("accent"),
        "text size": sizes_differ(total("text-base"), 1.1),
        "scale": sizes_differ(lambda t: number(t["text-4xl"]) / number(t["text-base"]), 1.15),
        "leading": sizes_differ(total("leading-body"), 1.05),
        "density": sizes_differ(total(*SPACES, "section-y-desktop"), 1.15),
        "container": sizes_differ(total("container-max"), 1.08),
        "corners": abs(number(one["radius-lg"]) - number(other["radius-lg"])) >= 4,
        "weight": abs(number(one["display-weight"]) - number(other["display-weight"])) >= 200,
        "tempo": sizes_differ(total("motion-base"), 1.4),
    }
    return [way for way, differs in ways.items() if differs]


def test_the_systems_are_these():
    assert sorted(folder.name for folder in SHELF.iterdir()) == SYSTEMS


@pytest.mark.parametrize("brand", SYSTEMS + DIRECTIONS)
def test_text_is_legible_in_every_pair_that_templates_use(brand):
    tokens = tokens_of(brand)
    ratios = {pair: Color(tokens[pair[0]]).contrast(tokens[pair[1]]) for pair in SAFE_FOR_TEXT}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < 4.5} == {}


@pytest.mark.parametrize("system", SYSTEMS)
def test_tokens_are_the_schemas_and_in_the_range_that_templates_expect(system):
    tokens = tokens_of(system)
    assert {f"--{name}" for name in tokens} == {*SCHEMA, "--display-weight"}
    sizes, spaces = ([number(tokens[name]) for name in names] for names in (SIZES, SPACES))
    assert all(less < more for steps in (sizes, spaces) for less, more in pairwise(steps))
    assert sizes[0] >= 12
    assert 15 <= sizes[2] <= 20
    assert 48 <= sizes[-1] <= 150
    scheme = "dark" if Color(tokens["bg"]).luminance() < 0.18 else "light"
    assert f"color-scheme: {scheme};" in read(system, "tokens.css")


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_face_is_asked_for_and_has_a_fallback(system):
    tokens, first_line = tokens_of(system), read(system, "tokens.css").splitlines()[0]
    asked = {
        family.replace("+", " "): re.findall(r"[@;](?:0,)?(\d00)", axes) or ["400"]
        for family, axes in re.findall(r"family=([\w+]+)([^&]*)", first_line)
    }
    display, body, mono = (families_in(tokens[f"font-{r}"]) for r in ("display", "body", "mono"))
    assert set(asked) == {display[0], body[0], mono[0]}
    assert {display[-1], body[-1], mono[-1]} <= {"serif", "sans-serif", "monospace"}
    assert tokens["display-weight"] in asked[display[0]]
    assert "400" in asked[body[0]]
    assert {"600", "700"} & set(asked[body[0]])


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_is_a_full_package_small_enough_for_a_prompt(system):
    assert {path.name for path in (SHELF / system).iterdir()} == FILES
    manifest = json.loads(read(system, "manifest.json"))
    assert {"manifest.json", manifest["usage"], *manifest["files"].values()} == FILES
    assert [slug for slug in manifest["craft"]["suggested"] if not Library(ROOT).craft(slug)] == []
    sections = re.findall(r"^## (.+)", read(system, "DESIGN.md"), re.MULTILINE)
    assert {"Layout", "Components", "Imagery", "Motion", "Voice"} <= set(sections)
    specimen = read(system, "components.html")
    assert len(specimen.encode()) < 9000
    parts = ('href="tokens.css"', "<nav", "<button", "<table", 'aria-invalid="true"', "<svg")
    assert [part for part in parts if part not in specimen] == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_prose_names_only_tokens_that_exist(system):
    named = re.findall(r"`--([\w-]+)`", read(system, "DESIGN.md"))
    assert named
    assert set(named) <= set(tokens_of(system))


def test_the_packages_have_no_findings(site):
    for path in SHELF.glob("*/*"):
        site.write(path.relative_to(SHELF), path.read_bytes())
    assert site.found("--preset", "all") == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_brand_started_from_one_is_whole_and_free_of_findings(site, system):
    assert site.run("brand", "init", system).returncode == 0
    assert site.read("tokens.css") == read(system, "tokens.css")
    assert site.found("--preset", "all") == []
    roles = Workspace([site.path]).brand_at(site / "DESIGN.md").roles
    assert set(roles) == set(Role)


def test_no_two_are_alike():
    found = {pair: differences(*map(tokens_of, pair)) for pair in combinations(SYSTEMS, 2)}
    assert {pair: ways for pair, ways in found.items() if len(ways) < FEWEST_DIFFERENCES} == {}


@pytest.mark.parametrize("system", SYSTEMS)
def test_new_colours_alone_would_not_make_another_system(system):
    tokens = tokens_of(system)
    recoloured = tokens | {"bg": "#808080", "accent": "#00ffff"}
    assert differences(tokens, recoloured) == ["ground", "accent"]


@pytest.mark.parametrize("role", ["display", "body"])
def test_no_two_share_a_face(role):
    faces = {families_in(tokens_of(system)[f"font-{role}"])[0] for system in SYSTEMS}
    assert len(faces) == len(SYSTEMS)


def test_no_specimen_is_another_recoloured():
    rules = {
        system: set(re.findall(r"^\S.*\{.*\}$", read(system, "components.html"), re.MULTILINE))
        for system in SYSTEMS
    }
    for one, other in combinations(SYSTEMS, 2):
        assert len(rules[one] & rules[other]) < len(rules[one]) / 3, (one, other)
