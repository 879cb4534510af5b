"""Lints folders of real pages, and counts the findings of each rule.

    python benchmarks/corpus.py FOLDER...

Prints a Markdown table with a column for each folder. A cell is findings / files that have one.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from od_lsp.lint.catalogue import catalogue


def lint(folder: Path) -> dict[str, list[dict[str, Any]]]:
    argv = [sys.executable, "-m", "od_lsp", "lint", "--preset", "all", "--json", "."]
    done = subprocess.run(argv, cwd=folder, capture_output=True, text=True, check=False)
    if "Traceback" in done.stderr or not done.stdout:
        sys.exit(f"od-lsp crashed in {folder}:\n{done.stderr}")
    report: dict[str, list[dict[str, Any]]] = json.loads(done.stdout)
    return report


def cell(findings: list[dict[str, Any]]) -> str:
    return f"{len(findings)} / {len({f['path'] for f in findings})}" if findings else "0"


def main(folders: list[Path]) -> None:
    reports = [lint(folder) for folder in folders]
    rows = [["Rule", *(folder.name for folder in folders)], ["---"] * (len(folders) + 1)]
    for rule_id in catalogue():
        cells = (cell([f for f in report["findings"] if f["id"] == rule_id]) for report in reports)
        rows.append([rule_id, *cells])
    rows.append(["(errors)", *(cell(report["errors"]) for report in reports)])
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))


if __name__ == "__main__":
    main([Path(name).resolve() for name in sys.argv[1:]] or sys.exit(__doc__))
