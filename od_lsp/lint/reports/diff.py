"""Fixes as a patch."""

import difflib
import re


def unified_diff(name: str, before: str, after: str) -> str:
    # Lines end at \n alone, as for git and patch.
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    name = name.lstrip("/")
    lines = difflib.unified_diff(old, new, f"a/{name}", f"b/{name}")
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )
