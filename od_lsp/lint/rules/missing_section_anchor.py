import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from od_lsp.lint.finding import Fix, Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.page.page import Page
from od_lsp.page.tree import Element
from od_lsp.text.edits import Edit

_ANCHOR = "data-od-id"


@rule(
    "missing-section-anchor",
    "artifact",
    "P2",
    advice='Add data-od-id="a-short-name" to the section.',
    fix=Safety.SAFE,
)
def missing_section_anchor(page: Page) -> Iterator[Flag]:
    """A `<section>` has neither `data-od-id` nor `data-screen-label`.

    The anchor lets a comment or a later brief name one part of a generated page. The fix takes the
    name from the section's id, heading or class.

    Flagged:

        <section><h2>Fares</h2></section>

    Passes:

        <section data-od-id="fares"><h2>Fares</h2></section>
    """
    taken = {element.attributes.get(_ANCHOR) for element in page.document.elements}
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    safety = Safety.UNSAFE if page.styles.mentions(_ANCHOR) else Safety.SAFE
    for section in page.document.find("section"):
        location = page.document.location(section)
        if not location or section.attributes.keys() & {_ANCHOR, "data-screen-label"}:
            continue
        if section.computes(_ANCHOR) or section.computes("data-screen-label"):
            continue
        stem = _name(page, section)
        names = (f"{stem}-{number}" if number > 1 else stem for number in numbers[stem])
        name = next(name for name in names if name not in taken)
        taken.add(name)
        attribute = f'{_ANCHOR}="{name}"'
        fix = Fix(f"Add {attribute}", safety, (Edit.insert(location.span.end, f" {attribute}"),))
        yield Flag(location, "This section has no anchor to refer to it by.", fix)


def _name(page: Page, section: Element) -> str:
    inside = page.document.elements[section.index + 1 : section.last + 1]
    heading = next((e for e in inside if e.tag in ("h1", "h2", "h3")), None)
    for text in (
        section.attributes.get("id", ""),
        page.prose.text_of(heading) if heading else "",
        *section.classes[:1],
    ):
        if words := re.findall(r"[a-z0-9]+", text.lower()):
            return "-".join(words[:4])
    return "section"
