"""Lints, and fixes, a list of files in one go."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from od_lsp.lint.engine import merge_sheet_reports
from od_lsp.lint.finding import Finding, Report, in_file_order
from od_lsp.lint.fixes import compatible_edits
from od_lsp.text.edits import apply_edits
from od_lsp.text.source import Language, Source
from od_lsp.workspace.workspace import Workspace

MAX_FIX_PASSES = 10


class Change(NamedTuple):
    original: Source
    text: str
    fixed: int


def lint_files(workspace: Workspace, paths: Iterable[Path]) -> Report:
    """The files and the sheets that they link. Nothing under a broken od.toml is linted."""
    pieces: dict[Path, list[Report]] = defaultdict(list)
    problems = []
    seen_from_pages: set[Path] = set()
    # Pages go first: a sheet is judged on its own only if none of them links it.
    for path in sorted(paths, key=lambda path: (Language.of(path) is Language.CSS, path)):
        if broken := workspace.project(path).config_problems:
            problems += broken
        elif path not in seen_from_pages:
            analysis = workspace.analyse(path)
            for linked in analysis.editable:
                if linked not in seen_from_pages or Language.of(path) is not Language.CSS:
                    pieces[linked].append(analysis.within(linked))
            if Language.of(path) is not Language.CSS:
                seen_from_pages.update(analysis.editable)
    findings: list[Finding] = []
    for reports in pieces.values():
        merged = merge_sheet_reports(reports)
        findings += merged.findings
        problems += merged.problems
    problems = sorted(dict.fromkeys(problems), key=lambda problem: problem.path)
    return Report(sorted(findings, key=in_file_order), problems)


def fix_files(
    workspace: Workspace, paths: list[Path], *, unsafe: bool, only: Path | None = None
) -> list[Change]:
    """Apply fixes until none is left. The new text stays in the workspace's buffers, unsaved."""
    changes: dict[Path, Change] = {}
    for _ in range(MAX_FIX_PASSES):
        by_file: dict[Source, list[Finding]] = defaultdict(list)
        for finding in lint_files(workspace, paths).findings:
            if only in (None, finding.location.source.path):
                by_file[finding.location.source].append(finding)
        settled = True
        for source, findings in by_file.items():
            edits, count = compatible_edits(findings, unsafe=unsafe)
            text = apply_edits(source.text, edits)
            if text != source.text:
                settled = False
                original, _, fixed = changes.get(source.path, Change(source, "", 0))
                changes[source.path] = Change(original, text, fixed + count)
                workspace.files.buffers[source.path] = Source(source.path, text, source.language)
        if settled:
            break
    return list(changes.values())
