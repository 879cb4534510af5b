"""Computed styles. A property is cascaded for the whole tree when it is first asked for."""

from collections.abc import Callable, Iterator, Set
from typing import NamedTuple

from od_lsp.css.lengths import ABSOLUTE_UNITS, DEFAULT_FONT_SIZE, pixels
from od_lsp.css.media import Screen
from od_lsp.css.selectors import Selector, Specificity, parse_selectors
from od_lsp.css.sheet import Declaration
from od_lsp.css.shorthands import FONT_SIZES, part_for, properties_setting
from od_lsp.css.terms import Term, Terms, substitute
from od_lsp.page.styles import Candidate, Styles
from od_lsp.page.tree import Element

MAX_VARIABLE_DEPTH = 32

_INHERITED = frozenset(
    {"color", "font-family", "font-size", "letter-spacing", "text-transform", "visibility"}
)

# An element's index, and the name of one of its pseudo-elements or "".
Box = tuple[int, str]
Rank = tuple[bool, tuple[int, int], Specificity, tuple[int, int]]


class Winner(NamedTuple):
    rank: Rank
    declaration: Declaration


class Value(NamedTuple):
    terms: Terms
    declaration: Declaration
    # Where the declaration applies: an ancestor, if the value is inherited.
    owner: "Style"

    @property
    def keyword(self) -> str:
        return self.terms[0].keyword if len(self.terms) == 1 else ""


class Cascade:
    """One tree, in one theme, on one screen, in one state."""

    def __init__(
        self,
        elements: list[Element],
        styles: Styles,
        match: Callable[[Selector], Set[int]],
        screen: Screen,
        *,
        presumed: bool,
    ) -> None:
        self.elements = elements
        self.screen = screen
        # Whether the tree was made up to suit selectors that match nothing in the page.
        self.presumed = presumed
        self.resolving: list[tuple[Style, str]] = []
        self._styles = styles
        self._match = match
        self._winners: dict[str, dict[Box, Winner]] = {}
        self._boxes: dict[Box, Style] = {}

    def style(self, index: int, pseudo: str = "") -> "Style":
        box = (index, pseudo)
        if box not in self._boxes:
            self._boxes[box] = Style(self, self.elements[index], pseudo)
        return self._boxes[box]

    def winners(self, longhand: str) -> dict[Box, Winner]:
        if longhand not in self._winners:
            best: dict[Box, Winner] = {}
            for name in properties_setting(longhand):
                for candidate in self._styles.candidates(name):
                    for box, winner in self._contenders(candidate):
                        if box not in best or best[box].rank < winner.rank:
                            best[box] = winner
            self._winners[longhand] = best
        return self._winners[longhand]

    def _contenders(self, candidate: Candidate) -> Iterator[tuple[Box, Winner]]:
        declaration, conditions, tier, order, element = candidate
        if not declaration.value or (conditions and not self.screen.meets(conditions)):
            return
        important = declaration.important
        if element and not self.presumed:
            yield (element.index, ""), Winner((important, tier, (0, 0, 0), order), declaration)
        for selector in parse_selectors(declaration.rule.selector):
            if indices := self._match(selector):
                winner = Winner((important, tier, selector.specificity, order), declaration)
                for index in indices:
                    yield (index, selector.pseudo_element), winner


class Style:
    """The style of one element or pseudo-element."""

    __slots__ = ("_variables", "cascade", "element", "pseudo")

    def __init__(self, cascade: Cascade, element: Element, pseudo: str) -> None:
        self.cascade = cascade
        self.element = element
        self.pseudo = pseudo
        self._variables: dict[str, Terms | None] = {}

    @property
    def parent(self) -> "Style | None":
        above = self.element if self.pseudo else self.element.parent
        return self.cascade.style(above.index) if above else None

    def lineage(self) -> Iterator["Style"]:
        style: Style | None = self
        while style:
            yield style
            style = style.parent

    def winner(self, longhand: str) -> Winner | None:
        return self.cascade.winners(longhand).get((self.element.index, self.pseudo))

    def declared(self, longhand: str) -> Declaration | None:
        """The declaration that wins on this box itself."""
        winner = self.winner(longhand)
        return winner.declaration if winner else None

    def value(self, longhand: str) -> Value | None:
        """None for the initial value."""
        inherits = longhand in _INHERITED
        for style in self.lineage():
            if declaration := style.declared(longhand):
                terms = style.resolve(declaration)
                keyword = terms[0].keyword if len(terms) == 1 else ""
                if keyword == "inherit" or (keyword in ("unset", "revert") and inherits):
                    continue
                terms = part_for(longhand, declaration.name, terms)
                is_initial = not terms or keyword in ("initial", "unset", "revert")
                return None if is_initial else Value(terms, declaration, style)
            if not inherits:
                break
        return None

    def keyword(self, longhand: str) -> str:
        value = self.value(longhand)
        return value.keyword if value else ""

    def resolve(self, declaration: Declaration) -> Terms:
        return substitute(declaration, self.variable)

    def variable(self, name: str) -> Terms | None:
        if name in self._variables:
            return self._variables[name]
        for owner in self.lineage():
            declaration = owner.declared(name)
            if declaration and declaration.value not in ("inherit", "unset"):
                return self._variables.setdefault(name, owner._own_variable(declaration))
        return None

    def _own_variable(self, declaration: Declaration) -> Terms | None:
        name, resolving = declaration.name, self.cascade.resolving
        if name in self._variables:
            return self._variables[name]
        if (self, name) in resolving or len(resolving) >= MAX_VARIABLE_DEPTH:
            # All of a cycle is invalid, fallbacks or not.
            first = resolving.index((self, name)) if (self, name) in resolving else 0
            for style, pending in resolving[first:]:
                style._variables[pending] = None
            return None
        resolving.append((self, name))
        try:
            terms = None if declaration.value == "initial" else self.resolve(declaration)
        finally:
            resolving.pop()
        return self._variables.setdefault(name, terms)

    def font_size(self) -> float | None:
        """In pixels. None if it cannot be known."""
        values: list[Value] = []
        style: Style | None = self
        while style and (value := style.value("font-size")):
            values.append(value)
            style = value.owner.parent
        size: float | None = DEFAULT_FONT_SIZE
        root_size = size
        for value in reversed(values):
            scale = self._scale(size, root_size)
            if size is not None:
                scale["%"] = size / 100
            size = FONT_SIZES.get(value.keyword) or pixels(value.terms[0], scale)
            if value.owner.parent is None:
                root_size = size
        return size

    def pixels(self, term: Term) -> float | None:
        """A length in this box's context. None if it cannot be known."""
        if term.kind == "number" or term.value in ABSOLUTE_UNITS:
            return pixels(term, ABSOLUTE_UNITS)
        *_, root = self.lineage()
        return pixels(term, self._scale(self.font_size(), root.font_size()))

    def length(self, longhand: str) -> float | None:
        value = self.value(longhand)
        return value.owner.pixels(value.terms[0]) if value else None

    def _scale(self, font_size: float | None, root_size: float | None) -> dict[str, float]:
        relative = {"em": font_size, "rem": root_size, "vw": self.cascade.screen.width / 100}
        return ABSOLUTE_UNITS | {unit: size for unit, size in relative.items() if size is not None}
