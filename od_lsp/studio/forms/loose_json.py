"""Reads JSON as models write it, mending only slips that have one meaning."""

import json
import re

_GAP = r"(?:\s|//[^\n]*+|/\*(?:(?!\*/).)*+(?:\*/)?)*+"
# A quote that nothing of JSON's follows is one that the model forgot to escape.
_AFTER_STRING = r"""\s*+(?:[,:\]}]|/[/*]|\Z)|\s++["']|["'](?!\s*+[,\]}])"""
_TOKEN = re.compile(
    rf"""(?P<gap>{_GAP})(?:
        (?P<quote>["'])
        (?P<string>(?:\\.|(?!(?P=quote)(?:{_AFTER_STRING})).)*+)
        (?P<closed>(?P=quote))?
      | (?P<word>[^\W\d]\w*+)(?P<key>(?=\s*+:))?
      | (?P<other>[-\d][-+.\w]*+|.|\Z))""",
    re.DOTALL | re.VERBOSE,
)
_IN_STRING = re.compile(r"""\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})|(\\'|\\|")""")
_ESCAPED = {"\\'": "'", "\\": "\\\\", '"': '\\"'}
_PYTHON = {"True": "true", "False": "false", "None": "null"}
_CLOSERS = {"[": "]", "{": "}"}


def loads(text: str) -> object:
    """Raises as `json.loads` does. Models break lines inside strings, so it is never strict."""
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError:
        return json.loads(_mended(text), strict=False)


def _mended(text: str) -> str:
    """With the same lines, so that an error names the model's own."""
    pieces: list[str] = []
    owed: list[str] = []
    last = ""
    for token in _TOKEN.finditer(text):
        piece = _as_json(token)
        if piece in _CLOSERS:
            owed.append(_CLOSERS[piece])
        elif piece in _CLOSERS.values():
            if not owed:
                piece = ""
            elif owed.pop() == piece and last == ",":
                pieces[-1] = pieces[-1].removesuffix(",")
        pieces.append(" " + "\n" * token["gap"].count("\n") + piece)
        last = piece or last
    # After anything but a bracket, more than brackets may be missing.
    return "".join(pieces + (owed[::-1] if last in _CLOSERS.values() else []))


def _as_json(token: re.Match[str]) -> str:
    if token["quote"]:
        inside = _IN_STRING.sub(lambda found: _ESCAPED.get(found[1], found[0]), token["string"])
        return f'"{inside}"' if token["closed"] else f'"{inside}'
    if word := token["word"]:
        return _PYTHON.get(word, word) if token["key"] is None else f'"{word}"'
    return token["other"]
