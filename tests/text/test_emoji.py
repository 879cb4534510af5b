import regex

from od_lsp.text.emoji import emoji_in


def test_the_table_is_unicodes():
    colored = regex.compile(
        r"[[\p{Emoji_Presentation}[\p{Emoji}&&[\U0001f300-\U0001faff]]]--\p{Regional_Indicator}]",
        regex.VERSION1,
    )
    # The last block is taken whole, since new emoji go there.
    for character in map(chr, range(0x1FA70)):
        assert bool(emoji_in(character)) == bool(colored.match(character)), ascii(character)


def test_a_sequence_is_one_emoji():
    for emoji in ("👩🏽‍🚀", "1️⃣", "☀️", "🏳️‍🌈"):
        assert emoji_in(f"a {emoji} b") == [(2, 2 + len(emoji))]
