"""What a page of Markdown names that should exist."""

import re
from collections.abc import Collection, Iterator
from urllib.parse import unquote

from od_lsp.text.source import Location, Source

_FENCE = re.compile(r"^[ \t]*(`{3,}+|~{3,}+).*?(?:^[ \t]*\1|\Z)", re.DOTALL | re.MULTILINE)
_CODE_OR_LINK = re.compile(r"`(?P<code>[^`\n]+)`|\]\((?P<link>[^()\s]+)(?: \"[^\"\n]*\")?\)")
_FILE = re.compile(r"(?:\./)?((?:[\w.-]+/)*[\w -]+(?:\.[\w-]+)*\.[A-Za-z]\w*)(?:#[\w-]*)?")
# By custom these are the skill's own. Other paths may be in the project, or still to be written.
_OWN_BY_CUSTOM = re.compile(r"references/.*|(?:assets|examples)/.*\.(?:html|md)")
_MADE_BY_THE_AGENT = re.compile(r".*\.(?:png|jpe?g|webp|gif|svg|mp[34]|wav)")
_MARK = re.compile(r"[.!?:][\"'\u201d)*]*\s+\((`[a-z0-9-]+`(?:,\s+`[a-z0-9-]+`)*)\)[ \t]*$", re.M)


def files_named(source: Source, start: int, folders: Collection[str]) -> Iterator[Location]:
    """Of a skill's own, whose folder has these `folders`. `path_in` gives the file."""
    for found in _CODE_OR_LINK.finditer(_without_fences(source.text), start):
        group = "code" if found["code"] else "link"
        location = source.at(*found.span(group))
        path = path_in(location)
        if not path or path.startswith("../"):
            continue
        top, has_folder, _ = path.partition("/")
        is_own = (has_folder and top in folders) or _OWN_BY_CUSTOM.fullmatch(path)
        if group == "link" or (is_own and not _MADE_BY_THE_AGENT.fullmatch(path)):
            yield location


def path_in(location: Location) -> str | None:
    """None for an address, a pattern, a placeholder and the like."""
    file = _FILE.fullmatch(unquote(location.text))
    return file[1] if file else None


def rules_named(source: Source) -> Iterator[Location]:
    """A craft rule that the linter checks ends with the ids, in brackets after its last stop."""
    for mark in _MARK.finditer(_without_fences(source.text)):
        for id_ in re.compile("[a-z0-9-]+").finditer(source.text, *mark.span(1)):
            yield source.at(*id_.span())


def _without_fences(text: str) -> str:
    return _FENCE.sub(lambda fence: " " * len(fence[0]), text)
