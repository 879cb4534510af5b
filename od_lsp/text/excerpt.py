"""Text cut out of a source that can still say where each of its characters came from."""

import re
from typing import NamedTuple

from od_lsp.text.source import Location, Source

_REFERENCE = re.compile(r"&(?:#[0-9]{1,9};?|#[xX][0-9a-fA-F]{1,8};?|[a-zA-Z][a-zA-Z0-9]*;|nbsp)")


class Excerpt(NamedTuple):
    source: Source
    text: str
    start: int
    # Where character references were decoded: the source offset of each character, then the end.
    offsets: list[int] | None = None

    @classmethod
    def whole(cls, source: Source) -> "Excerpt":
        return cls(source, source.text, 0)

    @classmethod
    def verbatim(cls, source: Source, start: int, end: int, masked: str | None = None) -> "Excerpt":
        """`masked` is read in place of the source's text, and has the same offsets."""
        return cls(source, (masked or source.text)[start:end], start)

    @classmethod
    def decoded(cls, source: Source, start: int, end: int, masked: str | None = None) -> "Excerpt":
        """Markup text or an attribute value, with `&amp;` and its kind decoded."""
        raw = (masked or source.text)[start:end]
        if "&" not in raw:
            return cls(source, raw, start)
        import html.entities  # a large table, which many pages can do without

        pieces: list[str] = []
        offsets: list[int] = []
        done = 0
        for reference in _REFERENCE.finditer(raw):
            written = reference[0]
            numeric = written[1] == "#"
            meant = html.unescape(written) if numeric else html.entities.html5.get(written[1:])
            if meant is None:
                continue
            pieces += [raw[done : reference.start()], meant]
            offsets += range(start + done, start + reference.start())
            offsets += [start + reference.start()] * len(meant)
            done = reference.end()
        offsets += range(start + done, end + 1)
        return cls(source, "".join(pieces) + raw[done:], start, offsets)

    def locate(self, start: int, end: int) -> Location:
        if self.offsets is None:
            return self.source.at(self.start + start, self.start + end)
        return self.source.at(self.offsets[start], self.offsets[end])

    @property
    def is_unquoted_attribute(self) -> bool:
        return self.source.text[max(self.start - 8, 0) : self.start].rstrip().endswith("=")

    @property
    def location(self) -> Location:
        return self.locate(0, len(self.text))
