from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from od_lsp.lint.finding import Flag, Related
from od_lsp.lint.names import Names
from od_lsp.lint.rule import rule
from od_lsp.page.page import Page
from od_lsp.page.prose import BREAK, SAMPLE
from od_lsp.page.tree import Element

# Where the same words rightly come once a row, a field or a choice.
_SERIES = frozenset({"table", "ul", "ol", "dl", "select", "svg", "form", "nav", "button", "label"})
_LONGEST_CARD = 600  # characters; more is a section that is named a card


@rule(
    "repeated-text",
    "craft",
    "P2",
    advice="Say it once, and give the other place something new or remove it.",
)
def repeated_text(page: Page, *, min_length: float = 8) -> Iterator[Flag]:
    """One card says the same thing twice.

    It happens when a layout has more slots than there is to say. A card is an `<article>`, an
    element with the class `card` or one that ends in `-card`, or one whose utility classes round
    and outline it. Rows of a list, text for different screen sizes and hidden text pass. So does
    text under `min-length` characters, which is 8 because units and short values do recur.

    Flagged:

        <div class="card"><h3>Night crossing</h3><p>Night crossing</p></div>

    Passes:

        <div class="card"><h3>Night crossing</h3><p>Leaves at ten</p></div>
    """
    prose = page.prose
    places: dict[str, list[int]] = defaultdict(list)
    offset = 0
    for block in prose.text.split(BREAK):
        if len(block) >= min_length and len(words := block.strip()) >= min_length:
            places[words].append(offset + block.index(words))
        offset += len(block) + 1
    for words, starts in places.items():
        if len(starts) < 2 or SAMPLE in words or sum(map(str.isalpha, words)) < len(words) / 2:
            continue
        for start, again in pairwise(starts):
            if again - start < _LONGEST_CARD and _is_echo(page, start, again):
                first, second = (prose.locate(at, at + len(words)) for at in (start, again))
                message = "This card has already said this."
                yield Flag(second, message, related=(Related(first, "First said here"),))


def _is_echo(page: Page, start: int, again: int) -> bool:
    first, second = page.prose.element_at(start), page.prose.element_at(again)
    card = next(filter(_is_card, first.lineage()), None)
    if not card or card is not next(filter(_is_card, second.lineage()), None):
        return False
    if len(" ".join(page.prose.text_of(card).split())) > _LONGEST_CARD:
        return False
    paths = [[e for e in end.lineage() if e.index > card.index] for end in (first, second)]
    if [e.tag for e in paths[0]] == [e.tag for e in paths[1]] and first.parent is not second.parent:
        return False  # the same place in two rows
    if any(e.tag in _SERIES or _comes_and_goes(e) for path in paths for e in path):
        return False
    names = page.derive(Names)
    return not page.document.has_hole(card) and names.is_judged(first) and names.is_judged(second)


def _is_card(element: Element) -> bool:
    classes = element.classes
    if element.tag == "article" or any(c == "card" or c.endswith("-card") for c in classes):
        return True
    return any(c.startswith("rounded") for c in classes) and any(
        c == "border" or c.startswith("shadow") for c in classes
    )


def _comes_and_goes(element: Element) -> bool:
    """A script or a screen size may show only one of the two."""
    if element.attributes.keys() & {"id", "hidden", "x-show", "v-show"}:
        return True
    return any(
        word in name
        for name in element.classes
        for word in ("hidden", "none", "hover", "back", "tip")
    )
