import json

import pytest

from od_lsp.errors import UserError
from od_lsp.library.checking import check_path
from od_lsp.library.library import Library
from tests.support.library import DESIGN, skill_md, write

SKILL = "skills/a/SKILL.md"
SYSTEM = "design-systems/h/DESIGN.md"


def problems_of(root, files, named=""):
    write(root, files)
    return check_path(Library(root), root / named).problems


@pytest.mark.parametrize(
    ("files", "message", "flagged"),
    [
        ({SKILL: "---\nname: a\n---\nBody"}, 'no "description"', None),
        ({SKILL: skill_md(body="")}, "no instructions", None),
        ({SKILL: "---\ndescription: Use: now\n---\nBody"}, "Quote it", "Use: now"),
        ({SKILL: skill_md(more="od:\n  mode: slides\n")}, '"od.mode" must be one of', "slides"),
        ({SKILL: skill_md(more="od:\n  animations: often\n")}, "true or false", "often"),
        ({SKILL: skill_md(more="od:\n  featured: high\n")}, "a number", "high"),
        ({SKILL: skill_md(more="od:\n  craft: [color]\n")}, "a group of keys", "[color]"),
        ({SKILL: skill_md(more="od:\n  platfrom: mobile\n")}, 'mean "platform"', "platfrom"),
        (
            {SKILL: skill_md(more="od:\n  craft: {require: [color]}\n")},
            'mean "requires"',
            "require",
        ),
        (
            {SKILL: skill_md(more="craft: {requires: [color]}\n")},
            "only under",
            "{requires: [color]}",
        ),
        ({SKILL: skill_md(more="od:\n  craft: {requires: [colour]}\n")}, 'mean "color"', "colour"),
        ({SKILL: skill_md(body="Copy `assets/template.html`.")}, "has no", "assets/template.html"),
        ({SKILL: skill_md(body="See [it](forms.md#top).")}, 'no "forms.md"', "forms.md#top"),
        (
            {SKILL: skill_md(body="Run `bin/rn.py`."), "skills/a/bin/run.py": ""},
            'mean "bin/run.py"',
            "bin/rn.py",
        ),
        ({SKILL: skill_md(), "skills/b/SKILL.md": skill_md("a")}, "skills/a has the id", None),
        (
            {"craft/ink.md": "- Be dark.\n  (`raw-hex`, `low-contrats`)\n"},
            'mean "low-contrast"',
            "low-contrats",
        ),
        ({"craft/ink.md": "Ink.", "craft/My Page.md": "Ink."}, "kebab-case", None),
        (
            {SYSTEM: DESIGN.replace('"#14211c"', '"{colors.ink}"')},
            "(broken-reference)",
            "colors.ink",
        ),
        ({SYSTEM: "# Harbour\n\nTo be written.\n"}, "names no colours", None),
        ({SYSTEM: DESIGN, "design-systems/h/manifest.json": "[1]"}, "not a JSON object", None),
        ({SYSTEM: DESIGN, "design-systems/h/USAGE.md": b"caf\xe9"}, "UTF-8", None),
    ],
)
def test_a_problem_is_named_at_its_place(tmp_path, files, message, flagged):
    (problem,) = problems_of(tmp_path, files)
    assert message in problem.message
    assert (problem.location and problem.location.text) == flagged


@pytest.mark.parametrize(
    "files",
    [
        {SKILL: skill_md("other-name", "license: MIT\nod:\n  audience: sailors\n")},
        {
            SKILL: skill_md(more="od:\n  craft: {requires: [color, ink, pixel-discipline]}\n"),
            "craft/ink.md": "Ink.",
        },
        {
            SKILL: skill_md(
                body="Write `index.html`, `src/app.tsx`, `assets/logo.png` and `references/<name>.md`."
            )
        },
        {
            SKILL: skill_md(
                body="[A](https://example.com/a.md) [B](#b) `[C](c.md)` [D](../d.md)\n```\n`references/e.md`\n```"
            )
        },
        {
            SKILL: skill_md(body="[It](./references/my%20notes.md)"),
            "skills/a/references/my notes.md": "",
        },
        {
            "craft/ink.md": "- Name it (`aria-label`)\n- Be dark. (guidance)\n",
            "craft/README.md": "x",
        },
        {SYSTEM: DESIGN},
    ],
)
def test_a_sound_entry_passes(tmp_path, files):
    assert problems_of(tmp_path, files) == []


def test_a_manifest_is_held_to_its_format(tmp_path):
    manifest = {"schemaVersion": "od-design-system-project/v1", "craft": {"applies": ["colour"]}}
    files = {SYSTEM: DESIGN, "design-systems/h/manifest.json": json.dumps(manifest)}
    said = " ".join(problem.message for problem in problems_of(tmp_path, files))
    assert "(invalid-manifest)" in said
    assert 'Unknown craft page "colour"' in said


def test_a_link_that_a_run_would_leave_out_is_a_problem(tmp_path):
    write(tmp_path, {"private": "", f"root/{SKILL}": skill_md()})
    (tmp_path / "root/skills/a/key").symlink_to(tmp_path / "private")
    assert [problem.path.name for problem in problems_of(tmp_path / "root", {})] == ["key"]


@pytest.mark.parametrize("named", ["", "skills", "skills/a", SKILL])
def test_the_path_may_be_a_root_a_shelf_or_an_entry(tmp_path, named):
    files = {
        SKILL: skill_md(more="od:\n  craft: {requires: [ink, none]}\n"),
        "craft/ink.md": "Ink.",
    }
    assert [problem.location.text for problem in problems_of(tmp_path, files, named)] == ["none"]


def test_a_path_with_nothing_to_check_does_not_pass(tmp_path):
    with pytest.raises(UserError, match="holds nothing"):
        problems_of(tmp_path, {"index.html": ""})
