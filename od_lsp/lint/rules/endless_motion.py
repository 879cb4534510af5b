from collections.abc import Iterator

from od_lsp.css.selectors import parse_selectors
from od_lsp.css.sheet import Declaration
from od_lsp.css.shorthands import SIDES
from od_lsp.lint.finding import Fix, Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.page.animations import endless_animations
from od_lsp.page.cascade import Box
from od_lsp.page.page import Page
from od_lsp.page.purposes import states_of
from od_lsp.text.edits import Edit

_QUERY = "prefers-reduced-motion"
_PLACES = (*SIDES, "background-position", "background-position-x", "offset-distance")
_GUARDS = ("animation", "animation-name", "animation-duration", "animation-iteration-count")
_STILLNESS = (
    f"@media ({_QUERY}: reduce) {{",
    "  *, ::before, ::after {",
    "    animation-duration: 0.01ms !important;",
    "    animation-iteration-count: 1 !important;",
    "  }",
    "}",
)


@rule(
    "endless-motion",
    "a11y",
    "P2",
    advice="Stop it under @media (prefers-reduced-motion: reduce).",
    fix=Safety.UNSAFE,
)
def endless_motion(page: Page) -> Iterator[Flag]:
    """Something moves for ever, even for a reader who has asked for less motion.

    Constant movement makes some people ill and keeps others from reading. Fades, loaders and
    animations that wait for a hover pass. So do partials, lone sheets and pages with a sheet out of
    sight, since one rule elsewhere can stop all motion, and pages whose script reads the setting.

    Flagged:

        <!doctype html>
        <style>
          img { animation: bob 3s infinite }
          @keyframes bob { 50% { transform: translateY(-12px) } }
        </style>
        <img src="boat.svg" alt="">

    Passes:

        <!doctype html>
        <style>
          @media (prefers-reduced-motion: no-preference) { img { animation: bob 3s infinite } }
          @keyframes bob { 50% { transform: translateY(-12px) } }
        </style>
        <img src="boat.svg" alt="">
    """
    if page.document.is_fragment or page.styles.is_partial:
        return
    for animation in page.derive(endless_animations):
        declaration, box = animation.declaration, animation.box
        moves = animation.uses("translate", "rotate", "scale", "skew") or animation.steps(*_PLACES)
        if not moves or states_of(declaration) or page.derive(_is_handled_by_other_means):
            continue
        if declaration not in page.derive(_conditional) and not _is_guarded(page, box):
            message = (
                f"“{animation.name.value}” moves for ever, whatever the reader's motion setting."
            )
            yield Flag(declaration.location, message, _fix(declaration), box)


def _conditional(page: Page) -> list[Declaration]:
    """What the CSS says about animation under the reader's setting."""
    return [
        declaration
        for name in (*_GUARDS, "animation-play-state", "display")
        for declaration, conditions, _ in page.styles.candidates(name)
        if any(_QUERY in condition.query for condition in conditions)
    ]


def _is_handled_by_other_means(page: Page) -> bool:
    """A script, or a token that the setting changes, may stop any animation."""
    return any(_QUERY in script.excerpt.text for script in page.scripts) or any(
        _QUERY in condition.query and any(d.is_custom for d in style_rule.declarations)
        for style_rule in page.styles.rules()
        for condition in style_rule.conditions
    )


def _is_guarded(page: Page, box: Box) -> bool:
    return any(
        selector.chain[-1].tag in ("", element.tag)
        and set(selector.chain[-1].classes) <= set(element.classes)
        and set(selector.chain[-1].ids) <= {element.attributes.get("id")}
        for guard in page.derive(_conditional)
        for element in (box.element.lineage() if guard.name == "display" else [box.element])
        for selector in parse_selectors(guard.rule.selector)
    )


def _fix(declaration: Declaration) -> Fix | None:
    """One block at the end of the sheet serves every animation."""
    excerpt, source = declaration.excerpt, declaration.source
    css = excerpt.text.rstrip()
    if not declaration.rule.selector or not css.endswith("}") or css.count("{") != css.count("}"):
        return None
    first = excerpt.locate(len(css) - len(css.lstrip()), len(css)).span
    indent = source.indent_before(first.start) or ""
    block = "".join(source.newline + indent + line for line in _STILLNESS)
    return Fix.unsafe("Stop animations for readers who ask", Edit.insert(first.end, block))
