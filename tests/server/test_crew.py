import sys
from pathlib import Path

import anyio

from od_lsp.server import crew
from od_lsp.workspace.workspace import Workspace


def test_pages_that_come_after_the_last_worker_has_died_are_given_back(monkeypatch):
    monkeypatch.setattr(crew, "_COMMAND", (sys.executable, "-c", ""))
    given_back = []

    async def hand_out(*names):
        spawned = []
        workers = crew.Crew(Workspace(), spawned.append, lambda path, _: given_back.append(path))
        for name in names:
            workers.take({Path(name): False})
            while spawned:
                await spawned.pop()()
        return workers.is_busy

    assert not anyio.run(hand_out, "a.html", "b.html")
    assert given_back == [Path("a.html"), Path("b.html")]
