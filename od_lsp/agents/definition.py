"""An agent CLI, as data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from od_lsp.agents.events import AgentEvent


class Launch(NamedTuple):
    """What may vary between two spawns of one CLI."""

    session: str
    model: str | None = None


class Wire(Protocol):
    """One turn in one wire format."""

    # Whether the agent has said that the turn is over.
    finished: bool

    def opening(self, prompt: str) -> bytes:
        """What to write to standard input."""

    def read(self, line: bytes) -> list[AgentEvent]:
        """Never raises: a line that it does not understand gives no events."""


@dataclass(frozen=True)
class Agent:
    id: str
    name: str
    executables: tuple[str, ...]
    # Pure, and without the executable.
    arguments: Callable[[Launch], list[str]]
    wire: Callable[[], Wire]
    install: str
    login: str
    models: tuple[str, ...] = ()
    # Arguments that exit 0 when logged in and 1 when not.
    auth_probe: tuple[str, ...] = ()

    @property
    def override_variable(self) -> str:
        return f"{self.id.upper().replace('-', '_')}_BIN"
