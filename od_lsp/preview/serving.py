"""Listens on two loopback ports, on the caller's event loop."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import anyio
import uvicorn
from starlette.requests import ClientDisconnect, Request
from starlette.types import Receive, Scope, Send

from od_lsp.errors import UserError
from od_lsp.preview import page_origin
from od_lsp.preview.controls_origin import Controls
from od_lsp.preview.guards import LOOPBACK, Door, Route
from od_lsp.preview.host import Host
from od_lsp.preview.view import View

_LAST_ANSWER_SECONDS = 0.3
_STUCK_SECONDS = 5


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """They belong to the process's owner."""
        yield

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._hang_up)
            await super().shutdown(sockets)
            tasks.cancel_scope.cancel()

    async def _hang_up(self) -> None:
        """A paused video keeps its answer half read for as long as its tab is open."""
        await anyio.sleep(_LAST_ANSWER_SECONDS)
        for connection in list(self.server_state.connections):
            connection.transport.abort()


class Preview:
    """Its ports take connections from the start, and answer once it runs."""

    def __init__(self, host: Host, root: Path) -> None:
        self.view = View(host, root)
        try:
            self._sockets = [socket.create_server((LOOPBACK, 0)) for _ in range(2)]
        except OSError as error:
            raise UserError(f"The preview cannot listen on {LOOPBACK}: {error}.") from error
        for each in self._sockets:
            # Or each body waits 40 ms behind its headers. asyncio sets it only on its own sockets.
            each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.direct = Route(*(Door.to(each.getsockname()[1]) for each in self._sockets))
        self._routes = [self.direct]
        self._scope, self.ended = anyio.CancelScope(), anyio.Event()

    def forwarded(self, controls: str, page: str) -> Route:
        """For a browser that finds the two ports at these addresses."""
        direct = self.direct
        new = Route(Door.to(direct.controls.port, controls), Door.to(direct.page.port, page))
        for route in self._routes:
            if [door.base for door in route] == [door.base for door in new]:
                return route
        self._routes.append(new)
        return new

    async def run(self) -> None:
        """Until it is stopped or cancelled. A comment's run ends with it."""
        try:
            with self._scope:
                async with anyio.create_task_group() as tasks:
                    server = self._server(Controls(self.view, self._routes, tasks.start_soon))
                    tasks.start_soon(self._serve, server)
                    try:
                        await self.view.follow()
                    finally:
                        self.view.close()
                        server.should_exit = True
        finally:
            self.ended.set()

    def stop(self) -> None:
        self._scope.cancel()

    async def _serve(self, server: _Server) -> None:
        with anyio.CancelScope(shield=True):  # it ends by `should_exit`, and closes its sockets
            await server.serve(self._sockets)

    def _server(self, controls: Controls) -> _Server:
        async def application(scope: Scope, receive: Receive, send: Send) -> None:
            request = Request(scope, receive)
            with suppress(ClientDisconnect):
                if scope["server"][1] == self.direct.controls.port:
                    response = await controls.answer(request)
                else:
                    response = await page_origin.answer(request, self.view, self._routes)
                await response(scope, receive, send)

        config = uvicorn.Config(
            application,
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_STUCK_SECONDS,
        )
        return _Server(config)
