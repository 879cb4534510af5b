from collections import defaultdict
from collections.abc import Iterator

from od_lsp.css.selectors import Selector, parse_selectors
from od_lsp.css.sheet import Declaration, StyleRule
from od_lsp.css.terms import as_written, split_at_commas
from od_lsp.lint.classes import written_at
from od_lsp.lint.finding import Fix, Flag, Related, Safety
from od_lsp.lint.rule import rule
from od_lsp.page.animations import layer_of, seconds_in
from od_lsp.page.class_source import ClassSource
from od_lsp.page.page import Page
from od_lsp.page.style import Style
from od_lsp.text.edits import Edit
from od_lsp.text.source import Location

_PAINTED = frozenset(
    """color background background-color border-color box-shadow opacity transform translate scale
    rotate filter fill stroke outline-color text-shadow""".split()  # noqa: SIM905
)
_NOT_ANIMATED = ("cursor", "pointer-events", "outline", "text-decoration", "transition", "z-index")
_MOST_LISTED = 4
_MESSAGE = "This transition animates every property that changes."


@rule(
    "transition-all",
    "craft",
    "P2",
    advice="Name the properties that should move, such as opacity and transform.",
    fix=Safety.UNSAFE,
)
def transition_all(page: Page) -> Iterator[Flag]:
    """A transition is on `all` properties.

    Whatever changes then animates: the focus ring arrives late, a change of theme smears, and sizes
    lay the page out again on every frame. A shorthand that names no property means `all` too. The
    edit lists what the element's other rules change, where that is paint alone. Tailwind's
    `transition-all` is reported once for a page, with its other uses as related places.

    Flagged:

        a { transition: all 0.2s } a:hover { color: teal }

    Passes:

        a { transition: color 0.2s } a:hover { color: teal }
    """
    candidates = [c for c in page.setting("transition-property") if _may_be_all(c.declaration)]
    fixes: dict[Declaration, Fix | None] = {}
    classes: set[Location] = set()
    for declaration, box in page.applications(candidates, "transition-property".__eq__):
        if not box.style.derive(_moves_everything):
            continue
        if isinstance(declaration.source, ClassSource) and not declaration.source.origin:
            classes.update(written_at(page, declaration.location, box))
            continue
        if declaration not in fixes:
            fixes[declaration] = _fix(page, declaration)
        yield Flag(declaration.location, _MESSAGE, fixes[declaration], box)
    if classes:
        first, *others = sorted(classes, key=lambda place: place.span)
        message = f"{_MESSAGE} The page has {len(classes)} like it." if others else _MESSAGE
        yield Flag(first, message, related=tuple(Related(at, "Another") for at in others))


def _may_be_all(declaration: Declaration) -> bool:
    value = declaration.value.lower()
    return "all" in value or value.startswith(("var(", ".", "ease", "linear", *"0123456789"))


def _moves_everything(style: Style) -> bool:
    names = style.value("transition-property")
    declaration = style.declared("transition-property")
    if not declaration or (not names and declaration.name != "transition"):
        return False
    return any(
        [term.keyword for term in layer] in ([], ["all"])
        and seconds_in(layer_of(style, "transition-duration", number)) != 0
        for number, layer in enumerate(split_at_commas(names.terms if names else ()))
    )


def _fix(page: Page, declaration: Declaration) -> Fix | None:
    terms = as_written(declaration)
    if not declaration.takes_spaces or len(split_at_commas(terms)) > 1:
        return None
    if terms[0].keyword != "all" and terms[0].kind != "dimension":
        return None
    by_name = page.derive(_rules_by_subject)
    changed = {
        other.name: None
        for selector in parse_selectors(declaration.rule.selector)
        for variant, style_rule in by_name.get(_name_of(selector), ())
        if variant.specificity > selector.specificity
        for other in style_rule.declarations
        if not other.name.startswith(_NOT_ANIMATED)
    }
    if not 0 < len(changed) <= _MOST_LISTED or not _PAINTED.issuperset(changed):
        return None
    timing = [declaration.value[t.token.start : t.token.end] for t in terms if t.keyword != "all"]
    listed = ", ".join(" ".join([name, *timing]) for name in changed)
    edit = Edit(declaration.value_location.span, listed)
    return Fix.unsafe(f"Animate only {', '.join(changed)}", edit)


def _name_of(selector: Selector) -> tuple[str, str]:
    subject = selector.chain[-1]
    return (*subject.classes, *subject.ids, subject.tag)[0], selector.pseudo_element


def _rules_by_subject(page: Page) -> dict[tuple[str, str], list[tuple[Selector, StyleRule]]]:
    by_name: dict[tuple[str, str], list[tuple[Selector, StyleRule]]] = defaultdict(list)
    for applied in page.styles.applied:
        for style_rule in applied.sheet.rules if applied.editable else ():
            for selector in parse_selectors(style_rule.selector):
                by_name[_name_of(selector)].append((selector, style_rule))
    return by_name
