"""Lints folders of real pages with the default rules, and counts what is found.

    python -m benchmarks.corpus FOLDER...

Prints a Markdown table with a column for each folder. A rule's cell is the number of files in which
it finds something. A file is judged with the sheets that it links, and copies count once.
"""

import sys
from collections import Counter
from pathlib import Path

from od_lsp.lint.catalogue import catalogue
from od_lsp.text.source import Language
from od_lsp.workspace.workspace import Workspace

_SLOP = "**P0 or P1 slop**"
# Templates have these on purpose.
_PLACEHOLDERS = ("filler-copy", "external-image")


def count(folder: Path) -> Counter[str]:
    workspace = Workspace([folder])
    paths = [
        path
        for path in workspace.discover(folder)
        if Language.of(path) not in (Language.SVG, Language.MARKDOWN, Language.OTHER)
    ]
    counts: Counter[str] = Counter()
    seen: set[str] = set()
    # Pages go first, so that a sheet counts on its own only if no page links it.
    for path in sorted(paths, key=lambda path: Language.of(path) is Language.CSS):
        source = workspace.files.peek(path)
        if source is None:
            counts["(unreadable)"] += 1
        elif source.text not in seen:
            analysis = workspace.analyse(path)
            seen.update(workspace.files.read(linked).text for linked in analysis.editable)
            findings, problems = analysis.report
            counts.update({finding.rule_id for finding in findings})
            counts.update({"(files)": 1, "(errors)": bool(problems)})
            counts[_SLOP] += any(
                f.family == "slop" and f.severity != "P2" and f.rule_id not in _PLACEHOLDERS
                for f in findings
            )
    return counts


def main(folders: list[Path]) -> None:
    columns = [count(folder) for folder in folders]
    rows = [["Rule", *(folder.name for folder in folders)], ["---", *["--:"] * len(folders)]]
    for name in ("(files)", "(unreadable)", "(errors)", *catalogue()):
        if any(column[name] for column in columns):
            rows.append([name, *(str(column[name]) for column in columns)])
    rows.append([_SLOP, *(f"{c[_SLOP]} ({c[_SLOP] / c['(files)']:.1%})" for c in columns)])
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))


if __name__ == "__main__":
    main([Path(name).resolve() for name in sys.argv[1:]] or sys.exit(__doc__))
