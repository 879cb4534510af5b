"""What is wrong with a page: to the linter, to axe-core, and on a narrow phone."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from playwright.sync_api import Page as Tab

from benchmarks.showroom.exhibits import tokens_in
from benchmarks.showroom.viewing import (
    DESKTOP,
    PHONE,
    resize,
    settle,
    swap_tokens,
    visit,
    without_web_fonts,
)
from benchmarks.tailwind import MODULES
from od_lsp.workspace.batch import lint_files
from od_lsp.workspace.workspace import Choices, Workspace

_AXE = """async ({part = document, runOnly}) => {
  const {violations} = await axe.run(part, {runOnly, resultTypes: ["violations"]})
  return violations.flatMap(rule => rule.nodes.map(node => `axe ${rule.id} at ${node.target}: ${
    [...node.any, ...node.all, ...node.none][0]?.message}`))
}"""
# axe's other rules read markup and what is hidden, which no token changes.
_RULES_OF_COLOUR_AND_SIZE = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
# Text that is cut off at the edge counts too, so that hiding the overflow is no way out.
_OVERFLOW = """() => {
  const edge = document.documentElement.clientWidth, found = []
  const width = document.documentElement.scrollWidth
  if (width > edge) found.push(`the page is ${width}px wide`)
  const scrolls = e => e && e !== document.body
    && (/auto|scroll/.test(getComputedStyle(e).overflowX) || scrolls(e.parentElement))
  const isHiddenForEyes = e => e && e !== document.body
    && (e.offsetWidth <= 1 && getComputedStyle(e).overflow !== "visible"
      || isHiddenForEyes(e.parentElement))
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT)
  for (let text; text = texts.nextNode();) {
    const range = new Range(), holder = text.parentElement
    range.selectNodeContents(text)
    if (text.data.trim() && range.getBoundingClientRect().right > edge + 1 && !scrolls(holder)
      && holder.checkVisibility({opacityProperty: true, visibilityProperty: true})
      && !isHiddenForEyes(holder))
      found.push(`"${text.data.trim().slice(0, 40)}" runs off the screen`)
  }
  return found.slice(0, 5)
}"""


def findings_in(page: Path) -> list[str]:
    """Those at P0 and P1, under every rule."""
    workspace = Workspace([page.parent], Choices(preset="all", use_cache=False))
    findings, problems = lint_files(workspace, [page])
    return [problem.message for problem in problems] + [
        f"{f.rule_id} at {f.snippet[:60]!r}: {f.message}" for f in findings if f.severity != "P2"
    ]


def faults_in_browser(tab: Tab, pages: Sequence[Path]) -> Iterator[list[str]]:
    """For each of several pages that differ only in their tokens.

    The first is loaded and checked in full. The others lend it their tokens, and are checked for
    what tokens can change.
    """
    errors: list[str] = []

    def note(error: Exception) -> None:
        errors.append(f"script: {error}")

    tab.on("pageerror", note)
    try:
        visit(tab, pages[0], PHONE)
        tab.evaluate((MODULES / "axe-core/axe.min.js").read_text("utf-8"))
        for page in pages:
            axe = {}
            if page != pages[0]:
                axe = {"runOnly": _RULES_OF_COLOUR_AND_SIZE}
                swap_tokens(tab, tokens_in(page.read_text("utf-8")))
            yield list(dict.fromkeys([*_on_phone(tab, axe), *_on_desktop(tab, axe), *errors]))
    finally:
        tab.remove_listener("pageerror", note)


def _on_phone(tab: Tab, axe: Mapping[str, object]) -> list[str]:
    resize(tab, PHONE)
    faults = tab.evaluate(_OVERFLOW) + tab.evaluate(_AXE, axe)
    with without_web_fonts(tab):
        faults += [f"without web fonts, {fault}" for fault in tab.evaluate(_OVERFLOW)]
    return [f"{PHONE}px: {fault}" for fault in faults]


def _on_desktop(tab: Tab, axe: Mapping[str, object]) -> list[str]:
    resize(tab, DESKTOP)
    faults = tab.evaluate(_OVERFLOW) + tab.evaluate(_AXE, axe)
    if slides := tab.locator(".deck-stage > .slide").count():
        for _ in range(slides - 1):
            tab.keyboard.press("ArrowRight")
            settle(tab)
            faults += tab.evaluate(_AXE, {**axe, "part": ".slide.active"})
        tab.keyboard.press("Home")
    return [f"{DESKTOP}px: {fault}" for fault in faults]
