"""A class name, cut into its variants, marks and utility."""

from typing import NamedTuple

from od_lsp.tailwind.options import Options
from od_lsp.tailwind.values import split_outside_brackets

_MAX_LENGTH = 4_000
_MAX_VARIANTS = 8


class Candidate(NamedTuple):
    variants: tuple[str, ...]
    # With no prefix and no important mark, but with its minus sign.
    base: str
    important_mark: str
    is_mark_last: bool

    def spell(self, base: str, options: Options) -> str:
        """The name of another utility with the same variants, prefix and mark."""
        variants = self.variants
        if options.prefix and options.version == 4:
            variants = (options.prefix, *variants)
        elif not base.startswith("["):
            sign = "-" if base.startswith("-") else ""
            base = sign + options.prefix + base.removeprefix("-")
        marked = base + self.important_mark if self.is_mark_last else self.important_mark + base
        return ":".join((*variants, marked))


def parse_candidate(name: str, options: Options) -> Candidate | None:
    if len(name) > _MAX_LENGTH:
        return None
    *variants, marked = split_outside_brackets(name, ":")
    is_mark_last = options.version == 4 and marked.endswith("!")
    base = marked[:-1] if is_mark_last else marked.removeprefix("!")
    mark = "!" if base != marked else ""
    if options.prefix and options.version == 4:
        if not variants or variants.pop(0) != options.prefix:
            return None
    elif options.prefix and not base.startswith("["):
        sign = "-" if base.startswith("-") else ""
        if not base.startswith(sign + options.prefix):
            return None
        base = sign + base.removeprefix(sign + options.prefix)
    if not base or len(variants) > _MAX_VARIANTS:
        return None
    return Candidate(tuple(variants), base, mark, is_mark_last)
