import re
from collections.abc import Iterator

from od_lsp.lint.copy import find_phrases
from od_lsp.lint.finding import Flag
from od_lsp.lint.rule import rule
from od_lsp.page.page import Page
from od_lsp.page.prose import BREAK
from od_lsp.text.source import Language

_WORDS = rf"[^\[\]{BREAK}]{{0,80}}"
_BRACKETED = re.compile(rf"\[{_WORDS}\]")
_THING = "company|brand|product|business|client|customer|author|project|app|site|deck|full|first"
_SLOT = (
    r"\[\s*(?:(?:REPLACE|TODO|TBD|PLACEHOLDER|INSERT|FILL IN)(?![A-Za-z]).*"
    r"|Date|Year|Company|Organi[sz]ation|Headline|Tagline"
    r"|(?i:(?:\w+ )?placeholder|replace (?:me|this|with)\b.*|insert (?:your|an?|the)\b.*|your \w.*"
    rf"|(?:{_THING}|last)[ _](?:name|logo)"
    r"|(?!(?:click|read|see|more|tap|here))\w.* (?:goes )?here)\s*)\]"
)


@rule(
    "leftover-slot",
    "slop",
    "P0",
    advice="Write what belongs in the slot, or remove the part that holds it.",
)
def leftover_slot(page: Page) -> Iterator[Flag]:
    """A slot such as `[REPLACE]`, `[Your name]` or `[Headline here]` was never filled.

    Visitors read the template's instructions in place of the copy. Text, the title and attributes
    such as `alt` count. Code samples, a field's `placeholder`, Markdown and ordinary brackets such
    as `[1]` and `[edit]` pass.

    Flagged:

        <h1>[REPLACE: headline]</h1>

    Passes:

        <h1>Ferries to the islands [updated]</h1>
    """
    if page.source.language is Language.MARKDOWN:  # where brackets are links
        return
    if "[" not in page.source.text:
        return
    for phrase in find_phrases(page, _BRACKETED):
        if phrase.attribute != "placeholder" and re.fullmatch(_SLOT, phrase.words):
            yield Flag(phrase.location, f'"{phrase.words}" is a slot that was never filled.')
