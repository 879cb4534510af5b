import re

import pytest
import yaml

from od_lsp.library.library import Library
from tests.support.site import ROOT

SHELF = ROOT / "content" / "skills"
IDS = ["accessibility-pass", "brand-extract", "copy-edit", "design-brief", "react-export", "refine"]


def test_the_skills_are_these():
    assert sorted(folder.name for folder in SHELF.iterdir()) == IDS


@pytest.mark.parametrize("skill_id", IDS)
def test_each_is_a_plain_skill_too(skill_id):
    opening, front_matter, _ = (SHELF / skill_id / "SKILL.md").read_text("utf-8").split("---\n", 2)
    fields = yaml.safe_load(front_matter)
    assert (opening, fields["name"]) == ("", skill_id)
    assert "Use it when" in fields["description"]
    assert len(fields["description"]) <= 1024


@pytest.mark.parametrize("skill_id", IDS)
def test_each_states_what_it_needs_and_names_the_files_that_it_has(skill_id, tmp_path):
    library = Library(tmp_path)
    skill = library.skill(skill_id)
    assert "mode" in skill.stated
    assert skill.needs_design_system == (skill_id != "brand-extract")
    assert skill.craft
    assert [slug for slug in skill.craft if not library.craft(slug)] == []
    assert set(re.findall(r"`(references/[^`]+)`", skill.body)) == set(skill.files)


def test_pages_are_held_to_a_brand_spec_of_the_prescribed_shape(site):
    site.write("brand-spec.md", (SHELF / "brand-extract/references/example.md").read_bytes())
    site.write(
        "index.html",
        """<!doctype html><html lang="en"><style>
        body { background: #f4f7f6; color: #14211c; font-family: "Public Sans" }
        h1 { color: #b3360b; font-family: "Zilla Slab" }
        p { color: #52605a; border: 1px solid #cfd8d4; padding: 1em }
        a { color: #0033cc; font-family: Lora }
        </style><h1>Fares</h1><p><a href="/book">Book</a> by noon</p>""",
    )
    findings = site.lint("--select", "brand,design-md")["findings"]
    assert [(f["id"], f["snippet"]) for f in findings] == [
        ("off-brand-color", "#0033cc"),
        ("off-brand-font", "Lora"),
    ]
    shown = site.run("brand", "show").stdout
    assert dict(
        re.findall(r"^  (\w+) .* (\w+) +brand-spec", shown.split("\n\n")[1], re.MULTILINE)
    ) == {
        "background": "bg",
        "text": "fg",
        **{role: role for role in ("surface", "muted", "border", "accent")},
        **{role: role for role in ("display", "body", "mono")},
    }
