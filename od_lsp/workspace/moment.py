"""A stretch of work during which the disk is taken to stand still."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Rest = TypeVarTuple("Rest")


class Moment:
    """Inside `with moment:`, which nests, each look-up is made once. Outside, every time."""

    def __init__(self) -> None:
        self._depth = 0
        self._known: dict[Hashable, Any] = {}

    def __enter__(self) -> None:
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._known.clear()

    def once(self, look_up: Callable[[*Rest], T], *arguments: *Rest) -> T:
        if not self._depth:
            return look_up(*arguments)
        key = (look_up, arguments)
        try:
            found: T = self._known[key]
        except KeyError:
            found = self._known[key] = look_up(*arguments)
        return found
