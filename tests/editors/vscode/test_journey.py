"""From a finding to an undone run, with the installed .vsix and the real claude."""

import json

from playwright.sync_api import expect

from tests.support.forms import LOOK, RIDERS, tagged
from tests.support.panel import Panel
from tests.support.relaying import call, turns

INDEX = """<!doctype html>
<html lang="en">
<title>The ferry</title>
<style>
:root { --accent: #0a5c6b }
a { color: #6366f1 }
</style>
<h1>The ferry</h1>
<p><a href="fares.html">See the fares</a></p>
"""
FARES = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Fares</title>
<main><h1>A return is four pounds</h1></main>
"""


def prepare(site):
    site.write("index.html", INDEX)
    write = call("Write", file_path=str(site / "fares.html"), content=FARES)
    form = {"text": f"Two questions first. {tagged(RIDERS, LOOK)}"}
    site.use_real("claude", [form, write, {"text": "The fares page is ready."}])


def test_from_a_finding_to_an_undone_run(start_vscode):
    with start_vscode(prepare) as code:
        site = code.site
        code.open("index.html", 6, 14)
        expect(code.editor.locator(".squiggly-warning")).to_have_count(1)
        code.quick_fix("var(--accent)")
        expect(code.editor).to_contain_text("color: var(--accent)")
        expect(code.editor.locator(".squiggly-warning")).to_have_count(0)

        panel = Panel(code).open()
        panel.send("A page for our fares")
        panel.button("Trust this folder").click()
        panel.button("Save and run").click()
        form = panel.card("The ferry page")
        form.get_by_role("checkbox", name="Tourists").check()
        form.get_by_role("radio", name="Timetable").check()
        form.get_by_role("button", name="Send").click()
        expect(panel.card("1 file changed")).to_be_visible()
        expect(panel.log).to_contain_text("The fares page is ready.")
        assert site.read("fares.html") == FARES
        assert "Commuters [value: daily], Tourists" in json.dumps(turns(site)[1])

        panel.button("Preview fares.html").click()
        controls = code.webview("#preview").frame_locator("#preview")
        page = controls.frame_locator("#frames iframe:not(.loading)")
        expect(page.get_by_role("heading")).to_have_text("A return is four pounds")

        panel.button("Undo").click()
        expect(panel.card("Undone")).to_be_visible()
        assert not (site / "fares.html").exists()
        assert site.read("index.html") == INDEX.replace("#6366f1", "var(--accent)")
