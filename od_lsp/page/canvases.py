"""Content that is not seen at the size that its CSS says."""

import re

from od_lsp.css.terms import walk
from od_lsp.page.cascade import Box
from od_lsp.page.style import Style

_PICTURE_NAME = r"(?<![a-z])(?:mock(?:up)?|thumb(?:nail)?|mini|preview|i?phone|device)(?![a-z])"
_WIDEST_PAGE = 1500  # pixels; a fixed width beyond this is a canvas that something scales to fit


def is_scaled(box: Box) -> bool:
    """Whether it is on a canvas, such as a slide, that is shrunk or enlarged as a whole."""
    return any(above.style.derive(_scales) for above in box.lineage())


def is_in_picture(box: Box) -> bool:
    """Whether it is part of a drawing of an interface, to be looked at and not read."""
    return any(
        (
            element.attributes.get("aria-hidden") == "true" and not element.attributes.get("id")
        )  # a closed dialog has one, to be opened by
        or element.attributes.get("role") == "img"
        or re.search(_PICTURE_NAME, element.attributes.get("class", ""))
        for element in box.element.lineage()
    )


def _scales(style: Style) -> bool:
    winners = style.winners
    if "width" in winners and (style.length("width") or 0) > _WIDEST_PAGE:
        return True
    if "zoom" in winners and winners["zoom"].value not in ("1", "normal"):
        return True
    transform = style.value("transform") if "transform" in winners else None
    return any(
        # A few percent is an entrance or a hover effect.
        term.function == "scale" and term.args and not 0.85 < term.args[0].number < 1.15
        for term in walk(transform.terms if transform else ())
    )
