from collections.abc import Iterator

from od_lsp.css.selectors import parse_selectors
from od_lsp.css.sheet import Declaration
from od_lsp.css.shorthands import SIDES
from od_lsp.lint.finding import Fix, Flag, Related, Safety
from od_lsp.lint.rule import rule
from od_lsp.page.cascade import Box
from od_lsp.page.page import Page
from od_lsp.page.purposes import (
    POPOVERS,
    is_one_of,
)
from od_lsp.page.tree import ROOTS, Element
from od_lsp.text.edits import Edit

_CLIPPING = ("hidden", "clip")


@rule(
    "clipped-popover",
    "craft",
    "P2",
    advice="Let the box overflow, or lift the popover out with the `popover` attribute.",
    fix=Safety.UNSAFE,
)
def clipped_popover(page: Page) -> Iterator[Flag]:
    """A menu or tooltip opens outside a box that clips its overflow.

    It is cut off, so nobody sees it open. It is flagged only where that holds at any size: it is
    placed wholly outside its anchor, and the anchor, or a wrapper that holds nothing else, clips.
    A fixed popover passes, and so does a panel that slides in from outside.

    Flagged:

        <div style="position: relative; overflow: hidden">
          <button>Ports</button>
          <ul role="menu" style="position: absolute; top: 100%"><li>North pier</li></ul>
        </div>

    Passes:

        <div style="position: relative">
          <button>Ports</button>
          <ul role="menu" style="position: absolute; top: 100%"><li>North pier</li></ul>
        </div>
    """
    for side in SIDES:
        outside = [c for c in page.declared([side]) if _is_outside(c.declaration)]
        axis = "overflow-y" if side in ("top", "bottom") else "overflow-x"
        for declaration, box in page.applications(outside):
            if not _is_popover(box) or not _stays_outside(page, declaration, box):
                continue
            clipper = _clipper(box, axis)
            clip = clipper.style.declared(axis) if clipper else None
            if clip and page.can_edit(clip) and not _is_overridden(page, clip):
                fix = Fix.unsafe("Let it overflow", Edit(clip.value_location.span, "visible"))
                related = (Related(declaration.location, "The popover is placed outside"),)
                message = "This cuts off a menu or tooltip that opens outside the box."
                yield Flag(clip.location, message, fix, clipper, related)


def _is_outside(offset: Declaration) -> bool:
    if offset.value.endswith("%") and len(offset.tokens) == 1:
        return offset.tokens[0].number >= 100
    return offset.value.replace(" ", "").startswith("calc(100%+")


def _is_popover(box: Box) -> bool:
    if box.style.keyword("position") != "absolute" or "popover" in box.element.attributes:
        return False
    if box.pseudo:
        content = box.style.value("content")
        return content is not None and content.terms[0].function == "attr"
    return is_one_of(box.element, POPOVERS)


def _stays_outside(page: Page, offset: Declaration, box: Box) -> bool:
    shift = box.style.declared("transform") or box.style.declared("translate")
    is_pulled_back = shift is not None and "100%" in shift.value
    return not is_pulled_back and not _is_overridden(page, offset)


def _is_overridden(page: Page, declaration: Declaration) -> bool:
    """Whether a rule for a state of the same thing, as `.menu.open`, gives it another value."""
    subjects = [selector.chain[-1] for selector in parse_selectors(declaration.rule.selector)]
    names = {name for subject in subjects for name in (*subject.classes, *subject.ids)}
    return any(
        not names.isdisjoint((*selector.chain[-1].classes, *selector.chain[-1].ids))
        for other, *_ in page.styles.candidates(declaration.name)
        if other.value != declaration.value
        for selector in parse_selectors(other.rule.selector)
    )


def _clipper(popover: Box, axis: str) -> Box | None:
    above = popover.parent.lineage() if popover.parent else ()
    box = next((b for b in above if b.style.keyword("position") not in ("", "static")), None)
    while box and box.element.tag not in ROOTS:
        if box.style.keyword(axis) in _CLIPPING:
            return box if box.style.knows(axis) else None
        wrapper = box.parent
        if axis == "overflow-x" or box.presumed or not wrapper or not _hugs(wrapper):
            return None
        box = wrapper
    return None


def _hugs(wrapper: Box) -> bool:
    """Whether it is hardly taller than its one child."""
    element, style = wrapper.element, wrapper.style
    is_sized = style.value("height") or style.value("min-height")
    padding = max(style.length(f"padding-{side}") or 0 for side in ("top", "bottom"))
    has_one_child = sum(isinstance(child, Element) for child in element.children) == 1
    return has_one_child and not is_sized and padding <= 16
