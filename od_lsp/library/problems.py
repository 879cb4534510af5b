"""One broken entry stops no work on the others."""

from collections.abc import Iterator
from contextlib import contextmanager

from od_lsp.text.source import FileError, Problem


@contextmanager
def noting(problems: list[Problem]) -> Iterator[None]:
    try:
        yield
    except FileError as error:
        if error.problem not in problems:
            problems.append(error.problem)
