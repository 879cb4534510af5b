from collections.abc import Iterator

from od_lsp.css.terms import references
from od_lsp.lint.finding import Flag
from od_lsp.lint.rule import rule
from od_lsp.lint.token_fixes import MAX_INLINE_ACCENTS
from od_lsp.page.page import Page


@rule(
    "accent-overuse",
    "craft",
    "P1",
    advice="Keep the accent for the one or two things that matter most, and make the rest neutral.",
)
def accent_overuse(page: Page, *, max: float = MAX_INLINE_ACCENTS) -> Iterator[Flag]:
    """The markup uses `var(--accent)` more than `max` times.

    An accent that is everywhere points at nothing. The default allows about two uses on each of
    three screens. Uses in `style` and SVG attributes count, and each one past the limit is flagged.

    Flagged:

        <p style="color: var(--accent); border-color: var(--accent) var(--accent)">One</p>
        <p style="color: var(--accent); border-color: var(--accent) var(--accent)">Two</p>
        <p style="color: var(--accent)">Three</p>

    Passes:

        <p style="color: var(--accent)">One</p>
    """
    uses = sorted(
        (
            term.location
            for attribute, element, _ in page.styles.attached
            for declaration in attribute.declarations
            for term in references(declaration, "--accent")
            if not page.is_hidden(element)
        ),
        key=lambda location: location.span,
    )
    for number, location in enumerate(uses, 1):
        if number > max:
            yield Flag(
                location, f"This is use {number} of {len(uses)} of the accent in the markup."
            )
