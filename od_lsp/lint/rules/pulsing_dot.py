import re
from collections import Counter
from collections.abc import Iterator

from od_lsp.lint.css_edits import remove_declaration
from od_lsp.lint.finding import Fix, Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.page.animations import (
    Animation,
    endless_animations,
)
from od_lsp.page.cascade import Box
from od_lsp.page.headings import runs_within
from od_lsp.page.page import Page
from od_lsp.page.purposes import DEPICTIONS, is_part_of
from od_lsp.page.surfaces import is_circle, is_out_of_flow, radius
from od_lsp.page.tree import Element

_SMALLEST = 2  # pixels
_ROW = 3  # dots
_STATUS = frozenset({"dot", "status", "live", "online", "badge", "indicator", "pulse", "ping"})
_NOT_A_STATUS = frozenset({"rec", "record", "recording", "mic", "typing", "twinkle", "sparkle"})


@rule(
    "pulsing-dot",
    "slop",
    "P1",
    advice="Let the dot stand still, and keep motion for the moment when something changes.",
    fix=Safety.UNSAFE,
)
def pulsing_dot(page: Page, *, max_size: float = 16) -> Iterator[Flag]:
    """A small round dot pulses for ever.

    It says "live" whether or not anything is, and it pulls the eye for as long as the page is open.
    A dot is round, empty and `max-size` across at most: 16px, the height of a line of text.
    Loaders, typing indicators, recording lights, and marks in a chart or a scene pass.

    Flagged:

        <style>
          .dot { width: 8px; height: 8px; border-radius: 50%; animation: pulse 2s infinite }
          @keyframes pulse { 50% { opacity: 0.3 } }
        </style>
        <p><span class="dot"></span> Now booking</p>

    Passes:

        <style>.dot { width: 8px; height: 8px; border-radius: 50% }</style>
        <p><span class="dot"></span> Now booking</p>
    """
    for animation in page.derive(endless_animations):
        box, declaration = animation.box, animation.declaration
        size = _diameter(box)
        if not size or not _SMALLEST <= size <= max_size or not _pulses(animation):
            continue
        if animation.is_called(_NOT_A_STATUS) or is_part_of(box, DEPICTIONS, depth=1):
            continue
        if _stands_alone(page, box):
            fix = Fix.unsafe("Stop the pulse", remove_declaration(declaration))
            message = f"This makes a dot of {size:.0f}px pulse for ever."
            yield Flag(declaration.location, message, fix if animation.is_alone else None, box)


def _diameter(box: Box) -> float | None:
    style = box.style
    width, height = style.length("width"), style.length("height")
    if width is None and is_out_of_flow(style) and box.parent:
        # A ripple, which covers the dot that holds it.
        width, height = box.parent.style.length("width"), box.parent.style.length("height")
    if not width or width != height:
        return None
    return width if is_circle(style) or (radius(style) or 0) >= width / 2 else None


def _pulses(animation: Animation) -> bool:
    places = {
        found
        for step in animation.steps("transform", "translate")
        for found in re.findall(
            r"translate\w*\([^)]*\)" if step.name == "transform" else ".+", step.value
        )
    }
    travels = any("-50%" not in place for place in places) or animation.steps("top", "left")
    return not travels and bool(animation.steps("opacity", "box-shadow") or animation.uses("scale"))


def _stands_alone(page: Page, box: Box) -> bool:
    """It holds no text, and is not one of a row of dots, which is a loader."""
    element = box.element
    if box.presumed:
        # With no markup to go by, one that is placed freely is more likely part of a scene.
        return not is_out_of_flow(box.style) or is_part_of(box, _STATUS, depth=1)
    if box.pseudo:
        return True
    return element.parent not in page.derive(_rows) and not runs_within(page, element)


def _rows(page: Page) -> set[Element | None]:
    moving = {
        found.box.element for found in page.derive(endless_animations) if not found.box.pseudo
    }
    counts = Counter(element.parent for element in moving)
    return {parent for parent, count in counts.items() if count >= _ROW}
