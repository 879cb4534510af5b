"""Finds emoji. `regex` knows them but is slow to load, so it only checks this table in a test."""

import re
from functools import cache

from od_lsp.text.source import Span

# What is drawn as an emoji with no selector after it, less the letters of flags.
_COLORED = """
231a-231b 23e9-23ec 23f0 23f3 25fd-25fe 2614-2615 2648-2653 267f 2693 26a1 26aa-26ab 26bd-26be
26c4-26c5 26ce 26d4 26ea 26f2-26f3 26f5 26fa 26fd 2705 270a-270b 2728 274c 274e 2753-2755 2757
2795-2797 27b0 27bf 2b1b-2b1c 2b50 2b55 1f004 1f0cf 1f18e 1f191-1f19a 1f201 1f21a 1f22f 1f232-1f236
1f238-1f23a 1f250-1f251 1f300-1f321 1f324-1f393 1f396-1f397 1f399-1f39b 1f39e-1f3f0 1f3f3-1f3f5
1f3f7-1f4fd 1f4ff-1f53d 1f549-1f54e 1f550-1f567 1f56f-1f570 1f573-1f57a 1f587 1f58a-1f58d 1f590
1f595-1f596 1f5a4-1f5a5 1f5a8 1f5b1-1f5b2 1f5bc 1f5c2-1f5c4 1f5d1-1f5d3 1f5dc-1f5de 1f5e1 1f5e3
1f5e8 1f5ef 1f5f3 1f5fa-1f64f 1f680-1f6c5 1f6cb-1f6d2 1f6d5-1f6d9 1f6dc-1f6e5 1f6e9 1f6eb-1f6ec
1f6f0 1f6f3-1f6fc 1f7e0-1f7eb 1f7f0 1f90c-1f93a 1f93c-1f945 1f947-1f9ff 1fa70-1faff
"""
_SYMBOL = "[\xa9\xae\u203c-\u2b55\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
_SKIN_TONE = "[\U0001f3fb-\U0001f3ff]"


def emoji_in(text: str) -> list[Span]:
    """Each run of them."""
    return [] if text.isascii() else [Span(*match.span()) for match in _pattern().finditer(text)]


@cache
def _pattern() -> re.Pattern[str]:
    colored = re.sub(r"(\w+)\s*", lambda code: chr(int(code[1], 16)), _COLORED.lstrip())
    first = f"(?:{_SYMBOL}\ufe0f|[#*0-9]\ufe0f\u20e3|[{colored}](?!\ufe0e))"
    # The look-ahead lets the search skip plain text quickly.
    return re.compile(f"(?=[^\0-\xa8]|.\ufe0f)(?:{first}(?:{_SKIN_TONE}|\ufe0f|\u200d[^\\w\\s])*)+")
