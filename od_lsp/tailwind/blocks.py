"""What a class compiles to."""

from typing import NamedTuple

from od_lsp.css.sheet import Condition

Declarations = tuple[tuple[str, str], ...]
Rank = tuple[float, float, str]


class Block(NamedTuple):
    # `&` stands for the class selector.
    selector: str
    conditions: tuple[Condition, ...]
    declarations: Declarations
    important: bool = False


class Utility(NamedTuple):
    blocks: tuple[Block, ...]
    # Sorts as Tailwind emits: by variants, then by kind of utility, then by name.
    order: tuple[tuple[Rank, ...], tuple[float, ...], str]
