"""The CSS text inside a class name or a theme: decoding it, and telling what kind it is."""

import re

from od_lsp.tailwind.scales import is_number
from od_lsp.tailwind.theme import UNKNOWN, Theme, place_of

_CLOSER_OF = {"(": ")", "[": "]"}
_STRUCTURAL = frozenset("()[]{};'\"\\*")
_COLOR_FUNCTIONS = ("rgb(", "rgba(", "hsl(", "hsla(", "hwb(", "lab(", "lch(", "oklab(", "oklch(")
_COLOR_STARTS = ("#", "color(", "color-mix(", "light-dark(", *_COLOR_FUNCTIONS)
_MATH = ("calc(", "min(", "max(", "clamp(")
_SIZE_WORDS = ("small", "smaller", "medium", "large", "larger", "thin", "thick")
_POSITION_WORDS = ("center", "top", "right", "bottom", "left")
_DIGITS = tuple("0123456789.")


def is_whole(text: str) -> bool:
    """Whether it can stand in a sheet without spilling into what follows."""
    if _STRUCTURAL.isdisjoint(text):
        return bool(text.strip())
    closers: list[str] = []
    quote = ""
    is_escaped = False
    for character in text:
        if is_escaped or character == "\\":
            is_escaped = not is_escaped
        elif quote:
            if character in "\n\r\f":
                return False
            quote = "" if character == quote else quote
        elif character in "\"'":
            quote = character
        elif character in _CLOSER_OF:
            closers.append(_CLOSER_OF[character])
        elif character in ")]":
            if not closers or closers.pop() != character:
                return False
        elif character in "{}" or (character == ";" and not closers):
            return False
    return not (closers or quote or is_escaped or "/*" in text)


def split_outside_brackets(text: str, separator: str) -> list[str]:
    if "[" not in text and "(" not in text:
        return text.split(separator)
    parts = []
    depth = start = 0
    for at, character in enumerate(text):
        depth += (character in "([") - (character in ")]")
        if character == separator and not depth:
            parts.append(text[start:at])
            start = at + 1
    return [*parts, text[start:]]


def with_spaces(text: str) -> str:
    """An underscore stands for a space, except in an address or a variable's name."""
    if "url(" not in text and "\\_" not in text and "var(" not in text:
        return text.replace("_", " ")
    return re.sub(
        r"(url\([^)]*\)|var\(--[\w-]*)|\\(_)|_", lambda match: match[1] or match[2] or " ", text
    )


def decode(text: str, theme: Theme) -> str | None:
    """The CSS for what stands between a class's square brackets."""
    value = with_spaces(text).strip()
    if not is_whole(value):
        return None
    if "calc(" in value or "min(" in value or "max(" in value or "clamp(" in value:
        value = re.sub(
            r"(--[\w-]+|url\([^)]*\))|(\d[a-z%]*|\))([+-])",
            lambda match: match[1] or f"{match[2]} {match[3]} ",
            value,
        )
    if value.startswith("--") and "(" not in value and theme.version == 3:
        return f"var({value})"
    return resolve_functions(value, theme)


def resolve_functions(value: str, theme: Theme) -> str:
    """Replaces `theme()` and `--spacing()`."""
    if "theme(" not in value and "--spacing(" not in value:
        return value

    def resolve(match: re.Match[str]) -> str:
        path, _, alpha = (part.strip(" '\"") for part in match[2].partition("/"))
        section, _, key = path.replace("[", ".").replace("]", "").partition(".")
        if match[1] == "--spacing":
            section, key = "spacing", path
        elif path.startswith("--"):
            section, key = place_of(path) or ("", "")
        key = key if is_number(key) else key.removesuffix(".DEFAULT").replace(".", "-")
        found = theme.get(section, key) if section.isalpha() and section != "backdrop" else None
        return (found and with_alpha(found, alpha, 4)) or UNKNOWN

    return re.sub(r"(?:--)?(theme|--spacing)\(([^()]*)\)", resolve, value)


def kind_of(value: str) -> str:
    """Named as a type hint would name it."""
    if "gradient(" in value or value.startswith(("url(", "image-set(")):
        return "image"
    if value.startswith("var(") and len(split_outside_brackets(value, " ")) == 1:
        return "variable"
    words = split_outside_brackets(value, " ")
    if len(words) == 1 and value.startswith(_COLOR_STARTS):
        return "color"
    if is_number(value):
        return "number" if float(value) else "length"
    if len(words) == 1 and value.lstrip("-").startswith(_DIGITS + _MATH):
        return "percentage" if value.endswith("%") else "length"
    if value.rpartition("-")[2] in _SIZE_WORDS:
        return "length"
    if words[0] in _POSITION_WORDS:
        return "position"
    return "lengths" if any(word.lstrip("-").startswith(_DIGITS) for word in words) else "words"


def hex_channels(color: str) -> list[int] | None:
    digits = color[1:]
    if (
        color[:1] != "#"
        or len(digits) not in (3, 4, 6, 8)
        or digits.strip("0123456789abcdefABCDEF")
    ):
        return None
    return list(bytes.fromhex(digits if len(digits) > 4 else "".join(x + x for x in digits)))


def takes_alpha(color: str) -> bool:
    """Whether version 3's `bg-opacity-*` and its kin act on this colour."""
    if color.startswith("#"):
        return len(color) in (4, 7)
    if "<alpha-value>" in color:
        return True
    return color.startswith(("rgb(", "hsl(")) and "/" not in color and "var(" not in color


def with_alpha(color: str, alpha: str, version: int) -> str | None:
    """None where version 3 cannot take the colour apart, and so makes no class."""
    if "<alpha-value>" in color:
        return color.replace("<alpha-value>", alpha or "1")
    if not alpha or color == UNKNOWN:
        return color
    channels = hex_channels(color)
    if channels and (len(channels) == 3 or version == 3):
        return "rgb({} {} {} / {})".format(*channels[:3], alpha)
    name, _, rest = color.partition("(")
    if version == 3 and name in ("rgb", "rgba", "hsl", "hsla"):
        parts = split_outside_brackets(split_outside_brackets(rest[:-1], "/")[0], ",")
        return f"{name[:3]}({' '.join(part.strip() for part in parts[:3])} / {alpha})"
    if version == 3 and (rest or color in ("currentColor", "inherit")):
        return None
    if color.startswith(_COLOR_FUNCTIONS) and not set(rest) & set(",/("):
        return f"{color[:-1]} / {alpha})"
    if color == "transparent":
        return f"rgb(0 0 0 / {alpha})" if version == 3 else color
    return f"color-mix(in oklab, {color} {percentage(alpha)}, transparent)"


def percentage(ratio: str) -> str:
    if is_number(ratio):
        return f"{float(ratio) * 100:g}%"
    return ratio if ratio.endswith("%") else f"calc({ratio} * 100%)"


def negated(value: str) -> str | None:
    if value.startswith(_DIGITS):
        return f"-{value}"
    if value.startswith("-") and value[1:].startswith(_DIGITS):
        return value[1:]
    return f"calc({value} * -1)" if "(" in value else None


def recolored(shadow: str, variable: str) -> str:
    """The shadow with each layer's colour giving way to a variable."""

    def recolor(layer: str) -> str:
        words = [word for word in split_outside_brackets(layer, " ") if word]
        colors = [
            x for x in words if x != "inset" and not x.lstrip("-").startswith(_DIGITS + _MATH)
        ]
        if len(words) - len(colors) < 2:
            return layer.strip()
        if not colors:
            return f"{' '.join(words)} var({variable}, currentcolor)"
        words.remove(colors[-1])
        return f"{' '.join(words)} var({variable}, {colors[-1]})"

    if shadow == "0 0 #0000":
        return shadow
    return ", ".join(map(recolor, split_outside_brackets(shadow, ",")))


def pixels(width: str) -> float:
    number = width.rstrip("pxrem")
    return float(number) * (16 if width.endswith("em") else 1) if is_number(number) else 0
