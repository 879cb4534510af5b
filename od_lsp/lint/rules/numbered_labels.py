import re
from collections import defaultdict
from collections.abc import Iterator

from od_lsp.lint.finding import Flag, Related
from od_lsp.lint.rule import rule
from od_lsp.page.cascade import Box
from od_lsp.page.headings import Heading, headings
from od_lsp.page.page import Page
from od_lsp.page.tree import Element

_NUMBER = r"[(\[/§# ]*0([1-9])(?:[.)\]/ ]*$|\.? ?[/·—\u2013|] ?\D|\. \D)"
_NEAREST = 3  # levels up to the box that holds both the number and its heading


@rule(
    "numbered-labels",
    "slop",
    "P2",
    advice="Drop the numbers, unless the reader must take these in order.",
)
def numbered_labels(page: Page, *, min_count: float = 3) -> Iterator[Flag]:
    """Headings are dressed with "01", "02", "03".

    The zero makes an ornament of the number: it lends order to things that have none. It takes
    `min-count` in sequence: 3, because two may be dates. Plain "1", "2", "3", ordered lists, and
    the page numbers of slides pass.

    Flagged:

        <div><span>01</span><h3>Fast</h3></div>
        <div><span>02</span><h3>Calm</h3></div>
        <div><span>03</span><h3>Green</h3></div>

    Passes:

        <ol><li><h3>Book</h3><li><h3>Board</h3><li><h3>Sail</h3></ol>
    """
    # A sequence is of labels that look alike, so that one inside another does not break it.
    open_ones: dict[tuple[int, float | None], list[list[Box]]] = defaultdict(list)
    for heading in page.derive(headings):
        if found := _number_of(heading):
            number, box = found
            sequences = open_ones[heading.level, box.style.font_size]
            if number == 1:
                sequences.append([box])
            elif sequences and number == len(sequences[-1]) + 1:
                sequences[-1].append(box)
    for boxes in (sequence for sequences in open_ones.values() for sequence in sequences):
        places = [place for box in boxes if (place := page.document.location(box.element))]
        if len(places) >= min_count:
            message = f"{len(places)} headings are labelled 01 to {len(places):02}."
            related = tuple(Related(place, "Numbered too") for place in places[1:])
            yield Flag(places[0], message, None, boxes[0], related)


def _number_of(heading: Heading) -> tuple[int, Box] | None:
    for run in (heading.runs[0], heading.preceded_by):
        match = run and "0" in run.text[:4] and re.match(_NUMBER, run.text)
        if run and match and _is_beside(run.box.element, heading.box.element):
            return int(match[1]), run.box
    return None


def _is_beside(label: Element, heading: Element) -> bool:
    holders = list(heading.lineage())[: _NEAREST + 1]
    if any(element.tag in ("time", "ol") for element in label.lineage()):
        return False
    holder = next((e for e in holders if e.index <= label.index <= e.last), None)
    return holder is not None and "slide" not in holder.classes
