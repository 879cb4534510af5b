"""The rules, described in Markdown. `python -m` on this module rewrites their pages in docs/."""

from functools import cache
from pathlib import Path

from od_lsp.lint.catalogue import catalogue
from od_lsp.lint.rule import Rule

_PACKAGE = Path(__file__).resolve().parents[2]
_INTRODUCTION = """\
# Rules

<!-- Generated, with the pages in rules/: python -m od_lsp.lint.reports.reference -->

A safe fix changes nothing on screen, in any theme. An unsafe fix changes the look. A rule graded
safe offers an unsafe edit where it cannot prove that. [Linting](linting.md) says what holds for
all rules."""
_TABLE_HEAD = "| Rule | Severity | Fix | On by default | Flags |\n|---|---|---|---|---|"


def describe(rule: Rule) -> str:
    """The rule's manual, which reads well as plain text too."""
    facts = [
        f"Family: {rule.family}",
        f"Severity: {rule.severity}",
        f"Fix: {rule.fix or 'advice only'}",
        f"Presets: {', '.join(rule.presets)}",
        *(f"`{name}` is {value:g} by default" for name, value in rule.thresholds.items()),
    ]
    return f"{rule.documentation}\n\nAdvice: {rule.advice}\n\n{'. '.join(facts)}."


def rule_page(rule: Rule) -> str:
    return f"# {rule.id}\n\n{describe(rule)}\n"


@cache
def page_uri(rule_id: str) -> str:
    """The pages are inside the package in a wheel, and beside it in a checkout."""
    home = _PACKAGE if (_PACKAGE / "docs").is_dir() else _PACKAGE.parent
    return (home / "docs" / "rules" / f"{rule_id}.md").as_uri()


def reference() -> dict[str, str]:
    """The text of each file, by its path under docs/."""
    rules = catalogue().values()
    sections = [_INTRODUCTION]
    for family in sorted({rule.family for rule in rules}):
        rows = (_row(rule) for rule in rules if rule.family == family)
        sections.append("\n".join([f"## {family}\n", _TABLE_HEAD, *rows]))
    pages = {f"rules/{rule.id}.md": rule_page(rule) for rule in rules}
    return {"rules.md": "\n\n".join(sections) + "\n", **pages}


def _row(rule: Rule) -> str:
    cells = (
        f"[{rule.id}](rules/{rule.id}.md)",
        rule.severity,
        rule.fix or "advice",
        "yes" if "recommended" in rule.presets else "no",
        rule.summary.replace("|", r"\|"),
    )
    return f"| {' | '.join(cells)} |"


def write_reference(docs: Path) -> None:
    files = {docs / name: text for name, text in reference().items()}
    (docs / "rules").mkdir(exist_ok=True)
    for page in set(docs.glob("rules/*.md")) - files.keys():
        page.unlink()
    for page, text in files.items():
        page.write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    write_reference(_PACKAGE.parent / "docs")
