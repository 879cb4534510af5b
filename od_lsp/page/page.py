"""A file with its styles: all that a rule may look at."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from od_lsp.brand.brand import Brand
from od_lsp.css.media import PHONE_WIDTH
from od_lsp.css.selectors import parse_selectors
from od_lsp.css.sheet import Declaration
from od_lsp.css.shorthands import longhands_of
from od_lsp.page.cascade import Style
from od_lsp.page.prose import Prose
from od_lsp.page.scripts import Script, find_scripts
from od_lsp.page.stage import Stage
from od_lsp.page.stand_ins import build_stand_ins
from od_lsp.page.styles import Candidate, SheetLoader, Styles
from od_lsp.page.themes import Theme, find_themes
from od_lsp.page.tree import Document, Element
from od_lsp.page.visibility import Visibility

T = TypeVar("T")


class Application(NamedTuple):
    """A declaration, and a box that it takes effect on."""

    declaration: Declaration
    style: Style


class Page:
    def __init__(
        self,
        document: Document,
        load: SheetLoader,
        brand: Brand,
        is_defined_elsewhere: Callable[[str], bool] = lambda name: False,
    ) -> None:
        # Whether any file in the project defines this custom property.
        self.is_defined_elsewhere = is_defined_elsewhere
        self.brand = brand
        self.document = document
        self.source = document.source
        self.styles = Styles(document, load)
        self._derived: dict[Callable[[Page], Any], Any] = {}

    def derive(self, analysis: Callable[["Page"], T]) -> T:
        """Run an analysis that several rules share, once."""
        if analysis not in self._derived:
            self._derived[analysis] = analysis(self)
        result: T = self._derived[analysis]
        return result

    @cached_property
    def themes(self) -> list[Theme]:
        return find_themes(self.styles.rules())

    @cached_property
    def prose(self) -> Prose:
        return Prose(self.document)

    @cached_property
    def scripts(self) -> list[Script]:
        return list(find_scripts(self.document))

    @cached_property
    def _stage(self) -> Stage:
        return Stage(self.document.elements, self.styles, self.themes)

    @cached_property
    def _visibility(self) -> Visibility:
        return Visibility(self._stage.at_rest(Theme()), self.styles, self.scripts)

    def style(self, element: Element) -> Style:
        """As the page loads, on a desktop screen."""
        return self._stage.at_rest(Theme()).style(element.index)

    def is_hidden(self, element: Element) -> bool:
        return self._visibility.is_hidden(element)

    @cached_property
    def root_styles(self) -> list[Style]:
        """The style of `<html>` in each theme."""
        stage = self._stage
        if not self.document.elements:
            stage = self._stand_in_stage([":root"])
        return [stage.at_rest(theme).style(0) for theme in self.themes]

    def declared(self, names: Iterable[str]) -> list[Candidate]:
        """The declarations of these properties that the user can edit."""
        editable = self.styles.editable
        return [
            candidate
            for name in names
            for candidate in self.styles.candidates(name)
            if candidate.declaration.source is editable.get(candidate.declaration.source.path)
        ]

    def applications(
        self, candidates: Iterable[Candidate], matters: Callable[[str], bool] = bool
    ) -> Iterator[Application]:
        """Where each declaration wins one of its longhands that `matters`.

        Every theme is tried, with the declaration's media query and state met. A rule that matches
        no element is applied to a stand-in.
        """
        unmatched: list[Candidate] = []
        for candidate in candidates:
            if next(self._stage.targets(candidate), None) is None:
                unmatched.append(candidate)
                continue
            for style in _winning(self._stage, candidate, matters):
                if not self.is_hidden(style.element):
                    yield Application(candidate.declaration, style)
        if not unmatched:
            return
        stage = self._stand_in_stage(c.declaration.rule.selector for c in unmatched)
        for candidate in unmatched:
            # A keyframe, or a selector that we cannot read, still sees the root's tokens.
            readable = parse_selectors(candidate.declaration.rule.selector)
            for style in _winning(stage, candidate, matters) if readable else self._orphans:
                yield Application(candidate.declaration, style)

    @cached_property
    def _orphans(self) -> list[Style]:
        stage = self._stand_in_stage(["body"])
        return [stage.at_rest(theme).style(1, "unknown") for theme in self.themes]

    def _stand_in_stage(self, selector_lists: Iterable[str]) -> Stage:
        selectors = dict.fromkeys(s for text in selector_lists for s in parse_selectors(text))
        elements, subjects = build_stand_ins(selectors, self.document.elements)
        return Stage(elements, self.styles, self.themes, subjects)


def _winning(stage: Stage, candidate: Candidate, matters: Callable[[str], bool]) -> list[Style]:
    declaration = candidate.declaration
    every = longhands_of(declaration.name)
    longhands = [longhand for longhand in every if matters(longhand)] or every

    def wins(style: Style) -> bool:
        return any(style.declared(longhand) is declaration for longhand in longhands)

    # What a wide screen overrides may still be what a phone shows.
    found = list(filter(wins, stage.targets(candidate)))
    return found or list(filter(wins, stage.targets(candidate, PHONE_WIDTH)))
