"""Each Tailwind class gets a tiny source of its own.

Rules read and edit that like any CSS, and `lint/classes.py` takes what they find back to the class.
"""

from dataclasses import dataclass

from od_lsp.text.source import Location, Source


@dataclass(frozen=True, repr=False)
class ClassSource(Source):
    """The declarations that one class stands for."""

    name: str
    # The word in an `@apply`. A class in markup is wherever an element has it.
    origin: Location | None = None
