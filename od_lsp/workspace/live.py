"""Lints one file at a time for an editor, which opens and reports all sorts of files."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from od_lsp.config.settings import CONFIG_NAME
from od_lsp.lint.finding import Report
from od_lsp.text.source import Language, is_design_md
from od_lsp.workspace.walk import is_lintable, is_skipped
from od_lsp.workspace.workspace import Workspace


class Outcome(NamedTuple):
    report: Report
    # What the findings depend on, and the files to show along with this one.
    reads: Iterable[Path] = ()
    brings: Iterable[Path] = ()
    is_gone: bool = False


def _is_foreign(workspace: Workspace, path: Path) -> bool:
    homes = [folder for folder in workspace.projects.folders if path.is_relative_to(folder)]
    return bool(homes) and all(is_skipped(path, home, is_folder=path.is_dir()) for home in homes)


def own_files(workspace: Workspace, path: Path) -> list[Path]:
    """The files at or under a path that a workspace lint would take."""
    is_wanted = is_lintable(path) or path.name == CONFIG_NAME or path.is_dir()
    in_workspace = any(map(path.is_relative_to, workspace.projects.folders))
    if not (is_wanted and in_workspace) or path.is_symlink() or _is_foreign(workspace, path):
        return []
    return list(workspace.discover(path)) if path.is_dir() else [path]


def lint_for_editor(workspace: Workspace, path: Path, judges: list[Path]) -> Outcome:
    nothing = Report([], [])
    if not workspace.files.exists(path):
        return Outcome(nothing, is_gone=True)
    buffer = workspace.files.buffers.get(path)
    language = buffer.language if buffer else Language.of(path)
    is_page = language is not Language.OTHER and (
        language is not Language.MARKDOWN or is_design_md(path)
    )
    config = workspace.project(path).config_path
    brings = [config] if config else []
    if not (is_page or path.name == CONFIG_NAME):
        return Outcome(nothing)
    if workspace.is_ignored(path) or workspace.is_built(path) or "node_modules" in path.parts:
        return Outcome(nothing, brings=brings)
    if judges:
        return Outcome(workspace.sheet_report(path, judges), workspace.brand_files(path), brings)
    analysis = workspace.analyse(path)
    if language is not Language.CSS:
        brings += analysis.editable
    return Outcome(analysis.within(path), analysis.inputs, brings)
