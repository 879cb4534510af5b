"""Made-up elements for selectors that match nothing in the page.

A lone sheet has no markup, and a script may add elements later. A stand-in lets such a rule go
through the ordinary cascade, with the sheet's tokens and its other rules for the same class.
"""

from collections import defaultdict
from collections.abc import Iterable

from od_lsp.css.selectors import Chain, Compound, Selector
from od_lsp.page.tree import ROOTS, Element, append_element, close_tree


def build_stand_ins(
    selectors: Iterable[Selector], page: list[Element]
) -> tuple[list[Element], dict[Selector, int]]:
    """A small tree for each selector, and the element in it that the selector is about."""
    roots = {element.tag: element.attributes for element in page if element.tag in ROOTS}
    # Sharing the root keeps a sheet's thousand tokens from being cascaded once for each stand-in.
    by_root: dict[tuple[Compound, Compound], list[tuple[Selector, Chain]]] = defaultdict(list)
    for selector in selectors:
        chain = list(_flatten(selector.chain))
        html = chain.pop(0) if _names(chain[0], "html") else Compound()
        body = chain.pop(0) if chain and _names(chain[0], "body") else Compound()
        by_root[html, body].append((selector, tuple(chain)))
    elements: list[Element] = []
    subjects: dict[Selector, int] = {}
    for (html, body), members in by_root.items():
        top = append_element(elements, None, "html", _attributes(html, roots.get("html", {})))
        under = append_element(elements, top, "body", _attributes(body, roots.get("body", {})))
        for selector, rest in members:
            subject = _build(rest, elements, under) if rest else under if body.tag else top
            subjects[selector] = subject.index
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


def _build(chain: Chain, elements: list[Element], body: Element) -> Element:
    # In a wrapper, or the stand-ins would be one another's siblings.
    wrapper = current = append_element(elements, body, "", {})
    for compound in chain:
        is_sibling = compound.combinator in "+~" and current is not wrapper
        parent = current.parent if is_sibling else current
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
