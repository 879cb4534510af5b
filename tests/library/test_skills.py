import pytest

from od_lsp.library.guesses import guess_mode
from od_lsp.library.library import Library
from tests.support.library import skill_md, write

FULL = """\
---
name: ferry
description: >
  Plans a crossing.
  Use it for timetables.
triggers: [ferry, crossing]
zh_name: 渡轮
od:
  mode: Deck
  platform: mobile
  scenario: Travel
  category: Sea & Air
  preview: {type: markdown}
  example_prompt_i18n: {fr: Un horaire}
  design_system: {requires: false}
  craft:
    requires:
      - color
      - not-written
  critique: {policy: opt-in}
  fidelity: wireframe
  speaker_notes: "yes"
  animations: 0
  default_for: deck
  featured: true
  upstream: elsewhere
  inputs: [{name: old}]
---

# Ferry

Café first.
"""


@pytest.fixture
def read(tmp_path):
    def skill(content, id_="ferry"):
        write(tmp_path, {".od/skills/ferry/SKILL.md": content})
        return Library(tmp_path).skill(id_)

    return skill


def test_every_key_is_read(read):
    fields = read(FULL)._asdict()
    del fields["folder"], fields["root"]
    assert fields == {
        "kind": "skill",
        "id": "ferry",
        "description": "Plans a crossing. Use it for timetables.",
        "body": "# Ferry\n\nCafé first.",
        "mode": "deck",
        "platform": "mobile",
        "fidelity": "wireframe",
        "speaker_notes": True,
        "animations": False,
        "stated": {"mode", "platform", "fidelity", "speaker_notes", "animations"},
        "needs_design_system": False,
        "craft": ("color", "not-written"),
        "files": (),
        "example": None,
        "surface": "web",
        "scenario": "travel",
        "category": "sea-air",
        "triggers": ("ferry", "crossing"),
        "preview_type": "markdown",
        "example_prompt": "Plans a crossing.",
        "critique": "opt-in",
        "default_for": ("deck",),
        "featured": 1,
        "upstream": "elsewhere",
        "translations": (("name", "zh", "渡轮"), ("example_prompt", "fr", "Un horaire")),
    }


@pytest.mark.parametrize(
    "saved",
    [
        FULL.encode("utf-8-sig"),
        FULL.encode("utf-16"),
        FULL.replace("\n", "\r\n"),
        FULL.replace("\n", "\r"),
        f"\n\n{FULL}",
        FULL.replace("---\n", "---  \n"),
        FULL.rstrip(),
    ],
    ids=range(7),
)
def test_however_it_was_saved_it_reads_the_same(read, saved):
    assert read(saved) == read(FULL)


def test_a_plain_skill_gets_the_defaults(read):
    skill = read(skill_md(more="allowed-tools: Read, Bash(git:*)\nod:\n"))
    assert (skill.mode, skill.platform, skill.surface) == ("prototype", "desktop", "web")
    assert (skill.stated, skill.needs_design_system, skill.scenario) == (set(), True, "general")


def test_front_matter_is_optional(read):
    assert read("# Ferry\n\nPlans a *crossing*.\n\nMore.").description == "Plans a crossing."


@pytest.mark.parametrize(
    "description",
    [
        "Use when: a timetable is wanted",
        '"Timetable" or "crossing": use this',
        "`ferry` plans a crossing",
        "[Beta] Plans a crossing",
        "[Beta]",
        "Examples:\n  - user: plan it\n    reply: done",
        "Plans a crossing,\nand a return",
        "*Fast*: plans a crossing",
        "2024",
    ],
)
def test_a_description_need_not_be_yaml(read, description):
    rest = "argument-hint: [port] [day]\nod:\n  mode: deck"
    skill = read(f"---\nname: tide\ndescription: {description}\n{rest}\n---\nBody", "tide")
    assert (skill.description, skill.mode) == (" ".join(description.split()), "deck")


def test_a_value_of_the_wrong_form_counts_as_absent(read):
    skill = read(skill_md(more="od:\n  mode: utility\n  platform: [web]\n  craft: color\n"))
    assert (skill.mode, skill.platform, skill.craft, skill.stated) == (
        "prototype",
        "desktop",
        (),
        set(),
    )


def test_a_platform_is_guessed_only_for_a_prototype(read):
    assert read("Draws the screens of an iPhone app.").platform == "mobile"
    video = read("Renders a video of an iPhone app.")
    assert (video.platform, video.surface) == (None, "video")


@pytest.mark.parametrize(
    ("description", "body", "mode"),
    [
        ("Generate images for a post.", "", "image"),
        ("Text-to-speech for lessons.", "", "audio"),
        ("A pitch deck for investors.", "Then generate images.", "deck"),
        ("For talks.", "Write ten slides.", "deck"),
        ("Creates a design system from a site.", "", "design-system"),
        ("制作幻灯片", "", "deck"),
        ("A landing page that matches our slide deck.", "Generate images for it.", "prototype"),
        ("A card with an image and a video, in our design system.", "", "prototype"),
        ("A menu.", f"{'Words. ' * 80}The panel slides in.", "prototype"),
    ],
)
def test_the_mode_is_guessed_from_what_it_makes(description, body, mode):
    assert guess_mode(description, body) == mode
