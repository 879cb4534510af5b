"""What can take the keyboard's focus, and whether it shows."""

from od_lsp.css.sheet import Declaration
from od_lsp.page.cascade import Box
from od_lsp.page.style import Style
from od_lsp.page.surfaces import box_shadows, visible_borders
from od_lsp.page.tree import Element

FOCUSED = frozenset({"focus", "focus-visible", "focus-within"})

_CONTROLS = frozenset({"button", "input", "select", "textarea", "summary"})
_NOT_TEXT = frozenset({"button", "submit", "reset", "checkbox", "radio", "range", "file", "color"})
_PARTS = ("before", "after", "placeholder", "-webkit-slider-thumb", "-webkit-slider-runnable-track")
_UNSEEN = ("--", "outline", "transition", "cursor", "z-index", "position", "box-shadow", "border")
_MOST_AFTER = 5  # elements
_MOST_INNER = 30  # elements; a rule for a control's focus styles its first few parts


def is_focusable(element: Element) -> bool:
    """By the Tab key."""
    attributes = element.attributes
    if "disabled" in attributes or attributes.get("type") == "hidden":
        return False
    if "tabindex" in attributes:
        return attributes["tabindex"].strip().isdigit()
    return element.tag in _CONTROLS or (element.tag == "a" and "href" in attributes)


def is_text_field(element: Element) -> bool:
    if element.tag == "input":
        return element.attributes.get("type", "").lower() not in _NOT_TEXT
    return element.tag == "textarea" or "contenteditable" in element.attributes


def outline_remover(style: Style) -> Declaration | None:
    """The declaration that keeps the browser's focus ring from painting."""
    line = style.declared("outline-style")
    if line and style.keyword("outline-style") in ("", "none"):
        value = style.value("outline-style")
        return None if value and value.is_unknown else line
    # The browser's own ring has the style `auto`, which takes no notice of a width.
    if line and style.length("outline-width") == 0:
        return style.declared("outline-width")
    color = style.paint("outline-color") if style.declared("outline-color") else None
    return style.declared("outline-color") if color and color.alpha == 0 else None


def shows_focus(resting: Box, focused: Box) -> bool:
    """Whether anything on it, in it or around it looks different with the focus."""
    element, before, after = focused.element, resting.cascade, focused.cascade
    last = min(element.last, element.index + _MOST_INNER)
    indices = [*(e.index for e in element.lineage()), *range(element.index + 1, last + 1)]
    if element.tag == "input" and element.parent:
        # A label or a drawn switch may show the focus of the field before it.
        following = after.elements[last + 1 : min(element.parent.last, last + _MOST_AFTER) + 1]
        indices += [other.index for other in following if not is_focusable(other)]
    return any(
        _differs(before.box(index, part).style, after.box(index, part).style)
        for index in indices
        for part in ("", *_PARTS)
        if not part or after.is_styled(index, part)
    )


def _differs(resting: Style, focused: Style) -> bool:
    if resting.winners is focused.winners:
        return False
    outline = focused.declared("outline-style")
    if outline is not resting.declared("outline-style") and not outline_remover(focused):
        return True
    shadow = focused.value("box-shadow")
    if (shadow and shadow.is_unknown) or _edges(resting) != _edges(focused):
        return True
    return any(
        not name.startswith(_UNSEEN) or _may_color_own_border(name, focused)
        for name, declaration in focused.winners.items()
        if (earlier := resting.winners.get(name)) is None or earlier.value != declaration.value
    )


def _edges(style: Style) -> object:
    borders = visible_borders(style)
    colors = [style.paint(f"border-{side}-color") for side in borders]
    return borders, colors, [shadow[:6] for shadow in box_shadows(style)]


def _may_color_own_border(name: str, style: Style) -> bool:
    """A control has a border from the browser, and a colour that we cannot work out may paint."""
    return name == "border-bottom-color" and (
        not style.declared("border-bottom-style") or style.paint(name) is None
    )
