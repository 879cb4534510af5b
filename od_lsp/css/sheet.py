"""A stylesheet as a flat list of rules, with nesting undone."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from od_lsp.css.split import COMMENT, PLAIN_DECLARATION, split
from od_lsp.css.tokens import Token, tokenize
from od_lsp.text.excerpt import Excerpt
from od_lsp.text.source import FileError, Location, Source, Span

if TYPE_CHECKING:
    from od_lsp.css.terms import Terms

MAX_NESTING = 64
_MAX_SELECTOR_LENGTH = 20_000  # `& &` doubles a selector at each level

_NAME = re.compile(
    rf"((?:[\w-]|[^\0-\x7f]|\\.)++)(?:\s++|{COMMENT})*+:(?:\s++|{COMMENT})*+", re.DOTALL
)
_IMPORTANT = re.compile(r"!\s*important\Z", re.IGNORECASE)
_AT_RULE = re.compile(r"@([\w-]*)\s*(.*)", re.DOTALL)
_MAY_HIDE_COMMA = re.compile(r"""[(\[{"'\\/]""")
_SCOPE_ROOT = re.compile(r"\(([^()]*)\)")
# What Vue, Svelte and CSS modules add to selectors.
_UNSCOPED = re.compile(r":(?:global|deep|slotted|v-deep)\(")
_PARENT = re.compile(r"""(\\.|\[[^\]]*\])|&""")


class Condition(NamedTuple):
    """An enclosing `@media`, `@supports`, `@container` or the like."""

    name: str
    query: str


class Import(NamedTuple):
    address: str
    conditions: tuple[Condition, ...]
    layer: str


class StyleRule:
    """A block of declarations. A keyframe or a `style` attribute has no selector."""

    __slots__ = ("applies", "conditions", "declarations", "expanded", "frame", "layer", "selector")

    def __init__(
        self,
        selector: str,
        conditions: tuple[Condition, ...] = (),
        layer: str = "",
        frame: str = "",
    ) -> None:
        self.selector = selector
        self.conditions = conditions
        self.layer = layer
        # For a keyframe, its place in the animation, such as `50%, to`.
        self.frame = frame
        self.declarations: list[Declaration] = []
        # The class lists of its `@apply` statements, as offsets in the sheet.
        self.applies: tuple[Span, ...] = ()
        # Kept here by the cascade: by longhand, the normal and the important declarations; and
        # whether any is a custom property.
        self.expanded: tuple[dict[str, Declaration], dict[str, Declaration], bool] | None = None


class Declaration:
    __slots__ = (
        "end",
        "excerpt",
        "important",
        "name",
        "rule",
        "start",
        "terms",
        "value",
        "value_start",
    )

    def __init__(
        self,
        name: str,
        value: str,
        important: bool,
        rule: StyleRule,
        excerpt: Excerpt,
        offsets: tuple[int, int, int],
    ) -> None:
        self.name = name
        self.value = value
        self.important = important
        self.rule = rule
        self.excerpt = excerpt
        self.start, self.value_start, self.end = offsets
        # Kept here by `as_written`.
        self.terms: Terms | None = None

    @property
    def is_custom(self) -> bool:
        return self.name.startswith("--")

    @property
    def is_attribute(self) -> bool:
        """Whether it is written as `fill="red"`, with no name and colon of its own."""
        return self.start == self.value_start

    @property
    def takes_spaces(self) -> bool:
        return not self.excerpt.is_unquoted_attribute

    @property
    def source(self) -> Source:
        return self.excerpt.source

    @property
    def tokens(self) -> tuple[Token, ...]:
        return tokenize(self.value)

    @property
    def location(self) -> Location:
        return self.excerpt.locate(self.start, self.end)

    @property
    def value_location(self) -> Location:
        return self.locate(0, len(self.value))

    def locate(self, start: int, end: int) -> Location:
        """Where a part of the value is."""
        return self.excerpt.locate(self.value_start + start, self.value_start + end)


class Sheet:
    def __init__(self, excerpt: Excerpt) -> None:
        self.excerpt = excerpt
        self.rules: list[StyleRule] = []
        self.imports: list[Import] = []
        self.layers: list[str] = []
        self.comments: list[Span] = []
        # The `@property` rules, by the custom property that each describes.
        self.registered: dict[str, StyleRule] = {}
        self.keyframes: dict[str, list[StyleRule]] = {}
        self.has_tailwind_directive = False
        self.by_property: dict[str, list[Declaration]] = {}

    def index_properties(self) -> None:
        """Call it when `rules` has changed."""
        by_property: dict[str, list[Declaration]] = defaultdict(list)
        for rule in self.rules:
            for declaration in rule.declarations:
                by_property[declaration.name].append(declaration)
        self.by_property = dict(by_property)


class _Block(NamedTuple):
    rule: StyleRule
    takes_declarations: bool
    frames: list[StyleRule] | None = None


def parse_sheet(excerpt: Excerpt) -> Sheet:
    return _parse(excerpt, inline=False)


def parse_style_attribute(excerpt: Excerpt) -> Sheet:
    return _parse(excerpt, inline=True)


def _parse(excerpt: Excerpt, *, inline: bool) -> Sheet:
    sheet = Sheet(excerpt)
    css = excerpt.text
    blocks = [_Block(StyleRule(""), takes_declarations=inline)]
    for start, end, ender in split(css, sheet.comments, in_block=inline, in_runs=True):
        block = blocks[-1]
        if ender == "{":
            if len(blocks) > MAX_NESTING:
                message = (
                    f"CSS blocks nest deeper than the limit of {MAX_NESTING}. Is a }} missing?"
                )
                raise FileError(excerpt.source.path, message, excerpt.locate(start, end))
            blocks.append(_open(sheet, block, css[start:end], start))
            continue
        if ender == "plain":
            if block.takes_declarations:
                _add_plain_block(sheet, block.rule, start, end)
        elif css.startswith("@", start, end):
            _read_statement(sheet, block.rule, css[start:end], start)
        elif block.takes_declarations and (name := _NAME.match(css, start, end)):
            _add_declaration(sheet, block.rule, name, end)
        if ender == "}" and len(blocks) > 1:
            blocks.pop()
            outer = blocks[-1].rule
            if outer.selector and outer.declarations:  # what follows a nested rule comes after it
                rest = StyleRule(outer.selector, outer.conditions, outer.layer)
                blocks[-1] = blocks[-1]._replace(rule=rest)
    sheet.index_properties()
    return sheet


def _add_declaration(sheet: Sheet, rule: StyleRule, name: re.Match[str], end: int) -> None:
    value = name.string[name.end() : end]
    important = _IMPORTANT.search(value) if "!" in value else None
    if important:
        value = value[: important.start()].rstrip()
    key = name[1] if name[1].startswith("--") else name[1].lower()
    offsets = (name.start(), name.end(), end)
    _declarations_of(sheet, rule).append(
        Declaration(key, value, bool(important), rule, sheet.excerpt, offsets)
    )


def _add_plain_block(sheet: Sheet, rule: StyleRule, start: int, end: int) -> None:
    excerpt = sheet.excerpt
    _declarations_of(sheet, rule).extend(
        [
            Declaration(name, value, False, rule, excerpt, (start + a, start + b, start + c))
            for name, value, a, b, c in _plain_declarations(excerpt.text[start:end])
        ]
    )


@lru_cache(maxsize=4_000)
def _plain_declarations(block: str) -> list[tuple[str, str, int, int, int]]:
    """Cached, since a keystroke changes one block at most."""
    found: list[tuple[str, str, int, int, int]] = []
    for match in PLAIN_DECLARATION.finditer(block):
        name, value, at = match[1], match[2].rstrip(), match.start(2)
        name = name if name[:2] == "--" else name.lower()
        found.append((name, value, match.start(), at, at + len(value)))
    return found


def _declarations_of(sheet: Sheet, rule: StyleRule) -> list[Declaration]:
    """A rule joins the sheet when it first has something in it."""
    if not rule.declarations and not rule.applies:
        sheet.rules.append(rule)
    return rule.declarations


def _open(sheet: Sheet, parent: _Block, prelude: str, offset: int) -> _Block:
    outer = parent.rule
    selector, conditions, layer = outer.selector, outer.conditions, outer.layer
    at_rule = _AT_RULE.match(prelude)
    if parent.frames is not None:
        parent.frames.append(StyleRule("", conditions, layer, frame=prelude))
        return _Block(parent.frames[-1], takes_declarations=bool(prelude))
    if not at_rule:
        written = _UNSCOPED.sub(":is(", prelude) if "(" in prelude else prelude
        written = written.replace(":scope", "&") if selector else written
        selector = nest(written, selector) if prelude else ""
        return _Block(StyleRule(selector, conditions, layer), takes_declarations=bool(prelude))
    name, query = at_rule[1].lower(), at_rule[2]
    if name == "property":
        sheet.registered[query] = StyleRule("")
        return _Block(sheet.registered[query], takes_declarations=True)
    if name.endswith("keyframes"):
        frames = sheet.keyframes[query.strip("\"'")] = []
        return _Block(StyleRule("", conditions, layer), takes_declarations=False, frames=frames)
    if name == "layer":
        layer = _sublayer(layer, query or f"<{offset}>")
        sheet.layers.append(layer)
    elif name == "theme":
        selector, layer = ":root", "theme"
        sheet.layers.append(layer)
    elif name == "scope" and (root := _SCOPE_ROOT.fullmatch(query)):
        selector = nest(f":where({root[1]})", selector)
    else:
        conditions += (Condition(name, query),)
    # Directly inside `@font-face` or `@page` there is no selector, and nothing is styled.
    return _Block(StyleRule(selector, conditions, layer), takes_declarations=bool(selector))


def _sublayer(outer: str, name: str) -> str:
    return f"{outer}.{name.strip()}" if outer else name.strip()


def nest(selector: str, parent: str) -> str:
    """A nested selector, written out in full."""
    if not parent:
        return selector
    if len(parent) * (selector.count("&") + selector.count(",") + 1) > _MAX_SELECTOR_LENGTH:
        return "&"  # no valid selector, so it matches nothing
    whole = f":is({parent})"

    def resolve(part: str) -> str:
        if "&" not in part:
            part = f"& {part}"
        if part.startswith("&") and "," not in parent:
            part = parent + part[1:]
        return _PARENT.sub(lambda match: match[1] or whole, part)

    return ", ".join(map(resolve, split_list(selector)))


def split_list(text: str) -> list[str]:
    """The items of a comma-separated list."""
    if "," not in text:
        return [text.strip()]
    if not _MAY_HIDE_COMMA.search(text):
        return [item.strip() for item in text.split(",")]
    commas = [token.start for token in tokenize(text) if token[:2] == ("literal", ",")]
    bounds = zip([-1, *commas], [*commas, len(text)], strict=True)
    return [text[after + 1 : before].strip() for after, before in bounds]


def _read_statement(sheet: Sheet, outer: StyleRule, text: str, offset: int) -> None:
    at_rule = _AT_RULE.match(text)
    if not at_rule:
        return
    name, rest = at_rule[1].lower(), at_rule[2]
    if name == "layer":
        sheet.layers += [_sublayer(outer.layer, layer) for layer in rest.split(",")]
    elif name == "import" and not sheet.rules and (found := _read_import(rest)):
        sheet.imports.append(found)
    elif name == "tailwind":
        sheet.has_tailwind_directive = True
    elif name == "apply" and outer.selector:
        _declarations_of(sheet, outer)
        outer.applies += (Span(offset + at_rule.start(2), offset + len(text)),)


def _read_import(prelude: str) -> Import | None:
    tokens = tokenize(prelude)
    if not tokens or tokens[0].kind not in ("url", "string"):
        return None
    address = tokens[0].value
    layer = ""
    conditions: list[Condition] = []
    for token in tokens[1:]:
        if token.value == "layer":
            layer = "".join(part.value for part in token.args) or f"<{address}>"
        elif token.value == "supports":
            conditions.append(Condition("supports", prelude[token.start + 8 : token.end]))
        elif token.kind != "function":
            conditions.append(Condition("media", prelude[token.start :]))
            break
    return Import(address, tuple(conditions), layer)
