"""Everything that styles a page, in cascade order."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from od_lsp.css.sheet import (
    Condition,
    Declaration,
    Sheet,
    StyleRule,
    parse_sheet,
    parse_style_attribute,
)
from od_lsp.page.tree import Document, Element
from od_lsp.text.excerpt import Excerpt
from od_lsp.text.source import Language, Source

MAX_SHEETS = 200

_BROWSER_CSS = """
h1 { font-size: 2em } h2 { font-size: 1.5em } h3 { font-size: 1.17em }
h5, small, sub, sup { font-size: .83em } h6 { font-size: .67em }
button, input, select, textarea {
  font-size: 13.333px; letter-spacing: normal; text-transform: none
}
[hidden] { display: none }
"""
BROWSER = Source(Path("browser.css"), _BROWSER_CSS, Language.CSS)
_BROWSER_SHEET = parse_sheet(Excerpt.whole(BROWSER))

# Attributes that act as the weakest of declarations, and the property that each one sets.
_PRESENTATION = {
    name: name
    for name in (
        *("fill", "stroke", "stop-color", "flood-color", "color"),
        *("display", "visibility", "letter-spacing"),
    )
} | {"bgcolor": "background-color"}
_FONTS_ONLY = re.compile(r"font|icon|typekit|rsms\.me", re.IGNORECASE)
_STYLING_SCRIPT = re.compile(r"tailwind|unocss|twind", re.IGNORECASE)


class LinkedSheet(NamedTuple):
    sheet: Sheet
    editable: bool


# Finds the sheet at an address written in a source; None if it cannot or may not be read.
SheetLoader = Callable[[Source, str], LinkedSheet | None]


class Candidate(NamedTuple):
    """A declaration with all that the cascade needs to rank it, but for specificity."""

    declaration: Declaration
    conditions: tuple[Condition, ...]
    tier: tuple[int, int]
    order: tuple[int, int]
    # For a `style` or presentation attribute.
    element: Element | None = None


class _Applied(NamedTuple):
    sheet: Sheet
    conditions: tuple[Condition, ...] = ()
    layer: str = ""


_BROWSER_TIER, _PRESENTATION_TIER, _AUTHOR_TIER, _INLINE_TIER = range(4)


class Styles:
    def __init__(self, document: Document, load: SheetLoader) -> None:
        self._load = load
        self._applied: list[_Applied] = []
        self._seen: set[tuple[Path, tuple[Condition, ...], str]] = set()
        self._attached: dict[str, list[Candidate]] = {}
        self._candidates: dict[str, list[Candidate]] = {}
        self.editable = {document.source.path: document.source}
        self.style_attributes: list[Sheet] = []
        # Whether CSS that we could not read, such as a remote sheet, also styles the page.
        self.is_partial = False
        if document.source.language is Language.CSS:
            self._seen.add((document.source.path, (), ""))
            self._add(_Applied(parse_sheet(Excerpt.whole(document.source))))
        for element in document.elements:
            if element.attributes or element.tag == "style":
                self._read_element(document, element)

    @property
    def sheets(self) -> list[Sheet]:
        return list(dict.fromkeys(applied.sheet for applied in self._applied))

    def rules(self) -> Iterator[StyleRule]:
        for sheet in self.sheets:
            yield from sheet.rules

    @cached_property
    def property_names(self) -> list[str]:
        names = {name for sheet in self.sheets for name in sheet.by_property}
        return sorted(names | self._attached.keys())

    @cached_property
    def _selector_words(self) -> set[str]:
        return set(re.findall(r"[\w-]+", " ".join(rule.selector for rule in self.rules())))

    def mentions(self, class_name: str) -> bool:
        """Whether some selector that we read has this word in it."""
        return class_name in self._selector_words

    def candidates(self, name: str) -> list[Candidate]:
        """Each declaration of exactly this property."""
        if name not in self._candidates:
            self._candidates[name] = [*self._from_sheets(name), *self._attached.get(name, ())]
        return self._candidates[name]

    def _from_sheets(self, name: str) -> Iterator[Candidate]:
        for declaration in _BROWSER_SHEET.by_property.get(name, ()):
            yield Candidate(declaration, (), (_BROWSER_TIER, 0), (0, declaration.start))
        for position, (sheet, conditions, outer_layer) in enumerate(self._applied):
            for declaration in sheet.by_property.get(name, ()):
                rule = declaration.rule
                layer = self._layer_ranks[_within(outer_layer, rule.layer)]
                tier = (_AUTHOR_TIER, -layer if declaration.important else layer)
                order = (position, declaration.start)
                yield Candidate(declaration, conditions + rule.conditions, tier, order)

    @cached_property
    def _layer_ranks(self) -> dict[str, int]:
        """Later layers win, and a layer's own rules win over those of its sublayers."""
        first_seen: dict[tuple[str, ...], int] = {}
        names = {""}
        for sheet, _, outer in self._applied:
            for name in (_within(outer, layer) for layer in ("", *sheet.layers)):
                names.add(name)
                for prefix in _prefixes(name):
                    first_seen.setdefault(prefix, len(first_seen))
        ranked = sorted(names, key=lambda n: [*map(first_seen.get, _prefixes(n)), len(first_seen)])
        return {name: rank for rank, name in enumerate(ranked)}

    def _read_element(self, document: Document, element: Element) -> None:
        attributes = element.attributes
        if element.tag in ("style", "link") and _is_switched_off(element):
            return
        media = attributes.get("media", "").strip()
        conditions = (Condition("media", media),) if media else ()
        if element.tag == "style":
            is_css = attributes.get("type", "").lower() in ("", "text/css")
            if is_css and (content := document.raw_text(element)):
                self._add(_Applied(parse_sheet(content), conditions))
        elif element.tag == "link":
            relations = attributes.get("rel", "").lower().split()
            if "stylesheet" in relations and "alternate" not in relations:
                self._link(document.source, attributes.get("href", ""), conditions, "")
        elif element.tag == "script" and _STYLING_SCRIPT.search(attributes.get("src", "")):
            self.is_partial = True
        if style := document.attribute(element, "style"):
            sheet = parse_style_attribute(style)
            self.style_attributes.append(sheet)
            for rule in sheet.rules[:1]:
                for declaration in rule.declarations:
                    self._attach(element, declaration, _INLINE_TIER)
        hints = {"content": "color"} if attributes.get("name") == "theme-color" else _PRESENTATION
        for name in attributes:
            if name in hints and (value := document.attribute(element, name)):
                rule = StyleRule("")
                end = len(value.text)
                hint = Declaration(hints[name], value.text, False, rule, value, 0, 0, end)
                self._attach(element, hint, _PRESENTATION_TIER)

    def _attach(self, element: Element, declaration: Declaration, tier: int) -> None:
        candidate = Candidate(declaration, (), (tier, 0), (0, declaration.start), element)
        self._attached.setdefault(declaration.name, []).append(candidate)

    def _link(
        self, source: Source, address: str, conditions: tuple[Condition, ...], layer: str
    ) -> None:
        linked = self._load(source, address) if len(self._seen) < MAX_SHEETS else None
        if linked is None:
            self.is_partial |= not _FONTS_ONLY.search(address)
            return
        found = linked.sheet.excerpt.source
        key = (found.path, tuple(dict.fromkeys(conditions)), layer)
        if key in self._seen:
            return
        self._seen.add(key)
        if linked.editable and source.path in self.editable:
            self.editable.setdefault(found.path, found)
        self._add(_Applied(linked.sheet, conditions, layer))

    def _add(self, applied: _Applied) -> None:
        source = applied.sheet.excerpt.source
        for address, conditions, layer in applied.sheet.imports:
            self._link(
                source, address, applied.conditions + conditions, _within(applied.layer, layer)
            )
        self._applied.append(applied)


def _is_switched_off(sheet: Element) -> bool:
    is_disabled = sheet.tag == "link" and "disabled" in sheet.attributes
    return is_disabled or any(ancestor.tag == "noscript" for ancestor in sheet.lineage())


def _within(outer: str, layer: str) -> str:
    return f"{outer}.{layer}" if outer and layer else outer or layer


def _prefixes(layer: str) -> list[tuple[str, ...]]:
    parts = tuple(layer.split(".")) if layer else ()
    return [parts[: length + 1] for length in range(len(parts))]
