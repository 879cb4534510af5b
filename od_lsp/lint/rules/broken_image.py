from collections.abc import Iterator

from od_lsp.lint.finding import Flag
from od_lsp.lint.names import Names
from od_lsp.lint.rule import rule
from od_lsp.page.page import Page
from od_lsp.page.tree import ROOTS, Element

_LAZY_WORDS = ("src", "lazy", "original", "image", "img", "url")


@rule(
    "broken-image",
    "craft",
    "P1",
    advice="Give the image a file to show, or remove it.",
)
def broken_image(page: Page) -> Iterator[Flag]:
    """An image has no address: its `src` is missing, empty or `#`.

    The browser draws a broken icon or a gap. An image passes if it has a `srcset` or a `<source>`,
    if a lazy loader's attribute such as `data-src` holds the address, if a script can reach it,
    or if it is hidden until then.

    Flagged:

        <img src="" alt="The harbour">

    Passes:

        <img data-src="harbour.jpg" alt="The harbour">
    """
    for image in page.document.find("img"):
        address = image.attributes.get("src")
        if (address or "").strip() not in ("", "#") or _has_other_source(image):
            continue
        names = page.derive(Names)
        # A script often finds the image through what holds it: `lightbox.querySelector("img")`.
        holders = [e for e in list(image.lineage())[:4] if e.tag not in ROOTS]
        if any(names.may_be_scripted(holder, "src") for holder in holders):
            continue
        if names.is_judged(image) and (location := page.document.location(image)):
            problem = "no src" if address is None else f'src="{address.strip()}"'
            yield Flag(location, f"This image has {problem}, so it shows nothing.")


def _has_other_source(image: Element) -> bool:
    if image.computed - {"class", "style", "alt"} or (
        image.parent and image.parent.tag == "picture"
    ):
        return True
    return any(
        name != "src" and value.strip() and any(word in name for word in _LAZY_WORDS)
        for name, value in image.attributes.items()
    )
