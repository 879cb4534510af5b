"""A prompt, as the sections that it is made of."""

import re
from enum import IntEnum

from pydantic import BaseModel, computed_field


class Band(IntEnum):
    """How often a section changes. The steadiest go first, so that a model's cache holds."""

    GLOBAL = 1
    CONVERSATION = 2
    PROJECT = 3
    TURN = 4


class Section(BaseModel):
    id: str
    band: Band
    text: str

    @computed_field  # type: ignore[prop-decorator]
    @property
    def size(self) -> int:
        """In bytes of UTF-8."""
        return len(self.text.encode(errors="replace"))


class Prompt(BaseModel):
    text: str
    sections: list[Section]

    @classmethod
    def of(cls, sections: list[Section]) -> "Prompt":
        return cls(text=paragraphs(*(section.text for section in sections)), sections=sections)


def paragraphs(*texts: str | None) -> str:
    return "\n\n".join(filter(None, texts))


def fenced(text: str) -> str:
    """In a fence that nothing in the text can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", text))])
    return f"{fence}\n{text.strip()}\n{fence}"
