"""Keeps a file's unchanged rules the same objects from one edit to the next.

What is worked out from rules is cached by their identity, so it outlasts a keystroke too.
"""

from collections import Counter

from od_lsp.css.sheet import Sheet, StyleRule


class RuleMemory:
    """For one file. Adopting moves rules to their new places, so older sheets go out of date."""

    def __init__(self) -> None:
        self._earlier: dict[object, StyleRule] = {}
        self._present: dict[object, StyleRule] = {}
        self._copies: Counter[object] = Counter()

    def start_version(self) -> None:
        self._earlier, self._present = self._present, {}
        self._copies.clear()

    def adopt(self, sheet: Sheet) -> Sheet:
        """Swaps each rule of a sheet that was just parsed for its like in the last version."""
        for place, rule in enumerate(sheet.rules):
            if rule.frame or rule.applies or rule in sheet.registered.values():
                continue
            written = [(d.name, d.value, d.important) for d in rule.declarations]
            key: object = (rule.selector, rule.conditions, rule.layer, *written)
            if key in self._present:
                self._copies[key] += 1
                key = (key, self._copies[key])
            kept = self._present[key] = sheet.rules[place] = self._earlier.get(key, rule)
            for old, new in zip(kept.declarations, rule.declarations, strict=True):
                old.excerpt, old.start = new.excerpt, new.start
                old.value_start, old.end = new.value_start, new.end
        sheet.index_properties()
        return sheet
