"""Photographs VS Code after a scripted run: the panel, a page with findings, and its preview.

python -m benchmarks.screenshots.vscode [--theme light|dark] [--out FILE]
"""

# mypy: allow-untyped-calls

import argparse
import os
import re
import shutil
from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from benchmarks.showroom.viewing import FONTS
from tests.support.forms import tagged
from tests.support.panel import Panel, queue, use_queued_agent
from tests.support.site import ROOT, Site
from tests.support.vscode import VSCode, install_extension

_SIZE, _SCALE = (1440, 860), 1.5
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
.button:active {
  background: #6366f1;
}
"""
# A bare Linux has none of the faces that VS Code asks for first.
_FONT_CONFIG = """<fontconfig>
  <match><test name="family" qual="first"><string>sans</string></test>
    <edit name="family" binding="strong"><string>Liberation Sans</string></edit></match>
  <match><test name="family" qual="first"><string>system-ui</string></test>
    <edit name="family" binding="strong"><string>Liberation Sans</string></edit></match>
  <include>/etc/fonts/fonts.conf</include>
</fontconfig>"""


def _prepare(site: Site) -> None:
    """The example of the landing page template, with its fonts beside it."""
    imports = ""
    for family in _FAMILIES:
        shutil.copytree(FONTS / family, site / f"node_modules/{family}")
        imports += f'@import "../node_modules/{family}/latin.css";\n'
    site.write("styles/fonts.css", imports)
    example = (ROOT / "content/design-templates/landing-page/example.html").read_text("utf-8")
    page = re.sub(r'@import url\("https.*', '@import "styles/fonts.css";', example)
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
    panel.pick("Design system", "field-guide")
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
    code.open("index.html", before.count("\n") + 2, 12)
    expect(code.editor.locator(".squiggly-warning").first).to_be_visible()
    code.command("Go to Next Problem (Error, Warning, Info)")
    code.page.mouse.move(0, 0)
    code.page.wait_for_timeout(3000)  # for fonts, and for scroll bars to fade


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
        settings = {"editor.fontSize": 13, "editor.wordWrap": "on", "breadcrumbs.enabled": False}
        extensions = install_extension(scratch / "vsix")
        with VSCode(site, extensions, settings=settings, size=_SIZE, scale=_SCALE) as code:
            code.theme(options.theme)
            _stage(code)
            # Playwright's own screenshots are PNG or JPEG.
            session = code.page.context.new_cdp_session(code.page)
            clip = {"x": 0, "y": 0, "width": _SIZE[0], "height": _SIZE[1], "scale": _SCALE}
            wanted = {"format": "webp", "quality": 82, "clip": clip}
            options.out.write_bytes(
                b64decode(session.send("Page.captureScreenshot", wanted)["data"])
            )


if __name__ == "__main__":
    main()
