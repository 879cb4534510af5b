"""Opens a page with its scripts, and with pinned copies of the web fonts that it asks for."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from playwright.sync_api import Page as Tab
from playwright.sync_api import Route

from benchmarks.tailwind import MODULES

DESKTOP, PHONE = 1440, 360
FONTS = MODULES.parent.parent / "fonts/node_modules/@fontsource"

_HEIGHTS = {DESKTOP: 900, PHONE: 740}
_ORIGIN = "http://page.test"
_SETTLE = """async () => {
  await new Promise(requestAnimationFrame)
  document.body.offsetWidth // a font is asked for only once some text is laid out in it
  await document.fonts.ready
  document.getAnimations().forEach(a => { try { a.finish() } catch { a.cancel() } })
  await new Promise(requestAnimationFrame)
}"""
_SWAP_TOKENS = """css => new Promise((onload, onerror) => {
  const old = document.querySelector("style[data-od-tokens]")
  old.replaceWith(Object.assign(old.cloneNode(), {textContent: css, onload, onerror}))
}).then(() => {})"""
_USE_WEB_FONTS = """media => [...document.styleSheets]
  .flatMap(sheet => sheet.href ? sheet : [...sheet.cssRules])
  .filter(source => source.href?.includes("//fonts.googleapis.com/"))
  .forEach(source => source.media.mediaText = media)"""


def visit(tab: Tab, page: Path, width: int, *, has_web_fonts: bool = True) -> None:
    def serve(route: Route) -> None:
        address = urlsplit(route.request.url)
        path = Path(unquote(address.path))
        is_ours = path.is_relative_to(page.parent) or path.is_relative_to(FONTS)
        if address.hostname == "fonts.googleapis.com":
            families = parse_qs(address.query.replace(";", "%3B"))["family"] * has_web_fonts
            route.fulfill(body="".join(map(_faces, families)), content_type="text/css")
        elif route.request.url.startswith(f"{_ORIGIN}/") and is_ours and path.is_file():
            route.fulfill(path=path)
        else:
            route.abort()

    tab.unroute_all()
    tab.route("**/*", serve)
    tab.set_viewport_size({"width": width, "height": _HEIGHTS.get(width, 900)})
    tab.goto("about:blank")  # a page that keeps its place in the address would not load again
    tab.goto(_ORIGIN + page.as_posix())
    settle(tab)


def resize(tab: Tab, width: int) -> None:
    tab.set_viewport_size({"width": width, "height": _HEIGHTS[width]})
    settle(tab)


def swap_tokens(tab: Tab, css: str) -> None:
    tab.evaluate(_SWAP_TOKENS, css)
    settle(tab)


@contextmanager
def without_web_fonts(tab: Tab) -> Iterator[None]:
    tab.evaluate(_USE_WEB_FONTS, "not all")
    yield
    tab.evaluate(_USE_WEB_FONTS, "all")
    settle(tab)


def settle(tab: Tab) -> None:
    tab.evaluate(_SETTLE)


def _faces(request: str) -> str:
    """Only the weights and styles that `Family:ital,wght@0,400;1,400` names."""
    family, _, axes = request.partition(":")
    folder = FONTS / family.lower().replace(" ", "-")
    names, _, tuples = axes.partition("@")
    css = []
    for values in tuples.split(";"):
        wanted = dict(zip(names.split(","), values.split(","), strict=True))
        ends = [int(end) for end in wanted.get("wght", "400").split("..")]
        style = "-italic" * (wanted.get("ital") == "1")
        for weight in range(ends[0], ends[-1] + 1, 100):
            css.append((folder / f"latin-{weight}{style}.css").read_text("utf-8"))
    return re.sub(r"url\(\./", f"url({_ORIGIN}{folder.as_posix()}/", "\n".join(css))
