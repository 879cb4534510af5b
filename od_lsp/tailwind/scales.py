"""The default theme, by the names of its sections in a config. The figures are Tailwind's."""

from functools import cache

from od_lsp.tailwind.palettes import SHADES, default_color, hues

_EMOJI = '"Apple Color Emoji", "Segoe UI Emoji", "Segoe UI Symbol", "Noto Color Emoji"'
_FACES = (
    'serif=ui-serif, Georgia, Cambria, "Times New Roman", Times, serif;mono=ui-monospace, '
    'SFMono-Regular, Menlo, Monaco, Consolas, "Liberation Mono", "Courier New", monospace'
)
_CONTENT = "full=100%;min=min-content;max=max-content;fit=fit-content"
_WIDE = f"{_CONTENT};screen=100vw;svw=100svw;lvw=100lvw;dvw=100dvw"
_TALL = f"{_CONTENT};screen=100vh;svh=100svh;lvh=100lvh;dvh=100dvh"
_CONTAINERS = (
    "xs=20rem;sm=24rem;md=28rem;lg=32rem;xl=36rem;2xl=42rem;3xl=48rem;4xl=56rem;5xl=64rem;"
    "6xl=72rem;7xl=80rem"
)
_RADII = "md=0.375rem;lg=0.5rem;xl=0.75rem;2xl=1rem;3xl=1.5rem;DEFAULT=0.25rem;none=0px;full=9999px"
_BLURS = "DEFAULT=8px;md=12px;lg=16px;xl=24px;2xl=40px;3xl=64px;none=0"
_LEADING = "none=1;tight=1.25;snug=1.375;normal=1.5;relaxed=1.625;loose=2"
_PAINTS = "color, background-color, border-color, text-decoration-color, fill, stroke"
_PAINTS_4 = (
    "color, background-color, border-color, outline-color, text-decoration-color, fill, stroke, "
    "--tw-gradient-from, --tw-gradient-via, --tw-gradient-to"
)
_MOVES_4 = "transform, translate, scale, rotate"
_TRANSITIONS = "none=none;all=all;opacity=opacity;shadow=box-shadow"
# In a shadow, `~0.1` is black at that opacity.
_SMALL_SHADOW = "0 1px 3px 0 ~0.1, 0 1px 2px -1px ~0.1"
_SHADOWS = (
    f"DEFAULT={_SMALL_SHADOW};md=0 4px 6px -1px ~0.1, 0 2px 4px -2px ~0.1;"
    "lg=0 10px 15px -3px ~0.1, 0 4px 6px -4px ~0.1;xl=0 20px 25px -5px ~0.1, 0 8px 10px -6px ~0.1;"
    "2xl=0 25px 50px -12px ~0.25;inner=inset 0 2px 4px 0 ~0.05;none=0 0 #0000"
)
_DROP_SHADOWS = "DEFAULT=0 1px 2px ~0.1, 0 1px 1px ~0.06;2xl=0 25px 25px ~0.15;none=0 0 #0000"
# Size and line height, in rem. The largest are set solid.
_TYPE = (
    "xs .75 1;sm .875 1.25;base 1 1.5;lg 1.125 1.75;xl 1.25 1.75;2xl 1.5 2;3xl 1.875 2.25;"
    "4xl 2.25 2.5;5xl 3 3;6xl 3.75 3.75;7xl 4.5 4.5;8xl 6 6;9xl 8 8"
)
DIRECTIONS = {
    "t": "top",
    "tr": "top right",
    "r": "right",
    "br": "bottom right",
    "b": "bottom",
    "bl": "bottom left",
    "l": "left",
    "tl": "top left",
}

_SHARED = {
    "colors": "inherit=inherit;current=currentColor;transparent=transparent;black=#000;white=#fff",
    "spacing": "px=1px",
    "inset": "auto=auto;full=100%",
    "margin": "auto=auto",
    "translate": "full=100%",
    "size": f"auto=auto;{_CONTENT}",
    "width": f"auto=auto;{_WIDE}",
    "height": f"auto=auto;{_TALL}",
    "minWidth": _CONTENT,
    "minHeight": _TALL,
    "maxHeight": f"none=none;{_TALL}",
    "zIndex": "auto=auto",
    "aspectRatio": "auto=auto;square=1 / 1;video=16 / 9",
    "borderWidth": "DEFAULT=1px",
    "fill": "none=none",
    "stroke": "none=none",
    "content": "none=none",
    "backgroundImage": "none=none",
    "backgroundSize": "auto=auto;cover=cover;contain=contain",
    "backgroundPosition": "center=center;top=top;right=right;bottom=bottom;left=left",
    "fontWeight": "thin=100;extralight=200;light=300;normal=400;medium=500;semibold=600;bold=700;"
    "extrabold=800;black=900",
    "letterSpacing": "tighter=-0.05em;tight=-0.025em;normal=0em;wide=0.025em;wider=0.05em;"
    "widest=0.1em",
    "lineHeight": _LEADING,
    "grayscale": "DEFAULT=1",
    "invert": "DEFAULT=1",
    "sepia": "DEFAULT=1",
    "transitionDuration": "DEFAULT=150ms",
    "transitionTimingFunction": "DEFAULT=cubic-bezier(0.4, 0, 0.2, 1);linear=linear;"
    "in=cubic-bezier(0.4, 0, 1, 1);out=cubic-bezier(0, 0, 0.2, 1);"
    "in-out=cubic-bezier(0.4, 0, 0.2, 1)",
    "animation": "none=none;spin=spin 1s linear infinite;bounce=bounce 1s infinite;"
    "ping=ping 1s cubic-bezier(0, 0, 0.2, 1) infinite;"
    "pulse=pulse 2s cubic-bezier(0.4, 0, 0.6, 1) infinite",
}
_VERSION_3 = {
    "screens": "sm=640px;md=768px;lg=1024px;xl=1280px;2xl=1536px",
    "containers": _CONTAINERS,
    "maxWidth": f"none=none;prose=65ch;{_CONTENT};{_CONTAINERS}",
    "fontFamily": f"sans=ui-sans-serif, system-ui, sans-serif, {_EMOJI};{_FACES}",
    "borderRadius": f"sm=0.125rem;{_RADII}",
    "ringWidth": "DEFAULT=3px",
    "blur": f"0=0;sm=4px;{_BLURS}",
    "boxShadow": f"sm=0 1px 2px 0 ~0.05;{_SHADOWS}",
    "dropShadow": "sm=0 1px 1px ~0.05;md=0 4px 3px ~0.07, 0 2px 2px ~0.06;"
    f"lg=0 10px 8px ~0.04, 0 4px 3px ~0.1;xl=0 20px 13px ~0.03, 0 8px 5px ~0.08;{_DROP_SHADOWS}",
    "transitionProperty": f"{_TRANSITIONS};transform=transform;colors={_PAINTS};"
    f"DEFAULT={_PAINTS}, opacity, box-shadow, transform, filter, backdrop-filter",
}
_VERSION_4 = {
    "screens": "sm=40rem;md=48rem;lg=64rem;xl=80rem;2xl=96rem",
    "containers": f"3xs=16rem;2xs=18rem;{_CONTAINERS}",
    "minWidth": f"auto=auto;{_WIDE}",
    "minHeight": f"auto=auto;{_TALL}",
    "maxWidth": f"none=none;prose=65ch;{_WIDE}",
    "fontFamily": 'sans=-apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Helvetica Neue", '
    f'"Noto Sans", Arial, sans-serif, {_EMOJI};{_FACES}',
    "borderRadius": f"xs=0.125rem;sm=0.25rem;4xl=2rem;{_RADII}",
    "ringWidth": "DEFAULT=1px",
    "outlineWidth": "DEFAULT=1px",
    "blur": f"xs=4px;sm=8px;{_BLURS}",
    "boxShadow": f"2xs=0 1px ~0.05;xs=0 1px 2px 0 ~0.05;sm={_SMALL_SHADOW};{_SHADOWS}",
    "insetShadow": "2xs=inset 0 1px ~0.05;xs=inset 0 1px 1px ~0.05;sm=inset 0 2px 4px ~0.05;"
    "none=0 0 #0000",
    "dropShadow": "xs=0 1px 1px ~0.05;sm=0 1px 2px ~0.15;md=0 3px 3px ~0.12;lg=0 4px 4px ~0.15;"
    f"xl=0 9px 7px ~0.1;{_DROP_SHADOWS}",
    "textShadow": "none=none;2xs=0 1px 0 ~0.15;xs=0 1px 1px ~0.2;"
    "sm=0 1px 0 ~0.075, 0 1px 1px ~0.075, 0 2px 2px ~0.075;"
    "md=0 1px 1px ~0.1, 0 1px 2px ~0.1, 0 2px 4px ~0.1;"
    "lg=0 1px 2px ~0.1, 0 3px 2px ~0.1, 0 4px 8px ~0.1",
    "transitionProperty": f"{_TRANSITIONS};transform={_MOVES_4};colors={_PAINTS_4};"
    f"DEFAULT={_PAINTS_4}, opacity, box-shadow, {_MOVES_4}, filter, -webkit-backdrop-filter, "
    "backdrop-filter, display, content-visibility, overlay, pointer-events",
}

KEYFRAMES = {
    "spin": "to{transform:rotate(360deg)}",
    "ping": "75%,100%{transform:scale(2);opacity:0}",
    "pulse": "50%{opacity:0.5}",
    "bounce": "0%,100%{transform:translateY(-25%);"
    "animation-timing-function:cubic-bezier(0.8,0,1,1)}"
    "50%{transform:none;animation-timing-function:cubic-bezier(0,0,0.2,1)}",
}

_WIDTHS = "0 1 2 4 8"
_FIVES = " ".join(map(str, range(0, 101, 5)))
_TIMES = "0 75 100 150 200 300 500 700 1000"
# The unit of a section's bare numbers, and those that version 3 has. Version 4 takes any.
_NUMBERS = {
    "spacing": (
        "step",
        "0 0.5 1 1.5 2 2.5 3 3.5 4 5 6 7 8 9 10 11 12 14 16 20 24 28 32 36 40 44 48 52 56 60 64 "
        "72 80 96",
    ),
    "lineHeight": ("step", "3 4 5 6 7 8 9 10"),
    "zIndex": ("", "0 10 20 30 40 50"),
    "lineClamp": ("", "1 2 3 4 5 6"),
    "strokeWidth": ("", "0 1 2"),
    "borderWidth": ("px", "0 2 4 8"),
    "outlineWidth": ("px", _WIDTHS),
    "outlineOffset": ("px", _WIDTHS),
    "ringWidth": ("px", _WIDTHS),
    "ringOffsetWidth": ("px", _WIDTHS),
    "textDecorationThickness": ("px", _WIDTHS),
    "opacity": ("ratio", _FIVES),
    "scale": ("ratio", "0 50 75 90 95 100 105 110 125 150"),
    "brightness": ("ratio", "0 50 75 90 95 100 105 110 125 150 200"),
    "contrast": ("ratio", "0 50 75 100 125 150 200"),
    "saturate": ("ratio", "0 50 100 150 200"),
    "grayscale": ("ratio", "0"),
    "invert": ("ratio", "0"),
    "sepia": ("ratio", "0"),
    "rotate": ("deg", "0 1 2 3 6 12 45 90 180"),
    "skew": ("deg", "0 1 2 3 6 12"),
    "hueRotate": ("deg", "0 15 30 60 90 180"),
    "transitionDuration": ("ms", _TIMES),
}
# The denominators that version 3 has. Version 4 takes any.
_FRACTIONS = {
    "inset": (2, 3, 4),
    "translate": (2, 3, 4),
    "height": (2, 3, 4, 5, 6),
    "width": (2, 3, 4, 5, 6, 12),
    "size": (2, 3, 4, 5, 6, 12),
    "minWidth": (),
    "maxWidth": (),
    "minHeight": (),
    "maxHeight": (),
}
_UNITS_4 = {"lh": "1lh"} | {
    f"{size}v{axis}": f"100{size}v{axis}" for size in "sld" for axis in "wh"
}
_SPACED = {*_FRACTIONS, "margin", "padding", "gap", "space"}


@cache
def parents(version: int, section: str) -> tuple[str, ...]:
    """The sections whose keys this one has too."""
    if section.endswith("Color") or section in ("fill", "stroke", "gradientColorStops"):
        return ("borderColor",) if section == "divideColor" else ("colors",)
    if section in _SPACED:
        is_wide = version == 4 and section in ("width", "minWidth", "maxWidth")
        return ("spacing", "containers") if is_wide else ("spacing",)
    if section.endswith("Opacity"):
        return ("opacity",)
    if section.startswith("backdrop"):
        return (section[8].lower() + section[9:],)
    return ("borderWidth",) if section == "divideWidth" else ()


@cache
def _named(version: int, section: str) -> dict[str, str]:
    if section == "fontSize":
        return _type_scale(version)
    text = (_VERSION_3 if version == 3 else _VERSION_4).get(section) or _SHARED.get(section)
    pairs = (entry.partition("=") for entry in (text.split(";") if text else ()))
    named = {key: _with_black(value) for key, _, value in pairs}
    if section == "backgroundImage" and version == 3:
        for key, side in DIRECTIONS.items():
            named[f"gradient-to-{key}"] = f"linear-gradient(to {side}, var(--tw-gradient-stops))"
    return named


def _with_black(value: str) -> str:
    if "~" not in value:
        return value
    return ", ".join(f"{layer.replace('~', 'rgb(0 0 0 / ')})" for layer in value.split(", "))


def _type_scale(version: int) -> dict[str, str]:
    scale = {}
    for entry in _TYPE.split(";"):
        key, *figures = entry.split()
        size, line = map(float, figures)
        is_ratio = version == 4 or size == line
        scale[key] = f"{size:g}rem"
        scale[f"{key}--line-height"] = f"{line / size:.8g}" if is_ratio else f"{line:g}rem"
    return scale


def default_keys(version: int, section: str) -> list[str]:
    keys = list(_named(version, section))
    if section == "colors":
        return keys + [f"{hue}-{shade}" for hue in hues(version) for shade in SHADES]
    return keys + (_NUMBERS[section][1].split() if section in _NUMBERS else [])


def default_value(version: int, section: str, key: str) -> str | None:
    if (named := _named(version, section).get(key)) is not None:
        return named
    if section == "colors":
        return default_color(version, key)
    if section == "gradientColorStopPositions":
        return key if key.endswith("%") and is_number(key[:-1]) else None
    if "/" in key:
        return _fraction(version, section, *key.split("/", 1))
    if version == 4 and section in _FRACTIONS and key in _UNITS_4:
        return _UNITS_4[key]
    if section not in _NUMBERS or not is_number(key):
        return None
    unit, steps = _NUMBERS[section]
    number = float(key)
    if version == 3 and key not in steps.split():
        return None
    if unit == "step":
        return None if number % 0.25 else f"{number / 4:g}rem" if number else "0px"
    return f"{number / 100:g}" if unit == "ratio" else None if number % 1 else key + unit


def _fraction(version: int, section: str, top: str, bottom: str) -> str | None:
    if not (is_number(top) and is_number(bottom) and float(bottom)):
        return None
    if section == "aspectRatio" and version == 4:
        return f"{top} / {bottom}"
    if section not in _FRACTIONS:
        return None
    share = float(top) / float(bottom)
    exists = version == 4 or (float(bottom) in _FRACTIONS[section] and 0 < share < 1)
    return f"{share * 100:.8g}%" if exists else None


def is_number(text: str) -> bool:
    return len(text) < 12 and text.isascii() and text.replace(".", "", 1).isdigit()
