"""Failures that the user can act on."""

from collections.abc import Iterable


class UserError(Exception):
    """Its message names the cause and the next step. Edges show it without a traceback."""


def unknown_name(what: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is unknown, and which valid name is nearest."""
    import difflib

    nearest = difflib.get_close_matches(name.lower(), sorted(known), n=1, cutoff=0)
    hint = f' Did you mean "{nearest[0]}"?' if nearest else ""
    return f'Unknown {what} "{name}".{hint}'
