import re
from collections.abc import Iterator

from od_lsp.css.selectors import parse_selectors
from od_lsp.css.sheet import Declaration
from od_lsp.lint.css_edits import remove_declaration
from od_lsp.lint.finding import Fix, Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.page.cascade import Box
from od_lsp.page.focus import FOCUSED, is_focusable, is_text_field, outline_remover, shows_focus
from od_lsp.page.page import Page
from od_lsp.page.surfaces import visible_borders

_LONGHANDS = ("outline-style", "outline-width", "outline-color")
_CONTROL_TAGS = frozenset({"a", "button", "select", "summary", "input", "textarea"})
_CONTROL_CLASS = r"(?:\w+-)?(?:btn|button|link)"
_FOCUS_HANDLER = r"""["']focus(?:in)?["']|\.onfocus"""


@rule(
    "focus-outline-removed",
    "a11y",
    "P1",
    advice="Keep the outline, or draw a ring of your own under :focus-visible.",
    fix=Safety.UNSAFE,
)
def focus_outline_removed(page: Page) -> Iterator[Flag]:
    """A control loses its focus outline and gets nothing in its place.

    Someone who uses the keyboard then cannot see where they are. Any change under `:focus`,
    `:focus-visible` or `:focus-within` is enough, on the control, in it or around it. Removing the
    outline for the mouse alone passes, as do elements that Tab does not reach, and text fields
    without a border, where the caret is all that is expected.

    Flagged:

        <style>button:focus { outline: none }</style><button>Book</button>

    Passes:

        <style>button:focus { outline: none; box-shadow: 0 0 0 3px teal }</style>
        <button>Book</button>
    """
    candidates = [
        candidate
        for candidate in page.setting(*_LONGHANDS)
        if (value := candidate.declaration.value.lower()) in ("0", "0px")
        or any(word in value for word in ("none", "transparent"))
    ]
    for declaration, box in page.applications(candidates):
        if box.pseudo or outline_remover(box.style) is not declaration:
            continue
        is_lost = _is_lost_on_stand_in if box.presumed else _is_lost
        if is_lost(page, declaration, box) and not page.derive(_may_be_shown_elsewhere):
            rest = "only the caret is left" if is_text_field(box.element) else "nothing replaces it"
            fix = Fix.unsafe("Keep the outline", remove_declaration(declaration))
            yield Flag(declaration.location, f"The focus outline is removed, and {rest}.", fix, box)


def _may_be_shown_elsewhere(page: Page) -> bool:
    scripts = (script.excerpt.text for script in page.scripts)
    return page.styles.is_partial or any(re.search(_FOCUS_HANDLER, text) for text in scripts)


def _is_lost(page: Page, declaration: Declaration, box: Box) -> bool:
    element = box.element
    if not is_focusable(element) or "onfocus" in element.attributes:
        return False
    resting, focused = page.box(element), page.cascade(page.themes[0], FOCUSED).box(element.index)
    style = focused.style
    if outline_remover(style) is not declaration or not style.knows("box-shadow"):
        return False
    if (
        is_text_field(element)
        and style.declared("border-bottom-style")
        and not visible_borders(style)
    ):
        return False
    return style.opacity != 0 and not shows_focus(resting, focused)


def _is_lost_on_stand_in(page: Page, declaration: Declaration, box: Box) -> bool:
    """The real element may have more classes, so a focus style that could be its own clears it."""
    element = box.element
    selectors = parse_selectors(declaration.rule.selector)
    if not any(s.states <= FOCUSED and s.states == s.needed_states for s in selectors):
        return False
    names = {element.tag, *element.classes} - {""}
    is_control = element.tag in _CONTROL_TAGS or any(re.fullmatch(_CONTROL_CLASS, n) for n in names)
    is_anything = not names and not element.attributes
    if not (is_control or is_anything) or "tabindex" in element.attributes:
        return False
    return not any(
        is_anything
        or not styled
        or (not element.classes and not styled <= _CONTROL_TAGS)
        or any(name.startswith(tuple(styled)) for name in names)
        for styled in page.derive(_styled_on_focus)
    )


def _styled_on_focus(page: Page) -> list[set[str]]:
    """For each compound that a rule styles on focus, its tag and classes."""
    return [
        {compound.tag, *compound.classes} - {""}
        for style_rule in page.styles.rules()
        if ":focus" in style_rule.selector and any(map(_paints, style_rule.declarations))
        for selector in parse_selectors(style_rule.selector)
        for compound in selector.chain
        if compound.pseudo_classes or "focus-within" in selector.states
    ]


def _paints(declaration: Declaration) -> bool:
    is_edge = declaration.name.startswith(("outline", "box-shadow", "border"))
    return not (is_edge and declaration.value in ("none", "0", "0px"))
