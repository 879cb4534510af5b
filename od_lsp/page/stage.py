"""One tree under every theme, screen and state that its CSS provides for."""

from collections.abc import Iterator, Mapping, Set

from od_lsp.css.media import DESKTOP_WIDTH, Screen, nearest_meeting
from od_lsp.css.selectors import Selector, parse_selectors
from od_lsp.page.cascade import Cascade, Style
from od_lsp.page.matcher import Matcher, TreeIndex
from od_lsp.page.styles import Candidate, Styles
from od_lsp.page.themes import Switch, Theme
from od_lsp.page.tree import Element

_AT_REST: frozenset[str] = frozenset()


class Stage:
    def __init__(
        self,
        elements: list[Element],
        styles: Styles,
        themes: list[Theme],
        stand_ins: Mapping[Selector, int] | None = None,
    ) -> None:
        self._tree = TreeIndex(elements)
        self._styles = styles
        self._themes = themes
        self._stand_ins = stand_ins
        self._plain = Matcher(self._tree)
        self._matchers: dict[tuple[Switch | None, frozenset[str]], Matcher] = {}
        self._cascades: dict[tuple[Theme, Screen, frozenset[str]], Cascade] = {}

    def at_rest(self, theme: Theme) -> Cascade:
        return self._cascade(theme, Screen(scheme=theme.scheme), _AT_REST)

    def targets(self, candidate: Candidate, width: float = DESKTOP_WIDTH) -> Iterator[Style]:
        """What the declaration aims at in each theme, once its media query and state are met."""
        for theme in self._themes:
            screen = nearest_meeting(Screen(width, theme.scheme), candidate.conditions)
            if screen is None:
                continue
            if candidate.element:
                yield self._cascade(theme, screen, _AT_REST).style(candidate.element.index)
            for selector in parse_selectors(candidate.declaration.rule.selector):
                states = selector.needed_states
                if self._stand_ins is None:
                    indices = sorted(self._matcher(theme, states).match(selector))
                else:
                    indices = [self._stand_ins[selector]]
                for index in indices:
                    yield self._cascade(theme, screen, states).style(index, selector.pseudo_element)

    def _matcher(self, theme: Theme, states: frozenset[str]) -> Matcher:
        key = (theme.switch, states)
        if not any(key):
            return self._plain
        if key not in self._matchers:
            self._matchers[key] = Matcher(self._tree, *key, plain=self._plain)
        return self._matchers[key]

    def _cascade(self, theme: Theme, screen: Screen, states: frozenset[str]) -> Cascade:
        key = (theme, screen, states)
        if key not in self._cascades:
            matcher, stand_ins = self._matcher(theme, states), self._stand_ins

            def match(selector: Selector) -> Set[int]:
                found = matcher.match(selector)
                # A stand-in cannot meet every `:nth-child()` or `:has()`, so it matches by decree.
                if stand_ins and selector in stand_ins and selector.needed_states <= states:
                    return found | {stand_ins[selector]}
                return found

            self._cascades[key] = Cascade(
                self._tree.elements, self._styles, match, screen, presumed=stand_ins is not None
            )
        return self._cascades[key]
