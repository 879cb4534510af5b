from collections.abc import Iterator

from od_lsp.lint.finding import Flag
from od_lsp.lint.rule import rule
from od_lsp.lint.value_edits import place_of
from od_lsp.page.headings import headings
from od_lsp.page.page import Page
from od_lsp.page.text_runs import text_runs

_FEWEST_HEADINGS = 3
_MOST_FIELDS = 2  # more make it a tool, which is dense on purpose


@rule(
    "flat-type-scale",
    "slop",
    "P2",
    advice="Use fewer sizes, further apart: make the main heading twice the size of the text.",
)
def flat_type_scale(page: Page, *, min_ratio: float = 2, min_sizes: float = 3) -> Iterator[Flag]:
    """A page has `min-sizes` font sizes, and the largest is under `min-ratio` times the smallest.

    Sizes so close give the eye nowhere to start. The ratio of 2 is that of a browser's own `h1` to
    its text, and it takes 3 sizes to make a scale. A page needs an `h1` and two more headings.
    Tools and forms, which are dense on purpose, pass, as does a page with an unknown size.

    Flagged:

        <!doctype html><style>h1 { font-size: 20px } h2 { font-size: 18px }</style>
        <h1>Ferries</h1><h2>Mull</h2><p>Hourly</p><h2>Iona</h2><p>Daily</p>

    Passes:

        <!doctype html><style>h1 { font-size: 40px } h2 { font-size: 24px }</style>
        <h1>Ferries</h1><h2>Mull</h2><p>Hourly</p><h2>Iona</h2><p>Daily</p>
    """
    every = page.derive(headings)
    title = next((heading for heading in every if heading.level == 1), None)
    if page.document.is_fragment or not title or len(every) < _FEWEST_HEADINGS:
        return
    if len(page.document.find("input", "select", "textarea", "canvas")) > _MOST_FIELDS:
        return
    styles = {run.box.style for run in page.derive(text_runs)}
    sizes = {round(style.font_size or 0) for style in styles}
    if len(sizes) < min_sizes or max(sizes) >= min_ratio * min(sizes):
        return
    box = title.main_run.box
    value = box.style.value("font-size")
    if value and page.can_edit(value.declaration) and all(s.knows("font-size") for s in styles):
        message = f"All {len(sizes)} font sizes here lie between {min(sizes)}px and {max(sizes)}px."
        yield Flag(place_of(value), message, None, box)
