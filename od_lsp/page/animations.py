"""The keyframe animations that play on a page."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from od_lsp.css.sheet import Declaration, StyleRule
from od_lsp.css.terms import Term, Terms, split_at_commas
from od_lsp.page.cascade import Box
from od_lsp.page.page import Page
from od_lsp.page.style import Style

_BUSY_NAME = (
    r"(?<!down)(?<!pay)load(?:er|ing|\b)|spinner|skeleton|progress|placeholder|indeterminate|busy"
    r"|pending|waiting|thinking|buffering|processing|saving|shimmer"
)
_SLOWEST_SPINNER = 2.5  # seconds a turn
_NEAREST = 4  # boxes: itself and the wrappers that may carry a widget's name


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

    @property
    def shows_waiting(self) -> bool:
        """Whether it is a spinner, a skeleton or the like, which ends with the wait."""
        is_quick = (self.seconds or 0) <= _SLOWEST_SPINNER
        if is_quick and any(re.search("360deg|359deg|1turn", s.value) for s in self.steps(*_TURNS)):
            return True
        return bool(re.search(_BUSY_NAME, self.name.value.lower())) or shows_progress(self.box)


_TURNS = ("transform", "rotate")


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
    return bool(re.search(_BUSY_NAME, names_around(box)))


def names_around(box: Box) -> str:
    """What the markup calls the box and its nearest ancestors, in lower case."""
    words: list[str] = []
    for element, _ in zip(box.element.lineage(), range(_NEAREST), strict=False):
        if element.tag == "body" and words:
            break
        attributes = element.attributes
        # A utility such as `placeholder:text-gray-400` names nothing.
        words += [element.tag, *(name for name in element.classes if ":" not in name)]
        words += [attributes.get(name, "") for name in ("id", "role", "aria-label")]
        words += ["busy"] * (attributes.get("aria-busy") == "true")
    return " ".join(words).lower()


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
