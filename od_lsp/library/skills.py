"""Reads a SKILL.md, whether a skill's or a template's."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, get_args

from od_lsp.library.entries import Skill, SkillMode, Surface
from od_lsp.library.fields import Fields
from od_lsp.library.front_matter import read_document
from od_lsp.library.guesses import guess_mode, guess_platform, guess_scenario
from od_lsp.library.headings import heading_in
from od_lsp.library.shelves import SKILL_MD, Place
from od_lsp.library.summaries import first_sentence
from od_lsp.library.trees import read_tree
from od_lsp.text.source import Language, Problem, Source

_MAX_CATEGORY = 64
_MAX_EXAMPLE_PROMPT = 320
_STATABLE = ("mode", "platform", "fidelity", "speaker_notes", "animations")
_SURFACES: tuple[Surface, ...] = get_args(Surface)


class Reading(NamedTuple):
    # With no files yet.
    skill: Skill
    # What was passed over, or read as it must have been meant.
    problems: tuple[Problem, ...]


def read_skill(place: Place) -> Skill:
    files = tuple(name for name in read_tree(place.path, place.root).files if name != SKILL_MD)
    return reading_of(place).skill._replace(files=files)


def reading_of(place: Place) -> Reading:
    return _reading(place, place.text())


@lru_cache(maxsize=256)
def _reading(place: Place, text: str) -> Reading:
    id_, description = heading_in(place.document, place.name, text)
    source = Source(Path(place.document), text, Language.MARKDOWN)
    top, body_start, slips = read_document(source)
    fields, body = Fields(source, top), text[body_start:].strip()
    modes: tuple[SkillMode, ...] = get_args(SkillMode)
    stated_mode = fields.choice("od.mode", modes)
    mode = stated_mode or guess_mode(description, body)
    skill = Skill(
        kind="template" if place.kind == "template" else "skill",
        id=id_,
        folder=place.path,
        root=place.root,
        description=description,
        body=body,
        mode=mode,
        platform=fields.choice("od.platform", ("desktop", "mobile")),
        fidelity=fields.choice("od.fidelity", ("wireframe", "high-fidelity")),
        speaker_notes=fields.flag("od.speaker_notes"),
        animations=fields.flag("od.animations"),
        needs_design_system=fields.flag("od.design_system.requires") is not False,
        craft=fields.words("od.craft.requires"),
        surface=fields.choice("od.surface", _SURFACES)
        or next((surface for surface in _SURFACES if surface == mode), "web"),
        scenario=(fields.text("od.scenario") or guess_scenario(description, body)).lower(),
        category=slug(fields.text("od.category") or "") or None,
        triggers=fields.words("triggers"),
        preview_type=fields.text("od.preview.type") or "html",
        example_prompt=fields.text("od.example_prompt")
        or first_sentence(description)[:_MAX_EXAMPLE_PROMPT],
        critique=fields.choice("od.critique.policy", ("required", "opt-in", "opt-out")),
        default_for=fields.words("od.default_for"),
        featured=fields.number("od.featured"),
        upstream=fields.text("od.upstream"),
        translations=_translations(fields),
    )
    stated = {name for name in _STATABLE if getattr(skill, name) is not None}
    skill = skill._replace(stated=frozenset(stated if stated_mode else stated - {"mode"}))
    if not skill.platform and mode == "prototype":
        skill = skill._replace(platform=guess_platform(description, body))
    return Reading(skill, (*slips, *fields.problems))


def slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text.lower()))[:_MAX_CATEGORY].rstrip("-")


def _translations(fields: Fields) -> tuple[tuple[str, str, str], ...]:
    named = [
        (field, locale, fields.text(f"{locale}_{field}") or "")
        for field in ("name", "description")
        for locale in ("en", "zh")
    ]
    prompts = fields.group("od.example_prompt_i18n").items()
    named += [("example_prompt", locale, node.text) for locale, node in prompts]
    return tuple(each for each in named if each[2])
