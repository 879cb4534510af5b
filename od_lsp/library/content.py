"""The content that ships with od-lsp."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def built_in_root() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    packaged = _PACKAGE / "content"
    return packaged if packaged.is_dir() else _PACKAGE.parent / "content"


@cache
def read_prose() -> Mapping[str, str]:
    """The files of `prompts/`, each by its path less the suffix. No other root may replace them."""
    folder = built_in_root() / "prompts"
    return {
        path.relative_to(folder).with_suffix("").as_posix(): path.read_text("utf-8").strip()
        for path in folder.rglob("*")
        if path.suffix in (".md", ".html") and not path.name.startswith(".")
    }
