"""What a config and the sheets' directives ask for."""

from typing import NamedTuple

from od_lsp.tailwind.theme import Theme

_HARMLESS_PLUGINS = {
    "forms",
    "typography",
    "container-queries",
    "aspect-ratio",
    "line-clamp",
    "tailwindcss-animate",
    "tailwindcss-animated",
    "tailwind-scrollbar",
    "tailwind-scrollbar-hide",
}


class Node(NamedTuple):
    """A CSS statement, or a block with what it holds."""

    head: str
    body: tuple["Node", ...] = ()


class Options:
    def __init__(self, version: int) -> None:
        self.version = version
        self.theme = Theme(version)
        self.prefix = ""
        self.important = False
        # The selector that `important: "#app"` puts every utility under.
        self.scope = ""
        self.has_preflight = True
        # `darkMode: "class"` sorts before the breakpoints, where every other kind sorts after.
        self.is_dark_early = False
        self.plugins: set[str] = set()
        self.keyframes: dict[str, str] = {}
        # Each variant's alternatives, and each alternative's selectors and at-rules.
        self.variants: dict[str, list[tuple[str, ...]]] = {}
        self.utilities: dict[str, tuple[Node, ...]] = {}
        # The classes in `@layer` blocks, which version 3 lets take variants.
        self.layered: set[str] = set()

    def add_plugin(self, name: str) -> None:
        self.plugins.add(name.removeprefix("@tailwindcss/").split("@")[0] or name)

    @property
    def is_partial(self) -> bool:
        return self.theme.is_all_computed or not self.plugins <= _HARMLESS_PLUGINS
