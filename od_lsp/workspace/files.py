"""The current text of each file: the editor's if it is open, else the disk's."""

import os
from pathlib import Path

from od_lsp.text.files import MAX_FILE_SIZE, TOO_LARGE, read_source
from od_lsp.text.source import FileError, Source
from od_lsp.workspace.recent import Recent

_MAX_CACHED_CHARACTERS = 20_000_000


def normalize(path: Path | str) -> Path:
    """Absolute and without `..`, but with symlinks kept, so that it is the name the user knows."""
    return Path(os.path.abspath(path))


class Files:
    """Buffers may be set from another thread while one thread reads."""

    def __init__(self) -> None:
        self.buffers: dict[Path, Source] = {}
        self._saved: Recent[Path, tuple[tuple[int, ...], Source]] = Recent(_MAX_CACHED_CHARACTERS)

    def exists(self, path: Path) -> bool:
        return path in self.buffers or os.path.isfile(path)

    def read(self, path: Path) -> Source:
        """The same object for as long as the text is the same."""
        if buffer := self.buffers.get(path):
            if len(buffer.text) > MAX_FILE_SIZE:
                raise FileError(path, TOO_LARGE)
            return buffer
        return self.read_saved(path)

    def read_saved(self, path: Path) -> Source:
        try:
            status = path.stat()
        except OSError as error:
            raise FileError(path, f"Cannot read the file: {error.strerror}.") from error
        stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
        cached = self._saved.get(path)
        if cached and cached[0] == stamp:
            return cached[1]
        source = read_source(path)
        self._saved.put(path, (stamp, source), len(source.text))
        return source

    def peek(self, path: Path) -> Source | None:
        """None for a file that is missing or unreadable."""
        try:
            return self.read(path)
        except FileError:
            return None
