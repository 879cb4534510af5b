"""The terminal commands that go through the registry."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from od_lsp.cli.call import arguments_of, call_command
from od_lsp.lint.reports.common import printable
from od_lsp.text.files import MAX_FILE_SIZE, decode
from od_lsp.text.source import Language


def _brief(options: Namespace) -> dict[str, object]:
    arguments = arguments_of(options, but="prompt_file")
    if options.prompt_file == "-" and not options.brief:
        piped = sys.stdin.buffer.read(MAX_FILE_SIZE + 1)
        return arguments | {"brief": decode(Path("-"), piped, Language.OTHER).text}
    return arguments | {"promptFile": options.prompt_file}


def prompt(options: Namespace) -> int:
    composed = call_command("composePrompt", options, _brief(options))
    if options.json:
        print(composed.model_dump_json())
        return 0
    lines = composed.text.splitlines()
    print("\n".join(map(printable, lines)) if sys.stdout.isatty() else composed.text, flush=True)
    # Beside the text, so that the text can be piped.
    print(f"\nBand{'Bytes':>9}  Section", file=sys.stderr)
    for section in composed.sections:
        print(f"{section.band:>4}{section.size:>9,}  {printable(section.id)}", file=sys.stderr)
    total = len(composed.text.encode(errors="replace"))
    cache = f"; cache {composed.cache.in_words()}" if options.conversation else ""
    print(printable(f"{total:>13,}  in all{cache}"), file=sys.stderr)
    return 0


def run(options: Namespace) -> int:
    arguments = _brief(options)
    is_attended = sys.stdin.isatty() and sys.stderr.isatty() and not options.json
    # A script that knows nothing of forms still gets its page.
    if not (is_attended or options.yes or options.questions or options.answers is not None):
        arguments["questions"] = "skip"
    return int(call_command("generate", options, arguments).status != "succeeded")


def brand(options: Namespace) -> int:
    """Each of these shows its own result, through the port."""
    result = call_command(f"{options.verb}Brand", options, arguments_of(options, but="verb"))
    if options.json:
        print(json.dumps(result.model_dump()))
    return int(options.verb == "diff" and options.exit_code and not result.same)


def trust(options: Namespace) -> int:
    result = call_command("trust", options, {"folder": options.folder, "revoke": options.revoke})
    if options.json:
        print(result.model_dump_json())
    return 0
