"""Listing, showing, checking and adding to the library."""

import os
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

import anyio
from anyio import to_thread
from pydantic import BaseModel, Field, StringConstraints
from pydantic.alias_generators import to_camel

from od_lsp.commands.command import Arguments, Context, InvalidArgumentsError, OneLine, command
from od_lsp.config.directories import data_directory
from od_lsp.errors import UserError
from od_lsp.library.adding import Addition, add
from od_lsp.library.cloning import clone
from od_lsp.library.details import details_as_text, details_of
from od_lsp.library.entries import Entry, Kind
from od_lsp.library.library import BRANDS, Library
from od_lsp.library.recognising import holds_nothing, places_at
from od_lsp.library.remotes import Remote, remote_of, without_credentials
from od_lsp.library.reports import (
    entry_as_json,
    listing_as_json,
    listing_as_text,
    problems_as_json,
    problems_as_text,
)
from od_lsp.library.roots import PROJECT_FOLDER
from od_lsp.library.shelves import LEAVES_ROOT, SHELVES
from od_lsp.library.swatches import swatches_of
from od_lsp.lint.reports.common import plural, shown_path
from od_lsp.text.files import is_inside
from od_lsp.text.source import FileError, Problem
from od_lsp.workspace.workspace import Choices, Workspace

Word = Annotated[OneLine, StringConstraints(min_length=1)]
Json = dict[str, Any]

_MOST_NAMED = 5


class InFolder(Arguments):
    folder: OneLine | None = None

    async def project_root(self, context: Context) -> Path:
        """An editor with no folder still has the other roots."""
        if not (self.folder or context.folder):
            return data_directory()
        folder = context.folder_named(self.folder)
        return await context.studio.in_workspace(lambda w: w.projects.at(folder).root)


class OfKind(InFolder):
    kind: Kind | None = None


class Listing(OfKind):
    swatches: bool = False


class Listed(BaseModel):
    entries: list[Json]
    errors: list[Json]


@command("listLibrary", Listing)
async def list_library(context: Context, given: Listing) -> Listed:
    project = await given.project_root(context)
    kinds = [given.kind] if given.kind else SHELVES
    listing = await to_thread.run_sync(lambda: Library(project).listing(kinds))
    base = context.folder or project
    parts = (problems_as_text(listing.errors, base), listing_as_text(listing.entries))
    await context.port.present("library.txt", ["\n".join(filter(None, parts))])
    listed = Listed(**listing_as_json(listing, base))
    if given.swatches:
        await to_thread.run_sync(_add_swatches, listed.entries)
    return listed


def _add_swatches(entries: list[Json]) -> None:
    # Not the editor's own workspace, which would keep its linting waiting.
    workspace = Workspace(choices=Choices(use_cache=True))
    for entry in entries:
        if entry["kind"] in BRANDS:
            entry["swatches"] = swatches_of(workspace, Path(entry["path"]))


class OneEntry(OfKind):
    id: Word


class Shown(BaseModel, extra="allow"):
    """With the keys of a listed entry, and those of its kind."""

    text: str
    files: list[str]


@command("showLibrary", OneEntry)
async def show_library(context: Context, given: OneEntry) -> Shown:
    project = await given.project_root(context)
    details = await to_thread.run_sync(lambda: details_of(Library(project), given.id, given.kind))
    await context.port.present("library-entry.txt", [details_as_text(details)])
    fields = {to_camel(name): value for name, value in details.fields.items()}
    entry = entry_as_json(details.entry)
    return Shown(text=details.text, files=list(details.files), **entry, **fields)


class Checking(InFolder):
    # By default, every root but the built-in one.
    path: OneLine | None = None


class Checked(BaseModel):
    ok: bool
    checked: int
    errors: list[Json]


@command("checkLibrary", Checking)
async def check_library(context: Context, given: Checking) -> Checked:
    from od_lsp.library.checking import check_path, check_roots

    project = await given.project_root(context)
    library, base = Library(project), context.folder or project
    if given.path:
        path = context.path_named(given.path)
        count, problems = await to_thread.run_sync(check_path, library, path)
    else:
        count, problems = await to_thread.run_sync(check_roots, library)
    if problems:
        await context.port.present("library-check.txt", [problems_as_text(problems, base)])
    verdict = plural(len(problems), "problem") if problems else "No problems"
    await context.port.tell(f"{verdict} in {_entries(count)}.")
    return Checked(ok=not problems, checked=count, errors=problems_as_json(problems, base))


class Adding(InFolder):
    # A folder, or the address of a git repository.
    source: Word
    ref: Word | None = None
    subfolder: Word | None = None
    only: list[Word] = Field(default_factory=list)
    template: bool = False
    project: bool = False
    force: bool = False


class AddedEntry(BaseModel):
    kind: Kind
    id: str
    path: str
    status: Literal["added", "replaced", "unchanged"]


class Added(BaseModel):
    root: str
    entries: list[AddedEntry]
    errors: list[Json]


@command("addToLibrary", Adding)
async def add_to_library(context: Context, given: Adding) -> Added:
    root = await _destination(context, given)
    if remote := remote_of(given.source, given.ref, given.subfolder or ""):
        with TemporaryDirectory(prefix="od-lsp-", ignore_cleanup_errors=True) as scratch:
            base = Path(await anyio.Path(scratch).resolve(), remote.name)
            source = await _fetch(context, remote, base)
            additions, problems = await to_thread.run_sync(_add, source, root, given, base)
    else:
        source = _folder(context, given)
        base = context.folder or source
        additions, problems = await to_thread.run_sync(_add, source, root, given, base)
    if problems:
        await context.port.present("library-add.txt", [problems_as_text(problems, base)])
    await context.port.tell(_in_words(additions, shown_path(root, context.folder or root.parent)))
    library = Library(await given.project_root(context))
    for entry in await to_thread.run_sync(_shadowing, library, additions):
        used = shown_path(entry.path, context.folder or root.parent)
        await context.port.tell(f"Runs here will go on taking {entry.id} from {used}.")
    entries = [
        AddedEntry(kind=a.kind, id=a.id, path=str(a.path), status=a.status) for a in additions
    ]
    return Added(root=str(root), entries=entries, errors=problems_as_json(problems, base))


async def _destination(context: Context, given: Adding) -> Path:
    if not given.project:
        return data_directory()
    context.folder_named(given.folder)  # raises if there is none
    project = await given.project_root(context)
    if not is_inside(project / PROJECT_FOLDER, project):
        raise FileError(project / PROJECT_FOLDER, LEAVES_ROOT)
    return project / PROJECT_FOLDER


def _folder(context: Context, given: Adding) -> Path:
    path = context.path_named(os.path.expanduser(given.source))
    if not os.path.exists(path):
        raise InvalidArgumentsError(
            f"{without_credentials(given.source)} is neither a folder nor a git address such as "
            "https://host/owner/name or git@host:owner/name."
        )
    if os.path.isfile(path / "HEAD") and os.path.isdir(path / "objects"):
        raise InvalidArgumentsError(f"That is a bare repository. Name it as {path.as_uri()}.")
    if given.ref:
        raise InvalidArgumentsError(f"--ref needs a git address, such as {path.as_uri()}.")
    return path / (given.subfolder or "")


async def _fetch(context: Context, remote: Remote, folder: Path) -> Path:
    shown = without_credentials(remote.url)
    with anyio.CancelScope() as scope:
        async with context.port.bulletin("Adding to the library", scope.cancel, None) as say:
            say(f"Fetching {shown}")
            await clone(remote, folder)
    if scope.cancel_called:
        raise UserError("It was canceled, and nothing was added.")
    if not _has(folder, remote.folder):
        raise UserError(f"{shown} has no {remote.folder}.")
    return folder / remote.folder


def _has(folder: Path, name: str) -> bool:
    return os.path.exists(folder / name) and is_inside(folder / name, folder)


def _add(
    source: Path, root: Path, given: Adding, base: Path
) -> tuple[list[Addition], list[Problem]]:
    problems: list[Problem] = []
    places = places_at(source, problems)
    if not places and not problems:
        raise holds_nothing(without_credentials(given.source))
    if given.template:
        places = [p._replace(kind="template") if p.kind == "skill" else p for p in places]
    additions = add(places, root, problems, only=given.only, force=given.force)
    if not additions:
        raise UserError(f"Nothing was added.\n{problems_as_text(problems, base).rstrip()}")
    return additions, problems


def _shadowing(library: Library, additions: list[Addition]) -> list[Entry]:
    added = {each.path for each in additions}
    listed = library.listing({each.kind for each in additions}).entries
    return [entry for entry in listed if added.intersection(entry.shadows)]


def _in_words(additions: list[Addition], root: str) -> str:
    counts = Counter(each.status for each in additions)
    new = [f"{each.kind} {each.id}" for each in additions if each.status != "unchanged"]
    if not new:
        return f"{root} has all of that already."
    what = ", ".join(new) if len(new) <= _MOST_NAMED else _entries(len(new))
    notes = ", ".join(f"{counts[s]} {s}" for s in ("replaced", "unchanged") if counts[s])
    return f"Added {what} to {root}{f' ({notes})' if notes else ''}."


def _entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count} entries"
