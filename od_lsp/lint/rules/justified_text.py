from collections.abc import Iterator

from od_lsp.lint.finding import Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.lint.value_edits import place_of, set_value
from od_lsp.page.page import Page
from od_lsp.page.passages import running_text


@rule(
    "justified-text",
    "craft",
    "P2",
    advice="Align the text to the start, or add hyphens: auto and a lang attribute.",
    fix=Safety.UNSAFE,
)
def justified_text(page: Page, *, min_length: float = 80) -> Iterator[Flag]:
    """Running text is justified without hyphenation.

    A browser can then only stretch the spaces, and rivers of white run down the column. Only text
    of `min-length` characters counts: 80, because a single line is never stretched. Text with soft
    hyphens passes, and so do Chinese, Japanese and Korean, which justify evenly.

    Flagged:

        <style>p { text-align: justify }</style>
        <p>The first ferry leaves at six, calls at both islands, and is back in harbour by noon.</p>

    Passes:

        <style>p { text-align: justify; hyphens: auto }</style>
        <p>The first ferry leaves at six, calls at both islands, and is back in harbour by noon.</p>
    """
    for passage, value in running_text(page, "text-align"):
        if value.keyword != "justify" or passage.length < min_length or passage.is_cjk:
            continue
        box = passage.box
        if box.style.keyword("hyphens") == "auto" or "\N{SOFT HYPHEN}" in passage.text:
            continue
        if not box.style.knows("hyphens") and page.derive(_may_hyphenate):
            continue
        fix = set_value(value, "Align the text to the start", "start")
        yield Flag(place_of(value), "This text is justified without hyphenation.", fix, box)


def _may_hyphenate(page: Page) -> bool:
    """Whether ancestors that are out of sight, as a stand-in's are, have a rule to inherit."""
    return page.styles.is_partial or any(
        candidate.declaration.value == "auto" for candidate in page.setting("hyphens")
    )
