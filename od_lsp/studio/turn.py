"""One run: from a brief to files, with their findings."""

import uuid
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple

import anyio
from anyio import to_thread

from od_lsp.agents.definition import Launch
from od_lsp.agents.detect import Installed, choose_agent
from od_lsp.agents.engine import run_turn
from od_lsp.agents.events import AgentEvent, Error, FileWrite
from od_lsp.config.trust import is_trusted, set_trusted
from od_lsp.errors import UserError
from od_lsp.lint.reports.json_report import report_as_json
from od_lsp.prompt.compose import compose
from od_lsp.store.database import open_database
from od_lsp.store.runs import NewRun, RunRecord
from od_lsp.studio.briefing import gather
from od_lsp.studio.changes import changes_since, lint_changes, take_snapshot
from od_lsp.studio.events import Done, Event, Start, Status
from od_lsp.studio.port import Port
from od_lsp.studio.studio import ActiveRun, Studio
from od_lsp.text.source import Language

_TRUST, _DECLINE = "Trust this folder", "Cancel"


class Order(NamedTuple):
    folder: Path
    brief: str
    agent: str | None = None
    model: str | None = None
    out: str | None = None
    trusts_folder: bool = False


async def take_turn(studio: Studio, port: Port, order: Order) -> Done:
    folder = order.folder
    given = await studio.in_workspace(gather, folder, order.brief, order.out)
    project = await studio.in_workspace(lambda w: w.projects.at(folder))
    installed = choose_agent(order.agent or project.config.text("agent"))
    await _require_trust(port, order, installed)
    run = NewRun(
        id=uuid.uuid4().hex[:12],
        conversation=uuid.uuid4().hex[:12],
        agent=installed.agent.id,
        model=order.model,
        session=str(uuid.uuid4()),
        brief=given.brief,
        prompt=compose(given).text,
    )
    for other_id, other in studio.active.items():
        if folder.is_relative_to(other.folder) or other.folder.is_relative_to(folder):
            raise UserError(f"Run {other_id} is working in this folder. Wait for it, or cancel it.")
    active = studio.active[run.id] = ActiveRun(folder, anyio.CancelScope())
    try:
        title = f"Designing with {installed.agent.name}"
        async with open_database() as database, port.progress(title, active.scope.cancel) as tell:
            record = RunRecord(database, run)

            async def emit(event: Event) -> None:
                tell(event)
                await record.add(event)

            done = await _Turn(studio, installed, run, active, record, emit).take()
    finally:
        del studio.active[run.id]
    pages = [name for name in done.files if Language.of(Path(name)) is Language.HTML]
    if pages and done.status == "succeeded":
        await port.show(folder / (given.out if given.out in pages and given.out else pages[0]))
    return done


async def _require_trust(port: Port, order: Order, installed: Installed) -> None:
    if is_trusted(order.folder):
        return
    question = (
        f"{installed.agent.name} will start in {order.folder}. It can change the files there, and "
        "it runs that folder's own hooks and MCP servers. Do you trust this folder?"
    )
    if not order.trusts_folder and await port.ask(question, (_TRUST, _DECLINE)) != _TRUST:
        raise UserError(
            f"{order.folder} is not trusted, so no agent was started. "
            "To trust it, pass --yes or run `od-lsp trust` there."
        )
    set_trusted(order.folder, True)


class _Turn(NamedTuple):
    studio: Studio
    installed: Installed
    run: NewRun
    active: ActiveRun
    record: RunRecord
    emit: Callable[[Event], Awaitable[None]]

    async def take(self) -> Done:
        run, folder = self.run, self.active.folder
        writes: list[str] = []
        errors: list[str] = []

        async def relay(event: AgentEvent) -> None:
            if isinstance(event, FileWrite):
                writes.append(event.path)
            elif isinstance(event, Error):
                errors.append(event.message)
            await self.emit(event)

        before = await to_thread.run_sync(take_snapshot, folder)
        with anyio.CancelScope(shield=True):
            await self.record.begin(folder)
        status: Status = "canceled"
        try:
            await self.emit(
                Start(
                    run=run.id, conversation=run.conversation, agent=run.agent, folder=str(folder)
                )
            )
            with self.active.scope:
                launch = Launch(run.session, run.model)
                await run_turn(self.installed, launch, run.prompt, folder, relay)
                status = "failed" if errors else "succeeded"
        except Exception as error:
            status = "failed"
            errors.append(f"od-lsp failed: {error!r}")
            raise
        finally:
            # However it ended, even by the editor closing, the record says what was left on disk.
            with anyio.CancelScope(shield=True):
                changes = await to_thread.run_sync(changes_since, before, folder, writes)
                self.studio.workspace.artifacts |= changes.created
                report = await to_thread.run_sync(
                    lint_changes, self.studio.workspace, changes, folder
                )
                done = Done(
                    status=status,
                    run=run.id,
                    conversation=run.conversation,
                    files=[path.relative_to(folder).as_posix() for path in changes.written],
                    **report_as_json(report, folder),
                    error=errors[-1] if errors else None,
                )
                await self.record.end(status, done.error)
                await self.emit(done)
        return done
