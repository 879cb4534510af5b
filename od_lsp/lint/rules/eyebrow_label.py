import re
from collections.abc import Iterator

from od_lsp.css.sheet import Declaration
from od_lsp.lint.finding import Flag
from od_lsp.lint.rule import rule
from od_lsp.page.capitals import tracking
from od_lsp.page.cascade import Box
from od_lsp.page.headings import Heading, headings, runs_within
from od_lsp.page.page import Page
from od_lsp.page.prose import SAMPLE
from od_lsp.page.style import Style
from od_lsp.page.surfaces import has_fill, is_out_of_flow, radius, stacks, visible_borders
from od_lsp.page.text_runs import TextRun

_LONGEST = 60  # characters
_SPACED = 0.04  # ems
_CHIP_RADIUS = 8  # pixels; at a label's height, this much reads as a pill
_DWARFED = 3  # under a heading this many times its size, a label may be 2px larger
_WRAPPERS = 3
_INFORMATIVE_TAGS = frozenset({"a", "button", "label", "nav", "time", "li", "td", "th", "dt"})
# A place in a sequence, a date or a trail of links tells the reader something.
_INFORMATIVE_TEXT = (
    r"^(?:step|question|chapter|part|page|level|lesson|day|week)\s+\d|\d\s*(?:/|of)\s*\d"
    r"|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d{1,2}\b"
    r"|\d[-./]\d\d[-./]\d\d|\s[>\u203a»]\s| / .* / "
)


@rule(
    "eyebrow-label",
    "slop",
    "P1",
    advice="Let the heading speak for itself: drop the label, or work its words into the heading.",
)
def eyebrow_label(
    page: Page, *, max_size: float = 14, min_heading_size: float = 28
) -> Iterator[Flag]:
    """A small label, in spaced capitals or in a chip, sits directly above a large heading.

    Generated pages put one over the hero and over every section, where it says the heading again.
    The label is `max-size` at most, 14px, which is below body text, or 2px more over a heading
    three times its size. The `h1` or `h2` is `min-heading-size` at least, 28px, which is above the
    title of a card. Links, breadcrumbs, dates, steps, labels beside the heading, and the caption of
    a figure such as a price pass.

    Flagged:

        <!doctype html>
        <p style="font-size: 12px; text-transform: uppercase; letter-spacing: 0.1em">Our fleet</p>
        <h1>Three boats, one crossing</h1>

    Passes:

        <h1>Three boats, one crossing</h1>
    """
    for heading in page.derive(headings):
        label, title = heading.preceded_by, heading.main_run
        if heading.level > 2 or not label or (title.box.style.font_size or 0) < min_heading_size:
            continue
        limit = min(max(max_size, (title.box.style.font_size or 0) / _DWARFED), max_size + 2)
        if not 0 < (label.box.style.font_size or 0) <= limit:
            continue
        holder = _holder_above(label.box, heading.box)
        if not holder or not _is_ornament(page, holder, heading):
            continue
        if not (label.box.style.knows("font-size") and title.box.style.knows("font-size")):
            continue
        label = max(runs_within(page, holder.element), key=lambda run: len(run.text))
        for kind, cause in (("chip", _chip(label, holder)), ("label in capitals", _kicker(label))):
            if cause and page.can_edit(cause):
                words = label.text.replace(SAMPLE, "…")
                message = f"“{words}” is a small {kind} perched above a heading."
                yield Flag(cause.location, message, None, label.box)
                break


def _holder_above(label: Box, heading: Box) -> Box | None:
    """The box around the label that is stacked directly on the heading, or on its wrapper."""
    below = heading
    for _ in range(_WRAPPERS):
        if below.element.previous or not below.parent:
            break
        below = below.parent
    holder = next((box for box in label.lineage() if box.element is below.element.previous), None)
    if not holder or not holder.parent or holder.element.tag in ("header", "footer", "section"):
        return None
    if holder.style.keyword("justify-content") == "space-between":
        return None  # a bar across the top, with its text off to one side
    return holder if stacks(holder.parent.style) and not is_out_of_flow(holder.style) else None


def _is_ornament(page: Page, holder: Box, heading: Heading) -> bool:
    runs = [run for run in runs_within(page, holder.element) if run.has_words]
    text = " ".join(run.text for run in runs)
    if not 0 < len(runs) <= 2 or len(text) > _LONGEST or sum(map(str.isalpha, text)) < 3:
        return False
    # Two pieces of text in a row of their own are a bar of facts or tags.
    if len(runs) == 2 and not (_is_chip(holder.style) or runs[0].box is holder):
        return False
    title = " ".join(run.text for run in heading.runs)
    inner = page.document.within(holder.element)
    return (
        sum(map(str.isalpha, title)) > sum(map(str.isdigit, title))
        and not re.search(_INFORMATIVE_TEXT, text.lower())
        and not any(e.tag in _INFORMATIVE_TAGS for e in (*inner, *holder.element.lineage()))
    )


def _kicker(label: TextRun) -> Declaration | None:
    style = label.box.style
    transform, spacing = style.value("text-transform"), style.value("letter-spacing")
    if label.text.lower() == label.text.upper():
        return None
    if transform and transform.keyword == "uppercase":
        return transform.declaration
    if spacing and label.text.isupper() and (style.derive(tracking) or 0) >= _SPACED:
        return spacing.declaration
    return None


def _chip(label: TextRun, holder: Box) -> Declaration | None:
    for box in label.box.lineage():
        if _is_chip(box.style) and _hugs_its_text(box):
            return box.style.declared("border-top-left-radius")
        if box is holder:
            break
    return None


def _is_chip(style: Style) -> bool:
    return (radius(style) or 0) >= _CHIP_RADIUS and bool(has_fill(style) or visible_borders(style))


def _hugs_its_text(box: Box) -> bool:
    """A rounded box across the whole column is a notice."""
    display = box.style.keyword("display")
    is_item = box.parent and box.parent.style.keyword("display").endswith("flex")
    return bool(not display or "inline" in display or is_item or box.style.declared("width"))
