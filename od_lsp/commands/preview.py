"""Showing a page in the browser as it is edited."""

import os
import subprocess
import sys
import threading
from pathlib import Path

from anyio import to_thread
from pydantic import BaseModel

from od_lsp.commands.command import Arguments, Context, OneLine, command
from od_lsp.errors import UserError
from od_lsp.preview.choosing import page_for
from od_lsp.preview.guards import may_serve


class Addresses(BaseModel):
    """Of the two ports."""

    controls: str
    page: str


class Forwarded(Arguments):
    controls: OneLine
    page: OneLine


class WhatToPreview(Arguments):
    # A page, which need not exist yet; a folder; or a file that some page uses.
    path: OneLine | None = None
    open: bool = True
    # Where the browser finds the `origins` of an earlier answer, if it is on another machine.
    forwarded: Forwarded | None = None


class Shown(BaseModel):
    url: str
    path: str
    origins: Addresses


@command("preview", WhatToPreview)
async def preview(context: Context, given: WhatToPreview) -> Shown:
    assert context.previews
    named = context.path_named(given.path) if given.path else None
    root = _root_of(context, named)
    recent = [*context.open_files, *filter(None, [context.previews.page_on_show(root)])]
    page = await context.studio.in_workspace(page_for, root, named, recent)
    if not await to_thread.run_sync(may_serve, root, page):
        raise UserError(
            f"{page} is a dotfile, is in a dot folder or is a link that leaves {root}. "
            "The preview serves none of those."
        )
    running = context.previews.of(root)
    await running.view.show(page)
    route = direct = running.direct
    if given.forwarded:
        route = running.forwarded(given.forwarded.controls, given.forwarded.page)
    if given.open:
        await context.previews.edge.open_address(route.controls.url)
    origins = Addresses(controls=direct.controls.origin, page=direct.page.origin)
    return Shown(url=route.controls.url, path=str(page), origins=origins)


def _root_of(context: Context, named: Path | None) -> Path:
    """Only what is under it is served."""
    workspace = context.studio.workspace
    if named is None:
        return context.folder_named(None)
    if not workspace.projects.folders:
        return named if os.path.isdir(named) else named.parent
    if not (home := workspace.projects.folder_of(named)):
        raise UserError(f"{named} is outside the workspace. Preview it from its own folder.")
    return home


class Stopped(BaseModel):
    # The folders whose previews were running.
    stopped: list[str]


@command("stopPreview", Arguments)
async def stop_preview(context: Context, given: Arguments) -> Stopped:
    assert context.previews
    stopped = await context.previews.stop()
    await context.port.tell("The preview has stopped." if stopped else "No preview is running.")
    return Stopped(stopped=list(map(str, stopped)))


def open_browser(url: str) -> None:
    """In a process apart: a browser may write to our output, and is the person's to close."""
    # With no TERM, a text browser is not tried. With -I, no module of the project's is loaded.
    launcher = subprocess.Popen(
        [sys.executable, "-I", "-m", "webbrowser", "-t", url],
        env={name: value for name, value in os.environ.items() if name != "TERM"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    threading.Thread(target=launcher.wait, daemon=True).start()
