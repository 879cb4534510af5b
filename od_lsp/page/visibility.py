"""Which elements are never seen."""

import re
from collections.abc import Iterable
from functools import cached_property

from od_lsp.css.selectors import parse_selectors
from od_lsp.page.cascade import Cascade
from od_lsp.page.scripts import Script
from od_lsp.page.styles import Styles
from od_lsp.page.tree import Element

_HIDING = {"display": "none", "visibility": "hidden"}
FOR_SCREEN_READERS = frozenset({"sr-only", "visually-hidden", "screen-reader-text"})
# Drawn wherever they are referred to, even from inside a hidden <svg>.
_SVG_DEFINITIONS = frozenset({"defs", "symbol", "pattern", "lineargradient", "radialgradient"})
_SVG_STENCILS = frozenset({"mask", "clippath"})


class Visibility:
    """A slide, tab or dialog that is hidden at rest is seen later, so it does not count."""

    def __init__(self, at_rest: Cascade, styles: Styles, scripts: Iterable[Script]) -> None:
        self._cascade = at_rest
        self._styles = styles
        self._scripts = scripts
        self._hidden: dict[Element, bool] = {}

    def is_hidden(self, element: Element) -> bool:
        if element in self._hidden:
            return self._hidden[element]
        if element.parent and element.parent in self._hidden:
            return self._judge(element, is_inside_hidden=self._hidden[element.parent])
        unjudged: list[Element] = []
        hidden = False
        for ancestor in element.lineage():
            if ancestor in self._hidden:
                hidden = self._hidden[ancestor]
                break
            unjudged.append(ancestor)
        for ancestor in reversed(unjudged):
            hidden = self._judge(ancestor, is_inside_hidden=hidden)
        return hidden

    def _judge(self, element: Element, *, is_inside_hidden: bool) -> bool:
        hidden = element.tag not in _SVG_DEFINITIONS and (is_inside_hidden or self._hides(element))
        self._hidden[element] = hidden
        return hidden

    def _hides(self, element: Element) -> bool:
        if element.tag in _SVG_STENCILS or not FOR_SCREEN_READERS.isdisjoint(element.classes):
            return True
        style = self._cascade.box(element.index).style
        display = style.winners.get("display")
        if "visibility" not in style.winners and (not display or display.value.lower() != "none"):
            return False
        names = {*element.classes, element.attributes.get("id", "")}
        names.discard("")
        return any(
            (declaration := style.declared(name))
            and declaration.value.lower() == hiding
            and self._shown[name].isdisjoint({*names, element.tag})
            and not self.may_be_scripted(element)
            for name, hiding in _HIDING.items()
        )

    def may_be_scripted(self, element: Element) -> bool:
        names = {*element.classes, element.attributes.get("id", "")} - {""}
        # Scripts show panels and messages. A bare label inside a link is hidden for good.
        is_label = (
            element.tag == "span"
            and "id" not in element.attributes
            and element.last == element.index
        )
        if names and not is_label and self._has_unread_script:
            return True
        return not self._script_words.isdisjoint(names or {element.tag})

    @cached_property
    def _has_unread_script(self) -> bool:
        return any(e.tag == "script" and "src" in e.attributes for e in self._cascade.elements)

    @cached_property
    def _script_words(self) -> set[str]:
        return {
            word for script in self._scripts for word in re.findall(r"[\w-]+", script.excerpt.text)
        }

    @cached_property
    def _shown(self) -> dict[str, set[str]]:
        """Per property, the names that a rule such as `.slide.active` or a media query shows."""
        shown: dict[str, set[str]] = {name: set() for name in _HIDING}
        for name, subjects in shown.items():
            for declaration, conditions, *_ in self._styles.candidates(name):
                if declaration.value.lower() == _HIDING[name]:
                    continue
                for selector in parse_selectors(declaration.rule.selector):
                    subject = selector.chain[-1]
                    is_plain = len(selector.chain) == 1 and sum(selector.specificity) <= 1
                    if conditions or not is_plain:
                        names = [*subject.classes, *subject.ids]
                        # In `section.active`, the class is the state and the tag is the subject.
                        subjects.update(names if len(names) > 1 else [*names, subject.tag])
            subjects.discard("")
        return shown
