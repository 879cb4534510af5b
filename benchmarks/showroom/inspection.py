"""What is wrong with a page: to the linter, to axe-core, and on a narrow phone."""

from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page as Tab

from benchmarks.showroom.viewing import DESKTOP, PHONE, resize, settle, visit
from benchmarks.tailwind import MODULES
from od_lsp.workspace.batch import lint_files
from od_lsp.workspace.workspace import Choices, Workspace

_AXE = """async () => (await axe.run(document, {resultTypes: ["violations"]})).violations.flatMap(
  rule => rule.nodes.map(node => `axe ${rule.id} at ${node.target}: ${
    [...node.any, ...node.all, ...node.none][0]?.message}`))"""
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


def faults_in_browser(tab: Tab, page: Path) -> list[str]:
    errors: list[Exception] = []

    def note(error: Exception) -> None:
        errors.append(error)

    tab.on("pageerror", note)
    try:
        faults = list(_faults(tab, page))
    finally:
        tab.remove_listener("pageerror", note)
    return list(dict.fromkeys([*faults, *(f"script: {error}" for error in errors)]))


def _faults(tab: Tab, page: Path) -> Iterator[str]:
    visit(tab, page, PHONE)
    tab.evaluate((MODULES / "axe-core/axe.min.js").read_text("utf-8"))
    yield from (f"{PHONE}px: {f}" for f in (*tab.evaluate(_OVERFLOW), *tab.evaluate(_AXE)))
    resize(tab, DESKTOP)
    yield from tab.evaluate(_OVERFLOW)
    for slide in range(tab.locator(".deck-stage > .slide").count() or 1):
        if slide:
            tab.keyboard.press("ArrowRight")
            settle(tab)
        yield from tab.evaluate(_AXE)
    visit(tab, page, PHONE, has_web_fonts=False)
    yield from (f"{PHONE}px, no web fonts: {fault}" for fault in tab.evaluate(_OVERFLOW))
