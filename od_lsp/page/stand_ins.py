"""Made-up elements for selectors that match nothing in the page.

A lone sheet has no markup, and a script may add elements later. A stand-in lets such a rule go
through the ordinary cascade, with the sheet's tokens and its other rules for the same class.
"""

from collections.abc import Iterable

from od_lsp.css.selectors import Chain, Compound, Selector
from od_lsp.page.tree import Element, append_element, close_tree


def build_stand_ins(
    selectors: Iterable[Selector], page: list[Element]
) -> tuple[list[Element], dict[Selector, int]]:
    """A small tree for each selector, and the element in it that the selector is about."""
    roots = {element.tag: element.attributes for element in page if element.tag in ("html", "body")}
    elements: list[Element] = []
    subjects = {
        selector: _build(_flatten(selector.chain), elements, roots).index for selector in selectors
    }
    return close_tree(elements), subjects


def _flatten(chain: Chain) -> Chain:
    """Replace each `:is(a, b)` by its first choice."""
    flat: list[Compound] = []
    for compound in chain:
        for pseudo in compound.pseudo_classes:
            if pseudo.name == "is" and pseudo.selectors:
                *context, choice = _flatten(pseudo.selectors[0])
                flat += context
                compound = Compound(
                    choice.combinator if context else compound.combinator,
                    compound.tag or choice.tag,
                    compound.ids + choice.ids,
                    compound.classes + choice.classes,
                    compound.attributes + choice.attributes,
                    compound.pseudo_classes + choice.pseudo_classes,
                )
        flat.append(compound)
    return tuple(flat)


def _build(chain: Chain, elements: list[Element], roots: dict[str, dict[str, str]]) -> Element:
    remaining = list(chain)
    current = None
    for tag in ("html", "body"):
        attributes = roots.get(tag, {})
        if _names(remaining[0], tag):
            attributes = _attributes(remaining.pop(0), attributes)
        current = append_element(elements, current, tag, attributes)
        if not remaining:
            return current
    assert current
    for compound in remaining:
        parent = current.parent if compound.combinator in "+~" else current
        current = append_element(elements, parent, compound.tag, _attributes(compound, {}))
    return current


def _names(compound: Compound, tag: str) -> bool:
    is_root = any(pseudo.name == "root" for pseudo in compound.pseudo_classes)
    return compound.tag == tag or (tag == "html" and is_root)


def _attributes(compound: Compound, base: dict[str, str]) -> dict[str, str]:
    attributes = base | {test.name: test.value for test in compound.attributes}
    if compound.ids:
        attributes["id"] = compound.ids[0]
    if compound.classes:
        attributes["class"] = " ".join([attributes.get("class", ""), *compound.classes])
    return attributes
