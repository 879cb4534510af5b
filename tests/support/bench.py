"""Runs without an agent: a test does the writing, and the real checkpoint and undo do the rest."""

import functools
import os
import stat
from contextlib import asynccontextmanager

import anyio

from od_lsp.commands.command import Context
from od_lsp.commands.registry import COMMANDS
from od_lsp.store.database import open_database
from od_lsp.store.recording import Ending, NewRun, RunRecord
from od_lsp.studio.run.safekeeping import safekeeping
from od_lsp.studio.run.turn import new_id
from od_lsp.studio.studio import Studio
from od_lsp.workspace.workspace import Workspace


def picture(folder):
    """Every name under it, with its kind, mode and content."""
    seen = {}
    for home, folders, files in os.walk(folder):
        for path in (os.path.join(home, name) for name in (*folders, *files)):
            mode = os.lstat(path).st_mode
            content = os.readlink(path) if stat.S_ISLNK(mode) else None
            if stat.S_ISREG(mode):
                with open(path, "rb") as file:
                    content = file.read()
            seen[os.path.relpath(path, folder)] = (stat.filemode(mode), content)
    return seen


class Person:
    """A port. Each answer is a choice, or a function that gives one."""

    def __init__(self):
        self.answers, self.questions, self.told, self.unsaved_files = [], [], [], []

    async def ask(self, question, choices):
        self.questions.append(question)
        answer = self.answers.pop(0) if self.answers else None
        return answer() if callable(answer) else answer

    async def fill_in(self, form):
        return await self.ask(form, ())

    def unsaved(self, folder):
        return self.unsaved_files

    def reload(self):
        pass

    async def tell(self, message):
        self.told.append(message)

    async def present(self, name, pieces):
        self.told.append("".join(pieces))


class Bench:
    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.person = folder, Person()
        self.id = self.changes = self.keeper = None

    def __truediv__(self, name):
        return self.folder / name

    def write(self, name, content):
        (self / name).parent.mkdir(parents=True, exist_ok=True)
        (self / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def texts(self):
        return {n: c.decode() for n, (_, c) in picture(self.folder).items() if isinstance(c, bytes)}

    @asynccontextmanager
    async def run(self, **options):
        self.id = new_id()
        async with (
            open_database() as database,
            safekeeping(self.id, self.folder, self.person, **options) as self.keeper,
        ):
            record = RunRecord(database, NewRun(self.id, new_id(), "agent", None, "A page", ""))
            await record.begin(self.folder)
            yield
            self.changes = await self.keeper.reckon()
            await record.end(Ending("succeeded"))

    async def agent_writes(self, name, content, *, asks=False):
        if asks:
            await self.keeper.before_write([self / name])
        self.write(name, content)
        await self.keeper.after_write(self / name)

    def user_saves(self, name, content):
        self.write(name, content)
        self.keeper.user_saved(self / name)

    async def command(self, name, **arguments):
        context = Context(Studio(Workspace([self.folder])), self.person, self.folder)
        return await COMMANDS[name].run(context, arguments)

    async def undo(self, **arguments):
        return await self.command("undoRun", **arguments)

    def written(self):
        return [str(path.relative_to(self.folder)) for path in self.changes.written]


def in_loop(test):
    """Makes an async test a plain one."""

    @functools.wraps(test)
    def plain(*arguments, **options):
        anyio.run(functools.partial(test, *arguments, **options))

    return plain
