"""The shadows that a page's boxes and text cast outward."""

from typing import NamedTuple

from od_lsp.css.sheet import Declaration
from od_lsp.page.cascade import Box
from od_lsp.page.class_source import ClassSource
from od_lsp.page.page import Page
from od_lsp.page.purposes import is_drawn
from od_lsp.page.style import Style
from od_lsp.page.surfaces import Shadow, box_shadows, shadows_in


class Cast(NamedTuple):
    declaration: Declaration
    box: Box
    shadows: list[Shadow]

    def cause(self, shadow: Shadow) -> Declaration:
        """Tailwind's rings and shadows share one `box-shadow`, so there it is the layer's class."""
        written = shadow.terms[0].declaration
        return written if isinstance(written.source, ClassSource) else self.declaration


def cast_shadows(page: Page) -> list[Cast]:
    """Get them by `page.derive`. Of `box-shadow`, `text-shadow` and `drop-shadow()`."""
    candidates = [c for c in page.declared(_READERS) if not c.declaration.rule.frame]
    casts: list[Cast] = []
    for declaration, box in page.applications(candidates):
        if box.style.declared(declaration.name) is declaration and is_drawn(box):
            every = box.style.derive(_READERS[declaration.name])
            if shadows := [shadow for shadow in every if not shadow.inset]:
                casts.append(Cast(declaration, box, shadows))
    return casts


def _text_shadows(style: Style) -> list[Shadow]:
    value = style.value("text-shadow")
    return shadows_in(style, value.terms) if value else []


def _drop_shadows(style: Style) -> list[Shadow]:
    value = style.value("filter")
    drops = [term for term in value.terms if term.function == "drop-shadow"] if value else []
    return [s._replace(terms=(drop,)) for drop in drops for s in shadows_in(style, drop.args)]


_READERS = {"box-shadow": box_shadows, "text-shadow": _text_shadows, "filter": _drop_shadows}
