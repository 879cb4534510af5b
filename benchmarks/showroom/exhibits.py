"""A template's page, bound to a brand, in a project of its own."""

import re
from pathlib import Path
from typing import Literal

from od_lsp.brand.package.schema_tokens import schema_tokens
from od_lsp.brand.read import read_brand
from od_lsp.brand.writers.css import write_css
from od_lsp.library.content import built_in_root
from od_lsp.text.files import read_source

Part = Literal["example", "starter"]

TEMPLATES = built_in_root() / "design-templates"
_SYSTEMS = built_in_root() / "design-systems"
_DIRECTIONS = built_in_root() / "directions"
_STARTERS_SYSTEM = "wayfinder"
_TOKENS = re.compile(r"(<style data-od-tokens>)(.*?)(</style>)", re.DOTALL)
_SLOT = re.compile(r"\[REPLACE(?::\s*([^\]]*))?\]")
_LAYOUTS_GO_HERE = "<!-- layouts -->"


def templates() -> list[str]:
    return _names_in(TEMPLATES)


def systems() -> list[str]:
    return _names_in(_SYSTEMS)


def directions() -> list[str]:
    return _names_in(_DIRECTIONS)


def _names_in(shelf: Path) -> list[str]:
    return sorted(folder.name for folder in shelf.glob("*/"))


def _document(brand: str) -> Path:
    return (_DIRECTIONS if brand in directions() else _SYSTEMS) / brand / "DESIGN.md"


def tokens_of(brand: str) -> str:
    if brand in directions():
        return write_css(schema_tokens(read_brand(read_source(_document(brand)))))
    return _document(brand).with_name("tokens.css").read_text("utf-8")


def bound(html: str, brand: str) -> str:
    html, count = _TOKENS.subn(
        lambda tags: f"{tags[1]}\n{tokens_of(brand).strip()}\n{tags[3]}", html
    )
    if count != 1:
        raise ValueError(f"The page has {count} <style data-od-tokens> elements, and needs one.")
    return html


def tokens_in(html: str) -> str:
    [(_, css, _)] = _TOKENS.findall(html)
    return str(css)


def own_system(html: str) -> str | None:
    """The one whose tokens the page holds, to the letter."""
    return next((system for system in systems() if bound(html, system) == html), None)


def text_of(template: str, part: Part) -> str:
    """The starter is as an agent would leave it: every layout in, and every slot filled."""
    folder = TEMPLATES / template
    if part == "example":
        return (folder / "example.html").read_text("utf-8")
    starter = (folder / "assets/template.html").read_text("utf-8")
    layouts = (folder / "references/layouts.md").read_text("utf-8")
    pasted = "\n".join(re.findall(r"^```html\n(.*?)^```", layouts, re.DOTALL | re.MULTILINE))
    if not pasted or starter.count(_LAYOUTS_GO_HERE) != 1:
        raise ValueError(f"{template} needs layouts, and one {_LAYOUTS_GO_HERE} to hold them.")
    page = starter.replace(_LAYOUTS_GO_HERE, pasted)
    return _SLOT.sub(lambda slot: (words := slot[1] or "words")[0].upper() + words[1:], page)


def mount(html: str, brand: str, folder: Path) -> Path:
    folder.mkdir(parents=True)
    (folder / "DESIGN.md").write_text(_document(brand).read_text("utf-8"), "utf-8")
    (folder / "tokens.css").write_text(tokens_of(brand), "utf-8")
    (folder / "index.html").write_text(bound(html, brand), "utf-8")
    return folder / "index.html"


def rebind(template: str, system: str) -> None:
    """Bring the template's own copies of tokens up to date."""
    for name, brand in (("example.html", system), ("assets/template.html", _STARTERS_SYSTEM)):
        if (path := TEMPLATES / template / name).exists():
            path.write_text(bound(path.read_text("utf-8"), brand), "utf-8")
