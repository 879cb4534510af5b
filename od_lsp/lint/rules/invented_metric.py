import re
from collections.abc import Iterator

from od_lsp.lint.copy import find_phrases
from od_lsp.lint.finding import Flag
from od_lsp.lint.rule import rule
from od_lsp.page.page import Page
from od_lsp.page.prose import BREAK

_CLAIM = re.compile(
    r"(?<![\w.,])(?:"
    r"(?:10|100|1,?000)\s?[x×]\s*(?:faster|better|easier|more\s+(?:productive|efficient))"
    r"|3\s?[x×]\s*more\s+(?:productive|efficient)"
    r"|99[.,]\d+\s?%\s*uptime"
    r"|zero[\s\-\u2011]+downtime(?!\s+migration)"
    r")\b",
    re.IGNORECASE,
)


@rule(
    "invented-metric",
    "slop",
    "P0",
    advice="Give a figure that you measured and its source, or say what the product does instead.",
)
def invented_metric(page: Page) -> Iterator[Flag]:
    """The copy makes a stock claim, such as "10× faster", "99.9% uptime" or "zero downtime".

    Models write these figures with nothing behind them, and readers know it. The claim may be split
    over elements, as in a statistics card. If yours is measured, cite it and suppress the finding.
    A "zero-downtime migration" names a technique, and passes.

    Flagged:

        <p>Book 10x faster.</p>

    Passes:

        <p>Book in three taps.</p>
    """
    for phrase in find_phrases(page, _CLAIM):
        # Across blocks it is one claim only if the figure stands alone, as in a statistics card.
        if BREAK in phrase.match[0] and any(map(str.isalnum, phrase.before)):
            continue
        yield Flag(phrase.location, f'"{phrase.words}" is a stock claim that reads as invented.')
