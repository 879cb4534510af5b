import re
from collections import defaultdict
from collections.abc import Iterator

from od_lsp.css.sheet import Declaration
from od_lsp.css.terms import Term
from od_lsp.lint.contrast_causes import (
    Cause,
    Judge,
    ground_cause,
    library_cause,
    opacity_cause,
    text_cause,
    token_cause,
)
from od_lsp.lint.contrast_fixes import contrast_fix
from od_lsp.lint.finding import Flag, Related, Safety
from od_lsp.lint.rule import rule
from od_lsp.page.legibility import Sample, samples
from od_lsp.page.page import Page
from od_lsp.text.source import Location

_INVISIBLE = 1.1


@rule(
    "low-contrast",
    "a11y",
    "P1",
    advice="Darken or lighten the text, or change what is behind it.",
    fix=Safety.UNSAFE,
)
def low_contrast(page: Page, *, min: float = 4.5, min_large: float = 3) -> Iterator[Flag]:
    """Text has a contrast under `min` with its background, or under `min-large` if it is large.

    These are the limits of WCAG 2.2 AA, where large means 24px, or 18.66px and bold. Alpha and
    opacity count. Text is judged in every theme, on hover and focus, and under each media query
    that recolours it. On a gradient it must fail at every stop. Text over an image, on a ground
    that cannot be worked out, or in a disabled control passes.

    The finding is on the cause: the colour, a token that fails wherever it is used, an opacity, or
    a background put behind inherited text. A colour from a library is reported at its first use in
    the markup. The fix picks a like token or Tailwind shade that passes everywhere, and else the
    nearest lightness that does.

    Flagged:

        <p style="color: #aaa; background: #fff">Last sailing at 21:40</p>

    Passes:

        <p style="color: #595959; background: #fff">Last sailing at 21:40</p>
    """

    def needed(sample: Sample) -> float:
        return min_large if sample.is_large else min

    def passes(sample: Sample) -> bool:
        return sample.ratio >= needed(sample)

    every = page.derive(samples)
    faint = [
        sample for sample in every if not passes(sample) and not _may_be_scripted(page, sample)
    ]
    if not faint:
        return
    blame = _Blame(page, every, faint, passes)
    by_cause: dict[Location, list[tuple[Cause, Sample]]] = defaultdict(list)
    for sample in faint:
        if cause := blame.cause_of(sample):
            by_cause[cause.location].append((cause, sample))
    for location, blamed in by_cause.items():
        cause, first = blamed[0]
        reach = blame.reach_of(cause) or [sample for _, sample in blamed]
        fix = contrast_fix(page, cause, reach, passes)
        message = _message(first, needed(first))
        token = token_cause(page, first) if cause.kind == "color" else None
        related = (Related(token.location, "The colour"),) if token else ()
        for _, sample in blamed:
            yield Flag(location, message, fix, sample.box, related)


class _Blame:
    def __init__(self, page: Page, every: list[Sample], faint: list[Sample], passes: Judge) -> None:
        self._page = page
        self._passes = passes
        self._faint = set(faint)
        # The samples that take their colour from each term: a literal, a var() or a token's value.
        self._users: dict[object, list[Sample]] = defaultdict(list)
        for sample in every:
            if value := sample.box.style.value("color"):
                term = value.terms[0]
                for key in {_key(term), _key(term.reference or term)}:
                    self._users[key].append(sample)
        self._first_uses: dict[Declaration, Cause] = {}
        self._token_verdicts: dict[object, bool] = {}

    def cause_of(self, sample: Sample) -> Cause | None:
        page = self._page
        if cause := opacity_cause(page, sample, self._passes):
            return cause
        token = token_cause(page, sample)
        if token and self._is_at_fault(token):
            return token
        text = text_cause(page, sample)
        if text and self._fails_everywhere(text):
            return text
        if cause := ground_cause(page, sample) or text:
            return cause
        cause = library_cause(page, sample)
        # One colour of a library is one cause, however many elements have it.
        return cause and self._first_uses.setdefault(cause.term.declaration, cause)

    def reach_of(self, cause: Cause) -> list[Sample]:
        if cause.kind in ("ground", "opacity", "library"):
            return []
        users = self._users[_key(cause.term)]
        if cause.location.source is cause.term.declaration.source or cause.box.presumed:
            return users
        holder = cause.box.element  # of a class, which another element may have to keep
        return [s for s in users if holder.index <= s.box.element.index <= holder.last]

    def _fails_everywhere(self, cause: Cause) -> bool:
        return all(sample in self._faint for sample in self.reach_of(cause))

    def _is_at_fault(self, token: Cause) -> bool:
        """It fails wherever it colours text: for several declarations, or for one theme's sake."""
        declaration = token.term.declaration
        if declaration not in self._token_verdicts:
            users = self._users[_key(token.term)]
            colors = {value.declaration for s in users if (value := s.box.style.value("color"))}
            is_themed = len(self._page.styles.candidates(declaration.name)) > 1
            self._token_verdicts[declaration] = (
                (len(colors) > 1 or is_themed)
                and self._fails_everywhere(token)
                and declaration.name not in self._page.derive(_ground_tokens)
            )
        return self._token_verdicts[declaration]


def _key(term: Term) -> tuple[Declaration, int]:
    return term.declaration, term.token.start


def _ground_tokens(page: Page) -> set[str]:
    """Those that a background may use too, so that they are more than a colour for text."""
    names = [name for name in page.styles.property_names if name.startswith(("background", "--"))]
    values = " ".join(c.declaration.value for name in names for c in page.styles.candidates(name))
    return set(re.findall(r"--[\w-]+", values))


def _may_be_scripted(page: Page, sample: Sample) -> bool:
    """Text that cannot be seen at all is waiting for the script that gives it a ground."""
    element = sample.box.element
    near = [element, *filter(None, [element.parent])]
    if sample.ratio >= _INVISIBLE:
        return False
    if sample.box.presumed:
        return True
    ground = sample.box.style.declared("background-color")
    is_given_one = ground is not None and page.can_edit(ground)
    return not is_given_one and any(map(page.is_named_by_script, near))


def _message(sample: Sample, needed: float) -> str:
    ground = sample.ground
    behind = max(ground.colors, key=lambda color: sample.color.over(color).contrast(color))
    text, back = ground.veil.over(sample.color.over(behind)), ground.veil.over(behind)
    # Rounding up could show a failing ratio as the very limit.
    ratio = f"{'at most ' * (len(ground.colors) > 1)}{int(sample.ratio * 100) / 100:g}:1"
    where = sample.box.cascade.situation.words
    return f"{text.hex} on {back.hex} has a contrast of {ratio}{where}, and needs {needed:g}:1."
