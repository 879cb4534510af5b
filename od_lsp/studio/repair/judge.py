"""Finds the faults that a run brought in."""

from pathlib import Path
from typing import NamedTuple

from od_lsp.lint.baseline import not_among
from od_lsp.lint.finding import Finding
from od_lsp.lint.reports.common import shown_path
from od_lsp.studio.repair.earlier import EarlierFiles, HeldWorkspace
from od_lsp.studio.repair.tampering import RuleEdit, kind_of, new_suppressions, without
from od_lsp.studio.run.changes import Changes, lint_in_context, on_disk
from od_lsp.text.source import Location
from od_lsp.workspace.files import Files
from od_lsp.workspace.walk import is_lintable
from od_lsp.workspace.workspace import Workspace


class Review(NamedTuple):
    # The findings at P0 and P1 that were not there before the run.
    faults: list[Finding]
    edits: list[RuleEdit]


class Judge:
    """Make it before the agent starts."""

    def __init__(self, workspace: Workspace, folder: Path, page: Path, system: Path | None) -> None:
        """`system` is the folder of a design system that stands in for the project's brand."""
        self._workspace, self._folder = workspace, folder
        self._stand_in = workspace.brand_at(system) if system else None
        rulebook = filter(
            None, (workspace.project(page).config_path, *workspace.brand_inputs(page))
        )
        # The checkpoint has only what is inside the folder.
        saved = Files()
        self._outside = {p: saved.peek(p) for p in rulebook if not p.is_relative_to(folder)}

    def review(self, changes: Changes) -> Review:
        now = on_disk(self._workspace, self._folder)
        before = on_disk(self._workspace, self._folder, EarlierFiles(changes.copies, self._outside))
        moved = [path for path, was in self._outside.items() if now.files.peek(path) != was]
        edits = [
            RuleEdit(kind=kind, path=shown_path(path, self._folder))
            for path in (*changes.written, *changes.deleted, *moved)
            if (kind := kind_of(path, before, now))
        ]
        files = Files()
        for path in filter(is_lintable, changes.written):
            if not path.is_symlink() and (comments := new_suppressions(path, before, now)):
                files.buffers[path] = without(comments)
                edits += map(self._as_edit, comments)
        return Review(self._faults(changes, before, files), edits)

    def _faults(self, changes: Changes, before: Workspace, files: Files) -> list[Finding]:
        held = HeldWorkspace(files, before, self._stand_in)
        held.artifacts = changes.created
        found = lint_in_context(held, changes.written, self._folder).findings
        if not (faults := [finding for finding in found if finding.severity != "P2"]):
            return []
        old = {finding.location.source.path for finding in faults} - changes.created
        as_it_was = HeldWorkspace(before.files, before, self._stand_in)
        return not_among(lint_in_context(as_it_was, old, self._folder).findings, faults)

    def _as_edit(self, comment: Location) -> RuleEdit:
        return RuleEdit(
            kind="suppression",
            path=shown_path(comment.source.path, self._folder),
            line=comment.source.lines.line_of(comment.span.start) + 1,
            text=" ".join(comment.text.split())[:200],
        )
