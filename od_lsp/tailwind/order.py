"""Where version 4 puts a utility: by the properties that it sets, then by its name."""

from functools import cache

from od_lsp.tailwind.blocks import Block

_SIDES = ("top", "right", "inline-start", "inline-end", "bottom", "left")
_CORNERS = "start-start start-end end-end end-start top-left top-right bottom-right bottom-left"


@cache
def _places() -> dict[str, int]:
    def sided(pattern: str) -> str:
        return " ".join([pattern.replace("-@", ""), *(pattern.replace("@", x) for x in _SIDES)])

    radii = " ".join(f"border-{corner}-radius" for corner in _CORNERS.split())
    names = (
        "pointer-events visibility position inset top right inset-inline-start inset-inline-end "
        f"bottom left z-index {sided('margin-@')} display aspect-ratio height max-height "
        "min-height width max-width min-width translate scale rotate transform animation "
        f"flex-direction gap column-gap row-gap overflow overflow-x overflow-y border-radius "
        f"{radii} {sided('border-@-width')} border-style {sided('border-@-color')} "
        "background-color background-image --tw-gradient-from --tw-gradient-via --tw-gradient-to "
        f"background-size background-clip background-repeat fill stroke {sided('padding-@')} "
        "text-align font-family "
        "font-size line-height font-weight letter-spacing text-wrap text-overflow hyphens "
        "white-space color text-transform font-style text-decoration-line opacity mix-blend-mode "
        "box-shadow --tw-shadow --tw-shadow-color --tw-ring-shadow --tw-ring-color outline "
        "outline-width outline-offset outline-color filter backdrop-filter transition-property "
        "transition-duration transition-timing-function content"
    )
    return {name: at for at, name in enumerate(names.split())}


def by_properties(blocks: list[Block]) -> tuple[float, ...]:
    """Of two that start alike, the one that sets more comes first, and so loses."""
    places = _places()
    names = [name for block in blocks for name, _ in block.declarations]
    return (*sorted({places[name] for name in names if name in places}), len(places), -len(names))


def by_name(name: str) -> str:
    """A key under which `p-2` comes before `p-10`."""
    key = digits = ""
    for character in name:
        if character.isdigit():
            digits += character
        else:
            key += (digits and digits.zfill(8)) + character
            digits = ""
    return key + (digits and digits.zfill(8))
