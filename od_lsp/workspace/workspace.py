"""Lints files in the light of the project around them. The editor and the terminal share it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

from od_lsp.brand.brand import Brand
from od_lsp.config.settings import CONFIG_NAME
from od_lsp.css.sheet import Sheet, parse_sheet
from od_lsp.lint.engine import lint_page
from od_lsp.lint.finding import Report
from od_lsp.page.applied import LinkedSheet, ProjectTailwind
from od_lsp.page.memory import StyleMemory
from od_lsp.page.page import Page
from od_lsp.page.parse import parse_document
from od_lsp.page.styles import Styles
from od_lsp.page.tree import Document
from od_lsp.text.excerpt import Excerpt
from od_lsp.text.source import FileError, Language, Source
from od_lsp.workspace.analysis import Analysis
from od_lsp.workspace.brands import Brands, Reader
from od_lsp.workspace.files import Files
from od_lsp.workspace.links import sheet_paths
from od_lsp.workspace.packing import pack, unpack
from od_lsp.workspace.recent import Recent
from od_lsp.workspace.surroundings import NotedSurroundings
from od_lsp.workspace.survey import Choices, Inputs, Survey
from od_lsp.workspace.tailwind import find_tailwind
from od_lsp.workspace.walk import is_built_sheet

__all__ = ["Choices", "Workspace"]

# In characters of source. A parsed file takes many times its size.
_MAX_PARSED = 2_000_000
_MAX_REMEMBERED = 200_000
_MAX_ANALYSED = 10_000_000
_MENTIONS_SHEET = re.compile(r"<link|@import|\.css\b", re.IGNORECASE)
_END_OF_HEAD = re.compile(r"</head", re.IGNORECASE)


class Workspace(Survey):
    """Call it from one thread at a time."""

    def __init__(
        self,
        folders: Iterable[Path] = (),
        choices: Choices | None = None,
        files: Files | None = None,
    ) -> None:
        super().__init__(folders, choices, files)
        self._documents: Recent[Path, Document] = Recent(_MAX_PARSED)
        self._sheets: Recent[Path, Sheet] = Recent(_MAX_PARSED)
        self._analyses: Recent[Path, Analysis] = Recent(_MAX_ANALYSED)
        self._memories: Recent[Path, StyleMemory] = Recent(_MAX_REMEMBERED)
        self._brands = Brands(self)

    @cached_property
    def brand_view(self) -> "Workspace":
        """The same files and parsed text, under only the rules that are about the brand."""
        view = Workspace.__new__(Workspace)
        vars(view).update(vars(self))
        view.choices = self.choices._replace(families=frozenset({"brand", "design-md"}))
        view.disk, view._analyses = None, Recent(_MAX_ANALYSED)
        return view

    def document(self, path: Path) -> Document:
        source = self.files.read(path)
        document = self._documents.get(path)
        if document is None or document.source is not source:
            document = parse_document(source)
            self._documents.put(path, document, len(source.text))
        return document

    def page(self, path: Path) -> Page:
        """As the rules would see it."""
        with self.moment:
            return self._page(path, NotedSurroundings(self, path))

    def brand(self, path: Path) -> Brand:
        """The one that governs a file, which need not exist."""
        with self.moment:
            return self._governing(path, NotedSurroundings(self, path).input)

    def brand_at(self, path: Path) -> Brand:
        """The one in a file or package that the user names, wherever that is."""
        main = self.files.read(self.projects.brand_at(path))
        return self._brands.of(main, partial(self.input_of, main.path))

    def brand_inputs(self, path: Path) -> Inputs:
        """What was read, or looked for, to find a file's brand."""
        noted = NotedSurroundings(self, path)
        self._governing(path, noted.input)
        return noted.inputs

    def analyse(self, path: Path) -> Analysis:
        """Lint a page with the sheets that it links, or a sheet on its own."""
        with self.moment:
            return self.cached_analysis(path) or self.analyse_anew(path)

    def cached_analysis(self, path: Path) -> Analysis | None:
        analysis = self._analyses.get(path)
        if analysis and self._is_current(path, analysis):
            return analysis
        packed = self.disk and self.disk.get(self._key(path))
        if packed and (analysis := unpack(self, packed)):
            self._keep_in_memory(path, analysis)
            return analysis
        return None

    def analyse_anew(self, path: Path) -> Analysis:
        analysis = self._lint(path)
        if analysis.context:
            self.keep(path, analysis)
        return analysis

    def _lint(self, path: Path) -> Analysis:
        project = self.project(path)
        if path.name == CONFIG_NAME:
            return Analysis(Report([], project.config_problems), (path,), {}, {}, "")
        noted = NotedSurroundings(self, path)
        inputs, answers = noted.inputs, noted.answers
        try:
            page = self._page(path, noted)
        except FileError as error:
            return Analysis(Report([], [error.problem]), (path,), inputs, {}, "")
        report = lint_page(page, self.settings)
        editable = tuple(page.styles.editable)
        return Analysis(report, editable, inputs, answers, self.context(path, editable, inputs))

    def lint_to_send(self, path: Path) -> bytes:
        """For a worker, which will not see the page again. Empty if it cannot be read."""
        with self.moment:
            analysis = self._lint(path)
            self._documents.drop(path)
            return pack(self, path, analysis) if analysis.context else b""

    def keep(self, path: Path, analysis: Analysis, packed: bytes | None = None) -> None:
        self._keep_in_memory(path, analysis)
        # A rule that failed may do better next time, and unsaved text is not seen again.
        is_lasting = not analysis.report.problems and self.files.buffers.keys().isdisjoint(
            analysis.inputs
        )
        if self.disk and is_lasting:
            self.disk.put(self._key(path), packed or pack(self, path, analysis))

    def analyses_of_sheet(self, sheet: Path, judges: Iterable[Path]) -> dict[Path, Analysis]:
        """Of those of `judges` that link or import it; with no page among them, its own too."""
        linking = {path: a for path in judges if sheet in (a := self.analyse(path)).editable}
        if all(Language.of(path) is Language.CSS for path in linking):
            linking[sheet] = self.analyse(sheet)
        return linking

    def linked_sheets(self, path: Path) -> frozenset[Path]:
        """What a page links or a sheet imports, found without linting it."""
        inputs: Inputs = {}
        with self.moment, suppress(FileError):
            source = self.files.read(path)
            if mentions := list(_MENTIONS_SHEET.finditer(source.text)):
                # Most pages are done with sheets by the end of <head>, and the rest can go unread.
                head_end = _END_OF_HEAD.search(source.text, mentions[-1].end())
                if head_end and not source.language.is_component:
                    source = Source(path, source.text[: head_end.start()], source.language)
                Styles(parse_document(source), partial(self._load_sheet, path, inputs))
        return frozenset(inputs)

    def parsed_sheet(self, source: Source) -> Sheet:
        sheet = self._sheets.get(source.path)
        if sheet is None or sheet.excerpt.source != source:
            sheet = parse_sheet(Excerpt.whole(source))
            if memory := self._memory(source.path):
                memory.linked_rules.start_version()
                memory.linked_rules.adopt(sheet)
            self._sheets.put(source.path, sheet, len(source.text))
        return sheet

    def _page(self, path: Path, noted: NotedSurroundings) -> Page:
        document = self.document(path)
        noted.inputs[path] = document.source
        loader = partial(self._load_sheet, path, noted.inputs)
        brand = self._governing(path, noted.input)
        tailwind = partial(self._tailwind, path, noted.inputs)
        return Page(document, loader, brand, noted, tailwind, self._memory(path))

    def _governing(self, path: Path, read: Reader) -> Brand:
        return self._brands.governing(path, read)

    def _memory(self, path: Path) -> StyleMemory | None:
        """Only for unsaved text, which is about to change again."""
        buffer = self.files.buffers.get(path)
        if buffer is None:
            return None
        memory = self._memories.get(path) or StyleMemory()
        self._memories.put(path, memory, len(buffer.text))
        return memory

    def _tailwind(self, page: Path, inputs: Inputs) -> ProjectTailwind | None:
        read: Inputs = {}
        found = find_tailwind(self.files, self.project(page).root, page, read)
        inputs |= {path: source for path, source in read.items() if path not in inputs}
        if found is None:
            return None
        with suppress(FileError):  # reported when the sheet itself is linted
            if entry := found.entry and inputs[found.entry]:
                return ProjectTailwind(found.setup, self.parsed_sheet(entry))
        return ProjectTailwind(found.setup, None)

    def _key(self, page: Path) -> str:
        """Runs with other flags each keep their own result."""
        return ascii(
            ("analysis", str(page), self.choices.preset, sorted(self.choices.select or ()))
        )

    def _keep_in_memory(self, path: Path, analysis: Analysis) -> None:
        page = analysis.inputs[path]
        size = len(page.text if page else "") + 500 * len(analysis.report.findings)
        self._analyses.put(path, analysis, size)

    def _is_current(self, page: Path, analysis: Analysis) -> bool:
        return (
            all(self.input_of(page, path) == seen for path, seen in analysis.inputs.items())
            and self.context(page, analysis.editable, analysis.inputs) == analysis.context
            and all(map(self.still_holds, analysis.answers.items()))
        )

    def _load_sheet(
        self, page: Path, inputs: Inputs, holder: Source, address: str
    ) -> LinkedSheet | None:
        for path in sheet_paths(self.project(page), page, holder.path, address):
            # The first reading stands, so that an edit meanwhile makes the analysis stale.
            source = inputs.setdefault(path, self.input_of(page, path))
            if source is None:
                continue
            if path.is_symlink():  # changes are reported under the target's name
                target = Path(self.projects.real_path(path))
                inputs.setdefault(target, self.input_of(page, target))
            try:
                sheet = self.parsed_sheet(source)
            except FileError:
                return None  # reported when the sheet itself is linted
            is_left_out = is_built_sheet(source) or self.is_left_out(path, page)
            return LinkedSheet(sheet, editable=not is_left_out)
        return None
