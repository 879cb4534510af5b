"""What a skill is for, going by its words, where its front matter does not say.

A wrong mode brings the wrong rules into the prompt, so a passing "hero image" is not enough.
"""

import re
from collections.abc import Mapping
from typing import Literal, TypeVar

from od_lsp.library.entries import SkillMode

Answer = TypeVar("Answer")

_MAKES = r"(?:generat|creat|mak|produc|render|edit|draw)(?:e|es|s|ing)? (?:an? )?(?:[\w-]+ )?"
_MODES: dict[SkillMode, str] = {
    "image": rf"{_MAKES}(?:image|illustration|photo)s?|image generation|text-to-image",
    "video": rf"{_MAKES}videos?|video generation|text-to-video|motion graphics|hyperframes",
    "audio": rf"{_MAKES}(?:audio|music|speech)|text-to-speech|voice-?overs?|sound effects|jingles?",
    "deck": r"(?:slide|pitch|html) decks?|decks? of slides|slides|pptx?|powerpoint"
    rf"|{_MAKES}(?:deck|presentation)s?|幻灯片",
    "design-system": rf"(?:{_MAKES}|(?:extract|writ)(?:e|es|s|ing)? an? )"
    r"(?:design[ -]system|design\.md|style guide)s?",
    "template": r"(?:fills? in|populates?) (?:an?|the|this) (?:[\w-]+ )?template",
}
_SCENARIOS = {
    "finance": r"invoices?|budgets?|financ(?:e|ial)|valuation",
    "hr": r"onboarding plan|hiring|recruit(?:ing|ment)|employees?",
    "engineering": r"runbooks?|incidents?|api reference|engineering",
    "product": r"roadmaps?|product spec|prd|okrs?",
    "marketing": r"landing pages?|campaigns?|marketing|newsletters?",
    "sales": r"sales|proposals?|pricing",
    "education": r"lessons?|courses?|tutorials?",
    "design": r"wireframes?|critiques?|design review",
}
_PAGE = r"\b(?:(?:landing|web|home|marketing|pricing) ?pages?|web ?sites?|dashboards?)\b"
_MOBILE = r"mobile (?:app|screen|prototype)s?|(?:ios|iphone|android|phone) (?:app|screen)s?"
# Further down, a body talks of everything that its job touches.
_OPENING = 400  # characters


def guess_mode(description: str, body: str) -> SkillMode:
    """What follows the mention of a page is only a part of that page."""
    opening = f"{description}\n{body[:_OPENING]}".lower()
    page = re.search(_PAGE, opening)
    before = opening[: page.start()] if page else opening
    return _first(_MODES, before[: len(description)], before[len(description) :]) or "prototype"


def guess_platform(description: str, body: str) -> Literal["desktop", "mobile"]:
    return "mobile" if _first({"mobile": _MOBILE}, description, body) else "desktop"


def guess_scenario(description: str, body: str) -> str:
    return _first(_SCENARIOS, description, body) or "general"


def _first(patterns: Mapping[Answer, str], description: str, body: str) -> Answer | None:
    for text in (description.lower(), body[:_OPENING].lower()):
        for answer, pattern in patterns.items():
            if re.search(rf"(?<!\w)(?:{pattern})(?!\w)", text, re.ASCII):
                return answer
    return None
