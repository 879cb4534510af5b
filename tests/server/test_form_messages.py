import anyio
import pytest

from od_lsp.server.form_messages import ACCEPT, GO_THROUGH, ask_by_messages
from tests.support.forms import DEFAULTS, FARES, FERRY, NOTES, RIDERS, ROUTES, form_of


def pressing(questions, *titles):
    """The answers, and each message with its buttons. Every title has to be asked for."""
    left, shown = list(titles), []

    async def choose(message, buttons):
        shown.append((message, buttons))
        return left.pop(0)

    async def tell(message):
        shown.append((message, None))

    answers = anyio.run(ask_by_messages, form_of(*questions), choose, tell)
    assert left == []
    return answers, shown


def test_one_press_takes_the_defaults_which_are_shown():
    answers, [(message, buttons)] = pressing(FERRY, ACCEPT)
    assert (answers, buttons) == (DEFAULTS, [ACCEPT, GO_THROUGH])
    assert message == (
        "The ferry page. Its defaults: Who rides? → Commuters · Which look? → Harbour"
        " · Show fares? → Yes · Routes → 3 · Anything else? → (skipped)"
    )


def test_going_through_the_questions():
    ticks = ["[ ] Hauliers", "[x] Commuters", "Done"]
    answers, shown = pressing(FERRY, GO_THROUGH, *ticks, "Timetable", "No", "9", "Skip")
    assert list(answers.values()) == [["Hauliers"], ["timetable"], ["false"], ["9"], []]
    assert [buttons for _, buttons in shown[1:]] == [
        ["Done", "[x] Commuters", "[ ] Tourists", "[ ] Hauliers"],
        ["Done", "[x] Commuters", "[x] Hauliers"],
        ["Done", "[ ] Commuters", "[ ] Tourists", "[x] Hauliers"],
        ["Harbour (default)", "Timetable", "Skip"],
        ["Yes (default)", "No", "Skip"],
        ["3 (default)", "1", "9", "Skip"],
        ["Skip"],
    ]
    assert shown[4][0].endswith("like the board on the pier. Harbour: Open and salty.")
    assert ["your next brief" in message for message, _ in shown] == [False] * 6 + [True] * 2


@pytest.mark.parametrize(
    "titles", [[None], ["No such"], [GO_THROUGH, None], [GO_THROUGH, "Done", "No such"]]
)
def test_closing_any_message_dismisses_the_form(titles):
    assert pressing(FERRY, *titles)[0] is None


def test_a_required_question_cannot_be_left_empty():
    questions = [RIDERS | {"required": True, "default": None}, FARES | {"required": True}]
    answers, shown = pressing(questions, "[ ] Tourists", "Done", "Yes (default)")
    assert answers == {"riders": ["Tourists"], "show-fares": ["true"]}
    assert "Done" not in shown[0][1]
    assert "Skip" not in shown[2][1]


def test_nothing_is_asked_if_buttons_cannot_finish_the_form():
    answers, [(message, buttons)] = pressing([ROUTES, NOTES | {"required": True}])
    assert (answers, buttons) == (None, None)
    assert message.startswith("The agent needs to know: Anything else? Nothing can be typed here")


def test_buttons_with_one_title_stay_apart():
    options = ["Skip", {"label": "Skip", "value": "other"}]
    for title, values in [("Skip", ["Skip"]), ("Skip (2)", ["other"]), ("Skip (3)", [])]:
        assert pressing([{"options": options}], title)[0] == {"q1": values}
