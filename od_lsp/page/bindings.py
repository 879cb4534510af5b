"""The attributes through which Vue, Alpine, Angular and their kind compute other attributes."""

from functools import lru_cache

from od_lsp.page.tree import ANY, CONTENT

_PREFIXES = (":", "v-bind:", "x-bind:", "bind:", "ng-attr-", "th:", "[attr.", "[(", "[")
_WHOLE_NAMES = {
    **dict.fromkeys(("v-bind", "x-bind", "data-bind", "th:attr", "th:replace"), ANY),
    **dict.fromkeys(("v-text", "v-html", "v-t", "x-text", "x-html", "set:html"), CONTENT),
    **dict.fromkeys(("set:text", "ng-bind", "ng-bind-html", "dangerouslysetinnerhtml"), CONTENT),
    **dict.fromkeys(("data-i18n", "data-translate", "children", "th:text", "th:utext"), CONTENT),
    **{f"ng-{name}": name for name in ("class", "style", "src", "srcset", "href")},
    "v-lazy": "src",
    "ngsrc": "src",
    "th:classappend": "class",
    "th:field": "id",
}
_ALIASES = {
    "ngclass": "class",
    "classname": "class",
    "ngstyle": "style",
    "ngsrc": "src",
    **dict.fromkeys(("innerhtml", "innertext", "textcontent"), CONTENT),
}


@lru_cache(maxsize=1_000)
def bound_by(attribute: str) -> str | None:
    """What an attribute with this lower-case name computes."""
    if attribute in _WHOLE_NAMES:
        return _WHOLE_NAMES[attribute]
    if attribute.startswith(("class:", "style:")):
        return attribute.partition(":")[0]
    for prefix in _PREFIXES:
        if attribute.startswith(prefix):
            name = attribute.removeprefix(prefix).rstrip(")]").partition(".")[0]
            return ANY if name.startswith("[") else _ALIASES.get(name, name)
    return None
