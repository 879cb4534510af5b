"""A design system's main colours, for a picker."""

from pathlib import Path

from od_lsp.brand.token import Role
from od_lsp.text.source import FileError
from od_lsp.workspace.workspace import Workspace

_MOST = 6
_TELLING = (Role.BACKGROUND, Role.TEXT, Role.ACCENT, Role.SURFACE, Role.MUTED)


def swatches_of(workspace: Workspace, folder: Path) -> list[str]:
    try:
        brand = workspace.brand_at(folder)
    except FileError:
        return []
    first = (token.color for role in _TELLING if (token := brand.roles.get(role)))
    opaque = (color.hex for color in (*first, *brand.colors) if color and color.alpha == 1)
    return list(dict.fromkeys(opaque))[:_MOST]
