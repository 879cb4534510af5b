"""Every rule."""

import importlib
import pkgutil
from collections.abc import Iterable
from functools import cache

from od_lsp.config.settings import RuleNames
from od_lsp.errors import UserError, unknown_name
from od_lsp.lint import rules
from od_lsp.lint.rule import Rule


@cache
def catalogue() -> dict[str, Rule]:
    """By id. The module `raw_hex` defines the rule `raw_hex`, whose id is `raw-hex`."""
    found: list[Rule] = [
        getattr(importlib.import_module(f"{rules.__name__}.{module.name}"), module.name)
        for module in pkgutil.iter_modules(rules.__path__)
    ]
    return {rule.id: rule for rule in found}


def rule_names() -> RuleNames:
    return {rule.id: list(rule.thresholds) for rule in catalogue().values()}


def select_rules(names: Iterable[str]) -> frozenset[str]:
    """The ids that these ids and family names stand for."""
    every = catalogue().values()
    selected: set[str] = set()
    for name in names:
        ids = {rule.id for rule in every if name in (rule.id, rule.family)}
        if not ids:
            known = {word for rule in every for word in (rule.id, rule.family)}
            raise UserError(unknown_name("rule", name, known))
        selected |= ids
    return frozenset(selected)
