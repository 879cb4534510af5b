"""`od-lsp rules`."""

import json
from argparse import Namespace

from od_lsp.errors import UserError, unknown_name
from od_lsp.lint.catalogue import catalogue
from od_lsp.lint.reports.reference import rule_page
from od_lsp.lint.rule import Rule


def rules(options: Namespace) -> int:
    known = catalogue()
    if options.id and options.id not in known:
        raise UserError(unknown_name("rule", options.id, known))
    chosen = [known[options.id]] if options.id else list(known.values())
    if options.json:
        print(json.dumps({"rules": [_as_json(rule) for rule in chosen]}))
    elif options.id:
        print(rule_page(chosen[0]), end="")
    else:
        width = max(map(len, known))
        for rule in sorted(chosen, key=lambda rule: (rule.severity, rule.family)):
            print(f"{rule.severity}  {rule.id:{width}}  {rule.family:8}  {rule.summary}")
    return 0


def _as_json(rule: Rule) -> dict[str, object]:
    return {
        "id": rule.id,
        "family": rule.family,
        "severity": rule.severity,
        "presets": rule.presets,
        "fix": rule.fix,
        "summary": rule.summary,
        "advice": rule.advice,
        "thresholds": rule.thresholds,
    }
