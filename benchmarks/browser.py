"""A page's static markup in Chromium, with each element numbered as od-lsp numbers it."""

import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Page as Tab
from playwright.sync_api import Route, sync_playwright

from benchmarks.tailwind import compile_with_real
from od_lsp.css.media import DESKTOP_HEIGHT, DESKTOP_WIDTH
from od_lsp.page.page import Page
from od_lsp.page.scanner import Tag
from od_lsp.text.edits import Edit, apply_edits
from od_lsp.workspace.workspace import Choices, Workspace

NUMBER = "data-od-index"

_ORIGIN = "http://page.test"
# The end of an animation is no part of the cascade, but is what a reader sees.
_SETTLE = "document.getAnimations().forEach(a => { try { a.finish() } catch { a.cancel() } })"


@contextmanager
def chromium() -> Iterator[Tab]:
    executable = shutil.which("chromium") or sys.exit("This needs chromium on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        yield browser.new_page(
            viewport={"width": int(DESKTOP_WIDTH), "height": int(DESKTOP_HEIGHT)}
        )
        browser.close()


def pages_in(folder: Path) -> Iterator[Page]:
    """Each distinct whole page."""
    workspace = Workspace([folder], Choices(use_cache=False))
    seen: set[str] = set()
    for path in sorted(workspace.discover(folder)):
        source = workspace.files.peek(path)
        if source and path.suffix == ".html" and source.text not in seen:
            seen.add(source.text)
            if not workspace.document(path).is_fragment:
                yield workspace.page(path)


def show(tab: Tab, page: Page, folder: Path, *, settled: bool = True) -> None:
    """Without its scripts or the network. The real Tailwind compiler stands in for its script."""
    html = _static_markup(page)

    def serve(route: Route) -> None:
        path = Path(unquote(urlsplit(route.request.url).path))
        if not route.request.url.startswith(f"{_ORIGIN}/"):
            route.abort()
        elif path == page.source.path:
            route.fulfill(body=html, content_type="text/html; charset=utf-8")
        elif file := _file_at(path, page.source.path, folder):
            route.fulfill(path=file)
        else:
            route.abort()

    tab.unroute_all()
    tab.route("**/*", serve)
    tab.goto(_ORIGIN + page.source.path.as_uri().removeprefix("file://"))
    if css := _tailwind_css(page):
        tab.add_style_tag(content=css)
    tab.evaluate(_SETTLE if settled else "document.getAnimations().forEach(a => a.cancel())")


def _file_at(address: Path, page: Path, folder: Path) -> Path | None:
    """An address such as `/css/a.css` starts at the site's root, which is above the page."""
    paths = (address, *(root / address.relative_to("/") for root in page.parents))
    return next((path for path in paths if path.is_relative_to(folder) and path.is_file()), None)


def _static_markup(page: Page) -> str:
    edits: dict[Tag, Edit] = {}
    for element in page.document.elements:
        if tag := element.start_tag:
            inert = ' type="text/plain"' if element.tag == "script" else ""
            edits.setdefault(tag, Edit.insert(tag.name_end, f' {NUMBER}="{element.index}"{inert}'))
    return re.sub(
        r"\son(?=load|error)|http-equiv", " data-", apply_edits(page.source.text, edits.values())
    )


def _tailwind_css(page: Page) -> str:
    document = page.document
    scripts = document.find("script")
    addresses = [s.attributes.get("src", "") for s in scripts]
    address = next((address for address in addresses if "tailwindcss" in address), None)
    if address is None:
        return ""
    texts = {
        e: text.text for e in (*scripts, *document.find("style")) if (text := document.raw_text(e))
    }
    config = next((text for text in texts.values() if "tailwind.config" in text), "")
    css = "\n".join(t for e, t in texts.items() if e.attributes.get("type") == "text/tailwindcss")
    classes = {name for element in document.elements for name in element.classes}
    return compile_with_real(
        4 if "browser" in address else 3, config, css, classes, ["forms"] * ("forms" in address)
    )
