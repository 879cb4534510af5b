"""Reads content again only when it has changed."""

import json
import os
import time
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar

from od_lsp.config.cache import digest, open_cache
from od_lsp.text.files import read_text
from od_lsp.text.source import FileError

Plain = TypeVar("Plain")

# A file system's clock ticks slowly, so a file this young could change again and keep its stamp.
_SETTLED_NS = 2_000_000_000
_LARGEST_KEPT = 200_000  # bytes
# Finding the folder takes longer than reading an entry from it.
_disk = cache(open_cache)


def read(file: str) -> str | None:
    """With plain line ends. None if there is no such file."""
    try:
        status = os.stat(file)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise FileError(Path(file), f"Cannot read the file: {error.strerror}.") from error
    stamp = stamp_of(status)
    return _kept(file, stamp) if stamp and status.st_size <= _LARGEST_KEPT else _read(file)


def stamp_of(status: os.stat_result) -> tuple[int, ...] | None:
    """It changes when the file does, or a folder's names. None if that is not yet certain."""
    times = status.st_mtime_ns, status.st_ctime_ns
    is_young = time.time_ns() - max(times) < _SETTLED_NS
    return None if is_young else (*times, status.st_size, status.st_ino)


def _read(file: str) -> str:
    text = read_text(Path(file)).text
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


@lru_cache(maxsize=2048)
def _kept(file: str, _stamp: tuple[int, ...]) -> str:
    return _read(file)


def remembered(work: Callable[..., Plain], *texts: str) -> Plain:
    """What a slow, pure function makes of texts, kept on disk as JSON for the next process."""
    disk, key = _disk(), ascii((work.__module__, work.__name__, *map(digest, texts)))
    if disk and (stored := disk.get(key)):
        result: Plain = json.loads(stored)
        return result
    result = work(*texts)
    if disk:
        disk.put(key, json.dumps(result).encode())
    return result
