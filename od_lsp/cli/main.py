"""Parses the command line. Each command is imported only when it is run."""

import argparse
import importlib
import io
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from od_lsp import __version__
from od_lsp.config.settings import PRESETS, SEVERITIES
from od_lsp.errors import UserError
from od_lsp.lint.reports.common import printable

USAGE_ERROR = 2
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    options = _parser(argv[0] if argv else "").parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    module, _, function = options.handler.partition(":")
    try:
        status: int = getattr(importlib.import_module(module), function)(options)
        sys.stdout.flush()
    except UserError as error:
        for line in f"od-lsp: {error}".split("\n"):
            print(printable(line), file=sys.stderr)
        if options.json:
            print(json.dumps({"type": "error", "message": str(error)}))
        return USAGE_ERROR
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # that is only `od-lsp lint | head`
            with suppress(OSError):
                print(printable(f"od-lsp: {error}"), file=sys.stderr)
        # What could not be written would be tried again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return USAGE_ERROR
    return status


def _parser(first_word: str) -> argparse.ArgumentParser:
    """Parsers take time to make, so a call gets few that it will not use."""
    parser = argparse.ArgumentParser(
        prog="od-lsp",
        description="Find machine-made design in web pages, and have your agent do better.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"od-lsp {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, handler: str, summary: str) -> argparse.ArgumentParser:
        # An abbreviation that works today would break when a later flag shares its prefix.
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.add_argument("--json", action="store_true", help="print JSON")
        sub.set_defaults(handler=f"od_lsp.cli.{handler}")
        return sub

    _lint_options(command("lint", "lint:lint", "Lint HTML, CSS, SVG, JSX, Vue, Svelte and Astro."))
    if first_word == "lint":
        return parser
    rules = command("rules", "rules:rules", "List the rules, or explain one.")
    rules.add_argument("id", nargs="?", metavar="ID")
    serve = command(
        "serve", "serve:serve", "Start the language server on standard input and output."
    )
    serve.add_argument("--stdio", action="store_true", help="accepted, and the only transport")
    brand = command("brand", "studio:brand", "Show, start, extract, export or compare brands.")
    if first_word == "brand":
        from od_lsp.cli.brand_options import add_brand_commands

        add_brand_commands(brand)
    library = command("library", "library:library", "List, show, check or add skills and the like.")
    if first_word == "library":
        from od_lsp.cli.library import add_library_commands

        add_library_commands(library)
    command("agents", "agents:agents", "List the agent CLIs, and which are installed.")
    command("doctor", "agents:doctor", "Check the agents, your config, trust and the database.")
    prompt = command("prompt", "studio:prompt", "Print the prompt that run would send.")
    run = command("run", "studio:run", "Have your agent design in the current folder.")
    if first_word in ("prompt", "run"):
        from od_lsp.cli.brief_options import add_brief_options

        add_brief_options(prompt if first_word == "prompt" else run)
    runs = command("runs", "runs:runs", "List, review, undo or replay earlier runs.")
    if first_word == "runs":
        from od_lsp.cli.runs import add_runs_commands

        add_runs_commands(runs)
    preview = command("preview", "preview:preview", "Show a page in the browser as it changes.")
    preview.add_argument("page", nargs="?", metavar="PAGE", help="by default, the nearest page")
    preview.add_argument(
        "--no-open", dest="open", action="store_false", help="only print the address"
    )
    trust = command("trust", "studio:trust", "Allow agents to start in a folder.")
    trust.add_argument("folder", nargs="?", default=".", metavar="FOLDER")
    trust.add_argument("--revoke", action="store_true", help="take the trust back")
    return parser


def _lint_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        nargs="*",
        metavar="PATH",
        help="files or folders (default: .); - reads standard input",
    )
    add("--format", choices=("text", "json", "sarif", "github", "agent"), default="text")
    add("--preset", choices=PRESETS, help="which rules run (default: od.toml's, or recommended)")
    add("--select", action="append", metavar="IDS", help="run only these rules or families: a,b")
    add("--fix", action="store_true", help="apply the fixes that change nothing on screen")
    add("--unsafe-fixes", action="store_true", help="with --fix or --diff: those that do, as well")
    add("--diff", action="store_true", help="print what --fix would change, and write nothing")
    add(
        "--fail-on",
        choices=(*SEVERITIES, "none"),
        default="P1",
        help="exit 1 at this or worse (P1)",
    )
    add("--baseline", metavar="FILE", help="leave out the findings recorded in FILE")
    add("--write-baseline", metavar="FILE", help="record the present findings in FILE")
    add("--stdin-filename", metavar="PATH", default="stdin.html", help="the name to lint - under")
    add("--no-cache", action="store_true", help="neither read nor write the cache folder")
