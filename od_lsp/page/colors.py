"""Where a page chooses its colours."""

import re
from collections import defaultdict
from typing import NamedTuple

from od_lsp.css.color import FUNCTIONS, Color, color_of
from od_lsp.css.sheet import Declaration
from od_lsp.page.page import Page
from od_lsp.page.styles import Candidate

_MAY_HOLD_COLOR = re.compile(rf"#|(?:{'|'.join(FUNCTIONS)}|gradient)\(", re.IGNORECASE)
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)", re.IGNORECASE)


def is_paint(longhand: str) -> bool:
    return longhand.endswith(("color", "image"))


def color_declarations(page: Page) -> list[Candidate]:
    """The editable declarations that may spell out a colour or a gradient, other than for masks."""
    masks = [name for name in page.styles.property_names if "mask" in name]
    unpainted = {*masks, *_used_only_by(page, masks)}
    names = [name for name in page.styles.property_names if name not in unpainted]
    return [c for c in page.declared(names) if _MAY_HOLD_COLOR.search(c.declaration.value)]


def _used_only_by(page: Page, masks: list[str]) -> set[str]:
    users: dict[str, set[str]] = defaultdict(set)
    for name in page.styles.property_names if masks else ():
        for candidate in page.styles.candidates(name):
            for variable in _VARIABLE.findall(candidate.declaration.value):
                users[variable].add(name)
    return {variable for variable, names in users.items() if names.issubset(masks)}


class ColorToken(NamedTuple):
    """A custom property that holds a colour at the root of the page, in every theme."""

    name: str
    declaration: Declaration
    # In the order of the page's themes.
    colors: tuple[Color, ...]
    # Whether no theme, media query or element gives it another value.
    is_constant: bool


def color_tokens(page: Page) -> list[ColorToken]:
    tokens: list[ColorToken] = []
    for name in page.styles.property_names:
        declaration = page.root_styles[0].declared(name) if name.startswith("--") else None
        if declaration is None:
            continue
        values = [style.variable(name) for style in page.root_styles]
        colors = [
            color for value in values if value and len(value) == 1 if (color := color_of(value[0]))
        ]
        if len(colors) == len(values):
            candidates = page.styles.candidates(name)
            is_constant = (
                "var(" not in declaration.value.lower()
                and all(other.declaration.value == declaration.value for other in candidates)
                and any(
                    other.declaration is declaration and not other.conditions
                    for other in candidates
                )
            )
            tokens.append(ColorToken(name, declaration, tuple(colors), is_constant))
    return tokens
