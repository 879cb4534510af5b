from collections.abc import Iterator

from od_lsp.lint.finding import Flag
from od_lsp.lint.names import Names, role_of
from od_lsp.lint.rule import rule
from od_lsp.page.page import Page


@rule(
    "missing-alt",
    "a11y",
    "P1",
    advice='Say what the image shows in alt, or write alt="" if it only decorates.',
)
def missing_alt(page: Page) -> Iterator[Flag]:
    """An image has no text alternative.

    A screen reader falls back on the file name. `<img>` and `<input type="image">` count. An empty
    `alt`, a `title`, an ARIA label and `role="presentation"` all pass, as does an image that is
    hidden or that a script labels.

    Flagged:

        <img src="harbour.jpg">

    Passes:

        <img src="harbour.jpg" alt="The harbour at dawn">
    """
    names = page.derive(Names)
    for image in page.document.find("img", "input"):
        alt = image.attributes.get("alt")
        if image.tag == "img":
            is_decoration = alt == "" or role_of(image) in ("presentation", "none")
        else:
            is_decoration = image.attributes.get("type", "").lower() != "image"
        if is_decoration or (alt or "").strip() or image.computes("alt") or names.has_label(image):
            continue
        if not image.attributes.get("src") and names.may_be_scripted(image, "alt"):
            continue
        if names.is_scripted(image, ".alt", '"alt"', "'alt'") or not names.is_judged(image):
            continue
        if location := page.document.location(image):
            problem = "no alt text" if alt is None else "blank alt text"
            yield Flag(location, f"This image has {problem}.")
