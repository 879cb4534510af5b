"""Times a keystroke on its way to the preview's picture, in Chromium.

    python -m benchmarks.preview

The clock runs from sending the edit to the first animation frame in which the new page, or the
new sheet, has taken the old one's place. The server lints each edit meanwhile, as it always does.
"""

import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Locator

from benchmarks.browser import chromium
from benchmarks.client import Client, editing

_KEYSTROKES = 30
_CARDS = 100
_CARD = """<article class="card"><h2>Route {0}</h2>
<p>Every {0} minutes from the harbour, with room for <b>bicycles</b>.</p>
<a href="#route-{0}">Timetable of route {0}</a></article>
"""
_PAGE = """<!doctype html>
<html lang="en"><head><title>Ferries</title><link rel="stylesheet" href="site.css"></head>
<body><main><h1>Ferries 000</h1>
{}</main></body></html>
"""
_SHEET = """main { max-width: 1000px; margin: auto; font: 16px/1.5 system-ui }
.card { padding: 16px; border: 1px solid #d0d4d8; color: #1c2024 }
"""
# What is replaced is removed once its successor is ready.
_WATCH = """parent => {
  window.replaced = new Promise(resolve => new MutationObserver((records, observer) => {
    if (!records.some(record => record.removedNodes.length)) return;
    observer.disconnect();
    requestAnimationFrame(() => resolve(Date.now()));
  }).observe(parent, {childList: true}));
}"""


def delays(client: Client, path: Path, parent: Locator) -> Iterator[float]:
    """In milliseconds. `parent` holds the element that an edit of the file replaces."""
    client.open(path)
    offset, pauses = client.texts[path].index("000"), random.Random(0)
    for number in range(1, _KEYSTROKES + 1):
        time.sleep(pauses.uniform(0.3, 0.4))  # out of step with any timer
        parent.evaluate(_WATCH)
        typed = time.time() * 1000
        client.overtype(path, offset, f"{number:03}")
        client.await_diagnostics(path)
        yield parent.evaluate("() => replaced") - typed


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        home, site = Path(name).resolve(), Path(name, "site").resolve()
        page, sheet = site / "index.html", site / "site.css"
        site.mkdir()
        page.write_text(_PAGE.format("".join(map(_CARD.format, range(_CARDS)))))
        sheet.write_text(_SHEET)
        print(f"A page of {page.stat().st_size // 1000} KB, {_KEYSTROKES} keystrokes in each file")
        with editing(site, home) as client, chromium() as tab:
            tab.goto(client.command("od.preview", open=False)["url"])
            head = tab.locator("#frames iframe:not(.loading)").content_frame.locator("head")
            head.wait_for(state="attached")
            for path, parent in ((page, tab.locator("#frames")), (sheet, head)):
                times = list(delays(client, path, parent))
                slow = quantiles(times, n=10)[-1]
                print(f"{path.name}: median {median(times):.0f} ms, 90th percentile {slow:.0f} ms")


if __name__ == "__main__":
    main()
