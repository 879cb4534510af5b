"""Headings, and the text that they show."""

from bisect import bisect_left
from typing import NamedTuple

from od_lsp.page.cascade import Box
from od_lsp.page.page import Page
from od_lsp.page.purposes import HEADINGS
from od_lsp.page.text_runs import TextRun, text_runs
from od_lsp.page.tree import Element


class Heading(NamedTuple):
    box: Box
    runs: list[TextRun]
    # The text that comes last before it in the markup.
    preceded_by: TextRun | None

    @property
    def level(self) -> int:
        return int(self.box.element.tag[1])

    @property
    def main_run(self) -> TextRun:
        return max(self.runs, key=lambda run: (run.box.style.font_size or 0, len(run.text)))


def headings(page: Page) -> list[Heading]:
    """Those that show text, in document order."""
    runs = page.derive(text_runs)
    found: list[Heading] = []
    for element in page.document.find(*HEADINGS):
        start, end = _bounds(runs, element)
        if start < end:
            before = runs[start - 1] if start else None
            found.append(Heading(page.box(element), runs[start:end], before))
    return found


def runs_within(page: Page, element: Element) -> list[TextRun]:
    runs = page.derive(text_runs)
    start, end = _bounds(runs, element)
    return runs[start:end]


def _bounds(runs: list[TextRun], element: Element) -> tuple[int, int]:
    start = bisect_left(runs, element.index, key=_index)
    return start, bisect_left(runs, element.last + 1, start, key=_index)


def _index(run: TextRun) -> int:
    return run.box.element.index
