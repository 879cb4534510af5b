"""Compares `low-contrast` with axe-core's `color-contrast`, in the default theme at rest.

    python -m benchmarks.contrast [--list] FOLDER...

Only the elements that axe-core passes or fails are counted; it leaves most gradients open.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page as Tab

from benchmarks.browser import NUMBER, chromium, pages_in, show
from benchmarks.tailwind import MODULES
from od_lsp.config.settings import LintSettings
from od_lsp.lint.catalogue import catalogue
from od_lsp.page.legibility import samples
from od_lsp.page.page import Page

_RUN = """async attribute => {
  const result = await axe.run(document, {runOnly: ["color-contrast"], elementRef: true})
  return ["violations", "passes"].flatMap(kind => result[kind].flatMap(rule => rule.nodes.map(
    node => [node.element.getAttribute(attribute), kind === "violations", node.any[0]?.message]
  )))
}"""


class Verdict(NamedTuple):
    axe_fails: bool
    is_flagged: bool
    where: str


def compare(tab: Tab, page: Page, folder: Path) -> Iterator[Verdict]:
    show(tab, page, folder)
    tab.evaluate((MODULES / "axe-core/axe.min.js").read_text("utf-8"))
    rule = catalogue()["low-contrast"]
    flagged = {flag.box for flag in rule.run(page, LintSettings())}
    by_box = {sample.box: sample for sample in page.derive(samples)}
    for number, axe_fails, message in tab.evaluate(_RUN, NUMBER):
        if number is None:
            continue
        element = page.document.elements[int(number)]
        sample = by_box.get(page.box(element))
        ours = (
            f"{sample.color.hex} {[c.hex for c in sample.ground.colors]}" if sample else "unknown"
        )
        where = f"{page.source.path} <{element.tag} {element.classes}> ours: {ours} axe: {message}"
        yield Verdict(axe_fails, page.box(element) in flagged, where)


def main(folders: list[Path], *, lists: bool) -> None:
    print("| Folder | Decided | axe fails | Precision | Recall |")
    print("|---|--:|--:|--:|--:|")
    totals: Counter[str] = Counter()
    with chromium() as tab:
        for folder in folders:
            counts: Counter[str] = Counter()
            for page in pages_in(folder):
                for axe, ours, where in compare(tab, page, folder):
                    counts.update(decided=1, axe=axe, ours=ours, both=axe and ours)
                    if lists and axe != ours:
                        print(f"axe={axe} ours={ours}", where, file=sys.stderr)
            _print_row(folder.name, counts)
            totals += counts
    _print_row("All", totals)


def _print_row(name: str, counts: Counter[str]) -> None:
    pairs = (("both", "ours"), ("both", "axe"))
    shares = (f"{counts[a] / counts[b]:.1%}" if counts[b] else "" for a, b in pairs)
    print(f"| {name} | {counts['decided']:,} | {counts['axe']:,} | {' | '.join(shares)} |")


if __name__ == "__main__":
    named = [Path(name).resolve() for name in sys.argv[1:] if name != "--list"]
    main(named or sys.exit(__doc__), lists="--list" in sys.argv)
