from collections.abc import Iterator
from itertools import pairwise
from math import dist

from od_lsp.css.terms import Term, split_at_commas
from od_lsp.lint.css_edits import remove_declaration
from od_lsp.lint.finding import Fix, Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.page.backdrops import is_smaller_than
from od_lsp.page.page import Page
from od_lsp.page.purposes import (
    DEPICTIONS,
    is_part_of,
)
from od_lsp.page.surfaces import (
    blur_radius,
    is_out_of_flow,
)

_FEWEST_CURVES = 3
_SLACK = 2  # percent
_RELIEF = 20  # percent
_ROUND_REACH = 56  # percent; the corners of the box are 71 from its middle
_BURST_POINTS = 16


@rule(
    "blob-clip-path",
    "slop",
    "P2",
    advice="Use a plain crop, or a cut-out made from the picture itself.",
    fix=Safety.UNSAFE,
)
def blob_clip_path(page: Page, *, min_points: float = 10) -> Iterator[Flag]:
    """A box is clipped to an irregular blob or a torn edge.

    A contour typed as coordinates looks neither geometric nor natural. Under `min-points` corners
    a polygon is a plain geometric cut. Stars and seals, skylines such as a ridge of hills,
    stepped outlines and the parts of charts and games pass.

    Flagged:

        <img src="harbour.jpg" alt="The harbour" style="clip-path: polygon(8% 21%, 27% 4%, 55% 9%,
          81% 2%, 97% 31%, 88% 58%, 94% 83%, 63% 97%, 34% 88%, 3% 66%)">

    Passes:

        <img src="harbour.jpg" alt="The harbour" style="clip-path: circle(50%)">
    """
    clips = [c for c in page.declared(["clip-path"]) if not c.declaration.rule.frame]
    for declaration, box in page.applications(clips):
        shapes = box.style.resolve(declaration)
        if not any(_is_irregular(shape, min_points) for shape in shapes):
            continue
        # Once blurred it has no contour, and is left to `blurred-blob`.
        is_blurred = any(blur_radius(outer.style) for outer in (box, box.parent or box))
        if not (is_blurred or is_part_of(box, DEPICTIONS) or is_smaller_than(box, 64)):
            # Unclipped, a positioned box may cover its neighbours.
            can_unclip = not is_out_of_flow(box.style) and not box.presumed
            fix = Fix.unsafe("Remove the clip", remove_declaration(declaration))
            message = "This clips the box to an irregular outline, a stock generated ornament."
            yield Flag(declaration.location, message, fix if can_unclip else None, box)


def _is_irregular(shape: Term, min_points: float) -> bool:
    if shape.function == "path":
        steps = "".join(term.value for term in shape.args if term.kind == "string").lower()
        return sum(map(steps.count, "cqst")) >= _FEWEST_CURVES and not set("hvla") & set(steps)
    pairs = [pair for pair in split_at_commas(shape.args) if len(pair) == 2]
    if shape.function != "polygon" or len(pairs) < min_points:
        return False
    if any(term.function for pair in pairs for term in pair):
        return False
    points = [(x.number, y.number) for x, y in pairs]
    slanted = sum(one[0] != other[0] and one[1] != other[1] for one, other in pairwise(points))
    is_symmetrical = any(map(_is_mirrored, zip(*points, strict=True)))
    return slanted > len(points) / 2 and not (
        is_symmetrical or _is_skyline(points) or _is_burst(points)
    )


def _is_skyline(points: list[tuple[float, float]]) -> bool:
    """It stands on the box's whole base, and its top rises and falls further than a tear does."""
    top = [y for _, y in points if y != 100]
    stands = {(0, 100), (100, 100)} <= set(points) and len(top) == len(points) - 2
    return stands and max(top) - min(top) >= _RELIEF


def _is_burst(points: list[tuple[float, float]]) -> bool:
    """Its corners lie by turns further from the middle and nearer to it, all the way round."""
    reaches = [dist(point, (50, 50)) for point in points]
    rises = [one < other for one, other in pairwise(reaches)]
    turns = sum(one != other for one, other in pairwise(rises))
    is_round = max(reaches) <= _ROUND_REACH
    return len(points) >= _BURST_POINTS and is_round and turns >= 0.75 * len(rises)


def _is_mirrored(coordinates: tuple[float, ...]) -> bool:
    rising = sorted(coordinates)
    span = rising[0] + rising[-1]
    return all(
        abs(low + high - span) <= _SLACK for low, high in zip(rising, reversed(rising), strict=True)
    )
