"""The preview beside the editor. code-server forwards ports by path, on the editor's own origin."""

import re

import pytest
from playwright.sync_api import expect

PAGE = """<!doctype html>
<html lang="en">
<link rel="stylesheet" href="a.css">
<script type="module" src="a.js"></script>
<h1>Fares</h1>
<p>From two pounds</p>
"""


@pytest.fixture(scope="module")
def vscode(start_vscode):
    def prepare(site):
        site.write("index.html", PAGE)
        site.write("other.html", "<!doctype html><h1>Other</h1>")
        site.write("a.css", "h1 { color: rgb(1, 2, 3) }")
        site.write(
            "a.js",
            "localStorage.setItem('a', 'stored'); document.title = localStorage.getItem('a')",
        )
        site.use_scripted_agent(
            "write('index.html', open('index.html').read().replace('two', 'three')); finish()"
        )
        site.run("trust")

    with start_vscode(prepare) as code:
        yield code


def previewed(code):
    code.open("index.html")
    code.command("od-lsp: Open Preview to the Side")
    controls = code.webview("#preview").locator("#preview").content_frame
    page = controls.locator("#frames iframe:not(.loading)").content_frame
    expect(page.locator("h1")).to_have_text("Fares")
    return controls, page


def click_on(code, element):
    box = element.bounding_box()
    code.page.mouse.click(box["x"] + 10, box["y"] + box["height"] / 2)


def test_it_follows_typing_the_active_page_the_theme_and_a_restart(code):
    controls, page = previewed(code)
    expect(page.locator("h1")).to_have_css("color", "rgb(1, 2, 3)")
    code.wait_until(lambda: page.locator(":root").evaluate("document.title") == "stored")
    assert page.locator(":root").evaluate("origin") == "null"

    code.page.keyboard.press("Control+End")  # the editor has kept the focus
    code.page.keyboard.type("Unsaved")
    expect(page.locator("body")).to_contain_text("Unsaved")

    code.page.emulate_media(color_scheme="null")  # Playwright's own would overrule the frame's
    for theme, bar in (("light", "rgb(251, 251, 250)"), ("dark", "rgb(31, 32, 33)")):
        code.theme(theme)
        expect(controls.locator("body")).to_have_css("background-color", bar)

    code.open("other.html")
    expect(page.locator("h1")).to_have_text("Other")
    address = controls.locator(":root").evaluate("location.href")
    code.language_servers()[0].kill()

    def new_controls():
        proxied = (each for each in code.page.frames if re.search("/proxy/.*/$", each.url))
        return next((each for each in proxied if each.url != address), None)

    page = code.wait_until(new_controls).locator("#frames iframe:not(.loading)").content_frame
    expect(page.locator("h1")).to_have_text("Other")


def test_a_click_opens_the_source_beside_it_and_a_comment_runs(code):
    controls, page = previewed(code)
    controls.get_by_role("radio", name="Go to source").check()
    click_on(code, page.locator("p"))
    expect(code.page.locator("#status\\.editor\\.selection")).to_contain_text("Ln 6,")
    expect(code.tab("index.html")).to_have_count(1)
    expect(code.tab("Preview")).to_have_class(re.compile(r"\bactive\b"))

    controls.get_by_role("radio", name="Comment").check()
    click_on(code, page.locator("p"))
    controls.locator("#composer-text").fill("It is three now")
    controls.locator("#composer-send").click()
    expect(page.locator("p")).to_have_text("From three pounds")
    expect(controls.locator("#run")).to_contain_text("Wrote index.html")

    for name in ("index.html", "Preview"):
        code.tab(name).click(button="middle")
        expect(code.tab(name)).to_have_count(0)
    expect(code.page.locator(".editor-group-container.locked")).to_have_count(0)
