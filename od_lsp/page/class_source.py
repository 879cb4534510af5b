"""Each Tailwind class gets a tiny source of its own.

Rules read and edit that like any CSS, and `lint/classes.py` takes what they find back to the class.
"""

from pathlib import Path

from od_lsp.text.source import Language, Location, Source

GENERATED = Path("tailwind.css")


class ClassSource(Source):
    """The declarations that one class stands for."""

    def __init__(self, text: str, name: str, origin: Location | None) -> None:
        super().__init__(GENERATED, text, Language.CSS)
        self.name = name
        # The word in an `@apply`. A class in markup is wherever an element has it.
        self.origin = origin

    @property
    def _key(self) -> tuple[object, ...]:
        return self.text, self.name, self.origin
