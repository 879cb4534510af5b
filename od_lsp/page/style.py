"""Computed styles. Boxes that match the same rules under the same parent share one."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from od_lsp.css.color import BLACK, TRANSPARENT, WHITE, Color, color_of
from od_lsp.css.fonts import FontSize, font_size_from, font_weight_from
from od_lsp.css.lengths import ABSOLUTE_UNITS, evaluate, pixels
from od_lsp.css.media import DESKTOP_HEIGHT, Screen
from od_lsp.css.sheet import Declaration
from od_lsp.css.shorthands import CSS_WIDE, INHERITED
from od_lsp.css.terms import Term, Terms, as_written, walk
from od_lsp.page.certainty import Firmness
from od_lsp.page.rulebook import Cascaded
from od_lsp.page.variables import Scope

T = TypeVar("T")

_NONE: frozenset[str] = frozenset()
_MONOSPACE_SHARE = 13 / 16  # browsers shrink bare `monospace` unless a length fixed the size


class Value(NamedTuple):
    terms: Terms
    declaration: Declaration
    # Where the declaration applies: an ancestor's, if the value is inherited.
    owner: "Style"

    @property
    def keyword(self) -> str:
        return self.terms[0].keyword if len(self.terms) == 1 else ""

    @property
    def is_unknown(self) -> bool:
        return any(term.is_unknown for term in walk(self.terms))


class Viewport:
    """What is above the root of the page."""

    def __init__(self, screen: Screen, scope: Scope, *, color_scheme: str) -> None:
        self.screen = screen
        self.scope = scope
        # From <meta name="color-scheme">.
        self.color_scheme = color_scheme
        width, height = screen.width / 100, DESKTOP_HEIGHT / 100
        sizes = {"w": width, "h": height, "min": min(width, height), "max": max(width, height)}
        self.units = ABSOLUTE_UNITS | {
            f"{kind}v{side}": size for kind in ("", "s", "l", "d") for side, size in sizes.items()
        }

    def is_dark_with(self, schemes: set[str]) -> bool:
        return "dark" in schemes and ("light" not in schemes or self.screen.scheme == "dark")


class Style:
    """Values are those that the CSS in sight gives; `knows` says whether that is the whole truth.

    A typed value is None where it cannot be worked out, as behind an undefined `var()`.
    """

    __slots__ = (
        *("color", "font_size", "font_weight", "is_dark", "parent", "winners", "viewport"),
        *("_bar", "_cascaded", "_facts", "_owners", "_root", "_scope", "_size", "_unsure"),
    )

    def __init__(
        self, viewport: Viewport, parent: "Style | None", cascaded: Cascaded, bar: Firmness
    ) -> None:
        self.viewport = viewport
        self.parent = parent
        # By longhand, the declarations that win on this box itself.
        self.winners = cascaded.winners
        self._cascaded = cascaded
        self._bar = bar
        self._facts: dict[object, Any] = {}
        above = parent._scope if parent else viewport.scope
        self._scope: Scope = above.child(self.winners) if cascaded.has_custom else above.heir
        self._root: Style = parent._root if parent else self
        self._owners: dict[str, Style] = parent._owners if parent else {}
        self._size: FontSize | None = parent._size if parent else FontSize()
        self._unsure: frozenset[str] = parent._unsure if parent else _NONE
        self.is_dark: bool = (
            parent.is_dark if parent else viewport.is_dark_with(set(viewport.color_scheme.split()))
        )
        self.color: Color | None = parent.color if parent else None
        self.font_size: float | None = parent.font_size if parent else FontSize().pixels
        self.font_weight: float | None = parent.font_weight if parent else 400
        if cascaded.inheritable or not parent:
            self._compute(cascaded.inheritable)
        if bar or self._unsure:
            self._weigh(cascaded.inheritable)

    def declared(self, longhand: str) -> Declaration | None:
        """The declaration that wins on this box itself."""
        return self.winners.get(longhand)

    def outranks(self, one: Declaration, other: Declaration) -> bool:
        place = self._cascaded.place
        return (one.important, place(one)) > (other.important, place(other))

    def knows(self, *longhands: str) -> bool:
        """Whether nothing out of sight, such as a remote sheet, could change these."""
        if not self._unsure.isdisjoint(longhands):
            return False
        return not self._bar or all(
            name in INHERITED or self._cascaded.firmness(name) >= self._bar for name in longhands
        )

    def value(self, longhand: str) -> Value | None:
        """None for the initial value."""
        owner = self._owners.get(longhand, self)
        if longhand not in owner.winners:
            return None
        facts = owner._facts
        if longhand not in facts:
            facts[longhand] = owner._own_value(longhand)
        value: Value | None = facts[longhand]
        return value

    def keyword(self, longhand: str) -> str:
        value = self.value(longhand)
        return value.terms[0].keyword if value and len(value.terms) == 1 else ""

    def length(self, longhand: str) -> float | None:
        """In pixels. None too if it is not set, or is a keyword or a percentage."""
        value = self.value(longhand)
        return value.owner.pixels(value.terms[0]) if value else None

    def paint(self, longhand: str) -> Color | None:
        """A colour. `background-color` starts out transparent, and any other as the text's."""
        value = self.value(longhand)
        if value is None:
            return TRANSPARENT if longhand == "background-color" else self.color
        return color_of(value.terms[0], self.color) if len(value.terms) == 1 else None

    def pixels(self, term: Term) -> float | None:
        """A length in this box's context."""
        if term.value == "px" and term.kind == "dimension":
            return term.number
        if term.kind == "number" or term.keyword:
            return pixels(term, ABSOLUTE_UNITS)
        if term.value == "rem" and term.kind == "dimension" and self._root.font_size is not None:
            return term.number * self._root.font_size
        return pixels(term, self._scale(self.font_size, self._root.font_size))

    @property
    def line_height(self) -> float | None:
        """In pixels. None too if it is `normal`, which depends on the font."""
        value = self.value("line-height")
        if value is None or len(value.terms) != 1:
            return None
        term, owner = value.terms[0], value.owner
        if not any(inner.kind == "dimension" for inner in walk(value.terms)):
            factor = evaluate(term, {})
            return None if factor is None or self.font_size is None else factor * self.font_size
        return owner._of_font_size(term)

    @property
    def letter_spacing(self) -> float | None:
        """In pixels."""
        value = self.value("letter-spacing")
        if value is None or value.keyword == "normal":
            return 0.0
        return value.owner._of_font_size(value.terms[0])

    @property
    def opacity(self) -> float | None:
        """Its own, whatever its ancestors' is."""
        value = self.value("opacity")
        amount = evaluate(value.terms[0], {"%": 0.01}) if value else 1.0
        return None if amount is None else min(max(amount, 0.0), 1.0)

    def resolve(self, declaration: Declaration) -> Terms:
        """The whole value, with `var()` and `light-dark()` decided as they are on this box."""
        return self._scope.resolve(declaration, is_dark=self.is_dark)

    def variable(self, name: str) -> Terms | None:
        return self._scope.variable(name)

    def derive(self, analysis: Callable[["Style"], T]) -> T:
        """Run an analysis once for all the boxes that share this style."""
        facts = self._facts
        if analysis not in facts:
            facts[analysis] = analysis(self)
        result: T = facts[analysis]
        return result

    def _own_value(self, longhand: str) -> Value | None:
        declaration = self.winners[longhand]
        if declaration.name == longhand and "(" not in declaration.value:
            terms = as_written(declaration)
        else:
            terms = self._scope.part(declaration, longhand, self.is_dark)
        if not terms:
            return None
        keyword = terms[0].keyword if len(terms) == 1 else ""
        if keyword in CSS_WIDE and not keyword.startswith("revert"):
            inherits = keyword == "inherit" or (keyword == "unset" and longhand in INHERITED)
            above = self.parent if inherits else None
            # A loop, since `div { background: inherit }` may hold at each of a thousand levels.
            while above and above.parent and above.winners.get(longhand) is declaration:
                if declaration.value != keyword:
                    break
                above = above.parent
            return above.value(longhand) if above else None
        return Value(terms, declaration, self)

    def _compute(self, own: list[str]) -> None:
        """Work out at once what most rules ask for, so that no lookup has to climb the tree."""
        self._owners = self._owners | dict.fromkeys(own, self)
        if "color-scheme" in own:
            value = self.value("color-scheme")
            schemes = {term.keyword for term in value.terms} if value else set()
            self.is_dark = self.viewport.is_dark_with(schemes)
        if "color" in own or not self.parent:
            initial = WHITE if self.is_dark else BLACK
            value = self.value("color")
            if value is None:
                self.color = initial
            elif value.owner is self:
                self.color = color_of(value.terms[0], self.color if self.parent else initial)
        if "font-weight" in own:
            value = self.value("font-weight")
            if value is None or value.owner is self:
                self.font_weight = font_weight_from(value and value.terms[0], self.font_weight)
        if "font-size" in own:
            value = self.value("font-size")
            if value is None or value.owner is self:
                above = self._size and self._size.pixels
                root = self._root.font_size
                self._size = font_size_from(
                    value and value.terms[0], self._size, self._scale(above, root)
                )
        if "font-size" in own or "font-family" in own:
            size = self._size
            is_shrunk = size and size.is_default and self.keyword("font-family") == "monospace"
            self.font_size = size and size.pixels * (_MONOSPACE_SHARE if is_shrunk else 1)

    def _weigh(self, own: list[str]) -> None:
        bar, firmness = self._bar, self._cascaded.firmness
        above = self._unsure
        unsure = set(INHERITED if bar > Firmness.ABSENT else above)
        for name in self.winners.keys() & INHERITED:
            leans_on_parent = name not in own or (name in above and self._is_relative(name))
            if firmness(name) < bar or (leans_on_parent and name in above):
                unsure.add(name)
            else:
                unsure.discard(name)
        self._unsure = above if unsure == above else frozenset(unsure)

    def _is_relative(self, longhand: str) -> bool:
        value = self.value(longhand)
        if value is None or value.owner is not self:
            return value is not None
        words = {term.value.lower() for term in walk(value.terms)}
        if longhand == "font-size":
            return not words.isdisjoint(("em", "%", "smaller", "larger"))
        return not words.isdisjoint(("currentcolor", "bolder", "lighter"))

    def _of_font_size(self, term: Term) -> float | None:
        if term.value == "%":
            return None if self.font_size is None else term.number * self.font_size / 100
        return self.pixels(term)

    def _scale(self, font_size: float | None, root_size: float | None) -> dict[str, float]:
        scale = self.viewport.units.copy()
        if font_size is not None:
            scale["em"] = font_size
        if root_size is not None:
            scale["rem"] = root_size
        return scale
