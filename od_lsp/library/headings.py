"""As much of a skill or a template as a listing needs, for hundreds of them at once."""

import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from od_lsp.library.shelves import Place
from od_lsp.library.summaries import first_paragraph
from od_lsp.library.texts import remembered
from od_lsp.text.files import is_inside
from od_lsp.text.source import FRONT_MATTER, FileError, Language, Source

MAX_ID = 128
_EXAMPLES = "examples"
_WORD = re.compile("[A-Za-z0-9-]+")
# Only with these can YAML spell a word without its very letters.
_ESCAPE = re.compile(r"\\[xuU\n]")


class Heading(NamedTuple):
    id: str
    description: str


def heading_of(place: Place) -> Heading:
    return heading_in(place.document, place.name, place.text())


def may_be_named(place: Place, id_: str) -> bool:
    """False only where `heading_of` would give another id. It parses nothing."""
    top = _front_matter(place.text())
    return place.name == id_ or top is None or all(word in top for word in _WORD.findall(id_))


@lru_cache(maxsize=2048)
def _front_matter(text: str) -> str | None:
    """None if a name could be hidden in it."""
    block = FRONT_MATTER.match(text.lstrip())
    return "" if not block else None if _ESCAPE.search(block[0]) else block[0]


def examples_of(place: Place) -> dict[str, str]:
    """The file for each key that makes a derived id."""
    with suppress(OSError), os.scandir(f"{place.location}{os.sep}{_EXAMPLES}") as entries:
        return {
            entry.name.removesuffix(".html"): f"{_EXAMPLES}/{entry.name}"
            for entry in sorted(entries, key=lambda entry: entry.name)
            if entry.name.endswith(".html") and not entry.name.startswith(".")
            if os.path.isfile(entry) and is_inside(Path(entry), place.root)
        }
    return {}


@lru_cache(maxsize=2048)
def heading_in(document: str, folder_name: str, text: str) -> Heading:
    name, description = remembered(_name_and_description, document, text)
    return Heading(name or folder_name, description)


def _name_and_description(document: str, text: str) -> list[str]:
    from od_lsp.library.fields import Fields
    from od_lsp.library.front_matter import read_document

    source = Source(Path(document), text, Language.MARKDOWN)
    top, body_start, _ = read_document(source)
    fields = Fields(source, top)
    name = fields.text("name") or ""
    if fields.problems:
        raise FileError(*fields.problems[0])
    if len(name) > MAX_ID or not name.isprintable():
        message = f'"name" is the id, so it must be plain text of at most {MAX_ID} characters.'
        raise FileError(source.path, message, source.at(*top["name"].span))
    return [name, fields.text("description") or first_paragraph(text[body_start:])]
