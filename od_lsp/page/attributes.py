"""Attributes that act as the weakest of declarations, such as `fill` and `bgcolor`."""

from od_lsp.css.sheet import Declaration, StyleRule
from od_lsp.page.tree import Document, Element

_PROPERTY_OF = {
    name: name
    for name in (
        *("fill", "stroke", "stop-color", "flood-color", "color"),
        *("display", "visibility", "letter-spacing", "font-size", "font-weight"),
    )
} | {"bgcolor": "background-color"}


def presentation_rule(document: Document, element: Element) -> StyleRule | None:
    attributes = element.attributes
    hints = {"content": "color"} if attributes.get("name") == "theme-color" else _PROPERTY_OF
    if hints.keys().isdisjoint(attributes):
        return None
    rule = StyleRule("")
    for name in attributes:
        if name in hints and (value := document.attribute(element, name)):
            end = len(value.text)
            rule.declarations.append(
                Declaration(hints[name], value.text, False, rule, value, (0, 0, end))
            )
    return rule
