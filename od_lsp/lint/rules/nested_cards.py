from collections import defaultdict
from collections.abc import Iterator

from od_lsp.css.sheet import Declaration
from od_lsp.lint.finding import Flag, Related
from od_lsp.lint.rule import rule
from od_lsp.page.cascade import Box
from od_lsp.page.headings import runs_within
from od_lsp.page.page import Page
from od_lsp.page.purposes import (
    CONTROLS,
    DEPICTIONS,
    OVERLAYS,
    is_one_of,
    is_part_of,
)
from od_lsp.page.style import Style
from od_lsp.page.surfaces import (
    box_shadows,
    frame,
    is_out_of_flow,
    radius,
)
from od_lsp.page.tree import Element

_CONTAINERS = frozenset({"div", "section", "article", "aside", "li", "form", "figure", "a"})
_NOT_CARDS = (
    CONTROLS | OVERLAYS | DEPICTIONS | {"alert", "field", "code", "table", "toolbar", "controls"}
)
# A card in one of these is not in a card.
_FRAMES = OVERLAYS | {
    "main",
    "app",
    "shell",
    "page",
    "slide",
    "window",
    "phone",
    "device",
    "mockup",
    "screen",
}
_CORNER = "border-top-left-radius"
_ROUNDED = 4  # pixels
_PILL = 100  # pixels


@rule(
    "nested-cards",
    "slop",
    "P2",
    advice="Keep one frame. Divide what is inside it by spacing, headings or a hairline.",
)
def nested_cards(page: Page, *, min_padding: float = 12) -> Iterator[Flag]:
    """A card sits inside another card.

    Frames within frames add edges and take room, and say nothing of what matters. A card is a
    rounded box with a border or a shadow, at least two pieces of text, and `min-padding` pixels of
    padding, which sets it apart from a chip or a row. Controls, popovers, and cards in a dialog or
    a mock window pass. Cards that are styled alike share one finding.

    Flagged:

        <style>.card { border: 1px solid #ddd; border-radius: 12px; padding: 16px }</style>
        <div class="card"><h2>Ferries</h2><div class="card"><h3>North</h3><p>Hourly</p></div></div>

    Passes:

        <style>.card { border: 1px solid #ddd; border-radius: 12px; padding: 16px }</style>
        <div class="card"><h2>Ferries</h2><div><h3>North</h3><p>Hourly</p></div></div>
    """
    alike: dict[Declaration, list[tuple[Box, Box]]] = defaultdict(list)
    for box in page.boxes:
        element, style = box.element, box.style
        if _CORNER not in style.winners or element.tag not in _CONTAINERS:
            continue
        if element.last == element.index or style.derive(_padding) < min_padding:
            continue
        outer = _card_around(box)
        edge = style.derive(_edge) if outer else None
        if outer and edge and not is_one_of(element, _NOT_CARDS) and _has_content(page, element):
            alike[edge].append((box, outer))
    for (inner, outer), *others in alike.values():
        if location := page.document.location(inner.element):
            notes = [(outer, "The outer card"), *((box, "Also nested") for box, _ in others[:8])]
            related = tuple(
                Related(place, note)
                for box, note in notes
                if (place := page.document.location(box.element))
            )
            yield Flag(location, "This card sits inside another card.", None, None, related)


def _card_around(box: Box) -> Box | None:
    for outer in box.lineage():
        element, style = outer.element, outer.style
        if _CORNER not in style.winners or element.tag not in _CONTAINERS:
            continue
        if is_out_of_flow(style) or is_one_of(element, _FRAMES):
            return None
        if outer is not box and style.derive(_edge) and not is_one_of(element, _NOT_CARDS):
            return outer
    return None


def _edge(style: Style) -> Declaration | None:
    if not _ROUNDED <= (radius(style) or 0) < _PILL or style.keyword("display").startswith(
        "inline"
    ):
        return None
    if style.keyword("border-right-style") == "dashed":
        return None  # a drop zone or a placeholder
    is_raised = any(not shadow.inset for shadow in style.derive(box_shadows))
    return style.derive(frame) or (style.declared("box-shadow") if is_raised else None)


def _padding(style: Style) -> float:
    return min(style.length(f"padding-{side}") or 0 for side in ("top", "left"))


def _has_content(page: Page, element: Element) -> bool:
    inside = runs_within(page, element)[:6]
    return sum(run.has_words and not is_part_of(run.box, CONTROLS, depth=0) for run in inside) >= 2
