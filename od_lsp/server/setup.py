"""Puts the features on the server."""

from od_lsp.server import actions, execute, hover, lifecycle, sync
from od_lsp.server.session import Session


def build_server(session: Session) -> None:
    for feature in (lifecycle, sync, actions, hover, execute):
        feature.register(session)
