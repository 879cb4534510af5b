"""The bar that a declaration must reach on each element, going by what is out of sight there."""

from od_lsp.page.certainty import Firmness
from od_lsp.page.styles import Styles
from od_lsp.page.tree import ROOTS, Document, Element


def bars_of_page(document: Document, styles: Styles) -> list[Firmness]:
    floor = Firmness.LATER if styles.is_partial else Firmness.DEFAULT
    if not document.is_fragment:
        return [max(floor, _computed(e)) if e.computed else floor for e in document.elements]
    return [max(floor, _computed(e), _in_fragment(e, styles)) for e in document.elements]


def bars_of_stand_ins(elements: list[Element], styles: Styles) -> list[Firmness]:
    """A selector tells of some classes and ancestors, and the real element may have more."""
    return [Firmness.LATER if styles.is_partial else Firmness.DECLARED] * len(elements)


def _computed(element: Element) -> Firmness:
    if element.computes("style"):
        return Firmness.UNREACHABLE
    return Firmness.FORCED if element.computes("class") else Firmness.DEFAULT


def _in_fragment(element: Element, styles: Styles) -> Firmness:
    if element.tag in ROOTS:
        # Whatever the project's sheet says of <body>, a component may be put on any ground.
        is_elsewhere = styles.entry and not element.start_tag
        return Firmness.UNREACHABLE if is_elsewhere else Firmness.DECLARED
    tailwind = styles.tailwind
    is_accounted_for = all(
        (tailwind and tailwind.accounts_for(name)) or styles.mentions(name)
        for name in element.classes
    )
    return Firmness.ABSENT if is_accounted_for else Firmness.DECLARED
