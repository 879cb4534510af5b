"""Content that is not seen at the size that its CSS says."""

from od_lsp.css.terms import walk
from od_lsp.page.cascade import Box
from od_lsp.page.purposes import is_part_of
from od_lsp.page.style import Style

_PICTURES = frozenset(
    {"mock", "mockup", "thumb", "thumbnail", "mini", "preview", "phone", "device"}
)
_PICTURE_DEPTH = 8
_WIDEST_PAGE = 1500  # pixels; a fixed width beyond this is a canvas that something scales to fit


def is_scaled(box: Box) -> bool:
    """Whether it is on a canvas, such as a slide, that is shrunk or enlarged as a whole."""
    return any(above.style.derive(_scales) for above in box.lineage())


def is_in_picture(box: Box) -> bool:
    """Whether it is part of a drawing of an interface, to be looked at and not read."""
    return is_part_of(box, _PICTURES, _PICTURE_DEPTH) or any(
        attributes.get("role") == "img"
        # A closed dialog is hidden too, but has an id to be opened by.
        or (attributes.get("aria-hidden") == "true" and "id" not in attributes)
        for attributes in (element.attributes for element in box.element.lineage())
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
