"""What the user's own words call for. English only: a miss costs no more than a hint."""

import re
from collections.abc import Iterable

from od_lsp.library.entries import Skill

_JUST_BUILD = re.compile(
    r"(?i)\bjust (?:build|make|do|design) (?:it|one|something|me|us|an?|the)\b"
    r"|\bjust build(?=\s*(?:[.,:;!\n]|$))"
    r"|\bskip (?:the |all |any )?(?:questions|questionnaire)\b"
    r"|(?:\bno|\bwithout) questions\b(?! asked)"
    r"|\b(?:don['\u2019]?t|do not|without) ask(?:ing)?(?: me| us)?(?: any)?"
    r"(?: questions?\b| anything\b|(?=\s*(?:[.,:;!\n]|$)))"
)
_TWEAK = re.compile(
    r"(?i)\s*(?:please,? |(?:can|could) you )?(?:fix|change|update|edit|tweak|adjust|move|remove"
    r"|delete|rename|replace|correct|shorten|translate|swap)\b"
)
_PLATFORMS = {
    "ios": re.compile(r"(?i)\b(?:ios|iphone) (?:app|screen|prototype)s?\b|\b(?:for|on) ios\b"),
    "android": re.compile(r"(?i)\bandroid (?:app|screen|prototype)s?\b|\b(?:for|on) android\b"),
    "tablet": re.compile(r"(?i)\b(?:ipad|tablet) (?:app|screen|layout|prototype)s?\b"),
    "mobile": re.compile(r"(?i)\b(?:mobile|phone) (?:app|screen|prototype)s?\b"),
    "desktop": re.compile(r"(?i)\bdesktop app\b"),
}
_MEDIA = re.compile(
    r"(?i)\b(?:photo(?:graph)?s?|images?|pictures?|illustrations?|videos?|audio|music"
    r"|voice-?overs?|narration)\b"
)


def says_just_build(brief: str) -> bool:
    return bool(_JUST_BUILD.search(brief))


def platforms_in(brief: str) -> list[str]:
    return [name for name, words in _PLATFORMS.items() if words.search(brief)]


def mentions_media(brief: str) -> bool:
    return bool(_MEDIA.search(brief))


def template_for(brief: str, templates: Iterable[Skill]) -> Skill | None:
    """The one whose trigger comes first: "a landing page with pricing" is a landing page."""
    if _TWEAK.match(brief):
        return None
    text = _words(brief)
    found = [
        (at, -len(words), rank, template)
        for rank, template in enumerate(templates)
        for words in map(_words, template.triggers)
        if words.strip() and (at := text.find(words if words.isascii() else words.strip())) >= 0
    ]
    return min(found, key=lambda match: match[:3])[3] if found else None


def _words(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"\w+", text.casefold())))
