from collections import Counter, defaultdict
from collections.abc import Iterator

from od_lsp.css.color import Paint, color_of
from od_lsp.css.terms import Terms, as_written
from od_lsp.lint.finding import Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.lint.token_fixes import use_equal_token
from od_lsp.page.colors import color_declarations, color_tokens
from od_lsp.page.page import Page
from od_lsp.page.themes import is_global
from od_lsp.text.source import Language, Location, Source

_PALETTE = 3


@rule(
    "raw-hex",
    "craft",
    "P1",
    advice="Name each colour once as a custom property in :root, and use var() everywhere else.",
    fix=Safety.SAFE,
)
def raw_hex(page: Page, *, max: float = 12) -> Iterator[Flag]:
    """A file's CSS has more than `max` hex colours outside its tokens.

    Scattered literals cannot be themed, and drift apart. The default allows a handful of one-offs.
    Tokens are not counted, whether in `:root`, a theme or any other rule that names a palette of
    three colours or more. Nor are `var()` fallbacks, masks, `style` attributes and the
    styles inside an SVG. A separate sheet is judged only if there are colour tokens to go around.
    The fix is safe when exactly one token has the same colour in every theme and suits the use.

    Flagged:

        <style>
          .a { color: #101; border-color: #102 #103 #104 #105 }
          .b { color: #201; border-color: #202 #203 #204 #205 }
          .c { color: #301; background: #302; outline-color: #303 }
        </style>

    Passes:

        <style>:root { --ink: #101418 } .a { color: var(--ink) }</style>
    """
    by_file: dict[Source, dict[Paint, None]] = defaultdict(dict)
    declarations = [c.declaration for c in page.derive(color_declarations) if not c.element]
    named = Counter(declaration.rule for declaration in declarations if declaration.is_custom)
    drawings = _drawings(page)
    for declaration in declarations:
        is_token = declaration.is_custom and (
            named[declaration.rule] >= _PALETTE or is_global(declaration.rule)
        )
        if "#" not in declaration.value or is_token:
            continue
        if not any(drawing.covers(declaration.location) for drawing in drawings):
            by_file[declaration.source] |= dict.fromkeys(_hex_colors(as_written(declaration)))
    for source, paints in by_file.items():
        if len(paints) <= max or source.language is Language.SVG:
            continue
        if source.language is Language.CSS and not page.derive(color_tokens):
            continue
        for paint in paints:
            message = (
                f"{paint.term.css} is one of {len(paints)} hex colours written outside the tokens."
            )
            yield Flag(paint.location, message, use_equal_token(page, paint))


def _drawings(page: Page) -> list[Location]:
    """The `<style>` of each inline SVG."""
    return [
        text.locate(0, len(text.text))
        for element in page.document.find("style")
        if any(outer.tag == "svg" for outer in element.lineage())
        if (text := page.document.raw_text(element))
    ]


def _hex_colors(terms: Terms) -> Iterator[Paint]:
    for term in terms:
        if term.kind == "hash" and (color := color_of(term)):
            yield Paint(color, term)
        elif not term.is_unknown:
            yield from _hex_colors(term.args)
