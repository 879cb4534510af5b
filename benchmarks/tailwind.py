"""Compares our model of Tailwind with the real compilers, by computed style in Chromium.

    python scripts/programs.py oracles
    python -m benchmarks.tailwind FOLDER...

Each page's classes go through both versions with the page's own config: alone, and in the lists
that they are written in. One counts if either side gives it an effect on a property that we model,
and agrees only if it does so under every config that it is used with.
"""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import unescape
from pathlib import Path
from typing import Literal, NamedTuple

from playwright.sync_api import Page, sync_playwright
from tinycss2.serializer import serialize_identifier

from od_lsp.tailwind.compiler import Setup, compiler_for

HERE = Path(__file__).resolve().parent
MODULES = HERE.parent / ".cache/programs/oracles/node_modules"

# Width, dark, and whether every state such as hover is on.
_SCREENS = ((1280, False, False), (360, False, True), (800, True, True), (1600, True, False))
# A class that shows nothing alone is given what it composes with, but nothing that overrides it.
_PARTNERS = {
    "from-|via-|to-": "bg-gradient-to-r",
    r"via-|to-|from-\d": "from-[#010203]",
    "bg-(gradient|linear|radial|conic)": "from-[#010203] to-[#040506]",
    r"shadow-(?!\[(-?\d|inset)|sm|md|lg|2?x[ls]|inner|none)": "shadow-[0_1px_2px_#010203]",
    r"ring-(?!\[?\d)": "ring-1",
    "ring-opacity": "ring-[#010203]",
    "bg-opacity": "bg-[#010203]",
    "text-opacity": "text-[#010203]",
    "border-opacity": "border-[#010203]",
    "outline-(?!none|hidden)": "outline",
}
_TAGS = "h1 p a b small code pre ul hr img blockquote button input textarea select fieldset"
_CLASSES = re.compile(r"""\bclass(?:Name)?=(?:"([^"]*)"|'([^']*)'|\{\s*`([^`]*)`)""")
_SCRIPT = re.compile(r"<script[^>]*>(.*?)</script>", re.DOTALL)
_CDN = re.compile(r"cdn\.tailwindcss\.com[^\"'?]*(?:\?plugins=([\w,-]+))?|@tailwindcss/browser")
_ROOT = re.compile(r":root\s*\{[^{}]*\}")


class Job(NamedTuple):
    setup: Setup
    class_lists: tuple[str, ...]

    @property
    def classes(self) -> list[str]:
        return sorted({name for names in self.class_lists for name in names.split()})


class Sample(NamedTuple):
    kind: Literal["classes", "class lists", "bare elements"]
    name: str
    classes: str
    tag: str = "div"


def compile_with_real(
    version: Literal[3, 4],
    config: str,
    css: str,
    classes: Iterable[str],
    plugins: Iterable[str] = (),
) -> str:
    """The sheet that the CDN script would add. Of the plugins, only `forms` is run."""
    return _compile_all([(Setup(version, config, (css,), tuple(plugins)), list(classes))])[0]


def _compile_all(jobs: list[tuple[Setup, list[str]]]) -> list[str]:
    request = [
        setup._asdict() | {"css": "\n".join(setup.css), "classes": classes}
        for setup, classes in jobs
    ]
    argv = ["node", str(HERE / "real_tailwind.cjs"), str(MODULES)]
    done = subprocess.run(argv, input=json.dumps(request), capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"Tailwind failed:\n{done.stderr}")
    sheets: list[str] = json.loads(done.stdout)
    return sheets


def compile_with_ours(setup: Setup, classes: Iterable[str]) -> str:
    compiler = compiler_for(setup)
    used = {name: utility for name in classes if (utility := compiler.utility(name))}
    rules = []
    for name in sorted(used, key=lambda name: used[name].order):
        for block in used[name].blocks:
            mark = "!important" if block.important else ""
            body = ";".join(f"{key}:{value}{mark}" for key, value in block.declarations)
            rule = f"{block.selector.replace('&', f'.{serialize_identifier(name)}')}{{{body}}}"
            for condition in block.conditions:
                rule = f"@{condition.name} {condition.query}{{{rule}}}"
            rules.append(rule)
    own = re.sub(r"@theme[^{]*", ":root", "\n".join(setup.css))
    support = compiler.support_css(used.values(), re.findall(r"var\((--[\w-]+)", own))
    base = compiler.base_css if setup.version == 3 else f"@layer base{{{compiler.base_css}}}"
    return "\n".join([support, base, *rules, own])


def _samples(job: Job) -> list[Sample]:
    def tag(classes: str) -> str:
        return "textarea" if "placeholder" in classes else "div"

    def with_partner(name: str) -> str:
        base = name.rpartition(":")[2]
        return " ".join([name, *(x for start, x in _PARTNERS.items() if re.match(start, base))])

    return [
        *(Sample("classes", name, with_partner(name), tag(name)) for name in job.classes),
        *(Sample("class lists", x, x, tag(x)) for x in job.class_lists if " " in x),
        *(Sample("bare elements", name, "", name) for name in _TAGS.split()),
    ]


@contextmanager
def offline_page() -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.route("**/*", lambda route: route.abort())
        page.set_content("<!doctype html><body>")
        yield page
        browser.close()


def compare(page: Page, jobs: list[Job]) -> dict[tuple[str, str], str]:
    """For each kind and name of sample, a difference that was seen, or nothing."""
    probe = (HERE / "tailwind_probe.js").read_text()
    partners = " ".join(_PARTNERS.values()).split()
    inputs = [(job.setup, job.classes + partners) for job in jobs]
    results: dict[tuple[str, str], str] = {}
    for job, (setup, classes), real in zip(jobs, inputs, _compile_all(inputs), strict=True):
        sheets = [real, compile_with_ours(setup, classes)]
        compiler = compiler_for(setup)
        samples = _samples(job)
        for width, is_dark, is_active in _SCREENS:
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme="dark" if is_dark else "light")
            request = {"sheets": sheets, "isDark": is_dark, "isActive": is_active}
            found = page.evaluate(probe, request | {"samples": [x._asdict() for x in samples]})
            for sample, difference in zip(samples, found, strict=True):
                is_modelled = not sample.classes or any(map(compiler.utility, sample.name.split()))
                if difference or is_modelled:
                    results[sample[:2]] = results.get(sample[:2]) or difference
            samples = [x for x in samples if ":" in x.classes or "container" in x.classes.split()]
    return results


def _setup_of(path: Path, text: str) -> Setup | None:
    if cdn := _CDN.search(text):
        config = next((x for x in _SCRIPT.findall(text) if "tailwind.config" in x), "")
        plugins = tuple(cdn[1].split(",")) if cdn[1] else ()
        return Setup(3, config, tuple(_ROOT.findall(text)), plugins)
    for folder in path.parents if path.suffix != ".html" else ():
        for file in folder.glob("tailwind.config.*"):
            sheets = "".join(sheet.read_text() for sheet in sorted(folder.rglob("globals.css")))
            return Setup(3, file.read_text(), tuple(_ROOT.findall(sheets)))
    return None


def find_jobs(folders: list[Path]) -> list[Job]:
    lists: dict[Setup, set[str]] = {}
    for path in sorted(path for folder in folders for path in folder.rglob("*")):
        if path.suffix not in (".html", ".jsx", ".tsx", ".vue", ".svelte", ".astro"):
            continue
        text = path.read_text(errors="replace")
        if setup := _setup_of(path, text):
            written = (unescape("".join(groups)).split() for groups in _CLASSES.findall(text))
            # What a template computes is no class.
            static = (
                [x for x in words if not re.search(r"[${}`\"]|^'|'$", x)] for words in written
            )
            lists.setdefault(setup, set()).update(map(" ".join, static))
    return [Job(setup, tuple(sorted(found))) for setup, found in lists.items()]


def main(folders: list[Path]) -> None:
    jobs = find_jobs(folders)
    rows = ["| Version | Compared | Agree | Of | Share |", "|---|---|---|---|---|"]
    with offline_page() as page:
        for version in (3, 4):
            versioned = [job._replace(setup=job.setup._replace(version=version)) for job in jobs]
            results = compare(page, versioned)
            for (_, name), difference in results.items():
                if difference:
                    print(f"{version}: {name}\n    {difference}", file=sys.stderr)
            for kind in dict.fromkeys(kind for kind, _ in results):
                verdicts = [not found for key, found in results.items() if key[0] == kind]
                agreed, total = sum(verdicts), len(verdicts)
                rows.append(f"| {version} | {kind} | {agreed} | {total} | {agreed / total:.2%} |")
    print(f"{len(jobs)} setups\n", *rows, sep="\n")


if __name__ == "__main__":
    main([Path(name).resolve() for name in sys.argv[1:]] or sys.exit(__doc__))
