"""Puts the features on the server."""

from od_lsp.server import (
    actions,
    completion,
    execute,
    hover,
    lifecycle,
    navigation,
    preview,
    swatches,
    sync,
)
from od_lsp.server.session import Session


def build_server(session: Session) -> None:
    for feature in (lifecycle, sync, actions, hover, completion, swatches, navigation, execute):
        feature.register(session)
    preview.register(session)
