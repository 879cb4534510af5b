from collections.abc import Iterator

from od_lsp.lint.finding import Flag
from od_lsp.lint.rule import rule
from od_lsp.page.page import Page
from od_lsp.text.source import Language


@rule(
    "missing-lang",
    "a11y",
    "P1",
    advice='Name the language of the text, as in <html lang="en">.',
)
def missing_lang(page: Page) -> Iterator[Flag]:
    """The page does not say what language it is in.

    A screen reader then picks the wrong voice, and a browser cannot hyphenate. A partial passes,
    unless it holds the `<html>` tag itself. So does a page whose script sets the language.

    Flagged:

        <!doctype html><html><p>Ferries</p></html>

    Passes:

        <!doctype html><html lang="en"><p>Ferries</p></html>
    """
    document = page.document
    if page.source.language in (Language.MARKDOWN, Language.SVG) or not document.elements:
        return
    roots = document.find("html")
    for root in roots:
        if root.attributes.get("lang", "").strip() or root.computes("lang"):
            return
    if document.scan.is_half_typed or any(
        map(_sets_language, (s.excerpt.text for s in page.scripts))
    ):
        return
    if any("<html" in page.source.at(*comment).text for comment in document.scan.comments[:9]):
        return  # the tag is chosen by conditional comments
    location = document.location(roots[-1])
    if not location and not document.is_fragment and not document.masked and document.scan.tags:
        first = document.scan.tags[0]
        location = page.source.at(first.span.start, first.name_end)
    if location:
        yield Flag(location, "The page does not name its language.")


def _sets_language(code: str) -> bool:
    return "documentElement" in code and any(way in code for way in (".lang", '"lang"', "'lang'"))
