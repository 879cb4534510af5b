"""Records a run as it happens. Times are milliseconds since 1970."""

import json
import logging
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import aiosqlite
from pydantic import BaseModel

from od_lsp.errors import UserError

log = logging.getLogger(__name__)


class NewRun(NamedTuple):
    id: str
    conversation: str
    agent: str
    model: str | None
    session: str
    brief: str
    prompt: str


class RunRecord:
    def __init__(self, connection: aiosqlite.Connection, run: NewRun) -> None:
        self._connection = connection
        self._run = run
        self._events = 0
        self._has_gap = False

    async def begin(self, folder: Path) -> None:
        now = _now()
        try:
            await self._connection.execute(
                "INSERT OR IGNORE INTO conversations (id, folder, created_at) VALUES (?, ?, ?)",
                (self._run.conversation, str(folder), now),
            )
            await self._connection.execute(
                "INSERT INTO runs (id, conversation, agent, model, session, brief, prompt, status,"
                " created_at, updated_at) VALUES (?, ?, ?, ?, ?, ?, ?, 'running', ?, ?)",
                (*self._run, now, now),
            )
        except (sqlite3.Error, UnicodeError) as error:
            raise UserError(f"Cannot record the run, so it was not started: {error}.") from error

    async def add(self, event: BaseModel) -> None:
        self._events += 1
        # Waiting out a locked database for every event would stall the agent.
        self._has_gap = self._has_gap or not await self._try(
            "INSERT INTO events (run, number, at, json) VALUES (?, ?, ?, ?)",
            (self._run.id, self._events, _now(), event_json(event)),
        )

    async def end(self, status: str, error: str | None) -> None:
        await self._try(
            "UPDATE runs SET status = ?, error = ?, updated_at = ? WHERE id = ?",
            (status, error, _now(), self._run.id),
        )

    async def _try(self, statement: str, values: Sequence[object]) -> bool:
        """A gap in the record is no reason to stop an agent halfway through a page."""
        try:
            await self._connection.execute(statement, values)
        except (sqlite3.Error, UnicodeError) as error:
            log.warning("Could not record part of run %s: %s", self._run.id, error)
            return False
        return True


def event_json(event: BaseModel) -> str:
    """In ASCII: a stream can cut an emoji in two, and half of one is not valid UTF-8."""
    return json.dumps(event.model_dump(), default=str)


def _now() -> int:
    return time.time_ns() // 1_000_000
