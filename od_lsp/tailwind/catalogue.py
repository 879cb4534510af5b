"""The utilities that we model, in the order in which version 3 emits them.

In a template `$` is the value and `@` a side. For a colour `$clear` is it at no opacity; for a
shadow `$tinted` is it in the colour of its `--tw-*-color`, and `$dropped` is that as filters.
`$solid` is a colour that can be faded, and is left out if it cannot. `$percent` is a ratio.
"""

from functools import cache
from typing import NamedTuple

from od_lsp.tailwind.scales import DIRECTIONS

_CLEAR = "0 0 #0000"
_FILTERS = "blur brightness contrast grayscale hue-rotate invert saturate sepia"
_BLEND_MODES = (
    "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light "
    "difference exclusion hue saturation color luminosity plus-darker plus-lighter"
)
_AXES = "x=left,right y=top,bottom"
_SIDES = "s=inline-start e=inline-end t=top r=right b=bottom l=left"
_LINES = "solid dashed dotted double"


class Form(NamedTuple):
    """One meaning of a name, or of a root such as `text` that takes a value."""

    rank: int
    template: str
    # The words for `@` in the template, or a keyword's value.
    argument: str
    selector: str
    section: str = ""
    # The kinds of arbitrary value that it takes. It takes all that no other does if it has `any`.
    kinds: str = ""
    is_signed: bool = False

    @property
    def is_color(self) -> bool:
        return self.kinds.startswith("color")


class Catalogue:
    def __init__(self, version: int) -> None:
        self.is_3 = version == 3
        self.keywords: dict[str, Form] = {}
        self.roots: dict[str, list[Form]] = {}
        self._rank = 0

    def words(self, start: str, names: str, template: str, selector: str = "&") -> None:
        """Each name is its own value, unless it is written `name=value`."""
        for entry in names.split():
            name, _, value = entry.partition("=")
            self._rank += 1
            self.keywords[start + name] = Form(self._rank, template, value or name, selector)

    def scaled(
        self,
        start: str,
        template: str,
        section: str,
        kinds: str = "any",
        *,
        sides: str = "=",
        selector: str = "&",
        signed: bool = False,
    ) -> None:
        self._rank += 1
        for entry in sides.split():
            end, _, words = entry.partition("=")
            form = Form(self._rank, template, words, selector, section, kinds, signed)
            self.roots.setdefault(start + end, []).append(form)

    def color(self, root: str, property: str, section: str, selector: str = "&") -> None:
        self.scaled(root, f"{property}:$", section, "color any", selector=selector)

    def fading_color(self, root: str, property: str, section: str, selector: str = "&") -> None:
        """A colour with version 3's `*-opacity-*`, which alone pays for reading a variable."""
        if not self.is_3:
            self.color(root, property, section, selector)
            return
        variable = f"--tw-{root}-solid"
        self.scaled(
            root, f"{property}:$;{variable}:$solid", section, "color any", selector=selector
        )
        faded = f"{property}:color-mix(in srgb, var({variable}) $percent, transparent)"
        opacity = section.replace("Color", "Opacity")
        self.scaled(f"{root}-opacity", faded, opacity, selector=selector)

    @property
    def sides(self) -> str:
        return _SIDES if self.is_3 else f"{_SIDES} bs=top be=bottom"

    @property
    def children(self) -> str:
        if self.is_3:
            return "& > :not([hidden]) ~ :not([hidden])"
        return ":where(& > :not(:last-child))"


@cache
def catalogue(version: int) -> Catalogue:
    table = Catalogue(version)
    parts = (_placement, _sizes, _motion, _flow, _borders, _backgrounds, _type, _shadows, _effects)
    for part in parts:
        part(table)
    return table


def _placement(table: Catalogue) -> None:
    clip = "clip:rect(0, 0, 0, 0)" if table.is_3 else "clip-path:inset(50%)"
    no_clip = "clip:auto" if table.is_3 else "clip-path:none"
    hide = "position:absolute;width:1px;height:1px;padding:0;margin:-1px;overflow:hidden"
    show = "position:static;width:auto;height:auto;padding:0;margin:0;overflow:visible"
    table.words("", "sr-only", f"{hide};{clip};white-space:nowrap;border-width:0")
    table.words("", "not-sr-only", f"{show};{no_clip};white-space:normal")
    table.words("pointer-events-", "none auto", "pointer-events:$")
    table.words("", "visible invisible=hidden collapse", "visibility:$")
    table.words("", "static fixed absolute relative sticky", "position:$")
    table.scaled("inset", "@:$", "inset", sides="=top,right,bottom,left", signed=True)
    table.scaled("inset-", "@:$", "inset", sides=_AXES, signed=True)
    edges = "start=inset-inline-start end=inset-inline-end top=top right=right bottom=bottom"
    table.scaled("", "@:$", "inset", sides=f"{edges} left=left", signed=True)
    if not table.is_3:
        logical = "s=inset-inline-start e=inset-inline-end bs=top be=bottom"
        table.scaled("inset-", "@:$", "inset", sides=logical, signed=True)
    table.scaled("z", "z-index:$", "zIndex", signed=True)
    for root, name in (("m", "margin"), ("p", "padding")):
        table.scaled(root, f"{name}:$", name, signed=root == "m")
        table.scaled(root, f"{name}-@:$", name, sides=_AXES, signed=root == "m")
        table.scaled(root, f"{name}-@:$", name, sides=table.sides, signed=root == "m")


def _sizes(table: Catalogue) -> None:
    clamp = "overflow:hidden;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:$"
    table.scaled("line-clamp", clamp, "lineClamp")
    table.words("line-clamp-", "none", "overflow:visible;display:block;-webkit-line-clamp:none")
    displays = (
        "block inline-block inline flex inline-flex table inline-table table-caption table-cell "
        "table-column table-column-group table-footer-group table-header-group table-row-group "
        "table-row flow-root grid inline-grid contents list-item hidden=none"
    )
    table.words("", displays, "display:$")
    table.scaled("aspect", "aspect-ratio:$", "aspectRatio")
    table.scaled("size", "width:$;height:$", "size")
    logical = () if table.is_3 else (("block", "height"), ("inline", "width"))
    for root, name in (("h", "height"), ("w", "width"), *logical):
        table.scaled(root, f"{name}:$", name)
        table.scaled(f"min-{root}", f"min-{name}:$", f"min{name.title()}")
        table.scaled(f"max-{root}", f"max-{name}:$", f"max{name.title()}")


def _motion(table: Catalogue) -> None:
    """Transforms do not compose here: the rules only ask whether there is one."""
    if table.is_3:
        table.words("", "transform transform-gpu transform-cpu", "transform:translate(0, 0)")
        for name in ("translate", "skew", "scale"):
            table.scaled(f"{name}-", f"transform:{name}@($)", name, sides="x=X y=Y", signed=True)
        table.scaled("rotate", "transform:rotate($)", "rotate", signed=True)
        table.scaled("scale", "transform:scale($)", "scale", signed=True)
    else:
        table.words("", "transform-gpu", "transform:translateZ(0)")
        table.scaled("transform", "transform:$", "transform")
        table.scaled("skew", "transform:skew@($)", "skew", sides="= -x=X -y=Y", signed=True)
        table.scaled("rotate-", "transform:rotate@($)", "rotate", sides="x=X y=Y", signed=True)
        table.scaled("rotate", "rotate:$", "rotate", signed=True)
        for name, rest in (("translate", "0"), ("scale", "1")):
            table.scaled(name, f"{name}:$ $", name, signed=True)
            table.scaled(f"{name}-x", f"{name}:$ {rest}", name, signed=True)
            table.scaled(f"{name}-y", f"{name}:{rest} $", name, signed=True)
    table.words("transform-", "none", "transform:$")
    table.scaled("animate", "animation:$", "animation")


def _flow(table: Catalogue) -> None:
    directions = "row row-reverse col=column col-reverse=column-reverse"
    table.words("flex-", directions, "flex-direction:$")
    table.scaled("gap", "gap:$", "gap")
    table.scaled("gap-", "@-gap:$", "gap", sides="x=column y=row")
    for axis, before, after in (("x", "left", "right"), ("y", "top", "bottom")):
        spaced, flush = (before, after) if table.is_3 else (after, before)
        space = f"margin-{spaced}:$;margin-{flush}:0"
        table.scaled(f"space-{axis}", space, "space", selector=table.children, signed=True)
        line = f"border-{spaced}-width:$;border-{flush}-width:0"
        table.scaled(f"divide-{axis}", line, "divideWidth", selector=table.children)
    table.words("divide-", f"{_LINES} none", "border-style:$", table.children)
    table.fading_color("divide", "border-color", "divideColor", table.children)
    for name in ("overflow", "overflow-x", "overflow-y"):
        table.words(f"{name}-", "auto hidden clip visible scroll", f"{name}:$")
    table.words("", "truncate", "overflow:hidden;text-overflow:ellipsis;white-space:nowrap")
    table.words("hyphens-", "none manual auto", "hyphens:$")
    table.words("whitespace-", "normal nowrap pre pre-line pre-wrap break-spaces", "white-space:$")
    table.words("text-", "wrap nowrap balance pretty", "text-wrap:$")
    table.words("text-", "ellipsis clip", "text-overflow:$")


def _borders(table: Catalogue) -> None:
    pairs = (
        "s=start-start,end-start e=start-end,end-end t=top-left,top-right r=top-right,bottom-right "
        "b=bottom-right,bottom-left l=top-left,bottom-left"
    )
    corners = (
        "ss=start-start se=start-end ee=end-end es=end-start tl=top-left tr=top-right "
        "br=bottom-right bl=bottom-left"
    )
    table.scaled("rounded", "border-radius:$", "borderRadius")
    for sides in (pairs, corners):
        table.scaled("rounded-", "border-@-radius:$", "borderRadius", sides=sides)
    widths = "length line-width number lengths"
    table.scaled("border", "border-width:$", "borderWidth", widths)
    for sides in (_AXES, table.sides):
        table.scaled("border-", "border-@-width:$", "borderWidth", widths, sides=sides)
    table.words("border-", f"{_LINES} hidden none", "border-style:$")
    table.words("border-", "collapse separate", "border-collapse:$")
    table.fading_color("border", "border-color", "borderColor")
    for sides in (_AXES, table.sides):
        table.scaled("border-", "border-@-color:$", "borderColor", "color any", sides=sides)


def _backgrounds(table: Catalogue) -> None:
    table.fading_color("bg", "background-color", "backgroundColor")
    table.scaled("bg", "background-image:$", "backgroundImage", "image url")
    (_stops_3 if table.is_3 else _gradients_4)(table)
    for stop in ("from", "via", "to"):
        position = f"--tw-gradient-{stop}-position:$"
        table.scaled(stop, position, "gradientColorStopPositions", "percentage length")
    table.scaled("bg", "background-size:$", "backgroundSize", "hinted-length size bg-size")
    places = "position percentage length lengths"
    table.scaled("bg", "background-position:$", "backgroundPosition", places)
    table.words("bg-", "fixed local scroll", "background-attachment:$")
    boxes = "border=border-box padding=padding-box content=content-box text"
    table.words("bg-clip-", boxes, "background-clip:$")
    repeats = "repeat no-repeat repeat-x repeat-y repeat-round=round repeat-space=space"
    table.words("bg-", repeats, "background-repeat:$")
    table.color("fill", "fill", "fill")
    table.color("stroke", "stroke", "stroke")
    table.scaled("stroke", "stroke-width:$", "strokeWidth", "length number percentage")


def _stops_3(table: Catalogue) -> None:
    first, middle, last = (
        f"var(--tw-gradient-{stop}) var(--tw-gradient-{stop}-position,)"
        for stop in ("from", "via", "to")
    )
    for stop, stops in (("from", f"{first}, {last}"), ("via", f"{first}, {middle}, {last}")):
        template = f"--tw-gradient-{stop}:$;--tw-gradient-to:$clear;--tw-gradient-stops:{stops}"
        table.scaled(stop, template, "gradientColorStops", "color any")
    table.color("to", "--tw-gradient-to", "gradientColorStops")


def _gradients_4(table: Catalogue) -> None:
    def image(shape: str, direction: str) -> str:
        return f"background-image:{shape}-gradient({direction}, var(--tw-gradient-stops))"

    for key, side in DIRECTIONS.items():
        table.words(
            "bg-", f"linear-to-{key} gradient-to-{key}", image("linear", f"to {side} in oklab")
        )
    table.words("bg-", "radial", image("radial", "in oklab"))
    table.words("bg-", "conic", image("conic", "in oklab"))
    table.scaled("bg-linear", image("linear", "$ in oklab"), "rotate", "", signed=True)
    table.scaled("bg-conic", image("conic", "from $ in oklab"), "rotate", "", signed=True)
    for shape in ("linear", "radial", "conic"):
        # With no stops from other classes, the value is the whole gradient.
        template = f"background-image:{shape}-gradient($ var(--tw-gradient-more,))"
        table.scaled(f"bg-{shape}", template, "gradient")
    table.scaled("bg-size", "background-size:$", "gradient")
    first, middle, last = (
        f"var(--tw-gradient-{stop}, transparent) var(--tw-gradient-{stop}-position, {at}%)"
        for stop, at in (("from", 0), ("via", 50), ("to", 100))
    )
    stops = (
        f"--tw-gradient-stops:{first}, var(--tw-gradient-middle,) {last};"
        "--tw-gradient-more:, var(--tw-gradient-stops)"
    )
    for stop in ("from", "via", "to"):
        extra = f";--tw-gradient-middle:{middle}," if stop == "via" else ""
        template = f"--tw-gradient-{stop}:$;{stops}{extra}"
        table.scaled(stop, template, "gradientColorStops", "color any")


def _type(table: Catalogue) -> None:
    def over_size(name: str, variable: str) -> str:
        return f"{name}:$" if table.is_3 else f"{name}:$;--tw-{variable}:$"

    table.words("text-", "left center right justify start end", "text-align:$")
    table.scaled("font", "font-family:$", "fontFamily", "words family-name generic-name lengths")
    table.scaled("text", "font-size:$", "fontSize", "length percentage size absolute-size")
    table.scaled("font", over_size("font-weight", "font-weight"), "fontWeight", "number any")
    table.words("", "uppercase lowercase capitalize normal-case=none", "text-transform:$")
    table.words("", "italic not-italic=normal", "font-style:$")
    table.scaled("leading", over_size("line-height", "leading"), "lineHeight")
    table.scaled("tracking", over_size("letter-spacing", "tracking"), "letterSpacing", signed=True)
    table.fading_color("text", "color", "textColor")
    table.words("", "underline overline line-through no-underline=none", "text-decoration-line:$")
    table.color("decoration", "text-decoration-color", "textDecorationColor")
    table.words("decoration-", f"{_LINES} wavy", "text-decoration-style:$")
    thickness = "text-decoration-thickness:$"
    table.scaled("decoration", thickness, "textDecorationThickness", "length percentage")
    table.fading_color("placeholder", "color", "placeholderColor", "&::placeholder")
    table.scaled("content", "--tw-content:$;content:var(--tw-content)", "content")


def _shadows(table: Catalogue) -> None:
    layers = ["ring-shadow", "shadow"]
    if not table.is_3:
        layers = ["inset-shadow", "inset-ring-shadow", *layers]
    paint = "box-shadow:" + ", ".join(f"var(--tw-{layer}, {_CLEAR})" for layer in layers)
    inset = "var(--tw-ring-inset,)"
    ring = f"{inset} 0 0 0 calc($ + var(--tw-ring-offset-width, 0px))"
    if table.is_3:
        shadow = f"--tw-shadow:$;--tw-shadow-colored:$tinted;{paint}"
        table.scaled("shadow", shadow, "boxShadow", "lengths shadow")
        tint = f"--tw-shadow-color:$;--tw-shadow:var(--tw-shadow-colored, {_CLEAR})"
        table.scaled("shadow", tint, "boxShadowColor", "color any")
        ring += " var(--tw-ring-color, rgb(59 130 246 / 0.5))"
    else:
        for root, template, section in (
            ("shadow", f"--tw-shadow:$tinted;{paint}", "boxShadow"),
            ("inset-shadow", f"--tw-inset-shadow:$tinted;{paint}", "insetShadow"),
            ("text-shadow", "text-shadow:$tinted", "textShadow"),
        ):
            table.scaled(root, template, section)
            table.scaled(root, f"--tw-{root}-color:$", f"{section}Color", "color words")
        ring += " var(--tw-ring-color, currentcolor)"
        inner = "--tw-inset-ring-shadow:inset 0 0 0 $ var(--tw-inset-ring-color, currentcolor)"
        table.scaled("inset-ring", f"{inner};{paint}", "ringWidth", "length")
        table.color("inset-ring", "--tw-inset-ring-color", "ringColor")
    # The offset's layer brings its own comma, so that a ring without one has no empty layer.
    ring = f"--tw-ring-shadow:var(--tw-ring-offset-shadow,) {ring};{paint}"
    table.scaled("ring", ring, "ringWidth", "length")
    table.words("ring-", "inset", "--tw-ring-inset:$")
    table.fading_color("ring", "--tw-ring-color", "ringColor")
    offset = f"--tw-ring-offset-shadow:{inset} 0 0 0 $ var(--tw-ring-offset-color, #fff),"
    table.scaled("ring-offset", f"--tw-ring-offset-width:$;{offset}", "ringOffsetWidth", "length")
    table.color("ring-offset", "--tw-ring-offset-color", "ringOffsetColor")


def _effects(table: Catalogue) -> None:
    table.scaled("opacity", "opacity:$", "opacity")
    table.words("mix-blend-", _BLEND_MODES, "mix-blend-mode:$")
    table.words("bg-blend-", _BLEND_MODES, "background-blend-mode:$")
    widths = "length number percentage"
    if table.is_3:
        table.words("outline-", "none", "outline:2px solid transparent;outline-offset:2px")
        table.words(
            "outline", "=solid -dashed=dashed -dotted=dotted -double=double", "outline-style:$"
        )
        table.scaled("outline", "outline-width:$", "outlineWidth", widths)
    else:
        table.words(
            "outline-", f"{_LINES} none hidden=none", "outline-style:$;--tw-outline-style:$"
        )
        outline = "outline-width:$;outline-style:var(--tw-outline-style, solid)"
        table.scaled("outline", outline, "outlineWidth", widths)
    table.scaled("outline-offset", "outline-offset:$", "outlineOffset", signed=True)
    table.color("outline", "outline-color", "outlineColor")
    _filters(table, "", "drop-shadow")
    _filters(table, "backdrop-", "opacity")
    table.scaled("transition", "transition-property:$", "transitionProperty")
    for root, name, section in (
        ("duration", "transition-duration", "transitionDuration"),
        ("ease", "transition-timing-function", "transitionTimingFunction"),
    ):
        table.scaled(root, f"{name}:$" if table.is_3 else f"{name}:$;--tw-{root}:$", section)


def _filters(table: Catalogue, start: str, extra: str) -> None:
    names = _FILTERS.split()
    names.insert(6 if start else len(names), extra)
    paint = f"{start}filter:" + " ".join(f"var(--tw-{start}{name},)" for name in names)
    for name in names:
        first, *rest = (start + name).split("-")
        section = first + "".join(map(str.title, rest))
        function = "$dropped" if name == "drop-shadow" else f"{name}($)"
        template = f"--tw-{start}{name}:{function};{paint}"
        table.scaled(start + name, template, section, signed=name == "hue-rotate")
    if not start and not table.is_3:
        table.scaled("drop-shadow", "--tw-drop-shadow-color:$", "dropShadowColor", "color")
    table.words(f"{start}filter-", "none", f"{start}filter:$")
