"""Reaching a preview, which runs in a network namespace of its own, as a browser would."""

import http.client
import json
import re
import shlex
import socket
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.support.site import PATIENCE

_MAKE_SOCKETS = """
import socket
channel = socket.socket(fileno=0)
while channel.recv(1):
    with socket.socket() as made:
        socket.send_fds(channel, [b"."], [made.fileno()])
"""
_FORWARD = """
import asyncio, sys
async def pour(reader, writer):
    while data := await reader.read(65536):
        writer.write(data)
    writer.close()
async def forward(port):
    async def join(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pour(reader, far_writer), pour(far_reader, writer))
    server = await asyncio.start_server(join, "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
async def main():
    for port in sys.argv[1:]:
        await forward(port)
    await asyncio.Future()
asyncio.run(main())
"""


def beside(site, process):
    """The start of a command line that runs in the network of one of the site's processes."""
    enter = ["nsenter", f"--target={process.pid}", "--user", "--net", "--preserve-credentials"]
    return enter if site.isolated([]) else []


def launcher(site, process, executable):
    script = site.path.parent / "browser"
    script.write_text(f'#!/bin/sh\nexec {shlex.join([*beside(site, process), executable])} "$@"\n')
    script.chmod(0o755)
    return script


@contextmanager
def forwarding(site, process, origins):
    """As SSH does it: the same bytes, from other ports."""
    ports = [str(urlsplit(origin).port) for origin in origins.values()]
    argv = [*beside(site, process), sys.executable, "-c", _FORWARD, *ports]
    with subprocess.Popen(argv, stdout=subprocess.PIPE) as relay:
        try:
            yield {name: f"http://localhost:{int(relay.stdout.readline())}" for name in origins}
        finally:
            relay.kill()


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def json(self):
        assert self.status == 200, self.text
        return json.loads(self.body)


class Http:
    """Sends a path just as it is written, which a browser would tidy first."""

    def __init__(self, site, process):
        self._channel, theirs = socket.socketpair()
        with theirs:
            argv = [*beside(site, process), sys.executable, "-S", "-c", _MAKE_SOCKETS]
            self._maker = subprocess.Popen(argv, stdin=theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._channel.close()
        self._maker.wait()

    @contextmanager
    def unread(self, method, url, body=None, **headers):
        address = urlsplit(url)
        self._channel.send(b".")
        connection = http.client.HTTPConnection(address.netloc)
        with socket.socket(fileno=socket.recv_fds(self._channel, 1, 1)[1][0]) as connection.sock:
            connection.sock.settimeout(PATIENCE)
            connection.sock.connect(("127.0.0.1", address.port))
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, url.partition(address.netloc)[2], body, named)
            with connection.getresponse() as response:
                yield response

    def request(self, method, url, body=None, **headers):
        with self.unread(method, url, body, **headers) as response:
            return Answer(response.status, response.headers, response.read())

    def get(self, url, **headers):
        return self.request("GET", url, **headers)


class Visit:
    """What the controls do, without a browser."""

    def __init__(self, http, url):
        self.http, self.url = http, url
        self.origin = url.rsplit("/", 2)[0]
        self.base = self.state()["frame"]["base"]

    def state(self, after=""):
        return self.http.get(f"{self.url}state?after={after}").json()

    def until(self, condition):
        state = self.state()
        while not condition(state):
            state = self.state(state["serial"])
        return state

    def file(self, name, **headers):
        return self.http.get(self.base + name, **headers)

    def act(self, name, **given):
        return self.http.request("POST", self.url + name, json.dumps(given), Origin=self.origin)

    def element(self, tag, number=0):
        """As the bridge would name it."""
        html = self.file(self.state()["page"]).text
        at = re.findall(rf"<{tag} od-at=(\d+)", html)[number]
        return {"version": re.search(r'data-version="(\w+)"', html)[1], "at": int(at)}

    def comment(self, tag, text, number=0):
        element = self.element(tag, number)
        self.act("draft", **element).json()
        self.act("comment", **element, text=text).json()

    def send(self):
        self.act("send").json()
        return self.until(lambda state: state["run"]["state"] != "running")
