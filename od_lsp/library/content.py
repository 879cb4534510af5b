"""The content that ships with od-lsp."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def built_in_root() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    packaged = _PACKAGE / "content"
    return packaged if packaged.is_dir() else _PACKAGE.parent / "content"


def read_prompt(name: str) -> str:
    return (built_in_root() / "prompts" / f"{name}.md").read_text("utf-8").strip()


def read_craft(slug: str) -> str:
    return (built_in_root() / "craft" / f"{slug}.md").read_text("utf-8").strip()
