"""Times a cold lint of one page, and keystrokes in it over stdio.

    python benchmarks/speed.py PAGE.html

Each figure is wall time. The first row, an idle interpreter, is the yardstick for a noisy machine.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

OD_LSP = [sys.executable, "-m", "od_lsp"]
# Installed packages have their bytecode, so a checkout must be allowed to keep its own.
ENV = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}


def send(stream: IO[bytes], **message: object) -> None:
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    stream.flush()


def receive(stream: IO[bytes], wanted: Callable[[Any], bool]) -> None:
    while True:
        length = int(stream.readline().split(b":")[1])
        while stream.readline().strip():
            pass
        if wanted(json.loads(stream.read(length))):
            return


def process_times(argv: list[str], folder: Path) -> list[float]:
    times = []
    for _ in range(12):
        start = time.perf_counter()
        subprocess.run(argv, cwd=folder, env=ENV, capture_output=True, check=False)
        times.append(time.perf_counter() - start)
    return times[1:]


def keystroke_times(page: Path, before: str) -> list[float]:
    """Types spaces in front of the last `before` in the page."""
    text, uri = page.read_text("utf-8"), page.as_uri()
    above = text[: text.rindex(before)].split("\n")
    at = {"line": len(above) - 1, "character": len(above[-1].encode("utf-16-le")) // 2}
    change = {"range": {"start": at, "end": at}, "text": " "}
    times = []
    pipe = subprocess.PIPE
    with subprocess.Popen([*OD_LSP, "serve"], stdin=pipe, stdout=pipe, env=ENV) as server:
        to_server, from_server = server.stdin, server.stdout
        assert to_server
        assert from_server
        send(to_server, id=1, method="initialize", params={"capabilities": {}})
        send(to_server, method="initialized", params={})
        item = {"uri": uri, "languageId": "html", "version": 0, "text": text}
        send(to_server, method="textDocument/didOpen", params={"textDocument": item})
        receive(from_server, lambda message: message.get("params", {}).get("uri") == uri)
        for version in range(1, 42):
            start = time.perf_counter()
            params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": [change]}
            send(to_server, method="textDocument/didChange", params=params)
            receive(from_server, lambda message: message.get("params", {}).get("uri") == uri)
            times.append(time.perf_counter() - start)
    return times


def main(page: Path) -> None:
    rows = {
        "Python doing nothing": process_times([sys.executable, "-c", ""], page.parent),
        "Cold lint, whole process": process_times([*OD_LSP, "lint", page.name], page.parent),
        "Keystroke in markup": keystroke_times(page, "</body"),
        "Keystroke in CSS": keystroke_times(page, "</style"),
    }
    yardstick = statistics.median(rows["Python doing nothing"])
    print(f"| {page.stat().st_size // 1000} KB page | Median ms | Ratio |\n|---|--:|--:|")
    for name, times in rows.items():
        median = statistics.median(times)
        print(f"| {name} | {median * 1000:.0f} | {median / yardstick:.1f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve() if sys.argv[1:] else sys.exit(__doc__))
