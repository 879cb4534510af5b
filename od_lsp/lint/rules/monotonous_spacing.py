from collections import defaultdict
from collections.abc import Iterator

from od_lsp.css.sheet import Declaration
from od_lsp.lint.finding import Flag
from od_lsp.lint.rule import rule
from od_lsp.page.browser import BROWSER
from od_lsp.page.cascade import Box
from od_lsp.page.page import Page

_GAPS = ("margin-top", "margin-bottom", "padding-top", "padding-bottom", "row-gap")
_HAIRLINE = 4  # pixels; less is a nudge and not a gap
_SECTION_BREAK = 2  # times the usual gap


@rule(
    "monotonous-spacing",
    "slop",
    "P2",
    advice="Keep related things close, and put two or three times as much between groups.",
)
def monotonous_spacing(
    page: Page, *, max_share: float = 0.6, min_gaps: float = 10
) -> Iterator[Flag]:
    """One value makes over `max-share` of a page's vertical gaps, and none is twice as wide.

    Space is how a page shows what belongs together, and equal space shows nothing. Margins, padding
    and row gaps count once for each kind of box, so a long list does not tip the count. Past 0.6
    one value outweighs all the rest, and under `min-gaps`, 10, that may be chance.

    Flagged:

        <!doctype html>
        <style>header, main, h1, p, footer { margin: 16px; padding: 16px }</style>
        <header><h1>Ferries</h1></header><main><p>Hourly</p></main><footer>Oban</footer>

    Passes:

        <!doctype html>
        <style>header, main, footer { padding: 48px } h1, p { margin: 8px; padding: 16px }</style>
        <header><h1>Ferries</h1></header><main><p>Hourly</p></main><footer>Oban</footer>
    """
    if page.document.is_fragment or page.styles.is_partial:
        return
    kinds = {(box.element.tag, box.style): box for box in reversed(page.boxes)}
    by_size: dict[int, list[tuple[Declaration, Box]]] = defaultdict(list)
    sizes: dict[tuple[Declaration, str], int] = {}
    for box in reversed(kinds.values()):
        winners = box.style.winners
        for name in _GAPS:
            declaration = winners.get(name)
            if declaration is None or declaration.value == "0" or declaration.source is BROWSER:
                continue
            if (declaration, name) not in sizes:
                sizes[declaration, name] = round(box.style.length(name) or 0)
            if (size := sizes[declaration, name]) >= _HAIRLINE:
                by_size[size].append((declaration, box))
    total = sum(map(len, by_size.values()))
    if not by_size or total < min_gaps:
        return
    usual = max(by_size, key=lambda size: len(by_size[size]))
    gaps = by_size[usual]
    if len(gaps) > max_share * total and max(by_size) < _SECTION_BREAK * usual:
        message = f"{len(gaps)} of the {total} vertical gaps on this page are {usual}px."
        for declaration, box in [gap for gap in gaps if page.can_edit(gap[0])][:1]:
            yield Flag(declaration.location, message, None, box)
