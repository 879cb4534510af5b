import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.forms import FERRY, heard, use_asking_agent
from tests.support.site import ROOT, program


@pytest.fixture(params=["0.11", "0.12"])
def neovim(request, site):
    """Runs a script of this folder, set up as the README says."""
    nvim = program(f"nvim-{request.param}/bin/nvim")
    readme = re.search(r"```lua\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
    setup = site.home / "init.lua"
    setup.write_text(readme[1].replace("/path/to/od-lsp", str(ROOT)))
    env = site.env | {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath])}

    def run(name):
        script = Path(__file__).with_name(name)
        argv = site.isolated([nvim, "--clean", "-n", "--headless", "-u", setup, "-l", script])
        done = subprocess.run(argv, cwd=site.path, env=env, capture_output=True, text=True)
        # A prompt that nobody answers ends Neovim early, with status 0.
        assert "reached the end" in done.stdout, done.stderr

    return run


def test_diagnostic_quick_fix_and_diagnostic_gone(site, neovim):
    site.write("od.toml", "")
    site.write("a.css", "")
    site.write("shop/od.toml", 'brand = "tokens.json"')
    site.write("shop/tokens.json", '{"accent": {"$type": "color", "$value": "#b3360b"}}')
    site.write("shop/a.css", ":root { --accent: #b3360b }")
    site.write(
        "index.html",
        '<link rel="stylesheet" href="a.css">\r\n<p style="border-left: 4px solid">é\u2028\f</p>\r\n'
        "<h1>é 🚀 Fares</h1>\r\n",
    )
    neovim("quick_fix.lua")
    assert site.read("index.html").endswith("<h1>é Fares</h1>\r\n")


def test_definition_lens_and_rename(site, neovim):
    files = {
        "DESIGN.md": '---\r\nname: Harbour\r\ncolors:\r\n  primary: "#0b5fff"\r\n---\r\n',
        "index.html": '<!doctype html>\r\n<p title="é 🚢" style="color: var(--primary)">Tides</p>\r\n',
        "unopened.css": "/* 潮 */ a { color: var(--color-primary) }\n",
    }
    for name, text in files.items():
        site.write(name, text)
    neovim("navigation.lua")
    for name, text in files.items():
        assert site.read(name) == text.replace("primary", "sea")


def test_handing_a_finding_and_a_selection_to_the_agent(site, neovim):
    site.write("od.toml", "")
    site.write("shop/a.html", "<section>\n<h2>🚀 Fares</h2>\n<p>Hourly</p>\n</section>\n")
    site.use_scripted_agent(
        "text = open('shop/a.html').read()\n"
        "old, new = ('Hourly', 'Every hour') if 'Refine what is there' in prompt else ('🚀 ', '')\n"
        "write_with_tool('shop/a.html', text.replace(old, new)); finish()"
    )
    neovim("hand_over.lua")
    assert site.read("shop/a.html") == "<section>\n<h2>Fares</h2>\n<p>Every hour</p>\n</section>\n"


def test_save_run_and_undo(site, neovim):
    site.write("od.toml", "")
    site.write("index.html", "<p>Saved\n")
    site.use_scripted_agent(
        "write_with_tool('index.html', open('index.html').read() + '<p>Fares\\n'); finish()"
    )
    neovim("run.lua")
    assert site.read("index.html") == "<p>Typed\n"


def test_a_form_is_answered(site, neovim):
    site.write("od.toml", "")
    use_asking_agent(site, *FERRY)
    neovim("form.lua")
    assert heard(site)[:2] == [
        "- Who rides?: Commuters [value: daily], Hauliers",
        "- Which look?: Timetable [value: timetable]",
    ]
