"""The folders that content is found in."""

import os
from pathlib import Path
from typing import Literal, NamedTuple

from od_lsp.config.directories import data_directory
from od_lsp.library.content import built_in_root
from od_lsp.text.files import is_inside

PROJECT_FOLDER = ".od"
PATH_VARIABLE = "OD_CONTENT_PATH"

Origin = Literal["project", "user", "path", "built-in"]


class Root(NamedTuple):
    origin: Origin
    path: Path


def content_roots(project: Path) -> list[Root]:
    """What is in an earlier one shadows what has the same id in a later one."""
    own = project / PROJECT_FOLDER
    named = filter(None, os.environ.get(PATH_VARIABLE, "").split(os.pathsep))
    roots = [
        *[Root("project", own)] * is_inside(own, project),
        Root("user", data_directory()),
        *(Root("path", Path(os.path.abspath(os.path.expanduser(name)))) for name in named),
        Root("built-in", built_in_root()),
    ]
    first: dict[str, Root] = {}
    for root in roots:
        first.setdefault(os.path.realpath(root.path), root)
    return list(first.values())
