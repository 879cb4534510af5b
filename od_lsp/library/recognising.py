"""What a path that the user names holds: one entry, a shelf of them, or a whole root."""

import os
from pathlib import Path

from od_lsp.errors import UserError
from od_lsp.library.entries import Kind
from od_lsp.library.problems import noting
from od_lsp.library.roots import PROJECT_FOLDER
from od_lsp.library.shelves import (
    DESIGN_MD,
    SHELVES,
    SKILL_MD,
    Place,
    craft_slug,
    places_in,
    places_on,
)
from od_lsp.text.files import is_inside
from od_lsp.text.source import Problem

_KINDS = {shelf: kind for kind, shelf in SHELVES.items()}
_BY_DOCUMENT: dict[str, tuple[Kind, Kind]] = {
    SKILL_MD: ("skill", "template"),
    DESIGN_MD: ("design-system", "direction"),
}
# Where a repository may keep a root.
_INNER_ROOTS = ("", PROJECT_FOLDER, "content", ".claude")


def places_at(path: Path, problems: list[Problem]) -> list[Place]:
    """Their root is the path itself, so nothing outside what was named is read."""
    if not os.path.exists(path):
        raise UserError(f"{path} does not exist. Check the path.")
    if kinds := _BY_DOCUMENT.get(path.name):
        place = _alone(Path(os.path.realpath(path.parent)), kinds)
        return [place._replace(is_stray=place.path.parent.name != SHELVES[place.kind])]
    path = Path(os.path.realpath(path))
    if not os.path.isdir(path):
        slug = craft_slug(path.name)
        return [Place("craft", slug, str(path), path.parent)] if slug else []
    if os.path.lexists(path / SKILL_MD):
        return [_alone(path, _BY_DOCUMENT[SKILL_MD])]
    for root in (path / name for name in _INNER_ROOTS):
        places = places_in_root(root, problems) if is_inside(root, path) else []
        if any(os.path.lexists(place.document) for place in places):
            return places
    if os.path.lexists(path / DESIGN_MD):
        return [_alone(path, _BY_DOCUMENT[DESIGN_MD])]
    if path.name in _KINDS:
        return places_in(path, path, _KINDS[path.name])
    loose: tuple[Kind, ...] = ("skill", "design-system")
    first: dict[str, Place] = {}
    for place in (place for kind in loose for place in places_in(path, path, kind)):
        if os.path.lexists(place.document):
            first.setdefault(place.name, place)
    return list(first.values()) or places_in_root(path, problems)


def places_in_root(root: Path, problems: list[Problem]) -> list[Place]:
    places: list[Place] = []
    for kind in SHELVES:
        with noting(problems):
            places += places_on(root, kind)
    return places


def holds_nothing(shown: str) -> UserError:
    shelves = ", ".join(f"{shelf}/" for shelf in SHELVES.values())
    return UserError(
        f"{shown} holds nothing for the library. "
        f"Name a folder with a {SKILL_MD} or a {DESIGN_MD}, or one with any of {shelves}."
    )


def _alone(folder: Path, kinds: tuple[Kind, Kind]) -> Place:
    """Of the first kind, unless it stands on the second's shelf."""
    kind = kinds[1] if folder.parent.name == SHELVES[kinds[1]] else kinds[0]
    return Place(kind, folder.name, str(folder), folder)
