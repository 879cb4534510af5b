"""What the linter knows of a page: its findings with their elements, and its themes."""

from bisect import bisect_right
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from od_lsp.lint.finding import SHOWS_HERE, Finding
from od_lsp.page.themes import Theme
from od_lsp.page.tree import Document
from od_lsp.preview.served import Buffers
from od_lsp.preview.stamping import version_of
from od_lsp.text.source import FileError, Location, Span
from od_lsp.workspace.files import Files
from od_lsp.workspace.links import sheet_paths
from od_lsp.workspace.live import is_left_alone
from od_lsp.workspace.workspace import Workspace

MAX_LISTED = 200


class Review(NamedTuple):
    # For the controls.
    shown: dict[str, object]
    # Of the findings in it, in their order.
    places: list[Location]
    # What it was made from.
    inputs: list[Path]


def site_roots(workspace: Workspace, page: Path) -> list[Path]:
    """What a leading slash may stand for, as the linter guesses it: the best first."""
    project = workspace.project(page)
    return [sheet.parent for sheet in sheet_paths(project, page, page, "/any.css")]


def review(workspace: Workspace, page: Path, typed: Buffers) -> Review | None:
    """Of the text that is served. None for a page that does not exist."""
    files, found = workspace.files, _review(workspace, page)
    # An editor may have yet to reload a file, or may end its lines in its own way.
    clean = {path for path in files.buffers.copy() if not typed(path)}
    saved = Files()
    if found and any(saved.peek(path) != files.peek(path) for path in clean & {*found.inputs}):
        saved.buffers = {p: text for p, text in files.buffers.copy().items() if p not in clean}
        as_served = Workspace(workspace.projects.folders, workspace.choices, saved)
        as_served.projects.editor_settings = workspace.projects.editor_settings
        return _review(as_served, page)
    return found


def _review(workspace: Workspace, page: Path) -> Review | None:
    with workspace.moment:
        if not workspace.files.exists(page):
            return None
        analysis = workspace.analyse(page)
        report, config = analysis.report, workspace.project(page).config_path
        findings = [] if is_left_alone(workspace, page) else report.findings
        worst = sorted(findings, key=lambda finding: finding.severity)[:MAX_LISTED]
        shown: dict[str, object] = {
            "version": "",
            "count": len(findings),
            "findings": [],
            "problems": [problem.message for problem in report.problems],
            "themes": [],
        }
        with suppress(FileError):  # it is among the problems
            styled = workspace.page(page)
            owners = _Owners(styled.document)
            shown["version"] = version_of(styled.source)
            shown["findings"] = [_listed(finding, owners) for finding in worst]
            shown["themes"] = [_theme(theme) for theme in styled.themes[1:]]
        inputs = [*analysis.inputs, *filter(None, [config])]
        return Review(shown, [finding.location for finding in worst], inputs)


def place_of(location: Location) -> str:
    line = location.source.lines.line_of(location.span.start) + 1
    return f"{location.source.path.name}:{line}"


class _Owners:
    """Which element each start tag and each stretch of text belongs to, by its stamp."""

    def __init__(self, document: Document) -> None:
        self._source = document.source
        self._spans = sorted(
            (span, element.start_tag.span.start)
            for element in document.elements
            if element.start_tag
            for span in (element.start_tag.span, *element.children)
            if isinstance(span, Span)
        )

    def of(self, location: Location) -> list[int]:
        at = location.span.start
        after = bisect_right(self._spans, at, key=lambda owned: owned[0].start)
        nearest = self._spans[after - 1 : after] if location.source == self._source else []
        return [stamp for span, stamp in nearest if at < span.end]


def _listed(finding: Finding, owners: _Owners) -> dict[str, object]:
    shows_on = [at for at, message in finding.related if message == SHOWS_HERE]
    stamps = (stamp for at in (finding.location, *shows_on) for stamp in owners.of(at))
    return {
        "id": finding.rule_id,
        "severity": finding.severity,
        "message": finding.message,
        "advice": finding.advice,
        "place": place_of(finding.location),
        "elements": list(dict.fromkeys(stamps)),
    }


def _theme(theme: Theme) -> dict[str, object]:
    return {"name": theme.name, "switch": theme.switch._asdict() if theme.switch else None}
