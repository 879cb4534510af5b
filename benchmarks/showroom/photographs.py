"""Screenshots of a page, in tiles small enough to look at."""

from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page as Tab

from benchmarks.showroom.viewing import PHONE

_TILE_HEIGHT = 1800


def tiles(tab: Tab, stem: Path) -> Iterator[Path]:
    """A phone's tiles are shorter, as they would otherwise be shown too small to read."""
    width, height = tab.evaluate("[innerWidth, document.documentElement.scrollHeight]")
    step = _TILE_HEIGHT if width > PHONE else 1480
    for number, top in enumerate(range(0, height, step), 1):
        path = stem.with_name(f"{stem.name}-{number}.png")
        size = min(step, height - top)
        tab.screenshot(
            path=path, full_page=True, clip={"x": 0, "y": top, "width": width, "height": size}
        )
        yield path
