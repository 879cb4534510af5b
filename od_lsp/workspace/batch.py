"""Lints, and fixes, a list of files in one go."""

import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from od_lsp.config.settings import CONFIG_NAME
from od_lsp.lint.engine import merge_sheet_reports
from od_lsp.lint.finding import Finding, Report
from od_lsp.lint.fixes import compatible_edits
from od_lsp.text.edits import apply_edits
from od_lsp.text.source import Language, Problem, Source
from od_lsp.workspace.analysis import Analysis
from od_lsp.workspace.packing import unpack
from od_lsp.workspace.workspace import Workspace

MAX_FIX_PASSES = 10
_FILES_WORTH_A_WORKER = 4
_MAX_WORKERS = 8  # each holds its own parsed pages, and one process reads all their answers


class Change(NamedTuple):
    original: Source
    text: str
    fixed: int


class Batch(NamedTuple):
    report: Report
    # Of each page, and each sheet that none of them links.
    analyses: dict[Path, Analysis]


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MAX_WORKERS)


def lint_files(workspace: Workspace, paths: Iterable[Path], cores: int = 1) -> Report:
    return lint_batch(workspace, paths, cores).report


def lint_batch(workspace: Workspace, paths: Iterable[Path], cores: int = 1) -> Batch:
    """The files and the sheets that they link. Nothing under a broken od.toml is linted."""
    problems: list[Problem] = []
    pages: list[Path] = []
    sheets: list[Path] = []
    with workspace.moment:
        for path in sorted(paths):
            if broken := workspace.project(path).config_problems:
                problems += broken
            elif path.name != CONFIG_NAME:
                (sheets if Language.of(path) is Language.CSS else pages).append(path)
        # Pages go first: a sheet is judged on its own only if none of them links it.
        analyses = _analyse_all(workspace, pages, cores)
        seen_from_pages = {linked for each in analyses.values() for linked in each.editable}
        analyses |= _analyse_all(workspace, [s for s in sheets if s not in seen_from_pages], cores)
    pieces: dict[Path, list[Report]] = defaultdict(list)
    for path, analysis in analyses.items():
        for linked in analysis.editable:
            if linked not in seen_from_pages or Language.of(path) is not Language.CSS:
                pieces[linked].append(analysis.within(linked))
    findings: list[Finding] = []
    for path in sorted(pieces, key=str):
        reports = pieces[path]
        merged = merge_sheet_reports(reports) if len(reports) > 1 else reports[0]
        findings += merged.findings
        problems += merged.problems
    problems = sorted(dict.fromkeys(problems), key=lambda problem: problem.path)
    return Batch(Report(findings, problems), analyses)


def _analyse_all(workspace: Workspace, paths: list[Path], cores: int) -> dict[Path, Analysis]:
    done = {path: workspace.cached_analysis(path) for path in paths}
    missing = [path for path, analysis in done.items() if not analysis]
    if (workers := min(cores, len(missing) // _FILES_WORTH_A_WORKER)) > 1:
        from od_lsp.workspace.workers import packed_analyses

        with closing(packed_analyses(workspace, missing, workers)) as results:
            for path, packed in results:
                if packed and (analysis := unpack(workspace, packed)):
                    workspace.keep(path, analysis, packed)
                    done[path] = analysis
    return {path: found or workspace.analyse_anew(path) for path, found in done.items()}


def fix_files(
    workspace: Workspace,
    paths: list[Path],
    *,
    unsafe: bool,
    only: Path | None = None,
    cores: int = 1,
) -> list[Change]:
    """Apply fixes until none is left. The new text stays in the workspace's buffers, unsaved."""
    changes: dict[Path, Change] = {}
    for _ in range(MAX_FIX_PASSES):
        by_file: dict[Source, list[Finding]] = defaultdict(list)
        for finding in lint_files(workspace, paths, cores).findings:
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
