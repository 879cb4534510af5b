"""Reads back what a conversation's next turn needs."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from od_lsp.errors import UserError
from od_lsp.text.files import is_same_place


class PastRun(NamedTuple):
    agent: str
    model: str | None
    session: str | None
    # The brief, then the messages that followed it.
    asked: list[str]
    reply: str
    files: list[str]
    # The prompt's lasting sections, by fingerprint. None if the model never answered.
    seen: dict[str, str] | None
    # An undo or a redo, of any run of the conversation, came after it.
    is_followed_by_undo: bool
    # Its mode, design system, template and skill.
    choices: dict[str, Any]
    # The form that it left unanswered, with the files that it was given.
    waiting: dict[str, Any] | None


async def runs_of(database: aiosqlite.Connection, conversation: str, folder: Path) -> list[PastRun]:
    """Oldest first."""
    homes = await database.execute_fetchall(
        "SELECT folder FROM conversations WHERE id = ?", (conversation,)
    )
    home = next((Path(row[0]) for row in homes), None)
    if home is None:
        advice = await _advice(database, conversation)
        raise UserError(f'There is no conversation "{conversation}". {advice}')
    if not is_same_place(home, folder):
        raise UserError(f"Conversation {conversation} is about {home}. Go on with it there.")
    rows = await database.execute_fetchall(
        "SELECT agent, model, session, brief, status, digest, EXISTS ("
        "   SELECT 1 FROM runs undo WHERE undo.conversation = :id"
        "     AND undo.undoes IS NOT NULL AND undo.rowid > runs.rowid)"
        " FROM runs WHERE conversation = :id AND undoes IS NULL ORDER BY rowid",
        {"id": conversation},
    )
    past = []
    for agent, model, session, brief, status, stored, has_undo in rows:
        # A run from before there were digests has none.
        digest = json.loads(stored) if stored else {"seen": {} if status == "succeeded" else None}
        asked = [brief, *digest.get("messages", ())]
        reply, files, seen = digest.get("reply", ""), digest.get("files", []), digest.get("seen")
        handed_on = bool(has_undo), digest.get("choices", {}), digest.get("waiting")
        past.append(PastRun(agent, model, session, asked, reply, files, seen, *handed_on))
    return past


async def _advice(database: aiosqlite.Connection, given: str) -> str:
    """The two kinds of id look alike."""
    rows = await database.execute_fetchall("SELECT conversation FROM runs WHERE id = ?", (given,))
    for (conversation,) in rows:
        return f"That is a run, and its conversation is {conversation}."
    return "`od-lsp runs list` has them."
