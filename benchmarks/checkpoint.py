"""Times a run's checkpoint of a large folder.

python -m benchmarks.checkpoint [FILES]
"""

import os
import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import anyio

from od_lsp.cli.terminal import TerminalPort
from od_lsp.studio.run.safekeeping import safekeeping

_SETTLING_SECONDS = 3.5


def fill(folder: Path, files: int) -> int:
    chance, total = random.Random(0), 0
    for number in range(files):
        path = folder / f"part{number // 400}/group{number // 20}/file{number}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        total += path.write_bytes(chance.randbytes(chance.randrange(20_000)))
    (folder / ".gitignore").write_text("dist\n*.log\n")
    return total


def stat_walk(folder: Path) -> None:
    for home, _, names in os.walk(folder):
        for name in names:
            os.lstat(f"{home}/{name}")


def stopwatch() -> Callable[[str], None]:
    last = time.perf_counter()

    def lap(name: str) -> None:
        nonlocal last
        print(f"{name:<34}{time.perf_counter() - last:6.2f} s")
        last = time.perf_counter()

    return lap


async def runs(folder: Path) -> None:
    lap = stopwatch()
    stat_walk(folder)
    lap("A bare stat walk")
    for run in ("first", "second", "third"):
        async with safekeeping(run, folder, TerminalPort(folder, as_json=True)) as keeper:
            lap(f"Before the {run} run")
            await keeper.reckon()
        lap("After it")


def main() -> None:
    files = int(sys.argv[1]) if sys.argv[1:] else 10_000
    with tempfile.TemporaryDirectory() as home:
        os.environ["OD_DATA_DIR"] = f"{home}/data"
        print(f"{files:,} files, {fill(Path(home, 'site'), files) / 10**6:.0f} MB")
        time.sleep(_SETTLING_SECONDS)  # a file that is newer is read again
        anyio.run(runs, Path(home, "site"))


if __name__ == "__main__":
    main()
