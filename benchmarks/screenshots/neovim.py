"""Neovim's own screen after a run of the real claude on a scripted model, drawn by Chromium."""

import argparse
import importlib
import json
import os
import shutil
import subprocess
import sys
from base64 import b64decode
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Page as Tab

from benchmarks.browser import chromium

_ROOT = Path(__file__).parents[2]
_STYLE = """
body { margin: 0 }
main { display: inline-block; padding: 20px; font: 22px/30px "DejaVu Sans Mono", monospace }
div { display: flex; height: 30px }
span { width: 13px; white-space: pre; text-decoration-skip-ink: none }
"""
_FORM = {
    "title": "The winter page",
    "questions": [
        {"id": "riders", "label": "Who rides?", "options": ["Commuters", "Visitors"]}
        | {"default": "Commuters"},
        {"id": "first", "label": "What comes first?", "options": ["Next sailing", "Fares"]}
        | {"default": "Next sailing"},
    ],
}


def _steps(page: Path) -> list[dict[str, object]]:
    def call(tool: str, **given: object) -> dict[str, object]:
        return {"tool": tool, "input": given}

    def edit(old: str, new: str) -> dict[str, object]:
        return call("Edit", file_path=str(page), old_string=old, new_string=new)

    return [
        {"text": f'<question-form id="winter">{json.dumps(_FORM)}</question-form>'},
        call("TaskCreate", subject="Lead with the next sailing", description="The heading"),
        call("TaskCreate", subject="Say what the button does", description="The link"),
        call("Read", file_path=str(page)),
        edit("🚀 Book your crossing 10x faster", "The next boat leaves at 7:40"),
        edit("Get started", "See winter fares"),
        *(call("TaskUpdate", taskId=number, status="completed") for number in "12"),
        {"text": "The hero now opens with the next sailing, and its button names the fares."},
    ]


def _play(scratch: Path, theme: str) -> dict[str, Any]:
    """The screen's cells. The agent runs as it does in the tests, cut off from the machine."""
    support = importlib.import_module("tests.support.site")
    site = support.Site(scratch / "ferry")
    shutil.copytree(_ROOT / "examples/generated", site.path, dirs_exist_ok=True)
    site.write("od.toml", "")
    site.use_real("claude", _steps(site / "index.html"))
    screen, scene = scratch / "screen.json", Path(__file__).with_suffix(".lua")
    nvim = support.program("nvim-0.11/bin/nvim")
    path = os.pathsep.join([str(Path(sys.executable).parent), site.env["PATH"]])
    argv = site.isolated([nvim, "--clean", "-l", scene, _ROOT, theme, screen])
    subprocess.run(argv, cwd=site.path, env=site.env | {"PATH": path}, check=True)
    cells: dict[str, Any] = json.loads(screen.read_text("utf-8"))
    return cells


def _css(look: dict[str, int], normal: dict[str, int]) -> str:
    ink, paper = ((normal | look)[key] for key in ("foreground", "background"))
    if look.get("reverse"):
        ink, paper = paper, ink
    css = f"color:#{ink:06x};background:#{paper:06x};"
    css += "font-weight:bold;" * ("bold" in look) + "font-style:italic;" * ("italic" in look)
    if "underline" in look or "undercurl" in look:
        css += f"text-decoration:underline 2px #{look.get('special', ink):06x};"
        css += "text-underline-offset:5px"
    return css


def draw(tab: Tab, screen: dict[str, Any]) -> bytes:
    """As WebP."""
    styles = {int(n): _css(look or {}, screen["looks"]["0"]) for n, look in screen["looks"].items()}
    rows = (
        "".join(f'<span style="{styles[look]}">{escape(text)}</span>' for text, look in row)
        for row in screen["grid"]
    )
    body = "".join(f"<div>{row}</div>" for row in rows)
    tab.set_content(f'<!doctype html><style>{_STYLE}</style><main style="{styles[0]}">{body}')
    size = "({ offsetWidth: width, offsetHeight: height }) => ({ width, height })"
    tab.set_viewport_size(tab.locator("main").evaluate(size))
    session = tab.context.new_cdp_session(tab)
    shot = session.send("Page.captureScreenshot", {"format": "webp", "quality": 88})
    return b64decode(shot["data"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--theme", choices=["dark", "light"], default="dark")
    parser.add_argument("--out", type=Path, default=_ROOT / "docs/images/neovim.webp")
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        screen = _play(Path(scratch), given.theme)
    with chromium() as tab:
        given.out.write_bytes(draw(tab, screen))


if __name__ == "__main__":
    main()
