"""The editor's settings."""

from lsprotocol import types

from od_lsp.config.schema import EditorTable, check
from od_lsp.lint.catalogue import rule_names
from od_lsp.server.session import Session

SECTION = "od"


def apply_settings(session: Session, given: object) -> bool:
    """Take the keys that are right, and say what is wrong with the rest. True if any changed."""
    if not isinstance(given, dict):
        return False
    # Lua cannot tell an empty table from an empty list.
    table = {key: value for key, value in given.items() if value not in (None, [], {})}
    for keys, message in check(table, EditorTable, rule_names()):
        session.tell(f"od-lsp settings: {message}", types.MessageType.Error)
        table.pop(keys[0], None)
    if table == session.workspace.projects.editor_settings:
        return False
    session.workspace.projects.editor_settings = table
    session.translator.severities = table.get("severity", {})
    session.linter.refresh(session.linter.tracker.shown())
    return True
