"""The order of `@layer`s."""

from collections.abc import Iterable


def within(outer: str, layer: str) -> str:
    return f"{outer}.{layer}" if outer and layer else outer or layer


def rank_layers(mentions: Iterable[str]) -> dict[str, int]:
    """Later layers win, and a layer's own rules win over those of its sublayers."""
    names = dict.fromkeys(["", *mentions])
    first_seen: dict[tuple[str, ...], int] = {}
    for name in names:
        for prefix in _prefixes(name):
            first_seen.setdefault(prefix, len(first_seen))
    ranked = sorted(names, key=lambda n: [*map(first_seen.get, _prefixes(n)), len(first_seen)])
    return {name: rank for rank, name in enumerate(ranked)}


def _prefixes(layer: str) -> list[tuple[str, ...]]:
    parts = tuple(layer.split(".")) if layer else ()
    return [parts[: length + 1] for length in range(len(parts))]
