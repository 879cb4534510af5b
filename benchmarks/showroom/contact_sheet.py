"""One picture of every example's first screen, on a desktop and on a phone."""

from base64 import b64decode
from pathlib import Path

from playwright.sync_api import Page as Tab

from benchmarks.showroom import exhibits
from benchmarks.showroom.viewing import DESKTOP, PHONE, visit

# Light and dark alternate. A template that is not named here follows them.
_ORDER = ("landing-page", "deck", "dashboard", "pricing", "article", "motion-piece", "mobile-app")
_WIDTH = 1760  # twice a README's column
_STYLE = """
@import url("https://fonts.googleapis.com/css2?family=Libre+Franklin:wght@400;600");
body { display: grid; grid-template-columns: 1fr 1fr; gap: 36px 44px; margin: 0; padding: 44px;
  background: #dcdcda; color: #161616; font: 26px/1 "Libre Franklin" }
figure { display: grid; grid-template-columns: calc(100% - 196px) 184px; gap: 14px 12px; margin: 0 }
img { width: 100%; height: 100%; object-fit: cover; object-position: top; border-radius: 4px }
img + img { border-radius: 14px }
figcaption { grid-column: 1 / -1; color: #505050 }
b { margin-right: 8px; color: #161616; font-weight: 600 }
"""


def contact_sheet(tab: Tab, scratch: Path) -> bytes:
    """As WebP."""
    names = dict.fromkeys([*_ORDER, *exhibits.templates()])
    figures = "".join(_figure(tab, name, scratch) for name in names)
    sheet = scratch / "sheet.html"
    sheet.write_text(f"<!doctype html><style>{_STYLE}</style>{figures}", "utf-8")
    visit(tab, sheet, _WIDTH)
    tab.set_viewport_size({"width": _WIDTH, "height": tab.evaluate("document.body.offsetHeight")})
    # Playwright's own screenshots are PNG or JPEG.
    session = tab.context.new_cdp_session(tab)
    shot = session.send("Page.captureScreenshot", {"format": "webp", "quality": 88})
    return b64decode(shot["data"])


def _figure(tab: Tab, template: str, scratch: Path) -> str:
    html = exhibits.text_of(template, "example")
    system = exhibits.own_system(html)
    if system is None:
        raise ValueError(f"The {template} example has no system's current tokens. Bind it first.")
    page = exhibits.mount(html, system, scratch / template)
    images = ""
    for width in (DESKTOP, PHONE):
        visit(tab, page, width)
        tab.screenshot(path=page.with_name(f"{width}.png"))
        images += f'<img src="{template}/{width}.png">'
    return f"<figure>{images}<figcaption><b>{template}</b> in {system}</figcaption></figure>"
