"""What a command is."""

import os
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError
from pydantic.alias_generators import to_camel
from pydantic_core import ErrorDetails

from od_lsp.commands.previews import Previews
from od_lsp.errors import UserError, unknown_name
from od_lsp.studio.port import Port
from od_lsp.studio.studio import Studio
from od_lsp.workspace.files import normalize

OneLine = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f]*$")]


class Arguments(BaseModel):
    """The command line's options, in camelCase."""

    model_config = ConfigDict(extra="forbid", strict=True, alias_generator=to_camel)


class Context(NamedTuple):
    studio: Studio
    port: Port
    # The terminal's current directory, or the editor's folder. An editor may have none.
    folder: Path | None
    # The files open in the editor, the one touched last first.
    open_files: tuple[Path, ...] = ()
    # The editor's or the terminal's, as it spells it.
    locale: str | None = None
    # Only where od-lsp stays running.
    previews: Previews | None = None

    def path_named(self, name: str | None) -> Path:
        """By default, where the person is. In an editor, that is by the file touched last."""
        if name and (self.folder or os.path.isabs(name)):
            return normalize((self.folder or Path()) / name)
        if self.folder is None:
            raise UserError("There is no folder to work in. Open one, or pass an absolute path.")
        here = (path.parent for path in self.open_files if path.is_relative_to(self.folder))
        return next(filter(os.path.isdir, here), self.folder)

    def folder_named(self, name: str | None) -> Path:
        folder = normalize((self.folder or Path()) / name) if name else self.folder
        if folder is None:
            raise UserError('There is no folder to work in. Open one, or pass "folder".')
        if not os.path.isdir(folder):
            raise UserError(f"{folder} is not a folder.")
        return folder


class InvalidArgumentsError(UserError):
    pass


A = TypeVar("A", bound=Arguments)
R = TypeVar("R", bound=BaseModel)


@dataclass(frozen=True)
class Command(Generic[A, R]):
    name: str
    arguments: type[A]
    handler: Callable[[Context, A], Awaitable[R]]

    async def run(self, context: Context, given: Mapping[str, object]) -> R:
        return await self.handler(context, self._parse(given))

    def _parse(self, given: Mapping[str, object]) -> A:
        try:
            return self.arguments.model_validate(given)
        except ValidationError as invalid:
            known = [field.alias or name for name, field in self.arguments.model_fields.items()]
            reasons = [
                unknown_name("option", str(error["loc"][0]), known)
                if error["type"] == "extra_forbidden"
                else f"{'.'.join(map(str, error['loc']))}: {_cause(error)}."
                for error in invalid.errors()
            ]
            raise InvalidArgumentsError(" ".join(reasons)) from invalid


def _cause(error: ErrorDetails) -> str:
    return "It must be one line" if error["type"] == "string_pattern_mismatch" else error["msg"]


def command(
    name: str, arguments: type[A]
) -> Callable[[Callable[[Context, A], Awaitable[R]]], Command[A, R]]:
    return lambda handler: Command(name, arguments, handler)
