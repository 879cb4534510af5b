import re
from collections.abc import Iterator

from od_lsp.lint.finding import Flag
from od_lsp.lint.rule import rule
from od_lsp.page.page import Page

_CALL = re.compile(r"\.\s*(scrollIntoView)\s*(?:\?\.\s*)?\(")


@rule(
    "scroll-into-view",
    "artifact",
    "P0",
    advice="Call scrollTo() on the element that scrolls, with the target's offset.",
)
def scroll_into_view(page: Page) -> Iterator[Flag]:
    """A script calls `scrollIntoView()`.

    It scrolls every ancestor, across frames, so a page shown in a preview drags the preview along.
    Inline scripts and event handlers count; their comments and strings do not.

    Flagged:

        <script>fares.scrollIntoView()</script>

    Passes:

        <script>window.scrollTo({ top: fares.offsetTop })</script>
    """
    for script in page.scripts:
        if "scrollIntoView" in script.excerpt.text:
            for call in _CALL.finditer(script.code()):
                message = "scrollIntoView() also scrolls whatever frame shows this page."
                yield Flag(script.excerpt.locate(*call.span(1)), message)
