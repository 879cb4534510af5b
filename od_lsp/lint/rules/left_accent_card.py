from collections.abc import Iterator

from od_lsp.css.color import color_of, paints_in
from od_lsp.css.sheet import Declaration
from od_lsp.css.shorthands import CORNERS, properties_setting
from od_lsp.css.terms import Terms, split_at_commas
from od_lsp.lint.css_edits import remove_declaration
from od_lsp.lint.finding import Fix, Flag, Related, Safety
from od_lsp.lint.rule import rule
from od_lsp.page.cascade import Box
from od_lsp.page.page import Page
from od_lsp.page.style import Style
from od_lsp.page.surfaces import border_width
from od_lsp.text.edits import Edit

_WIDEST_STRIPE = 12  # pixels; anything wider is a panel
_ROUND = 50  # percent; a circle with one marked side is a spinner

# The declaration that draws it, the box that it marks, and the edit that removes it.
Stripe = tuple[Declaration, Box, Fix | None]


@rule(
    "left-accent-card",
    "slop",
    "P0",
    advice="Drop the stripe, or drop the rounding. Set the card apart by its fill or its heading.",
    fix=Safety.UNSAFE,
)
def left_accent_card(page: Page) -> Iterator[Flag]:
    """A rounded box has a stripe down its left edge.

    It is the stock way for a model to make a card look important. The stripe may be a border, an
    inset shadow or a positioned pseudo-element, and the radius may come from another rule. An even
    border, a grey hairline and a square-cornered quotation pass.

    Flagged:

        <aside style="border-left: 4px solid #c2410c; border-radius: 12px">Gale warning</aside>

    Passes:

        <aside style="border: 1px solid #c2410c; border-radius: 12px">Gale warning</aside>
    """
    for declaration, card, fix in (*_borders(page), *_shadows(page), *_pseudo_elements(page)):
        if radius := _rounding(card.style):
            related = (Related(radius.location, "The rounding"),)
            message = "A stripe down the left edge of a rounded box is a stock generated card."
            yield Flag(declaration.location, message, fix, card, related)


def _rounding(style: Style) -> Declaration | None:
    for corner in CORNERS:
        if value := style.value(f"border-{corner}-radius"):
            radius = value.terms[0]
            if radius.value == "%" and radius.number >= _ROUND:
                return None
            size, width = style.pixels(radius) or 0, style.length("width")
            if width and width == style.length("height") and size >= width / 2:
                return None
            if radius.number > 0 or size > 0:
                return value.declaration
    return None


def _remove(declaration: Declaration) -> Fix:
    # With no width, a border falls back to 3px and a positioned bar may fill its box.
    is_width = declaration.name.endswith(("width", "size"))
    edit = (
        Edit(declaration.value_location.span, "0") if is_width else remove_declaration(declaration)
    )
    return Fix.unsafe("Remove the stripe", edit)


def _borders(page: Page) -> Iterator[Stripe]:
    names = {
        name for a in ("width", "style", "color") for name in properties_setting(f"border-left-{a}")
    }
    candidates = [
        candidate
        for candidate in page.declared(sorted(names - {"border", "border-inline"}))
        if _is_one_sided(candidate.declaration) or len(candidate.declaration.tokens) == 4
    ]
    for declaration, box in page.applications(candidates):
        style = box.style
        left = border_width(style, "left")
        others = [border_width(style, side) for side in ("top", "right", "bottom")]
        if not left or left > _WIDEST_STRIPE or None in others or _is_clear(style, "left"):
            continue
        if (others[0] or 0) > 2 and _is_clear(style, "top"):
            continue  # a triangle drawn with borders
        if left < 2 and not _is_colored(style):
            continue
        if left > max(width or 0 for width in others) and declaration is _cause(style):
            yield declaration, box, _remove(declaration) if _is_one_sided(declaration) else None


def _is_one_sided(declaration: Declaration) -> bool:
    return declaration.name.startswith(("border-left", "border-inline-start"))


def _cause(style: Style) -> Declaration | None:
    """The declaration that widens the edge; or that colours it, if it would else be invisible."""
    width, color = style.declared("border-left-width"), style.declared("border-left-color")
    if width and any(p.color.alpha == 0 for p in paints_in(style.resolve(width))):
        return color
    return width or style.declared("border-left-style")


def _is_clear(style: Style, side: str) -> bool:
    value = style.value(f"border-{side}-color")
    color = color_of(value.terms[0]) if value else None
    return color is not None and color.alpha == 0


def _is_colored(style: Style) -> bool:
    value = style.value("border-left-color")
    return any(paint.color.chroma > 0.2 for paint in paints_in(value.terms if value else ()))


def _shadows(page: Page) -> Iterator[Stripe]:
    inset = [c for c in page.declared(["box-shadow"]) if "inset" in c.declaration.value.lower()]
    for declaration, box in page.applications(inset):
        style = box.style
        shadows = split_at_commas(style.resolve(declaration))
        edges = [_inset_edge(style, shadow) for shadow in shadows]
        # With a matching edge on the right, it is a frame.
        if 2 <= max(edges) <= _WIDEST_STRIPE and min(edges) >= 0:
            yield declaration, box, _remove(declaration) if len(shadows) == 1 else None


def _inset_edge(style: Style, shadow: Terms) -> float:
    """The width of the hard edge that a shadow draws inside the box: negative on the right."""
    across, *rest = [size for term in shadow if (size := style.pixels(term)) is not None] or [0]
    is_edge = (
        any(term.keyword == "inset" for term in shadow)
        and not any(rest)
        and all(paint.color.alpha > 0.2 for paint in paints_in(shadow))
    )
    return across if is_edge else 0


def _pseudo_elements(page: Page) -> Iterator[Stripe]:
    widths = [
        candidate
        for candidate in page.declared(properties_setting("width"))
        if any(name in candidate.declaration.rule.selector for name in (":before", ":after"))
    ]
    for declaration, box in page.applications(widths):
        bar, card = box.style, box.parent
        if not (box.pseudo and card and bar.keyword("position") == "absolute"):
            continue
        left, height = bar.length("left"), bar.value("height")
        is_full_height = (height is not None and height.terms[0].css == "100%") or (
            height is None and bar.length("top") is not None and bar.length("bottom") is not None
        )
        fill = bar.value("background-color") or bar.value("background-image")
        if (
            2 <= (bar.length("width") or 0) <= _WIDEST_STRIPE
            and left is not None
            and abs(left) <= 2
            and is_full_height
            and fill
            and fill.keyword not in ("none", "transparent")
            and bar.value("content")
            and bar.keyword("content") != "none"
            and card.style.keyword("position") in ("relative", "absolute", "fixed", "sticky")
        ):
            yield declaration, card, _remove(declaration)
