"""Lints files in the light of the project around them. The editor and the terminal share it."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from od_lsp.brand.brand import Brand, read_brand
from od_lsp.config.settings import CONFIG_NAME, LintSettings, Preset
from od_lsp.css.sheet import Sheet, parse_sheet
from od_lsp.lint.engine import lint_page, merge_sheet_reports
from od_lsp.lint.finding import Report
from od_lsp.page.page import Page
from od_lsp.page.parse import parse_document
from od_lsp.page.styles import LinkedSheet, Styles
from od_lsp.page.tree import Document
from od_lsp.text.excerpt import Excerpt
from od_lsp.text.files import is_inside
from od_lsp.text.source import FileError, Language, Source
from od_lsp.workspace.files import Files
from od_lsp.workspace.links import sheet_paths
from od_lsp.workspace.project import Project, Projects
from od_lsp.workspace.recent import Recent
from od_lsp.workspace.walk import is_built_sheet, is_checked, is_skipped, walk

# In characters of source. A parsed file takes many times its size.
_MAX_PARSED = 2_000_000
_MAX_ANALYSED = 10_000_000
_MENTIONS_SHEET = re.compile(r"<link|@import", re.IGNORECASE)
_END_OF_HEAD = re.compile(r"</head", re.IGNORECASE)


class Choices(NamedTuple):
    """What the command line says. It overrides od.toml."""

    preset: Preset | None = None
    select: frozenset[str] | None = None
    use_cache: bool = True


class Analysis(NamedTuple):
    """One page, linted together with its sheets."""

    report: Report
    # The page, and the linked sheets that findings may be in.
    editable: tuple[Path, ...]
    # All that it was made from, with None for each file that was looked for and missed.
    inputs: dict[Path, Source | None]

    def within(self, path: Path) -> Report:
        return Report(
            [finding for finding in self.report.findings if finding.location.source.path == path],
            [problem for problem in self.report.problems if problem.path == path],
        )


class Workspace:
    """Call it from one thread at a time."""

    def __init__(self, folders: Iterable[Path] = (), choices: Choices | None = None) -> None:
        self._choices = choices or Choices()
        self.files = Files()
        self.projects = Projects(self.files, use_cache=self._choices.use_cache)
        self.projects.folders = tuple(folders)
        # Files that a run created. The `artifact` preset applies to them.
        self.artifacts: frozenset[Path] = frozenset()
        self._documents: Recent[Path, Document] = Recent(_MAX_PARSED)
        self._sheets: Recent[Path, Sheet] = Recent(_MAX_PARSED)
        self._analyses: Recent[Path, tuple[object, Analysis]] = Recent(_MAX_ANALYSED)
        self._brand: tuple[list[Source], Brand] = ([], Brand())

    def project(self, path: Path) -> Project:
        return self.projects.at(path.parent)

    def is_ignored(self, path: Path) -> bool:
        return any(config.ignores(path) for config in self.projects.configs_above(path.parent))

    def is_left_out(self, linked: Path, page: Path) -> bool:
        """Whether od.toml, .gitignore or its folder's name keeps findings out of a linked file."""
        shared = Path(os.path.commonpath([page.parent, linked.parent]))
        return is_skipped(linked, shared) or self.is_ignored(linked)

    def discover(self, folder: Path) -> Iterator[Path]:
        """The files to lint under a folder, with each od.toml."""
        for current, paths in walk(folder):
            wanted = list(filter(is_checked, paths))
            configs = list(self.projects.configs_above(current)) if wanted else []
            for path in wanted:
                if not any(config.ignores(path) for config in configs) and not self.is_built(path):
                    yield path

    def is_built(self, path: Path) -> bool:
        source = self.files.peek(path) if Language.of(path) is Language.CSS else None
        return source is not None and is_built_sheet(source)

    def document(self, path: Path) -> Document:
        source = self.files.read(path)
        document = self._documents.get(path)
        if document is None or document.source is not source:
            document = parse_document(source)
            self._documents.put(path, document, len(source.text))
        return document

    def analyse(self, path: Path) -> Analysis:
        """Lint a page with the sheets that it links, or a sheet on its own."""
        project = self.project(path)
        if path.name == CONFIG_NAME:
            return Analysis(Report([], project.config_problems), (path,), {})
        if cached := self._analyses.get(path):
            context, analysis = cached
            is_current = all(self.files.peek(p) == seen for p, seen in analysis.inputs.items())
            if is_current and context == self._context(path, project, analysis):
                return analysis
        inputs: dict[Path, Source | None] = {}
        try:
            document = self.document(path)
            inputs[path] = document.source
            loader = _Loader(self, project, path, inputs)
            page = Page(document, loader, self._read_brand(path, inputs))
        except FileError as error:
            return Analysis(Report([], [error.problem]), (path,), inputs)
        analysis = Analysis(lint_page(page, self._settings), tuple(page.styles.editable), inputs)
        size = len(document.source.text) + 500 * len(analysis.report.findings)
        self._analyses.put(path, (self._context(path, project, analysis), analysis), size)
        return analysis

    def sheet_report(self, sheet: Path, judges: Iterable[Path]) -> Report:
        """The findings in a sheet, going by those of `judges` that link or import it."""
        linking = {path: a for path in judges if sheet in (a := self.analyse(path)).editable}
        if all(Language.of(path) is Language.CSS for path in linking):
            linking[sheet] = self.analyse(sheet)
        return merge_sheet_reports([analysis.within(sheet) for analysis in linking.values()])

    def linked_sheets(self, path: Path) -> frozenset[Path]:
        """What a page links or a sheet imports, found without linting it."""
        inputs: dict[Path, Source | None] = {}
        with suppress(FileError):
            source = self.files.read(path)
            if mentions := list(_MENTIONS_SHEET.finditer(source.text)):
                # Most pages are done with sheets by the end of <head>, and the rest can go unread.
                head_end = _END_OF_HEAD.search(source.text, mentions[-1].end())
                head = Source(path, source.text[: head_end and head_end.start()], source.language)
                Styles(parse_document(head), _Loader(self, self.project(path), path, inputs))
        return frozenset(inputs)

    def brand_files(self, path: Path) -> list[Path]:
        project = self.project(path)
        paths = [project.design, project.design.with_name("tokens.css")] if project.design else []
        return [path for path in paths if is_inside(path, project.root)]

    def parsed_sheet(self, source: Source) -> Sheet:
        sheet = self._sheets.get(source.path)
        if sheet is None or sheet.excerpt.source != source:
            sheet = parse_sheet(Excerpt.whole(source))
            self._sheets.put(source.path, sheet, len(source.text))
        return sheet

    def _context(self, page: Path, project: Project, analysis: Analysis) -> object:
        """What an analysis depends on besides the text of its inputs."""
        settings = [self._settings(path) for path in analysis.editable]
        sheets = (path for path in analysis.inputs if Language.of(path) is Language.CSS)
        ignored = [self.is_left_out(sheet, page) for sheet in sheets]
        return project.root, project.design, project.config.text("site-root"), settings, ignored

    def _settings(self, path: Path) -> LintSettings:
        settings = self.project(path).config.lint_settings(path)
        if path in self.artifacts:
            settings = settings.for_new_artifact()
        preset = self._choices.preset or settings.preset
        return settings._replace(preset=preset, select=self._choices.select)

    def _read_brand(self, page: Path, inputs: dict[Path, Source | None]) -> Brand:
        found = {path: self.files.peek(path) for path in self.brand_files(page)}
        inputs |= {path: source for path, source in found.items() if path not in inputs}
        sources = [source for source in found.values() if source]
        if sources != self._brand[0]:
            self._brand = (sources, read_brand(sources))
        return self._brand[1]


@dataclass
class _Loader:
    workspace: Workspace
    project: Project
    page: Path
    inputs: dict[Path, Source | None]

    def __call__(self, holder: Source, address: str) -> LinkedSheet | None:
        for path in sheet_paths(self.project, self.page, holder.path, address):
            source = self.inputs[path] = self.workspace.files.peek(path)
            if source is None:
                continue
            if path.is_symlink():  # changes are reported under the target's name
                target = Path(os.path.realpath(path))
                self.inputs[target] = self.workspace.files.peek(target)
            try:
                sheet = self.workspace.parsed_sheet(source)
            except FileError:
                return None  # reported when the sheet itself is linted
            is_left_out = is_built_sheet(source) or self.workspace.is_left_out(path, self.page)
            return LinkedSheet(sheet, editable=not is_left_out)
        return None
