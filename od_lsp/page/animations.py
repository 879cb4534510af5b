"""The keyframe animations that play on a page."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from od_lsp.css.sheet import Declaration, StyleRule
from od_lsp.css.terms import Term, Terms, split_at_commas
from od_lsp.page.cascade import Box
from od_lsp.page.page import Page
from od_lsp.page.purposes import is_part_of
from od_lsp.page.style import Style

_WAITING = frozenset(
    """load loader loading preloader spinner skeleton progress progressbar indeterminate busy
    placeholder pending waiting thinking buffering processing saving shimmer""".split()  # noqa: SIM905
)
_TURNS = ("transform", "rotate")
_SLOWEST_SPINNER = 2.5  # seconds a turn
_WRAPPERS = 3  # how far up a widget's name may be


class Animation(NamedTuple):
    declaration: Declaration
    box: Box
    name: Term
    frames: list[StyleRule]
    is_endless: bool
    seconds: float | None
    # Whether the declaration starts no other animation.
    is_alone: bool

    @property
    def properties(self) -> set[str]:
        return {declaration.name for frame in self.frames for declaration in frame.declarations}

    def steps(self, *names: str) -> list[Declaration]:
        """What its keyframes say of these properties."""
        return [d for frame in self.frames for d in frame.declarations if d.name in names]

    def uses(self, *words: str) -> bool:
        """Whether it transforms by one of these, such as `scale`, in any spelling."""
        return any(
            word in step.name or word in step.value.lower()
            for step in self.steps("transform", *words)
            for word in words
        )

    def is_called(self, words: frozenset[str]) -> bool:
        """Whether its name, its box or a wrapper of that has one of these words."""
        own = re.findall("[A-Z]?[a-z]+", self.name.value)
        return not words.isdisjoint(map(str.lower, own)) or is_part_of(self.box, words, _WRAPPERS)

    @property
    def shows_waiting(self) -> bool:
        """Whether it is a spinner, a skeleton or the like, which ends with the wait."""
        is_quick = (self.seconds or 0) <= _SLOWEST_SPINNER
        if is_quick and any(re.search("360deg|359deg|1turn", s.value) for s in self.steps(*_TURNS)):
            return True
        return self.is_called(_WAITING) or shows_progress(self.box)


def animations(page: Page) -> list[Animation]:
    """Those that the user's own CSS starts, and whose keyframes are in sight."""
    candidates = [c for c in page.setting("animation-name") if c.declaration.value != "none"]
    return [
        animation
        for declaration, box in page.applications(candidates, "animation-name".__eq__)
        for animation in _animations_on(page, declaration, box)
    ]


def endless_animations(page: Page) -> list[Animation]:
    """Less those that show waiting."""
    return [
        found for found in page.derive(animations) if found.is_endless if not found.shows_waiting
    ]


def shows_progress(box: Box) -> bool:
    return is_part_of(box, _WAITING, _WRAPPERS) or any(
        element.attributes.get("aria-busy") == "true" for element in box.element.lineage()
    )


def layer_of(style: Style, longhand: str, number: int) -> Terms:
    """One item of a comma-separated value, which repeats as often as it is needed."""
    value = style.value(longhand)
    layers = split_at_commas(value.terms if value else ())
    return layers[number % len(layers)]


def seconds_in(layer: Terms) -> float | None:
    """The duration, which is the first time in it."""
    if not layer:
        return 0
    time = layer[0]
    return {"s": time.number, "ms": time.number / 1000}.get(time.value)


def _animations_on(page: Page, declaration: Declaration, box: Box) -> Iterator[Animation]:
    style = box.style
    names = style.value("animation-name")
    layers = split_at_commas(names.terms if names else ())
    for number, layer in enumerate(layers):
        name = next((term for term in layer if term.value in page.styles.keyframes), None)
        seconds = seconds_in(layer_of(style, "animation-duration", number))
        if name and seconds != 0 and style.keyword("animation-play-state") != "paused":
            count = layer_of(style, "animation-iteration-count", number)
            is_endless = any(term.keyword == "infinite" for term in count)
            frames = page.styles.keyframes[name.value]
            yield Animation(declaration, box, name, frames, is_endless, seconds, len(layers) == 1)
