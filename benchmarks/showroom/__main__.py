"""Checks and photographs the built-in templates. A path to any page may stand for a template.

python -m benchmarks.showroom check [TEMPLATE...] [--system ID]... [--directions] [--lint-only]
python -m benchmarks.showroom shoot TEMPLATE... --out FOLDER [--system ID]... [--screen]
python -m benchmarks.showroom sheet
python -m benchmarks.showroom bind TEMPLATE --system ID
"""

import argparse
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from benchmarks.browser import chromium
from benchmarks.showroom import exhibits
from benchmarks.showroom.contact_sheet import contact_sheet
from benchmarks.showroom.inspection import faults_in_browser, findings_in
from benchmarks.showroom.photographs import tiles
from benchmarks.showroom.viewing import DESKTOP, PHONE, settle, visit

_SHEET = Path(__file__).parents[2] / "docs/images/templates.webp"


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("verb", choices=("check", "shoot", "sheet", "bind"))
    parser.add_argument("templates", nargs="*")
    parser.add_argument("--system", action="append", default=[], help="or a direction")
    parser.add_argument("--directions", action="store_true", help="the five directions")
    parser.add_argument("--part", action="append", choices=("example", "starter"))
    parser.add_argument("--lint-only", action="store_true")
    parser.add_argument("--width", action="append", type=int)
    parser.add_argument("--press", action="append", default=[], help="a key, and a shot after it")
    parser.add_argument("--screen", action="store_true", help="only what shows without scrolling")
    parser.add_argument("--out", type=Path, default=Path("screenshots"))
    return parser.parse_args()


def _sets(options: argparse.Namespace, scratch: Path) -> Iterator[dict[str, Path]]:
    """Each is one page under every brand that was asked for, by label."""
    is_check = options.verb == "check"
    asked = options.system + exhibits.directions() * options.directions
    for name in options.templates or exhibits.templates():
        if (path := Path(name).resolve()).is_file():
            yield {f"{path.parent.name}-{path.stem}": path}
            continue
        for part in options.part or get_args(exhibits.Part)[: 1 + is_check]:
            html = exhibits.text_of(name, part)
            own = exhibits.own_system(html)
            brands = asked or (exhibits.systems() if is_check else [own or "wayfinder"])
            labels = {f"{name}-{part}-{brand}": brand for brand in brands}
            yield {
                label: exhibits.mount(html, brand, scratch / label)
                for label, brand in labels.items()
            }


def _check(sets: Iterator[dict[str, Path]], *, is_lint_only: bool) -> int:
    counts = []
    with nullcontext() if is_lint_only else chromium() as tab:
        for pages in sets:
            seen = faults_in_browser(tab, list(pages.values())) if tab else ([] for _ in pages)
            for (label, page), in_browser in zip(pages.items(), seen, strict=True):
                faults = findings_in(page) + in_browser
                counts.append(len(faults))
                print(f"{label}: {len(faults) or 'clean'}", *faults[:12], sep="\n  ", flush=True)
    print(f"{counts.count(0)} of {len(counts)} pages are clean.")
    return int(any(counts))


def _shoot(pages: Iterator[tuple[str, Path]], options: argparse.Namespace) -> None:
    options.out.mkdir(parents=True, exist_ok=True)
    with chromium() as tab:
        for label, page in pages:
            for width in options.width or (DESKTOP, PHONE):
                visit(tab, page, width)
                for step, key in enumerate([None, *options.press]):
                    if key:
                        tab.keyboard.press(key)
                        settle(tab)
                    stem = options.out / (f"{label}-{width}" + f"-key{step}" * bool(key))
                    if options.screen:
                        tab.screenshot(path=f"{stem}.png")
                    print(*([f"{stem}.png"] if options.screen else tiles(tab, stem)), sep="\n")


def main() -> int:
    options = _options()
    with TemporaryDirectory() as scratch:
        sets = _sets(options, Path(scratch).resolve())
        if options.verb == "check":
            return _check(sets, is_lint_only=options.lint_only)
        if options.verb == "shoot":
            _shoot((page for pages in sets for page in pages.items()), options)
        elif options.verb == "sheet":
            with chromium() as tab:
                _SHEET.write_bytes(contact_sheet(tab, Path(scratch).resolve()))
            print(_SHEET)
        else:
            exhibits.rebind(*options.templates, *options.system)
    return 0


sys.exit(main())
