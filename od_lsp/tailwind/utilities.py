"""The declarations of a utility, before any variant."""

from collections.abc import Iterator
from typing import NamedTuple

from od_lsp.css.sheet import Condition
from od_lsp.tailwind import values
from od_lsp.tailwind.blocks import Block, Declarations
from od_lsp.tailwind.catalogue import Form, catalogue
from od_lsp.tailwind.scales import is_number
from od_lsp.tailwind.theme import UNKNOWN, Theme

_ARBITRARY_PROPERTY_RANK = 10_000
_MAX_ROOT_WORDS = 3
_SIZE_COMPANIONS = {
    "line-height": "--tw-leading",
    "letter-spacing": "--tw-tracking",
    "font-weight": "--tw-font-weight",
}


class Reading(NamedTuple):
    """One way to take a utility apart."""

    root: str
    # A key of the theme, or an arbitrary value with its brackets.
    key: str
    modifier: str
    is_negative: bool


def readings(base: str, version: int) -> Iterator[Reading]:
    """The longest root comes first."""
    roots = catalogue(version).roots
    name, *modifier = values.split_outside_brackets(base.removeprefix("-"), "/")
    if len(modifier) > 1 or modifier == [""] or name.endswith("-"):
        return
    words = name.split("-", _MAX_ROOT_WORDS)
    for count in range(min(len(words), _MAX_ROOT_WORDS), 0, -1):
        if (root := "-".join(words[:count])) in roots:
            key = name[len(root) + 1 :] or "DEFAULT"
            yield Reading(root, key, "".join(modifier), base[0] == "-")


def build(base: str, theme: Theme) -> tuple[int, list[Block]] | None:
    """Its rank in version 3's order, and its blocks."""
    table = catalogue(theme.version)
    if form := table.keywords.get(base):
        return form.rank, [Block(form.selector, (), _fill(form, "", form.argument))]
    if base == "container":
        return 0, _container(theme)
    if base.startswith("["):
        return _arbitrary_property(base, theme)
    if base.startswith("bg-linear-to-") and "/" in base:  # the modifier is a colour space
        name, _, space = base.partition("/")
        if (form := table.keywords.get(name)) and space.isalpha():
            space = f"oklch {space} hue" if space.endswith(("er", "ing")) else space
            form = form._replace(template=form.template.replace("oklab", space))
            return form.rank, [Block("&", (), _fill(form, "", ""))]
    for reading in readings(base, theme.version):
        if found := meanings(reading, theme):
            blocks = [Block(form.selector, (), declarations) for form, declarations in found]
            return found[0][0].rank, blocks
    return None


def meanings(reading: Reading, theme: Theme) -> list[tuple[Form, Declarations]]:
    forms = catalogue(theme.version).roots[reading.root]
    if reading.key[0] in "[(":
        matches = _match_arbitrary(reading.key, forms, theme)
    else:
        matches = _match_key(reading, forms, theme)
    found = [(form, _declare(form, reading, value, theme)) for form, value in matches]
    return [(form, declarations) for form, declarations in found if declarations]


def _match_key(reading: Reading, forms: list[Form], theme: Theme) -> list[tuple[Form, str]]:
    matches = []
    for form in forms:
        key = reading.key
        if form.is_color and key == "DEFAULT":
            continue
        if reading.modifier and not _takes_modifier(form, theme):
            key = f"{key}/{reading.modifier}"
        if (value := theme.get(form.section, key)) is not None:
            matches.append((form, values.resolve_functions(value, theme)))
    if len(matches) < 2:
        return matches
    # Computed colours may have any name, but `text-sm` is a size all the same.
    known = [match for match in matches if match[1] != UNKNOWN]
    if theme.version == 4:
        return [match for match in known if match[0].is_color] or known[:1] or matches
    return known or matches


def _takes_modifier(form: Form, theme: Theme) -> bool:
    is_shadow = theme.version == 4 and form.section.endswith("Shadow")
    return form.is_color or form.section == "fontSize" or is_shadow


def _match_arbitrary(key: str, forms: list[Form], theme: Theme) -> list[tuple[Form, str]]:
    hint, colon, text = key[1:-1].partition(":")
    if not (colon and hint.replace("-", "").isalpha() and hint[0] != "-"):
        hint, text = "", key[1:-1]
    if not (value := _bracketed(key[0] + text + key[-1], theme)):
        return []
    kind = hint or values.kind_of(value)
    for wanted in (f"hinted-{hint}", kind, "any"):
        for form in forms:
            if wanted in form.kinds.split():
                return [(form, value)]
    return []


def _bracketed(text: str, theme: Theme) -> str | None:
    if text[0] + text[-1] == "[]":
        return values.decode(text[1:-1], theme)
    if text.startswith("(--") and text.endswith(")") and theme.version == 4:
        return values.decode(f"var{text}", theme)
    return None


def _modifier(text: str, section: str, theme: Theme) -> str | None:
    if text[0] in "[(":
        return _bracketed(text, theme)
    return theme.get(section, text) if text != "DEFAULT" else None


def _declare(form: Form, reading: Reading, value: str, theme: Theme) -> Declarations:
    modifier = ""
    if reading.modifier and _takes_modifier(form, theme):
        section = "lineHeight" if form.section == "fontSize" else "opacity"
        if not (modifier := _modifier(reading.modifier, section, theme) or ""):
            return ()
    elif reading.modifier and reading.key[0] in "[(":
        return ()
    if reading.is_negative and not (form.is_signed and (value := values.negated(value) or "")):
        return ()
    if form.is_color:
        return _color(form, value, modifier, theme.version)
    if form.section == "fontSize":
        return (("font-size", value), *_size_companions(reading.key, modifier, theme))
    if modifier:
        value = _with_shadow_alpha(value, modifier)
    declarations = _fill(form, reading.root, value)
    if form.section == "transitionProperty" and value != "none":
        return declarations + _default_timing(theme)
    return declarations


def _color(form: Form, color: str, alpha: str, version: int) -> Declarations:
    painted = values.with_alpha(color, alpha, version)
    if painted is None:
        return ()
    template = form.template
    if "$solid" in template:
        can_fade = not alpha and values.takes_alpha(color)
        template = template.replace("$solid", "$") if can_fade else template.rpartition(";")[0]
    elif "$clear" in template:
        clear = values.with_alpha(color, "0", version) or "rgb(255 255 255 / 0)"
        return tuple(
            (name, clear if text == "$clear" else text.replace("$", painted))
            for name, _, text in (entry.partition(":") for entry in template.split(";"))
        )
    return _fill(form._replace(template=template), "", painted)


def _fill(form: Form, root: str, value: str) -> Declarations:
    declarations = []
    for entry in form.template.split(";"):
        name, _, text = entry.partition(":")
        if text == "$tinted":
            filled = values.recolored(value, f"--tw-{root}-color")
        elif text == "$dropped":
            shadow = values.recolored(value, "--tw-drop-shadow-color")
            layers = values.split_outside_brackets(shadow, ",")
            filled = " ".join(f"drop-shadow({layer.strip()})" for layer in layers)
        elif "$percent" in text:
            filled = text.replace("$percent", values.percentage(value))
        else:
            filled = text.replace("@", form.argument).replace("$", value)
        if "@" in name:
            declarations += [(name.replace("@", side), filled) for side in form.argument.split(",")]
        else:
            declarations.append((name, filled))
    return tuple(declarations)


def _size_companions(key: str, line_height: str, theme: Theme) -> Iterator[tuple[str, str]]:
    if line_height:
        yield "line-height", line_height
    elif key[0] not in "[(":
        for name, variable in _SIZE_COMPANIONS.items():
            if value := theme.companion("fontSize", key, name):
                yield name, value if theme.version == 3 else f"var({variable}, {value})"


def _default_timing(theme: Theme) -> Declarations:
    ease = theme.get("transitionTimingFunction", "DEFAULT") or "ease"
    duration = theme.get("transitionDuration", "DEFAULT") or "0s"
    if theme.version == 4:
        ease, duration = f"var(--tw-ease, {ease})", f"var(--tw-duration, {duration})"
    return ("transition-timing-function", ease), ("transition-duration", duration)


def _with_shadow_alpha(shadow: str, alpha: str) -> str:
    def fade(word: str) -> str:
        return (
            values.with_alpha(word, alpha, 3) or word if values.kind_of(word) == "color" else word
        )

    layers = values.split_outside_brackets(shadow, ",")
    return ",".join(" ".join(map(fade, values.split_outside_brackets(x, " "))) for x in layers)


def _arbitrary_property(base: str, theme: Theme) -> tuple[int, list[Block]] | None:
    name, _, text = base[1:-1].partition(":")
    is_name = name.isascii() and name.replace("-", "_").isidentifier() and not name[0].isupper()
    value = values.decode(text, theme) if is_name and base.endswith("]") else None
    return (_ARBITRARY_PROPERTY_RANK, [Block("&", (), ((name, value),))]) if value else None


def _container(theme: Theme) -> list[Block]:
    settings = theme.own.get("container", {})

    def padding(key: str) -> Declarations:
        value = settings.get(key)
        return (("padding-left", value), ("padding-right", value)) if value else ()

    centered = (("margin-left", "auto"), ("margin-right", "auto")) if "center" in settings else ()
    blocks = [Block("&", (), (("width", "100%"), *centered, *padding("padding")))]
    screens = {key[8:]: width for key, width in settings.items() if key.startswith("screens-")}
    screens = screens or {key: theme.get("screens", key) or "" for key in theme.keys("screens")}
    widths = [(width, key) for key, width in screens.items() if is_number(width.rstrip("pxrem"))]
    for width, key in sorted(widths, key=lambda entry: values.pixels(entry[0])):
        declarations = (("max-width", width), *padding(f"padding-{key}"))
        blocks.append(Block("&", (Condition("media", f"(min-width: {width})"),), declarations))
    return blocks
