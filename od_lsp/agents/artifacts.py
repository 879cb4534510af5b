"""Takes `<artifact>` blocks out of a reply as it streams."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from od_lsp.agents.tags import Block, Tag, TagReader, Unread
from od_lsp.text.files import MAX_FILE_SIZE

_TAG = Tag("artifact", most_characters=MAX_FILE_SIZE, may_be_bare=False)
_FENCED = re.compile(r"(?s)(`{3,9})([\w-]{0,20})\r?\n(.*\n)\1")


class Artifact(NamedTuple):
    identifier: str
    type: str
    title: str
    content: str


class Broken(NamedTuple):
    """A block that cannot be saved. It stays in the reply."""

    name: str
    reason: str


Piece = str | Artifact | Broken


class ArtifactReader:
    def __init__(self) -> None:
        self._blocks = TagReader(_TAG)

    def feed(self, text: str) -> Iterator[Piece]:
        return _as_artifacts(self._blocks.feed(text))

    def close(self) -> Iterator[Piece]:
        """What was held back."""
        return _as_artifacts(self._blocks.close())


def _as_artifacts(pieces: Iterable[str | Block | Unread]) -> Iterator[Piece]:
    for piece in pieces:
        if isinstance(piece, str):
            yield piece
            continue
        given = piece.attributes
        identifier, kind, title = (given.get(name, "") for name in ("identifier", "type", "title"))
        if isinstance(piece, Unread):
            yield Broken(identifier or title, piece.reason)
        elif (content := _unwrapped(piece.content, kind)).strip():
            yield Artifact(identifier, kind, title, content)
        else:
            yield Broken(identifier or title, "it is empty")
            yield piece.written


def _unwrapped(written: str, kind: str) -> str:
    """Less the blank lines, and any code fence, that a model puts around a file."""
    content = written.strip()
    if fenced := _FENCED.fullmatch(content):
        # A document may itself open and close with code.
        is_document = kind.lower().endswith(("markdown", "md"))
        if not is_document or fenced[2].lower() in ("markdown", "md"):
            return fenced[3]
    return content + ("\r\n" if "\r\n" in content else "\n")
