"""The themes that a page's CSS provides for."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from od_lsp.css.media import Scheme
from od_lsp.css.selectors import Compound, parse_selectors
from od_lsp.css.sheet import StyleRule

MAX_THEMES = 8  # the rules of any further theme are judged on their own declarations

_ATTRIBUTE = re.compile(r"data-(?:\w+-)?(?:theme|color-scheme|mode)")
_CLASS = re.compile(r"(?:dark|light)(?:-mode|-theme)?|theme-[\w-]+")
_MAY_SWITCH = re.compile(r"theme|dark|light|color-scheme|data-mode")


class Switch(NamedTuple):
    """What is set on `<html>` or `<body>` to turn a theme on."""

    host: str
    attribute: str
    value: str


class Theme(NamedTuple):
    scheme: Scheme = "light"
    switch: Switch | None = None


def find_themes(rules: Iterable[StyleRule]) -> list[Theme]:
    """The page as it loads comes first."""
    themes = {Theme(): None}
    for rule in rules:
        if any("prefers-color-scheme" in condition.query for condition in rule.conditions):
            themes[Theme("dark")] = None
        if _MAY_SWITCH.search(rule.selector) and any(d.is_custom for d in rule.declarations):
            for selector in parse_selectors(rule.selector):
                if len(selector.chain) == 1 and (switch := _switch(selector.chain[0])):
                    themes[Theme(switch=switch)] = None
    return list(themes)[:MAX_THEMES]


def _switch(compound: Compound) -> Switch | None:
    if not _is_root_like(compound):
        return None
    host = compound.tag or "html"
    for test in compound.attributes:
        return Switch(host, test.name, test.value)
    for name in compound.classes:
        return Switch(host, "class", name)
    return None


def _is_root_like(compound: Compound) -> bool:
    return (
        compound.tag in ("", "html", "body")
        and not compound.ids
        and len(compound.attributes) + len(compound.classes) <= 1
        and all(_ATTRIBUTE.fullmatch(test.name) for test in compound.attributes)
        and all(_CLASS.fullmatch(name) for name in compound.classes)
        and all(pseudo.name in ("root", "host", "not") for pseudo in compound.pseudo_classes)
        and compound != Compound()
    )


def is_global(rule: StyleRule) -> bool:
    """Whether the rule styles only the root of the page, in some theme: where tokens live."""
    selectors = parse_selectors(rule.selector)
    return bool(selectors) and all(
        len(selector.chain) == 1
        and not selector.pseudo_element
        and _is_root_like(selector.chain[0])
        for selector in selectors
    )
