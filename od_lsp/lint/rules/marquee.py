import re
from collections.abc import Iterator

from od_lsp.lint.finding import Flag
from od_lsp.lint.rule import rule
from od_lsp.page.animations import (
    Animation,
    endless_animations,
)
from od_lsp.page.headings import runs_within
from od_lsp.page.page import Page

_NAMES = frozenset({"marquee", "ticker"})
_SHIFT = r"translate(?:x|3d)?\(\s*(?:calc\(\s*)?(-?(?:\d*\.)?\d+)(?:%|vw)"


@rule(
    "marquee",
    "slop",
    "P1",
    advice="Lay the items out in a row or a grid that stands still.",
)
def marquee(page: Page, *, min_shift: float = 20) -> Iterator[Flag]:
    """Words or logos slide sideways in an endless loop.

    Moving text is hard to read, and the reader must wait for what has gone by. The keyframes carry
    it `min-shift` percent of its width or more: 20, because less is a drift or a wobble. Progress
    bars, sheens, scenery without words, and carousels that rest on each slide pass.

    Flagged:

        <style>
          .logos { animation: slide 30s linear infinite }
          @keyframes slide { to { transform: translateX(-50%) } }
        </style>
        <div class="logos">Oban · Mull · Iona</div>

    Passes:

        <div class="logos">Oban · Mull · Iona</div>
    """
    message = "This slides content sideways in an endless loop."
    for element in page.document.find("marquee"):
        is_sideways = element.attributes.get("direction") not in ("up", "down")
        if is_sideways and not page.is_hidden(element) and (tag := page.document.location(element)):
            yield Flag(tag, message)
    for animation in page.derive(endless_animations):
        if _shift(animation) >= min_shift and _carries_content(page, animation):
            yield Flag(animation.declaration.location, message, None, animation.box)


def _shift(animation: Animation) -> float:
    """How far it goes in one sweep, in percent."""
    steps = animation.steps("transform")
    if any(frame.frame.strip() not in ("from", "to", "0%", "100%") for frame in animation.frames):
        return 0
    matches = (re.search(_SHIFT, step.value.lower()) for step in steps)
    start, end = [*(float(match[1]) for match in matches if match), 0, 0][:2]
    return abs(end - start)


def _carries_content(page: Page, animation: Animation) -> bool:
    box = animation.box
    if box.pseudo:
        return False
    if animation.is_called(_NAMES):
        return True
    if box.presumed:
        return False
    pictures = sum(element.tag == "img" for element in page.document.within(box.element))
    return pictures > 2 or any(run.has_words for run in runs_within(page, box.element))
