"""How a command reaches the person. Each edge implements it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Protocol

from od_lsp.studio.events import Event

Listener = Callable[[Event], None]


class Port(Protocol):
    def progress(
        self, title: str, cancel: Callable[[], None]
    ) -> AbstractAsyncContextManager[Listener]:
        """Show work as it goes, with a way to stop it."""

    async def ask(self, question: str, choices: Sequence[str]) -> str | None:
        """None if the person does not, or cannot, answer."""

    async def show(self, path: Path) -> None:
        """Put a file in front of the person."""
