"""A sheet as one page applies it."""

from collections.abc import Callable
from typing import NamedTuple

from od_lsp.css.sheet import Condition, Sheet
from od_lsp.tailwind.setup import Setup
from od_lsp.text.source import Source


class LinkedSheet(NamedTuple):
    sheet: Sheet
    editable: bool


# Finds the sheet at an address written in a source; None if it cannot or may not be read.
SheetLoader = Callable[[Source, str], LinkedSheet | None]


class ProjectTailwind(NamedTuple):
    """Tailwind as the project around a page sets it up."""

    setup: Setup
    # The sheet that brings it in, with the project's tokens.
    entry: Sheet | None


TailwindFinder = Callable[[], ProjectTailwind | None]


class Applied(NamedTuple):
    sheet: Sheet
    editable: bool
    conditions: tuple[Condition, ...] = ()
    layer: str = ""
    # How many sheets that could not be read come before it.
    unread_before: int = 0
    # Whether it comes after <head>, to the end of which Tailwind's script adds its sheet.
    is_in_body: bool = False
    # Whether Tailwind compiles it, and whether that leaves its `@layer`s as they are.
    is_for_tailwind: bool = False
    keeps_layers: bool = True
