"""What Tailwind does to elements that have no class, as far as the rules can see it."""

from od_lsp.tailwind.options import Options
from od_lsp.tailwind.theme import Theme
from od_lsp.tailwind.values import with_alpha

_SHARED = (
    "hr{height:0;color:inherit;border-top-width:1px}"
    "h1,h2,h3,h4,h5,h6{font-size:inherit;font-weight:inherit}"
    "a{color:inherit;text-decoration:inherit}"
    "b,strong{font-weight:bolder}"
    "small{font-size:80%}"
    "sub,sup{font-size:75%;line-height:0;position:relative}"
    "sub{bottom:-0.25em}sup{top:-0.5em}"
    "table{border-color:inherit}"
    "summary{display:list-item}"
    "ol,ul,menu{list-style:none}"
    "img,svg,video,canvas,audio,iframe,embed,object{display:block}"
    "img,video{max-width:100%;height:auto}"
)
_CONTROLS = "button,input,optgroup,select,textarea"
_INHERITED_TYPE = (
    "font-family:inherit;font-size:inherit;font-weight:inherit;line-height:inherit;"
    "letter-spacing:inherit;color:inherit"
)
_HIDDEN = '[hidden]:where(:not([hidden="until-found"]))'
_FIELD_TYPES = "text email url password number date datetime-local month search tel time week"


def base_css(options: Options) -> str:
    preflight = _preflight(options.theme) if options.has_preflight else ""
    return preflight + (_forms(options.theme) if "forms" in options.plugins else "")


def _color(theme: Theme, section: str, key: str) -> str | None:
    color = theme.get(section, key)
    return color and with_alpha(color, "", theme.version)


def _preflight(theme: Theme) -> str:
    body = theme.own.get("fontFamily", {}).get("--body") or theme.get("fontFamily", "sans")
    mono = theme.get("fontFamily", "mono") or "ui-monospace, monospace"
    faces = (
        f"html{{line-height:1.5;font-family:{body or 'ui-sans-serif, system-ui, sans-serif'}}}"
        f"code,kbd,samp,pre{{font-family:{mono};font-size:1em}}"
    )
    if theme.version == 4:
        return (
            f"*,::before,::after{{margin:0;padding:0;border:0 solid}}{faces}{_SHARED}"
            f"{_CONTROLS}{{{_INHERITED_TYPE};font-style:inherit;border-radius:0;"
            "background-color:transparent;opacity:1}"
            "::placeholder{opacity:1;color:color-mix(in oklab, currentcolor 50%, transparent)}"
            f"{_HIDDEN}{{display:none!important}}"
        )
    line = _color(theme, "borderColor", "DEFAULT") or _color(theme, "colors", "gray-200")
    hint = _color(theme, "colors", "gray-400") or "#9ca3af"
    return (
        f"*,::before,::after{{border:0 solid {line or 'currentColor'}}}{faces}{_SHARED}"
        "body{margin:0;line-height:inherit}"
        f"{_CONTROLS}{{{_INHERITED_TYPE};margin:0;padding:0}}"
        "button,select{text-transform:none}"
        "button,input:where([type=button],[type=reset],[type=submit])"
        "{background-color:transparent;background-image:none}"
        "blockquote,dl,dd,h1,h2,h3,h4,h5,h6,hr,figure,p,pre,fieldset,ol,ul,menu{margin:0}"
        "fieldset,legend,ol,ul,menu,dialog{padding:0}"
        f"input::placeholder,textarea::placeholder{{opacity:1;color:{hint}}}"
        f"{_HIDDEN}{{display:none}}"
    )


def _forms(theme: Theme) -> str:
    """Without its arrow and tick images, which lie behind no text."""
    gray = _color(theme, "colors", "gray-500") or "#6b7280"
    blue = _color(theme, "colors", "blue-600") or "#2563eb"
    types = ",".join(f"[type={name}]" for name in _FIELD_TYPES.split())
    fields = [f"input:where({types},:not([type]))", "textarea", "select"]
    ticks = "input:where([type=checkbox],[type=radio])"
    no_outline = "outline:2px solid transparent;outline-offset:2px"
    ring = f"var(--tw-ring-color, {blue})"

    def look(selectors: list[str]) -> str:
        return (
            f"{','.join(selectors)}{{background-color:#fff;border-color:{gray};border-width:1px;"
            "border-radius:0;padding:0.5rem 0.75rem;font-size:1rem;line-height:1.5rem}"
            f"{','.join(f'{each}:focus' for each in selectors)}{{{no_outline};"
            f"--tw-ring-color:{blue};box-shadow:0 0 0 1px {ring};border-color:{blue}}}"
        )

    return (
        look(fields) + f"input::placeholder,textarea::placeholder{{color:{gray};opacity:1}}"
        "select:where(:not([multiple])){padding-right:2.5rem}"
        f"{ticks}{{padding:0;display:inline-block;height:1rem;width:1rem;color:{blue};"
        f"background-color:#fff;border-color:{gray};border-width:1px}}"
        "input:where([type=radio]){border-radius:100%}"
        f"{ticks}:focus{{{no_outline};box-shadow:0 0 0 2px #fff, 0 0 0 4px {ring}}}"
        f"{ticks}:checked{{border-color:transparent;background-color:currentColor}}"
    )
