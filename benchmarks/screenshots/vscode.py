"""Photographs VS Code after a scripted run: the panel, a page with findings, and its preview.

python -m benchmarks.screenshots.vscode [--theme light|dark] [--out FILE]
"""

# mypy: allow-untyped-calls

import argparse
import os
import re
import shutil
from base64 import b64decode, b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, expect

from benchmarks.showroom.viewing import FONTS
from tests.support.forms import tagged
from tests.support.panel import Panel, queue, use_queued_agent
from tests.support.site import ROOT, Site
from tests.support.vscode import VSCode, install_extension

_SIZE, _SCALE = (1440, 860), 1.5
_SETTINGS = {
    "breadcrumbs.enabled": False,
    "editor.fontSize": 13,
    "editor.stickyScroll.enabled": False,
}
_FAMILIES = ("alegreya", "alegreya-sans", "courier-prime")
_BRIEF = "A landing page for our nursery. We sell native hedge by the metre."
_QUESTION = {"id": "buyers", "label": "Who buys?", "options": ["Gardeners"], "default": "Gardeners"}
_STEPS = ("Bind the brand's tokens", "Draw the hedge at four ages", "Write the copy and prices")
_REPLY = "The page opens on the hedge as it grows, and leads to **Price a hedge**."
# What a hand might add afterwards.
_ANCHOR = ".stack {"
_EDITS = """.actions .note {
  color: #9aa58a;
  text-transform: uppercase;
}
.actions .button:hover {
  background: #6366f1;
}
"""
# A bare Linux would set the editor in DejaVu Sans, which is far wider than any desktop's face.
_FONT_CONFIG = """<fontconfig>
  <match><edit name="family" mode="append"><string>Liberation Sans</string></edit></match>
  <match><test name="family"><string>sans</string></test>
    <edit name="family" binding="strong"><string>Liberation Sans</string></edit></match>
  <alias><family>sans-serif</family><prefer><family>Liberation Sans</family></prefer></alias>
  <alias><family>system-ui</family><prefer><family>Liberation Sans</family></prefer></alias>
  <include>/etc/fonts/fonts.conf</include>
</fontconfig>"""
_AS_WEBP = """async (png) => {
  const bytes = Uint8Array.from(atob(png), (each) => each.charCodeAt(0))
  const image = await createImageBitmap(new Blob([bytes]))
  const { width, height } = image
  const canvas = Object.assign(document.createElement("canvas"), { width, height })
  canvas.getContext("2d").drawImage(image, 0, 0)
  return canvas.toDataURL("image/webp", 0.85)
}"""


def _unfolded(rule: re.Match[str]) -> str:
    """A rule on one line would run out of the editor's column."""
    declarations = "".join(f"  {each};\n" for each in rule[2].split("; "))
    return f"{rule[1]} {{\n{declarations}}}"


def _prepare(site: Site) -> None:
    """The example of the landing page template, with its brand and fonts beside it."""
    imports = ""
    for family in _FAMILIES:
        shutil.copytree(FONTS / family, site / f"node_modules/{family}")
        imports += f'@import "../node_modules/{family}/latin.css";\n'
    site.write("styles/fonts.css", imports)
    shutil.copy(ROOT / "content/design-systems/field-guide/DESIGN.md", site.path)
    example = (ROOT / "content/design-templates/landing-page/example.html").read_text("utf-8")
    page = re.sub(r'@import url\("https.*', '@import "styles/fonts.css";', example)
    page = re.sub(r"(?m)^([^@\s{][^{\n]*) \{ ([^{}\n]*) \}$", _unfolded, page)
    form = tagged(_QUESTION).replace("The ferry page", "Who it is for")
    work = f"""
        think("The field guide's plates suit a nursery.")
        tool("Read", file_path="DESIGN.md")
        plan(3, *{_STEPS!r})
        write_with_tool("index.html", {page!r})
        say({_REPLY!r})
    """
    use_queued_agent(site)
    queue(site, f"say({form!r})", work)
    site.run("trust")


def _stage(code: VSCode) -> None:
    panel = Panel(code).open()
    panel.resize(320)
    panel.pick("Template or skill", "landing-page")
    panel.send(_BRIEF)
    panel.card("Who it is for").get_by_role("button", name="Send").click()
    panel.wait_for_runs(1)

    before, anchor, after = code.site.read("index.html").partition(_ANCHOR)
    code.site.write("index.html", before + _EDITS + anchor + after)
    panel.button("Preview index.html").click()
    page = (
        code.webview("#preview")
        .frame_locator("#preview")
        .frame_locator("#frames iframe:not(.loading)")
    )
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    code.open("index.html", before.count("\n") + 6, 15)
    expect(code.editor.locator(".squiggly-warning").first).to_be_visible()
    code.page.mouse.move(0, 0)
    code.quick_fixes("Fix with claude")
    code.page.wait_for_timeout(3000)  # for fonts, and for scroll bars to fade


def _webp_of(page: Page) -> bytes:
    """Playwright's own screenshots are PNG or JPEG."""
    address: str = page.evaluate(_AS_WEBP, b64encode(page.screenshot()).decode())
    return b64decode(address.partition(",")[2])


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--theme", choices=("light", "dark"), default="dark")
    parser.add_argument("--out", type=Path, default=ROOT / "docs/images/vscode.webp")
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "fonts.conf").write_text(_FONT_CONFIG)
        os.environ["FONTCONFIG_FILE"] = str(scratch / "fonts.conf")
        site = Site(scratch / "ditch-and-quick")
        _prepare(site)
        extensions = install_extension(scratch / "vsix")
        with VSCode(site, extensions, settings=_SETTINGS, size=_SIZE, scale=_SCALE) as code:
            code.theme(options.theme)
            code.page.emulate_media(color_scheme=options.theme)
            _stage(code)
            options.out.write_bytes(_webp_of(code.page))


if __name__ == "__main__":
    main()
