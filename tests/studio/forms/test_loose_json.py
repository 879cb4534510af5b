import json
import random

import pytest

from od_lsp.studio.forms.loose_json import loads


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('{"a": [1, -2.5e3,\n], }', {"a": [1, -2500]}),
        ('["a", // it\'s "first"\n "b" /* [ */, /* c */ ]', ["a", "b"]),
        (
            "{'a': True, 'b': None, 'c': 'Who's \"it\" for?'}",
            {"a": True, "b": None, "c": 'Who\'s "it" for?'},
        ),
        ('{id:"a", True: false}', {"id": "a", "True": False}),
        ('["Is "Oban" right?", "A 13" screen"]', ['Is "Oban" right?', 'A 13" screen']),
        ('["Call it "Oban"", "b"]', ['Call it "Oban"', "b"]),
        (r'["Who\'s", "C:\sites", "\u00e9\n\\"]', ["Who's", r"C:\sites", "é\n\\"]),
        ('{"a": [{"b": 1}]', {"a": [{"b": 1}]}),
        ('{"a": [1]}}\n', {"a": [1]}),
        ('["https://example.com/*,]", "True",]', ["https://example.com/*,]", "True"]),
    ],
)
def test_a_slip_with_one_meaning_is_mended(written, meant):
    assert loads(written) == meant


@pytest.mark.parametrize(
    "written",
    [
        '["A" "B"]',
        '["A""B"]',
        '["A"\n"B"]',
        "[1 2]",
        "[1/**/2]",
        '{"a": "x"\n "b": "y"}',
        '[{"a": 1}], {"b": 2}]',
        '[{"a": "cut sho',
        '[{"a": 1},',
        '[{"a": 1]}',
        '["a", ...]',
        '{"a": unknown}',
    ],
)
def test_anything_else_is_refused(written):
    with pytest.raises(json.JSONDecodeError):
        loads(written)


def test_an_error_names_the_line_as_it_was_written():
    with pytest.raises(json.JSONDecodeError) as raised:
        loads("[ // one\n/* two\nthree */ 1,\n?]")
    assert raised.value.lineno == 4


def test_mending_one_slip_changes_nothing_else():
    dice = random.Random(0)
    words = [*"\"'\\,:[]{} \né", "//", "/*", "*/", "True"]
    for _ in range(500):
        texts = ["".join(dice.choices(words, k=dice.randrange(6))) for _ in range(3)]
        value = {texts[0]: texts[1:]}
        assert loads(f"[{json.dumps(value, indent=dice.choice([None, 1]))},]") == [value]
