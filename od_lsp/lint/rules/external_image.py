import re
from collections.abc import Iterator

from od_lsp.css.terms import as_written, walk
from od_lsp.lint.finding import Fix, Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.page.page import Page
from od_lsp.text.edits import Edit
from od_lsp.text.source import Location

_PHOTO_HOSTS = ("images.unsplash.com", "source.unsplash.com")
_PLACEHOLDER_HOSTS = (
    *("placehold.co", "placehold.it", "placekitten.com", "via.placeholder.com"),
    *("picsum.photos", "loremflickr.com", "dummyimage.com"),
)
_HOSTS = "|".join(map(re.escape, _PHOTO_HOSTS + _PLACEHOLDER_HOSTS))
_ADDRESS = re.compile(
    rf"(?:^|(?<=[\s,]))(?:https?:)?//(?:[\w-]+\.)*(?P<host>{_HOSTS})(?![\w.@-])(?P<path>\S*[^\s,])?",
    re.IGNORECASE,
)
_SIZE = re.compile(r"/(\d{2,4})(?:[x/](\d{2,4}))?(?![\w])")
_IMAGE_ATTRIBUTES = {
    "img": ("src", "srcset"),
    "Image": ("src",),
    "source": ("srcset",),
    "video": ("poster",),
    "image": ("href", "xlink:href"),
}


@rule(
    "external-image",
    "slop",
    "P1",
    advice="Put the real image in the project. Until you have it, use a plain local placeholder.",
    fix=Safety.UNSAFE,
)
def external_image(page: Page) -> Iterator[Flag]:
    """An image is hot-linked from a stock photo or placeholder service.

    Models guess these addresses, which then show something else or nothing. `src`, `srcset`,
    `poster` and CSS `url()` all count. The fix swaps a placeholder service for a grey box of the
    same size; it leaves Unsplash addresses alone, since someone may have picked that photo.

    Flagged:

        <img src="https://picsum.photos/800/600" alt="The harbour">

    Passes:

        <img src="img/harbour.jpg" alt="The harbour">
    """
    for element in page.document.find(*_IMAGE_ATTRIBUTES):
        for name in _IMAGE_ATTRIBUTES[element.tag]:
            value = page.document.attribute(element, name)
            for address in _ADDRESS.finditer(value.text) if value else ():
                if value and not page.is_hidden(element):
                    end = address.end() if name == "srcset" else len(value.text.rstrip())
                    location = value.locate(address.start(), end)
                    is_literal = name == "src" and name not in element.computed
                    fix = _grey_box(location, address) if is_literal else None
                    yield Flag(location, _message(address), fix)
    in_css = [c for c in page.declared(page.styles.property_names) if "//" in c.declaration.value]
    for declaration, box in page.applications(in_css, lambda name: name.endswith("image")):
        for term in walk(as_written(declaration)):
            if term.kind in ("url", "string") and (found := _ADDRESS.match(term.value)):
                yield Flag(term.location, _message(found), box=box)


def _message(address: re.Match[str]) -> str:
    return f"This image is hot-linked from {address['host'].lower()}."


def _grey_box(location: Location, address: re.Match[str]) -> Fix | None:
    if address["host"].lower() in _PHOTO_HOSTS or re.search(r"[{<$]", location.text):
        return None
    sizes = _SIZE.findall(re.sub(r"^/(?:id|seed)/[^/]+", "", address["path"] or ""))
    width, height = (sizes[0][0], sizes[0][1] or sizes[0][0]) if sizes else ("640", "480")
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        '<rect width="100%" height="100%" fill="#ddd"/></svg>'
    )
    # Escaped so as to hold in any quoting, and in none.
    escaped = re.sub(r"""[<>"#% =]""", lambda match: f"%{ord(match[0]):02X}", svg)
    edit = Edit(location.span, f"data:image/svg+xml,{escaped}")
    return Fix.unsafe(f"Replace with a grey {width}×{height} box", edit)
