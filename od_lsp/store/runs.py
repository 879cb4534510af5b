"""Reads runs back, with their events and artifacts."""

import json
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from od_lsp.errors import UserError
from od_lsp.text.files import is_same_place

INTERRUPTED = "interrupted"
_CUT_SHORT = "It was interrupted: its od-lsp ended before it did."
_EVENTS_AT_ONCE = 100
_CANDIDATES_NAMED = 5


class StoredRun(NamedTuple):
    id: str
    conversation: str
    agent: str
    model: str | None
    brief: str
    status: str
    error: str | None
    error_code: str | None
    exit_status: int | None
    created_at: int
    updated_at: int
    undoes: str | None
    folder: Path
    provenance: dict[str, Any] | None
    # The undo that stands: it succeeded, and has not been undone itself.
    undone_by: str | None


class Runs:
    def __init__(
        self, database: aiosqlite.Connection, live: Callable[[], Awaitable[set[str]]]
    ) -> None:
        """`live` gives the runs whose od-lsp is still at work."""
        self._database, self._live = database, live

    async def in_folder(self, folder: Path | None) -> list[StoredRun]:
        """The latest first. With no folder, all of them."""
        rows = await self._database.execute_fetchall("SELECT DISTINCT folder FROM conversations")
        spellings = [name for (name,) in rows if not folder or is_same_place(Path(name), folder)]
        return await self._where(
            "folder IN (SELECT value FROM json_each(?))", json.dumps(spellings)
        )

    async def named(self, prefix: str) -> StoredRun:
        match await self._where("substr(runs.id, 1, length(?)) = ?", prefix, prefix):
            case [run]:
                return run
            case []:
                raise UserError(f'There is no run "{prefix}". `od-lsp runs list --all` has them.')
            case several:
                ids = ", ".join(run.id for run in several[:_CANDIDATES_NAMED])
                more = " and others" if len(several) > _CANDIDATES_NAMED else ""
                raise UserError(f'"{prefix}" could be {ids}{more}. Give more of the id.')

    async def in_conversation(self, conversation: str) -> list[StoredRun]:
        """The latest first."""
        return await self._where("conversation = ?", conversation)

    async def artifacts(self, run: str) -> dict[str, dict[str, Any]]:
        rows = await self._database.execute_fetchall(
            "SELECT file, manifest FROM artifacts WHERE run = ? ORDER BY rowid", (run,)
        )
        return {file: _parsed(manifest) for file, manifest in rows}

    async def cache(self, run: str) -> dict[str, Any] | None:
        """None for an undo, and for a run from before this was recorded."""
        rows = await self._database.execute_fetchall("SELECT digest FROM runs WHERE id = ?", (run,))
        return next((_parsed(digest).get("cache") for (digest,) in rows if digest), None)

    async def events(self, run: str) -> AsyncIterator[dict[str, Any]]:
        """A few at a time, so that a slow reader holds neither memory nor the database."""
        last = 0
        while rows := await self._database.execute_fetchall(
            "SELECT number, json FROM events WHERE run = ? AND number > ? ORDER BY number LIMIT ?",
            (run, last, _EVENTS_AT_ONCE),
        ):
            for number, text in rows:
                last = number
                yield _parsed(text)

    async def _where(self, condition: str, *values: str) -> list[StoredRun]:
        # In this order, a run that starts or ends meanwhile is not taken for a dead one.
        running = await self._database.execute_fetchall(
            "SELECT id FROM runs WHERE status = 'running'"
        )
        dead = {run for (run,) in running} - (await self._live() if running else set())
        undone_by = await self._standing_undos()
        columns = ", ".join(f"runs.{name}" for name in StoredRun._fields[:-3])
        rows = await self._database.execute_fetchall(
            f"SELECT {columns}, folder, provenance FROM runs"
            " JOIN conversations ON conversations.id = conversation"
            f" WHERE {condition} ORDER BY runs.rowid DESC",
            values,
        )
        runs = []
        for *own, folder, provenance in rows:
            origin = _parsed(provenance) if provenance else None
            run = StoredRun._make([*own, Path(folder), origin, undone_by.get(own[0])])
            if run.status == "running" and run.id in dead:
                run = run._replace(status="failed", error=_CUT_SHORT, error_code=INTERRUPTED)
            runs.append(run)
        return runs

    async def _standing_undos(self) -> dict[str, str]:
        undone_by: dict[str, str] = {}
        for undo, run in await self._database.execute_fetchall(
            "SELECT id, undoes FROM runs WHERE undoes > '' AND status = 'succeeded'"
            " ORDER BY rowid DESC"
        ):
            if undo not in undone_by:
                undone_by.setdefault(run, undo)
        return undone_by


def _parsed(text: str) -> dict[str, Any]:
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError) as error:
        raise sqlite3.DatabaseError("a record in it is damaged") from error
