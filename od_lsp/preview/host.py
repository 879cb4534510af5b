"""What a preview needs of the editor or terminal that started it."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Literal, NamedTuple, Protocol, TypeVar, TypeVarTuple

from od_lsp.preview.served import Buffers
from od_lsp.text.source import Location
from od_lsp.workspace.workspace import Workspace

T = TypeVar("T")
Rest = TypeVarTuple("Rest")


class InWorkspace(Protocol):
    async def __call__(self, work: Callable[[Workspace, *Rest], T], *rest: *Rest) -> T: ...


class Errand(NamedTuple):
    """The comments on one page, for the agent."""

    root: Path
    page: Path
    brief: str
    # The first and the last, from 1.
    lines: tuple[int, int]


class Status(NamedTuple):
    state: Literal["running", "succeeded", "failed", "stopped"]
    message: str


class Host(NamedTuple):
    in_workspace: InWorkspace
    typed: Buffers
    # Puts the person's cursor there.
    jump: Callable[[Location], Awaitable[None]]
    # Tells of its progress in a few words. Cancelling it stops the agent.
    run: Callable[[Errand, Callable[[str], None]], Awaitable[Status]]
