import re
from collections.abc import Iterator

from od_lsp.lint.finding import Fix, Flag, Safety
from od_lsp.lint.rule import rule
from od_lsp.page.page import Page
from od_lsp.text.edits import Edit
from od_lsp.text.excerpt import Excerpt

_SETTING = r"(?i)(?<![\w-])(user-scalable|maximum-scale)\s*=\s*(no|yes|-?\d*\.?\d+)(?![^\s,;])"


@rule(
    "zoom-disabled",
    "a11y",
    "P1",
    advice="Leave user-scalable and maximum-scale out of the viewport.",
    fix=Safety.UNSAFE,
)
def zoom_disabled(page: Page, *, min_scale: float = 2) -> Iterator[Flag]:
    """The viewport stops people from zooming in.

    `user-scalable=no` does it, and so does a `maximum-scale` under `min-scale`, which is 2 because
    WCAG asks that text can be doubled in size. The fix removes these settings.

    Flagged:

        <meta name="viewport" content="width=device-width, user-scalable=no">

    Passes:

        <meta name="viewport" content="width=device-width, initial-scale=1">
    """
    for meta in page.document.find("meta"):
        if meta.attributes.get("name", "").lower() != "viewport":
            continue
        content = page.document.attribute(meta, "content")
        if not content or "scal" not in content.text.lower().replace("initial-scale", ""):
            continue
        limits = [s for s in re.finditer(_SETTING, content.text) if _limits(s, min_scale)]
        if limits:
            fix = None if meta.computes("content") else _removal(content, limits)
            message = f"{limits[0][0]} stops people from zooming in."
            yield Flag(content.locate(*limits[0].span()), message, fix)


def _limits(setting: re.Match[str], min_scale: float) -> bool:
    name, value = setting[1].lower(), setting[2].lower()
    number = {"no": 0, "yes": 1}[value] if value.isalpha() else float(value)
    return abs(number) < 1 if name == "user-scalable" else 0 <= number < min_scale


def _removal(content: Excerpt, limits: list[re.Match[str]]) -> Fix | None:
    kept = content.text
    for limit in reversed(limits):
        before, after = kept[: limit.start()].rstrip(",; \t\r\n"), kept[limit.end() :]
        kept = before + after if before else after.lstrip(",; \t\r\n")
    if not kept or content.offsets:
        return None
    return Fix.unsafe("Allow zooming", Edit(content.location.span, kept))
