"""The rules, described in Markdown. `python -m` on this module prints docs/rules.md."""

from od_lsp.lint.catalogue import catalogue
from od_lsp.lint.rule import Rule

_INTRODUCTION = """\
# Rules

<!-- Generated: python -m od_lsp.lint.reports.reference > docs/rules.md -->

A safe fix changes nothing on screen, in any theme. An unsafe fix changes the look. A rule graded
safe offers an unsafe edit where it cannot prove that. [Linting](linting.md) says what holds for
all rules.

| Rule | Family | Severity | Fix |
|---|---|---|---|"""


def describe(rule: Rule) -> str:
    facts = [f"Presets: {', '.join(rule.presets)}"]
    facts += [f"`{name}` is {value:g} by default" for name, value in rule.thresholds.items()]
    return f"## {rule.id}\n\n{rule.documentation}\n\nAdvice: {rule.advice}\n\n{'. '.join(facts)}."


def reference() -> str:
    rules = catalogue().values()
    rows = (
        f"| [{r.id}](#{r.id}) | {r.family} | {r.severity} | {r.fix or 'advice'} |" for r in rules
    )
    return "\n\n".join(["\n".join([_INTRODUCTION, *rows]), *map(describe, rules)])


if __name__ == "__main__":
    print(reference())
