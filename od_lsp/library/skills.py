"""Reads a SKILL.md, whether a skill's or a template's."""

import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, get_args

from od_lsp.library.entries import Skill, SkillMode, Surface
from od_lsp.library.fields import Fields
from od_lsp.library.front_matter import read_document
from od_lsp.library.guesses import guess_mode, guess_platform, guess_scenario
from od_lsp.library.shelves import SKILL_MD, Place
from od_lsp.library.summaries import first_paragraph, first_sentence
from od_lsp.library.trees import read_tree
from od_lsp.text.files import is_inside
from od_lsp.text.source import FileError, Language, Problem, Source

MAX_ID = 128
_MAX_CATEGORY = 64
_MAX_EXAMPLE_PROMPT = 320
_EXAMPLES = "examples"
_STATABLE = ("mode", "platform", "fidelity", "speaker_notes", "animations")
_SURFACES: tuple[Surface, ...] = get_args(Surface)
# Only an escape or a second line could spell a name without its very characters.
_ESCAPED = re.compile(r"\\[xuU\n]")


class Heading(NamedTuple):
    """As much as a listing needs."""

    id: str
    description: str


class Reading(NamedTuple):
    # With no files yet.
    skill: Skill
    # What was passed over, or read as it must have been meant.
    problems: tuple[Problem, ...]


def heading_of(place: Place) -> Heading:
    return _heading(place.document, place.name, place.text())


def may_be_named(place: Place, id_: str) -> bool:
    """False only where `heading_of` would give another id. It parses nothing."""
    text = place.text()
    return place.name == id_ or _may_name(text, id_)


@lru_cache(maxsize=8192)
def _may_name(text: str, id_: str) -> bool:
    top = text[: text.find("\n---", text.find("---"))]
    return all(word in top for word in re.findall("[A-Za-z0-9-]+", id_)) or bool(
        _ESCAPED.search(top)
    )


def read_skill(place: Place) -> Skill:
    files = tuple(name for name in read_tree(place.path, place.root).files if name != SKILL_MD)
    return reading_of(place).skill._replace(files=files)


def reading_of(place: Place) -> Reading:
    return _reading(place, place.text())


def examples_of(place: Place) -> dict[str, str]:
    """The file for each key that makes a derived id."""
    folder = f"{place.location}{os.sep}{_EXAMPLES}"
    with suppress(OSError), os.scandir(folder) as entries:
        return {
            entry.name.removesuffix(".html"): f"{_EXAMPLES}/{entry.name}"
            for entry in sorted(entries, key=lambda entry: entry.name)
            if entry.name.endswith(".html") and not entry.name.startswith(".")
            if os.path.isfile(entry) and is_inside(Path(entry), place.root)
        }
    return {}


@lru_cache(maxsize=2048)
def _heading(document: str, folder_name: str, text: str) -> Heading:
    source = Source(Path(document), text, Language.MARKDOWN)
    top, body_start, _ = read_document(source)
    fields = Fields(source, top)
    name = fields.text("name")
    if fields.problems:
        raise FileError(*fields.problems[0])
    if name and (len(name) > MAX_ID or not name.isprintable()):
        message = f'"name" is the id, so it must be plain text of at most {MAX_ID} characters.'
        raise FileError(source.path, message, source.at(*top["name"].span))
    description = fields.text("description") or first_paragraph(text[body_start:])
    return Heading(name or folder_name, description)


@lru_cache(maxsize=256)
def _reading(place: Place, text: str) -> Reading:
    id_, description = _heading(place.document, place.name, text)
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
        category=_slug(fields.text("od.category") or "") or None,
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


def _slug(text: str) -> str:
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
