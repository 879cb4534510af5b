"""The parts of a value once `var()` is substituted, each knowing where it was written."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from od_lsp.css.sheet import Declaration
from od_lsp.css.tokens import Kind, Token
from od_lsp.text.source import Location

_MAX_TERMS = 2_000  # `--b: var(--a) var(--a)` doubles a value at each step


class Term(NamedTuple):
    token: Token
    declaration: Declaration
    args: tuple["Term", ...] = ()
    # The `var()` that brought it into the value being read.
    reference: "Term | None" = None
    size: int = 1

    @property
    def kind(self) -> Kind:
        return self.token.kind

    @property
    def value(self) -> str:
        return self.token.value

    @property
    def number(self) -> float:
        return self.token.number

    @property
    def keyword(self) -> str:
        return self.token.value.lower() if self.token.kind == "ident" else ""

    @property
    def function(self) -> str:
        return self.token.value if self.token.kind == "function" else ""

    @property
    def is_unknown(self) -> bool:
        """Whether it is a `var()` that could not be resolved."""
        return self.function == "var"

    @property
    def location(self) -> Location:
        return self.declaration.locate(self.token.start, self.token.end)

    @property
    def css(self) -> str:
        if self.args:
            return f"{self.function}({' '.join(arg.css for arg in self.args)})"
        return self.declaration.value[self.token.start : self.token.end]

    def is_literal(self, character: str) -> bool:
        return self.token.kind == "literal" and self.token.value == character


Terms = tuple[Term, ...]
Variables = Callable[[str], Terms | None]


def as_written(declaration: Declaration) -> Terms:
    """The value with each `var()` left as it stands, name and fallback included."""

    def bind(tokens: tuple[Token, ...]) -> Terms:
        return tuple(Term(token, declaration, bind(token.args)) for token in tokens)

    return bind(declaration.tokens)


def substitute(declaration: Declaration, variables: Variables) -> Terms:
    """The value with each `var()` replaced. One that is undefined stays, as an unknown term."""

    def expand(tokens: tuple[Token, ...]) -> Terms:
        terms: list[Term] = []
        room = _MAX_TERMS
        for token in tokens:
            if token[:2] != ("function", "var"):
                args = expand(token.args) if token.args else ()
                terms.append(Term(token, declaration, args, size=1 + _size(args)))
                continue
            reference = Term(token, declaration)
            found = variables(token.args[0].value) if token.args else None
            if found is None and len(token.args) > 1:
                found = expand(token.args[2:])
            if found is None or (room := room - _size(found)) < 0:
                terms.append(reference)
            else:
                terms += [term._replace(reference=reference) for term in found]
        return tuple(terms)

    return expand(declaration.tokens)


def _size(terms: Terms) -> int:
    return sum(term.size for term in terms)


def walk(terms: Iterable[Term]) -> Iterator[Term]:
    for term in terms:
        yield term
        yield from walk(term.args)


def split_at_commas(terms: Terms) -> list[Terms]:
    groups: list[list[Term]] = [[]]
    for term in terms:
        if term.is_literal(","):
            groups.append([])
        else:
            groups[-1].append(term)
    return [tuple(group) for group in groups]


def references(declaration: Declaration, name: str) -> list[Term]:
    """Each `var(name)` in the declaration."""
    if name not in declaration.value:
        return []
    terms = walk(as_written(declaration))
    return [term for term in terms if term.is_unknown and term.args and term.args[0].value == name]
