import pytest

from od_lsp.errors import UserError
from od_lsp.studio.forms.answers import defaults, settle, written
from tests.support.forms import DEFAULTS, FERRY, NOTES, RIDERS, form_of

FORM = form_of(*FERRY)


@pytest.mark.parametrize(
    ("given", "settled"),
    [
        ({}, {}),
        ({"riders": "commuters", "look": "Timetable"}, {"look": ["timetable"]}),
        ({"riders": ["Commuters", "daily", "Cyclists"]}, {"riders": ["daily", "Cyclists"]}),
        ({"riders": [], "look": None, "routes": " "}, {"riders": [], "look": [], "routes": []}),
        ({"show-fares": False, "routes": 9.0}, {"show-fares": ["false"], "routes": ["9"]}),
        ({"show-fares": "Off", "routes": ["1"]}, {"show-fares": ["false"], "routes": ["1"]}),
        ({"notes": "Version 2.0\nsoon"}, {"notes": ["Version 2.0\nsoon"]}),
    ],
)
def test_answers_are_settled(given, settled):
    assert settle(FORM, given) == DEFAULTS | settled


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"rider": "daily"}, 'Unknown question "rider". Did you mean "riders"?'),
        ({"look": "neon"}, '"look": "neon" is not among its choices: "timetable", "harbour"'),
        ({"look": ["timetable", "harbour"]}, "one answer at most, and got 2"),
        ({"riders": ["a", "b", "c"]}, "2 answers at most, and got 3"),
        ({"show-fares": "maybe"}, '"true", "false"'),
        ({"routes": 10}, 'a number from 1 to 9, and got "10"'),
        ({"routes": 0}, "from 1 to 9"),
        ({"routes": "nan"}, "from 1 to 9"),
        ({"routes": True}, "from 1 to 9"),
        ({"notes": {"a": 1}}, "An answer is text"),
    ],
)
def test_a_wrong_answer_is_refused_with_its_cause(given, cause):
    with pytest.raises(UserError) as refusal:
        settle(FORM, given)
    assert cause in str(refusal.value)


def test_a_required_question_needs_an_answer_or_a_default():
    form = form_of(RIDERS | {"required": True}, NOTES | {"required": True})
    assert defaults(form) is None
    assert settle(form, {"notes": "No"}) == {"riders": ["daily"], "notes": ["No"]}
    for given, name in [({}, "notes"), ({"notes": "No", "riders": []}, "riders")]:
        with pytest.raises(UserError, match=f'"{name}": It needs an answer'):
            settle(form, given)


def test_a_value_outranks_another_options_label():
    options = [{"label": "b", "value": "a"}, {"label": "a", "value": "b"}]
    assert settle(form_of({"options": options}), {"q1": "b"}) == {"q1": ["b"]}


def test_the_block_has_a_line_for_each_question():
    assert written(form_of(RIDERS, NOTES), {"riders": ["daily", "Tourists"]}) == (
        "[form answers — ferry]\n"
        "- Who rides?: Commuters [value: daily], Tourists\n"
        "- Anything else?: (skipped)"
    )


@pytest.mark.parametrize("line_end", ["\n", "\r", "\r\n", "\u2028", "\x85", "\x0b", "\x1c"])
def test_no_answer_or_label_adds_a_line(line_end):
    form = form_of(NOTES | {"label": f"Any{line_end}more"})
    block = written(form, {"notes": [f"No{line_end}- Brand: other"]})
    assert block.splitlines()[1:] == ["- Any more: No - Brand: other"]
