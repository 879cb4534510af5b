"""`od-lsp lint`."""

import gc
import importlib
import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from od_lsp.config.settings import CONFIG_NAME
from od_lsp.errors import UserError
from od_lsp.lint.catalogue import select_rules
from od_lsp.lint.finding import Report
from od_lsp.lint.reports import text
from od_lsp.lint.reports.common import plural, printable, shown_path, shown_problem
from od_lsp.text.files import MAX_FILE_SIZE, SavedText, decode, rewrite
from od_lsp.text.source import FileError, Language, Problem, Source
from od_lsp.workspace.batch import Change, fix_files, lint_files
from od_lsp.workspace.files import normalize
from od_lsp.workspace.workspace import Choices, Workspace

_GC_THRESHOLD = 100_000  # by default the collector keeps rescanning trees that are in use


def lint(options: Namespace) -> int:
    gc.set_threshold(_GC_THRESHOLD)
    _check_call(options)
    cwd = Path.cwd()
    named = [normalize(name) for name in options.paths or ["."] if name != "-"]
    selected = [name for names in options.select or () for name in re.findall(r"[^\s,]+", names)]
    choices = Choices(options.preset, select_rules(selected) or None, not options.no_cache)
    workspace = Workspace([cwd, *filter(os.path.isdir, named)], choices)
    problems: list[Problem] = []
    paths = list(dict.fromkeys(_expand(workspace, named, problems)))
    stdin = None
    if options.paths == ["-"]:
        paths = [normalize(options.stdin_filename)]
        stdin = _read_stdin(workspace, paths[0])

    if options.diff:
        return _preview(workspace, paths, problems, options)
    if options.fix and stdin:
        _fix_stdin(workspace, paths[0], stdin, options)
    elif options.fix:
        problems += _save(workspace, fix_files(workspace, paths, unsafe=options.unsafe_fixes))

    findings, found_problems = lint_files(workspace, paths)
    report = _apply_baseline(Report(findings, problems + found_problems), options)
    # Standard output is taken when it carries the fixed text.
    _print(report, cwd, options, to_stderr=bool(options.fix and stdin))
    return _status(report, options)


def _check_call(options: Namespace) -> None:
    if "-" in options.paths and len(options.paths) > 1:
        raise UserError("Give either - or paths, not both.")
    if options.baseline and options.write_baseline:
        raise UserError("Give either --baseline or --write-baseline, not both.")
    if options.diff and options.write_baseline:
        raise UserError("--diff writes nothing, so it cannot go with --write-baseline.")
    if options.baseline and options.fix:
        from od_lsp.lint.baseline import read_baseline

        read_baseline(normalize(options.baseline))  # fail before any file is rewritten


def _expand(workspace: Workspace, named: list[Path], problems: list[Problem]) -> Iterator[Path]:
    for path in named:
        if os.path.isdir(path):
            problems += workspace.projects.at(path).config_problems
            yield from workspace.discover(path)
        elif not os.path.exists(path):
            problems.append(Problem(path, "There is no such file or folder."))
        elif Language.of(path) is Language.OTHER and path.name != CONFIG_NAME:
            problems.append(Problem(path, "od-lsp reads .html, .htm, .css, .svg and .md files."))
        elif not workspace.is_ignored(path):
            yield path


def _read_stdin(workspace: Workspace, path: Path) -> SavedText:
    language = Language.of(path)
    language = Language.HTML if language is Language.OTHER else language
    saved = decode(path, sys.stdin.buffer.read(MAX_FILE_SIZE + 1), language)
    workspace.files.buffers[path] = Source(path, saved.text, language)
    return saved


def _fix_stdin(workspace: Workspace, path: Path, saved: SavedText, options: Namespace) -> None:
    changes = fix_files(workspace, [path], unsafe=options.unsafe_fixes, only=path)
    sys.stdout.buffer.write(saved.encode(path, changes[0].text if changes else saved.text))


def _save(workspace: Workspace, changes: list[Change]) -> list[Problem]:
    problems: list[Problem] = []
    saved: list[Change] = []
    for change in changes:
        try:
            rewrite(change.original, change.text)
            saved.append(change)
        except FileError as error:
            problems.append(error.problem)
            del workspace.files.buffers[change.original.path]
    fixed = plural(sum(change.fixed for change in saved), "finding")
    print(f"Fixed {fixed} in {plural(len(saved), 'file')}.", file=sys.stderr)
    return problems


def _preview(
    workspace: Workspace, paths: list[Path], problems: list[Problem], options: Namespace
) -> int:
    from od_lsp.lint.reports.diff import unified_diff

    cwd = Path.cwd()
    findings, found_problems = lint_files(workspace, paths)
    report = _apply_baseline(Report(findings, problems + found_problems), options)
    changes = fix_files(workspace, paths, unsafe=options.unsafe_fixes)
    diff = "".join(
        unified_diff(shown_path(old.path, cwd), old.text, new) for old, new, _ in changes
    )
    if options.json or options.format == "json":
        import json

        from od_lsp.lint.reports.json_report import report_as_json

        print(json.dumps(report_as_json(report, cwd) | {"diff": diff}))
        return _status(report, options)
    if sys.stdout.isatty():
        diff = "".join(f"{printable(line.rstrip(chr(13)))}\n" for line in diff.split("\n")[:-1])
    sys.stdout.buffer.write(diff.encode("utf-8", "replace"))
    sys.stdout.buffer.flush()
    for problem in report.problems:
        print(printable(shown_problem(problem, cwd)), file=sys.stderr)
    fixed = plural(sum(change.fixed for change in changes), "finding")
    print(f"Would fix {fixed} in {plural(len(changes), 'file')}.", file=sys.stderr)
    return _status(report, options)


def _apply_baseline(report: Report, options: Namespace) -> Report:
    report = report._replace(problems=list(dict.fromkeys(report.problems)))
    if not (options.baseline or options.write_baseline):
        return report
    from od_lsp.lint import baseline

    if options.baseline:
        new = baseline.new_findings(normalize(options.baseline), report.findings)
        return report._replace(findings=new)
    if report.problems:
        print("The baseline was not written: mend the errors first.", file=sys.stderr)
        return report
    baseline.write_baseline(normalize(options.write_baseline), report.findings)
    recorded = plural(len(report.findings), "finding")
    print(f"Recorded {recorded} in {options.write_baseline}.", file=sys.stderr)
    return report._replace(findings=[])


def _print(report: Report, base: Path, options: Namespace, *, to_stderr: bool) -> None:
    stream = sys.stderr if to_stderr else sys.stdout
    kind = "json" if options.json else options.format
    if kind == "text":
        color = stream.isatty() and not os.environ.get("NO_COLOR")
        stream.write(text.render(report, base, color=color))
    else:
        module = "json_report" if kind == "json" else kind
        stream.write(importlib.import_module(f"od_lsp.lint.reports.{module}").render(report, base))


def _status(report: Report, options: Namespace) -> int:
    if report.problems:
        return 2
    fails = options.fail_on != "none" and any(
        f.severity <= options.fail_on for f in report.findings
    )
    return int(fails)
