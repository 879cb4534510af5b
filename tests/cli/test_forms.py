import json
import subprocess
import sys
from pathlib import Path

import anyio
import pytest

from od_lsp.cli import interview
from tests.support.forms import (
    DEFAULTS,
    FARES,
    FERRY,
    LOOK,
    NOTES,
    RIDERS,
    ROUTES,
    form_of,
    heard,
    use_asking_agent,
)
from tests.support.terminal import Terminal

HOST = [sys.executable, Path(__file__).with_name("form_host.py")]
PAGES = {"label": "Pages", "options": ["3 pages", "1 page"]}


def hosted(site, questions, *flags, **options):
    return Terminal(site, [*HOST, form_of(*questions).model_dump_json(), *flags], **options)


def interviewed(questions, *lines):
    """The answers, and all that was shown. Every line has to be asked for."""
    left, shown = list(lines), []

    async def read(prompt):
        return left.pop(0)

    answers = anyio.run(interview.Interview(form_of(*questions), shown.append, read).hold)
    assert left == []
    return answers, "\n".join(shown)


@pytest.mark.parametrize(
    ("question", "lines", "values"),
    [
        (RIDERS, [""], ["daily"]),
        (RIDERS, ["-"], []),
        (RIDERS, ["3 1"], ["Hauliers", "daily"]),
        (RIDERS, ["2,commuters,"], ["Tourists", "daily"]),
        (RIDERS, ["2, cyclists, 4 dogs"], ["Tourists", "cyclists, 4 dogs"]),
        (RIDERS | {"options": ["Cars, vans", "vans"]}, ["cars, vans"], ["Cars, vans"]),
        (LOOK, ["timetable"], ["timetable"]),
        (FARES, ["n"], ["false"]),
        (PAGES, ["B"], ["1 page"]),
        (PAGES, ["2"], ["2"]),
        (PAGES, ["多"], ["多"]),
        (NOTES, ["One", "-", "Two", ""], ["One\n-\nTwo"]),
        (NOTES, ["One", None], ["One"]),
        (NOTES, [""], []),
        ({"type": "text"}, ["a, b"], ["a, b"]),
        ({"type": "file", "multiple": True}, ["a.svg, b c.png"], ["a.svg", "b c.png"]),
    ],
)
def test_what_is_typed_is_understood(question, lines, values):
    answers, _ = interviewed([question], *lines)
    assert list(answers.values()) == [values]


@pytest.mark.parametrize(
    ("question", "typed", "reason"),
    [
        (RIDERS, "4", "The choices go from 1 to 3."),
        (RIDERS, "1 2 3", "2 answers at most"),
        (RIDERS | {"required": True}, "-", "It needs an answer."),
        (LOOK, "1, 2", "one answer at most"),
        (LOOK, "neon", "not among its choices"),
        (PAGES, "c", "The choices go from a to b."),
        (ROUTES, "many", "a number from 1 to 9, and got"),
    ],
)
def test_a_wrong_answer_is_asked_for_again(question, typed, reason):
    answers, shown = interviewed([question], typed, "")
    assert reason in shown
    assert list(answers.values()) == [form_of(question).questions[0].default]


def test_going_back_changes_an_answer():
    answers, _ = interviewed([LOOK, NOTES], "<", "2", "<", "1", "")
    assert answers == {"look": ["timetable"], "notes": []}


def test_without_colour_a_palette_is_written_out():
    _, shown = interviewed([LOOK], "")
    assert "#102030 #e18528\n     Type: Iowan Old Style and Charter. Like: railway" in shown
    assert "\x1b" not in shown


def test_the_form_has_the_keyboard_and_the_screen_and_then_gives_them_back(site):
    with hosted(site, FERRY, "--wait", columns=40) as terminal:
        terminal.expect("A few questions.")
        terminal.press("before\nhalf a mess")
        terminal.answer("", "1")
        terminal.expect("\n> ")
        terminal.press("\n\n\n")  # ahead of their questions
        terminal.expect("Said meanwhile.\n")
        terminal.expect(f"answers: {json.dumps(DEFAULTS | {'look': ['timetable']})}")
        terminal.press("after\n")
        terminal.expect("message: after")
        assert terminal.end() == 0
    assert "message: before" in terminal.text
    assert "\x1b[48;2;16;32;48m" in terminal.raw
    form = terminal.text.partition("The ferry page")[2].partition("Said meanwhile")[0]
    assert max(map(len, form.splitlines())) < 40


def test_ctrl_d_dismisses_the_form_and_leaves_the_keyboard_working(site):
    with hosted(site, FERRY) as terminal:
        terminal.answer("1")
        terminal.expect("\n> ")
        terminal.press("\x04")
        terminal.expect("\nanswers: null")
        terminal.press("after\n")
        terminal.expect("message: after")


def test_ctrl_c_cancels_an_open_form(site):
    with hosted(site, FERRY) as terminal:
        terminal.expect("\n> ")
        terminal.press("\x03")
        terminal.expect("\ncanceled")
        assert terminal.end() == 0
    assert "answers:" not in terminal.text


def test_an_agents_text_cannot_drive_the_terminal(site):
    evil = "a\x1b]0;title\x07\x9b2J\u202e\rb"
    card = dict.fromkeys(("id", "label", "mood", "displayFont"), evil)
    card |= {"references": [evil], "palette": [evil]}
    texts = dict.fromkeys(("label", "help", "placeholder", "customLabel", "accept"), evil)
    questions = [texts | {"cards": [card], "allowCustom": False}, texts | {"type": "file"}]
    site.env["NO_COLOR"] = "1"
    with hosted(site, [*questions, {"default": evil}]) as terminal:
        terminal.answer("wrong", "1", "", "")
        terminal.expect("answers: {")
    assert "]0;title" in terminal.raw
    assert not set("\x1b\x07\x9b\u202e\r") & set(terminal.raw)


def test_nobody_is_asked_with_json_or_without_a_terminal(site):
    with hosted(site, FERRY, "--json") as terminal:
        terminal.expect("answers: null")
    assert "Who rides?" not in terminal.text
    argv = [*HOST, form_of(*FERRY).model_dump_json()]
    done = subprocess.run(argv, env=site.env, input="\n" * 5, capture_output=True, text=True)
    assert "answers: null" in done.stdout
    assert "Who rides?" not in done.stderr


@pytest.fixture
def run(site):
    use_asking_agent(site, *FERRY)
    site.run("trust")
    with Terminal(site, [*site.od_lsp, "run", "A page for the ferry"]) as terminal:
        yield terminal


def test_a_run_sends_what_was_typed_to_the_agent(site, run):
    run.answer("2, cyclists", "1", "no", "", "")
    assert run.end() == 0
    assert heard(site) == [
        "- Who rides?: Tourists, cyclists",
        "- Which look?: Timetable [value: timetable]",
        "- Show fares?: No [value: false]",
        "- Routes: 3",
        "- Anything else?: (skipped)",
    ]
    assert "A few questions." in run.text
    assert "question-form" not in run.text
    assert run.text.count("Who rides?") == 1


@pytest.mark.parametrize(("key", "status"), [("\x04", "needs-input"), ("\x03", "canceled")])
def test_a_run_ends_when_its_form_is_left(site, run, key, status):
    run.expect("\n> ")
    run.press(key)
    assert run.end() == 1
    assert json.loads(site.run("runs", "list", "--json").stdout)["runs"][0]["status"] == status
    assert not (site / "heard.txt").exists()
