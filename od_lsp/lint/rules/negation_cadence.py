import re
from collections.abc import Iterator

from od_lsp.lint.finding import Flag
from od_lsp.lint.rule import rule
from od_lsp.page.page import Page
from od_lsp.page.prose import BREAK

_CLAUSE = f"[^.!?:;{BREAK}]"
_GAP = rf"[^\S{BREAK}]"
_OPENERS = ("Not ", "No ", "s not ", "n't ", "n\u2019t ")
_DENIAL = (
    # "Not a ferry. A promise."
    rf"Not (?!(?:sure|yet|found|all|only|now|available|applicable)\b){_CLAUSE}{{2,50}}+\.{_GAP}++"
    rf"[A-Z]{_CLAUSE}{{1,60}}+\."
    # "No queues. Just sea."
    rf"|(?:No {_CLAUSE}{{2,40}}+\.{_GAP}++){{1,4}}(?:Just|Only) {_CLAUSE}{{2,60}}+\."
    # "It's not a ferry. It's a promise."
    rf"|(?:It|This|That)(?:.s not| is not| isn.t) {_CLAUSE}{{2,60}}?[.,;—]{_GAP}*+"
    rf"[Ii]t(?:.s| is) {_CLAUSE}{{2,60}}+\."
)


@rule(
    "negation-cadence",
    "slop",
    "P2",
    advice="Say what the thing is, and leave out what it is not.",
)
def negation_cadence(page: Page, *, min_count: float = 3) -> Iterator[Flag]:
    """The copy keeps denying one thing to assert another: "Not X. Y."

    "No X. Just Y." and "It's not X. It's Y." count too. They are flagged once a page has
    `min-count`: 3, because one is a figure of speech and three are a habit.

    Flagged:

        <p>Not a ferry. A promise.</p>
        <p>No queues. Just sea.</p>
        <p>It's not a ticket. It's a key.</p>

    Passes:

        <p>Not a cruise. A working ferry.</p>
    """
    prose, text = page.prose, page.prose.text
    if sum(map(text.count, _OPENERS)) < min_count:
        return
    denials = [
        match
        for match in re.finditer(_DENIAL, text)
        if _opens_sentence(text, match.start())
        and not page.is_hidden(prose.element_at(match.start()))
    ]
    if len(denials) >= min_count:
        message = f"{len(denials)} passages on this page deny one thing to assert another."
        for denial in denials:
            yield Flag(prose.locate(*denial.span()), message)


def _opens_sentence(text: str, start: int) -> bool:
    before = text[max(start - 200, 0) : start].rpartition(BREAK)[2].rstrip()
    return not before or before[-1] in '.!?"“”'
