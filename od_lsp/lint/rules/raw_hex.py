from collections import defaultdict
from collections.abc import Iterator

from od_lsp.css.color import Paint, color_of
from od_lsp.css.sheet import Declaration
from od_lsp.css.terms import Terms, as_written
from od_lsp.lint.finding import Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.lint.token_fixes import use_equal_token
from od_lsp.page.colors import color_declarations, color_tokens
from od_lsp.page.page import Page
from od_lsp.page.themes import is_global
from od_lsp.text.source import Language, Source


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
    `:root` and theme tokens, `var()` fallbacks, masks and `style` attributes are not counted. A
    separate sheet is judged only if there are colour tokens to go around, and a drawing never is.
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
    for candidate in page.derive(color_declarations):
        declaration = candidate.declaration
        if "#" in declaration.value and not candidate.element and not _defines_token(declaration):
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


def _defines_token(declaration: Declaration) -> bool:
    return declaration.is_custom and is_global(declaration.rule)


def _hex_colors(terms: Terms) -> Iterator[Paint]:
    for term in terms:
        if term.kind == "hash" and (color := color_of(term)):
            yield Paint(color, term)
        elif not term.is_unknown:
            yield from _hex_colors(term.args)
