"""Compares computed styles with Chromium's, on every element of each page's static markup.

    python -m benchmarks.cascade [--list] FOLDER...

A value is claimed when od-lsp works it out and holds that nothing out of sight could change it.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Page as Tab

from benchmarks.browser import NUMBER, chromium, pages_in, show
from od_lsp.css.color import Color
from od_lsp.page.page import Page
from od_lsp.page.style import Style

_CHANNEL_SLACK, _ALPHA_SLACK, _PIXEL_SLACK = 1, 0.01, 0.02

# A canvas brings any colour to sRGB. Alpha is read apart, since a canvas would premultiply it.
_PROBE = """([attribute, names]) => {
  const context = document.createElement("canvas").getContext("2d", {willReadFrequently: true})
  const known = new Map()
  const srgb = css => {
    if (!known.has(css)) {
      const alpha = css.match(/^rgba\\(.*, ([\\d.e-]+)\\)$|\\/ ([\\d.e-]+)\\)$/)
      context.fillStyle = `rgb(from ${css} r g b / 1)`
      context.fillRect(0, 0, 1, 1)
      const channels = [...context.getImageData(0, 0, 1, 1).data].slice(0, 3)
      known.set(css, [...channels, alpha ? Number(alpha[1] ?? alpha[2]) : 1])
    }
    return known.get(css)
  }
  return [...document.querySelectorAll(`body[${attribute}], body [${attribute}]`)].map(element => {
    const style = getComputedStyle(element)
    const values = names.map(name => style.getPropertyValue(name))
    return [+element.getAttribute(attribute), values.map((v, n) => n < 2 ? srgb(v) : v)]
  })
}"""


def _line_height(style: Style) -> float | str | None:
    is_normal = style.value("line-height") is None or style.keyword("line-height") == "normal"
    return "normal" if is_normal else style.line_height


def _radius(style: Style) -> float | str | None:
    value = style.value("border-top-left-radius")
    if value and value.terms[0].value == "%":
        return f"{value.terms[0].number:g}%"
    return style.length("border-top-left-radius") if value else 0


OURS: dict[str, Callable[[Style], Color | float | str | None]] = {
    "color": lambda style: style.color,
    "background-color": lambda style: style.paint("background-color"),
    "font-size": lambda style: style.font_size,
    "font-weight": lambda style: style.font_weight,
    "letter-spacing": lambda style: style.letter_spacing,
    "line-height": _line_height,
    "border-top-left-radius": _radius,
}


class Comparison(NamedTuple):
    name: str
    where: str
    # None if we claim nothing.
    ours: Color | float | str | None
    theirs: Any

    @property
    def agrees(self) -> bool:
        ours, theirs = self.ours, self.theirs
        if ours is None:
            return False
        if isinstance(ours, Color):
            is_same = all(
                abs(a - b) <= _CHANNEL_SLACK for a, b in zip(ours[:3], theirs, strict=False)
            )
            return abs(ours.alpha - theirs[3]) <= _ALPHA_SLACK and (is_same or not ours.alpha)
        # Of an elliptical corner we give the horizontal radius.
        first = theirs.split()[0]
        if isinstance(ours, str):
            return bool(ours == first)
        if self.name == "letter-spacing" and first == "normal":
            return ours == 0
        number = first.removesuffix("px")
        is_number = number[-1].isdigit()
        return is_number and abs(ours - float(number)) <= max(_PIXEL_SLACK, abs(ours) * 1e-5)


def compare(tab: Tab, page: Page, folder: Path) -> Iterator[Comparison]:
    show(tab, page, folder, settled=False)
    for index, values in tab.evaluate(_PROBE, [NUMBER, list(OURS)]):
        element = page.document.elements[index]
        style = page.style(element)
        where = f"{page.source.path} <{element.tag} class={' '.join(element.classes)!r}>"
        for (name, read), theirs in zip(OURS.items(), values, strict=True):
            yield Comparison(name, where, read(style) if style.knows(name) else None, theirs)


def main(folders: list[Path], *, lists: bool) -> None:
    print("| Folder | Pages | Values | Claimed | Of those, agree |\n|---|--:|--:|--:|--:|")
    totals: Counter[str] = Counter()
    with chromium() as tab:
        for folder in folders:
            counts: Counter[str] = Counter()
            for page in pages_in(folder):
                counts["pages"] += 1
                for each in compare(tab, page, folder):
                    agrees = each.agrees
                    counts.update(values=1, claimed=each.ours is not None, agree=agrees)
                    if lists and not agrees:
                        print(*each, sep="\t", file=sys.stderr)
            _print_row(folder.name, counts)
            totals += counts
    _print_row("All", totals)


def _print_row(name: str, counts: Counter[str]) -> None:
    claimed, agree = counts["claimed"] / counts["values"], counts["agree"] / counts["claimed"]
    print(f"| {name} | {counts['pages']} | {counts['values']:,} | {claimed:.1%} | {agree:.2%} |")


if __name__ == "__main__":
    named = [Path(name).resolve() for name in sys.argv[1:] if name != "--list"]
    main(named or sys.exit(__doc__), lists="--list" in sys.argv)
