import re
from collections.abc import Iterator

from od_lsp.lint.finding import Flag
from od_lsp.lint.rule import rule
from od_lsp.page.page import Page

# A stem that is quick to look for, and the whole phrase. Words with a plain technical use, such
# as "robust" and "scalable", are left out.
_PHRASES = {
    "seamless": r"seamless(?:ly)?",
    "effortless": r"effortless(?:ly)?",
    "supercharg": r"supercharg(?:e[sd]?|ing)",
    "revolutioni": r"revolutioni[sz](?:e[sd]?|ing)",
    "unleash": r"unleash(?:es|ing)?",
    "empower": r"empower(?:s|ing)?",
    "streamlin": r"streamline\s+your",
    "elevate": r"elevate\s+your",
    "transform your": r"transform your",
    "unlock": r"unlock\s+(?:the|your)\s+(?:full\s+|true\s+)?(?:power|potential)",
    "harness": r"harness(?:es|ing)?\s+the\s+power",
    "cutting-edge": r"cutting-edge",
    "game-chang": r"game-chang(?:er|ing)",
    "next-gen": r"next-gen(?:eration)?",
    "world-class": r"world-class",
    "best-in-class": r"best-in-class",
    "industry-leading": r"industry-leading",
    "enterprise-grade": r"enterprise-grade",
    "state-of-the-art": r"state-of-the-art",
    "blazing": r"blazing(?:ly)?[\s-]fast",
    "lightning": r"lightning[\s-]fast",
    "to the next level": r"to the next level",
    "like never before": r"like never before",
}


@rule(
    "buzzwords",
    "slop",
    "P2",
    advice="Say what the thing does, in words that would be false of its rivals.",
)
def buzzwords(page: Page, *, min_distinct: float = 2) -> Iterator[Flag]:
    """The copy leans on stock praise, such as "seamless", "supercharge" and "world-class".

    These words fit any product, so they say nothing about this one. They are flagged once a page
    has `min-distinct` different ones: 2, because any writer may reach for one. In the main
    headline, one is enough.

    Flagged:

        <p>Supercharge your commute with seamless booking.</p>

    Passes:

        <p>Book a crossing in three taps.</p>
    """
    prose = page.prose
    # Lowering "İ" would make two characters of it, and move every offset.
    text = prose.text.replace("İ", "I").lower().replace("\u2011", "-")
    stems = [stem for stem in _PHRASES if stem in text]
    found = [
        (stem, match.span())
        for stem in stems
        for match in re.finditer(rf"{_PHRASES[stem]}\b", text)
        if not text[match.start() - 1].isalnum()
        and not page.is_hidden(prose.element_at(match.start()))
    ]
    is_habit = len({stem for stem, _ in found}) >= min_distinct
    for _, (start, end) in found:
        if is_habit or any(element.tag == "h1" for element in prose.element_at(start).lineage()):
            words = " ".join(prose.text[start:end].split())
            yield Flag(prose.locate(start, end), f'"{words}" could be said of anything.')
