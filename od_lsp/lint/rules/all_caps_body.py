from collections.abc import Iterator

from od_lsp.lint.css_edits import remove_declaration
from od_lsp.lint.finding import Fix, Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.page.capitals import capitals
from od_lsp.page.page import Page
from od_lsp.page.passages import is_small_print, running_text


@rule(
    "all-caps-body",
    "craft",
    "P2",
    advice="Keep capitals for labels of a few words, and set sentences in lower case.",
    fix=Safety.UNSAFE,
)
def all_caps_body(page: Page, *, min_length: float = 60) -> Iterator[Flag]:
    """Running text of `min-length` characters or more is put in capitals.

    Capitals are all one height, so words lose their shapes and reading slows. The default of 60 is
    a full line: a label is shorter. Headings, legal lines, rows of labels with separators, and
    scripts without capitals pass. There is no edit where labels share the declaration.

    Flagged:

        <p style="text-transform: uppercase">
          The first ferry leaves at six and calls at both islands before noon.
        </p>

    Passes:

        <p style="text-transform: uppercase">Departures</p>
    """
    shouted = [
        (passage, value.declaration)
        for passage, value in running_text(page, "text-transform")
        if value.keyword == "uppercase" and passage.length >= min_length and not passage.is_cjk
        if not passage.text or passage.text.lower() != passage.text.upper()
        if not is_small_print(passage.box, passage.text)
    ]
    if not shouted:
        return
    elements = {passage.box.element for passage, _ in shouted}
    shared = {
        found.declaration
        for found in page.derive(capitals)
        if any(elements.isdisjoint(box.element.lineage()) for box in found.lettered)
    }
    for passage, declaration in shouted:
        fix = Fix.unsafe("Drop the capitals", remove_declaration(declaration))
        message = "This running text is set in capitals."
        yield Flag(
            declaration.location, message, None if declaration in shared else fix, passage.box
        )
