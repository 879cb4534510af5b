"""Times the library with a large root, such as an Open Design checkout.

python -m benchmarks.library ROOT
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from od_lsp.library.library import Library

_RUNS = 15


def _processor_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def report(name: str, work: Callable[[], object], runs: int = _RUNS) -> None:
    wall, processor = [], []
    for _ in range(runs):
        start, used = time.perf_counter(), _processor_seconds()
        work()
        wall.append(time.perf_counter() - start)
        processor.append(_processor_seconds() - used)
    medians = (f"{statistics.median(times) * 1000:7.1f} ms" for times in (wall, processor))
    print(f"{name:<44}{'  processor'.join(medians)}")


def main(root: str, scratch: Path) -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.update(
        OD_CONTENT_PATH=os.path.abspath(root),
        OD_DATA_DIR=str(scratch / "data"),
        OD_CACHE_DIR=str(scratch / "first-cache"),
        PYTHONPYCACHEPREFIX=str(scratch / "bytecode"),
    )

    def command() -> None:
        argv = [sys.executable, "-m", "od_lsp", "library", "list", "--json"]
        subprocess.run(argv, cwd=scratch, stdout=subprocess.DEVNULL, check=True)

    command()  # compiles the bytecode
    os.environ["OD_CACHE_DIR"] = str(scratch / "cache")
    report("od-lsp library list, empty cache", command, 1)
    report("od-lsp library list, warm", command)
    listing = Library(scratch).listing()
    report("Listing in a running process", lambda: Library(scratch).listing())

    # A built-in one, so that every other root is searched first.
    template = next(e.id for e in listing.entries if (e.kind, e.origin) == ("template", "built-in"))

    def for_a_prompt() -> object:
        library = Library(scratch)
        skill = library.template(template)
        craft = [library.craft(slug) for slug in skill.craft]
        return craft, library.design_system("modern-minimal"), library.directions()

    for_a_prompt()
    report("A prompt's look-ups in a running process", for_a_prompt)
    print(dict(Counter(entry.kind for entry in listing.entries if entry.origin == "path")))
    print(f"{len(listing.errors)} errors")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], Path(folder))
