"""Plays a run's stored events again, with no agent."""

from collections.abc import AsyncIterator
from typing import Annotated

import anyio
from anyio import to_thread
from anyio.lowlevel import checkpoint
from pydantic import Field, TypeAdapter, ValidationError

from od_lsp.agents.events import Error, Notice
from od_lsp.store.runs import INTERRUPTED, Runs, StoredRun
from od_lsp.studio.checkpoints.outcome import outcome_of
from od_lsp.studio.events import Done, Event, Start
from od_lsp.studio.port import Port
from od_lsp.studio.review.patch import file_changes

_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


async def replay(port: Port, runs: Runs, run: StoredRun) -> int:
    """Gives how many events were played."""
    played = 0
    with anyio.CancelScope() as scope:
        async with port.progress(f"Replaying run {run.id}", scope.cancel) as tell:
            async for event in events_of(runs, run):
                tell(event)
                played += 1
                await checkpoint()
    return played


async def events_of(runs: Runs, run: StoredRun) -> AsyncIterator[Event]:
    event: Event | None = None
    async for stored in runs.events(run.id):
        try:
            # The first release noted no deletions.
            event = _EVENT.validate_python({"deleted": []} | stored)
        except ValidationError:
            event = Notice(message=f'An event of type "{stored.get("type")}" cannot be read.')
        yield event
    if run.error_code != INTERRUPTED or isinstance(event, Done):
        return
    if event is None:
        yield Start(
            run=run.id,
            conversation=run.conversation,
            agent=run.agent,
            folder=str(run.folder),
            brief=run.brief,
            model=run.model,
        )
    outcome = await to_thread.run_sync(outcome_of, run.id)
    changes = file_changes(outcome) if outcome else []
    yield Error(code="crashed", message=f"{run.error} Its files were not linted.")
    yield Done(
        status="failed",
        run=run.id,
        conversation=run.conversation,
        files=[each.path for each in changes if each.change != "deleted"],
        deleted=[each.path for each in changes if each.change == "deleted"],
        findings=[],
        errors=[],
        error=run.error,
        error_code="crashed",
    )
