"""What a run did to its folder, going by the disk and not by what the agent says."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from od_lsp.text.files import is_inside
from od_lsp.workspace.walk import walk

Snapshot = dict[Path, tuple[int, int]]


class Changes(NamedTuple):
    written: list[Path]
    created: frozenset[Path]


def take_snapshot(folder: Path) -> Snapshot:
    snapshot: Snapshot = {}
    for _, paths in walk(folder):
        for path in paths:
            with suppress(OSError):
                status = path.stat()
                snapshot[path] = (status.st_mtime_ns, status.st_size)
    return snapshot


def changes_since(before: Snapshot, folder: Path, reported: Iterable[str]) -> Changes:
    """`reported` are the agent's own writes, which may be in folders that a walk leaves out."""
    after = take_snapshot(folder)
    # An agent knows its folder by its real path.
    real = [Path(os.path.realpath(folder / name)) for name in reported if "\0" not in name]
    named = [folder / p.relative_to(folder.resolve()) for p in real if is_inside(p, folder)]
    changed = [path for path, stamp in after.items() if before.get(path) != stamp]
    written = list(dict.fromkeys([*filter(os.path.isfile, named), *changed]))
    return Changes(written, frozenset(after.keys() - before.keys()))
