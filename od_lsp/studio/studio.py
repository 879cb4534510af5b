"""What outlives one command: the workspace and the runs in progress."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar, TypeVarTuple

import anyio
from anyio import to_thread

from od_lsp.workspace.workspace import Workspace

T = TypeVar("T")
Rest = TypeVarTuple("Rest")


class ActiveRun(NamedTuple):
    folder: Path
    scope: anyio.CancelScope


class Studio:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.active: dict[str, ActiveRun] = {}
        self._one_at_a_time = anyio.CapacityLimiter(1)

    async def in_workspace(self, work: Callable[[Workspace, *Rest], T], *rest: *Rest) -> T:
        """On a thread, so that linting never holds up a keystroke, a cancellation or an exit."""
        return await to_thread.run_sync(
            partial(work, self.workspace, *rest), limiter=self._one_at_a_time
        )
