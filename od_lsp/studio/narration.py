"""A run's events in a few words, for a status line or a terminal."""

from collections import Counter
from pathlib import Path

from od_lsp.agents.events import Retry, ToolCall
from od_lsp.lint.reports.common import plural, printable, shown_path
from od_lsp.studio.events import Done, Event

_LISTED_FILES = 3
_ENDED = {"succeeded": "", "failed": "The run failed. ", "canceled": "The run was canceled. "}


def activity(event: Event, folder: Path) -> str | None:
    """What the agent is doing, if this event is not just more words."""
    match event:
        case ToolCall(name=name, path=path):
            return printable(f"{name} {shown_path(Path(path), folder.resolve())}" if path else name)
        case Retry(attempt=attempt, message=message):
            return printable(f"Retrying ({message}), attempt {attempt}")
    return None


def outcome(done: Done) -> str:
    more = len(done.files) - _LISTED_FILES
    files = ", ".join(done.files[:_LISTED_FILES]) + (f" and {more} more" if more > 0 else "")
    severities = Counter(finding["severity"] for finding in done.findings)
    counts = ", ".join(f"{count} {level}" for level, count in sorted(severities.items()))
    findings = f"{plural(len(done.findings), 'finding')} ({counts})" if counts else "no findings"
    if done.errors:
        findings += f" and {plural(len(done.errors), 'error')}"
    result = f"Wrote {files}, with {findings}." if files else "No file was written."
    return printable(_ENDED[done.status] + result)
