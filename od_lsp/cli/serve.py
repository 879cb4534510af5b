"""`od-lsp serve`."""

import logging
from argparse import Namespace

import anyio

from od_lsp.server.stdio import serve_stdio


def serve(options: Namespace) -> int:
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    return anyio.run(serve_stdio)
