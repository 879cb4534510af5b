"""A brief, a form, its answers, and what a conversation remembers."""

import json
import subprocess

import pytest

from tests.support.editor import BY_HAND
from tests.support.forms import FERRY, ROUTES, tagged
from tests.support.real_agents import real
from tests.support.turns import calls, notices, of_type, prompts, use_turns, writes

ASKS = f"say({'Two things first. ' + tagged(*FERRY)!r})"
BUILDS = writes("a.txt", "Fares")
NO_FORM = "# No form this time"


def unattended(site, *arguments):
    site.run("trust")
    done = site.run("run", "--json", *arguments)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("agent", real("claude", "codex", "opencode", "kimi"))
def test_from_a_brief_to_a_clean_page_with_a_real_cli(site, agent):
    site.run("brand", "init", "wayfinder")
    head = (
        '<!doctype html><html lang="en"><title>Ferry</title><link rel="stylesheet" href="tokens.css">'
        '<meta name="viewport" content="width=device-width"><main><h1>The ferry</h1>\n'
    )
    sloppy = f'{head}<p style="color: #6366f1">Lorem ipsum dolor sit amet</p>\n</main></html>\n'
    clean = f'{head}<p style="color: var(--accent)">Boats leave every hour</p>\n</main></html>\n'
    write = site.use_real(agent, []).write
    site.play(
        [
            {"text": f"Two things first.\n{tagged(*FERRY)}"},
            write(site / "index.html", sloppy),
            {"text": "Drafted."},
            write(site / "index.html", clean),
            {"text": "Mended."},
        ]
    )
    *events, done = site.events("Make us a landing page in our brand", "--agent", agent)

    course = [e["type"] for e in events if e["type"] in ("form", "answers", "file-write", "repair")]
    assert course == ["form", "answers", "file-write", "repair", "file-write"]
    assert (done["status"], done["files"]) == ("succeeded", ["index.html"])
    assert done["repair"] == {"rounds": 1, "stopped": "clean", "remaining": [], "edits": []}
    assert site.read("index.html") == clean
    assert site.run("lint", "--preset", "recommended").returncode == 0
    assert "question-form" not in "".join(event["text"] for event in of_type(events, "text"))

    # The model's last request holds the whole conversation, and each part of it once.
    heard = json.dumps([body for body in site.model_requests() if body.get("tools")][-1])
    parts = ["# Your job", "# The brand's tokens", "Routes: 3", "The checks found faults"]
    assert [heard.count(part) for part in parts] == [1] * len(parts)
    assert sorted(parts, key=heard.index) == parts
    assert "index.html:2" in heard.partition(parts[-1])[2]


def test_a_form_that_nobody_can_answer_waits_for_the_next_run(site):
    use_turns(site, ASKS, BUILDS)
    status, (*_, done) = unattended(site, "Fares", "--questions", "ask", "--out", "a.txt")
    assert (status, done["status"], done["form"]["id"]) == (1, "needs-input", "ferry")
    again = ["--conversation", done["conversation"], "--answers"]

    status, (refusal,) = unattended(site, *again, '{"routes": 12}')
    assert (status, len(calls(site))) == (2, 1)
    assert "from 1 to 9" in refusal["message"]

    status, (*events, done) = unattended(site, *again, '{"routes": 4}')
    assert (status, done["files"]) == (0, ["a.txt"])
    (answered,) = of_type(events, "answers")
    assert (answered["form"], answered["answers"]["routes"]) == ("ferry", ["4"])
    for words in ("- Routes: 4", "- Which look?: Harbour", "a.txt"):
        assert words in prompts(site)[1]
    assert "No form is waiting" in unattended(site, *again, "{}")[1][-1]["message"]


def test_yes_does_not_make_up_a_required_answer(site):
    use_turns(site, f"say({tagged(ROUTES, {'label': 'The guide?', 'required': True})!r})")
    assert site.events("Fares")[-1]["status"] == "needs-input"


def test_a_script_gets_its_page_though_the_agent_asks(site):
    asks = tagged(ROUTES, {"label": "The guide?", "required": True})
    use_turns(site, f"say({asks!r})", BUILDS)
    assert unattended(site, "Fares")[0] == 0
    assert "- Routes: 3\n- The guide?: (skipped)" in prompts(site)[1]


def test_the_answers_run_keeps_the_first_ones_options(site):
    use_turns(site, ASKS, writes("a.html", "<p>Lorem ipsum dolor sit amet</p>"))
    options = ["--questions", "ask", "--repair-rounds", "0", "--locale", "de"]
    conversation = unattended(site, "Fares", *options)[1][-1]["conversation"]
    done = site.events("--conversation", conversation, "--answers", "{}")[-1]
    assert (done["repair"]["rounds"], done["repair"]["stopped"]) == (0, "limit")
    assert "no longer apply" not in prompts(site)[1]


def test_an_agent_that_keeps_asking_is_not_paid_for_ever(site):
    use_turns(site, *[ASKS] * 9)
    assert (site.events("Fares")[-1]["status"], len(calls(site))) == ("needs-input", 4)


@pytest.mark.parametrize(
    ("arguments", "may_ask"),
    [
        (["Fares", "--yes"], True),
        (["Fares"], False),
        (["Fares, just build it", "--yes"], False),
        (["Bolder", "--yes", "--file", "old.html"], False),
    ],
)
def test_who_is_told_to_send_no_form(site, arguments, may_ask):
    site.write("old.html", "<p>Fares")
    use_turns(site, BUILDS)
    unattended(site, *arguments)
    assert (NO_FORM not in prompts(site)[0]) == may_ask


def test_what_the_person_writes_during_a_form_is_theirs(site, editor):
    mine = "<p>Lorem ipsum dolor sit amet</p>\n<!-- od-disable-next-line emoji-icon -->\n<p>A</p>"
    site.write("a.html", "<p>Fares</p>")
    use_turns(site, ASKS, writes("a.html", f"{mine}\n<p>Boats leave every hour</p>"))
    client = editor(
        capabilities={"experimental": {"od": {"ask": True}}}, answers={"od/ask": BY_HAND}
    )
    client.command("od.trust")
    run = client.begin_command("od.generate", brief="Fares")
    request = client.asked("od/ask")
    site.write("mine.html", mine)
    site.write("a.html", mine)
    client.send(id=request["id"], result={"answers": {}})
    done = client.result(run)
    assert done["files"] == ["a.html"]
    assert done["repair"] == {"rounds": 0, "stopped": "clean", "remaining": [], "edits": []}
    assert site.run("runs", "undo", "--keep-edits").returncode == 0
    assert (site.read("mine.html"), site.read("a.html")) == (mine, mine)


def test_choices_hold_for_the_conversation_and_each_run_records_its_cache(site):
    use_turns(site, *[writes("a.txt", "x" * size) for size in range(1, 5)])
    start, *_ = site.events("Fares", "--design-system", "nocturne", "--template", "pricing")
    again = ["--conversation", start["conversation"]]
    starts = [start, site.events("An iPad app", *again)[0]]
    site.write("od.toml", 'instructions = "British spelling."')
    foreseen = json.loads(site.run("prompt", "Bolder", "--json", *again).stdout)["cache"]
    starts.append(site.events("Bolder", *again)[0])
    assert [tuple(start["cache"].values()) for start in starts] == [
        (False, "new-conversation", []),
        (True, None, []),
        (False, "sections-changed", ["instructions"]),
    ]
    assert json.loads(site.run("runs", "show", "--json").stdout)["cache"] == foreseen
    assert foreseen == starts[-1]["cache"]
    site.events("Plainer", *again, "--design-system", "")
    assert "no longer apply:\n- The brand\n" in prompts(site)[-1]


def test_a_template_is_staged_out_of_sight_before_the_agent_starts(site):
    subprocess.run(["git", "init", "-q"], cwd=site.path, check=True)
    read = "import re; place = re.search(r'[.]od-skills/pricing-\\w+', prompt)[0]\n"
    use_turns(site, read + "write_with_tool('a.txt', open(place + '/assets/template.html').read())")
    assert site.events("Fares", "--template", "pricing")[-1]["files"] == ["a.txt"]
    assert "[REPLACE" in site.read("a.txt")
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=site.path) == b"?? a.txt\n"
    assert site.lint("--preset", "all") == {"findings": [], "errors": []}


@pytest.mark.parametrize("mode", ["ask", "plan"])
def test_asking_and_planning_need_no_file(site, mode):
    use_turns(site, "say('I would have written index.html so.')")
    *events, done = site.events("Why?", "--mode", mode)
    assert (done["status"], done["files"]) == ("succeeded", [])
    assert ["--mode design" in e["message"] for e in of_type(events, "notice")] == [True] * (
        mode == "plan"
    )


def test_real_claude_may_not_edit_in_ask_mode(site):
    write = site.use_real("claude", []).write
    site.play([write(site / "a.html", "<p>Fares"), {"text": "I could not."}])
    *events, done = site.events("Why?", "--mode", "ask")
    assert (done["files"], (site / "a.html").exists()) == ([], False)
    assert "in ask mode" in notices(events)


def test_a_prompt_that_is_too_long_for_an_argument_sheds_a_section(site):
    site.use_script("deepseek", "import sys; print(len(sys.argv[-1].encode()))")
    size = len(site.run("prompt", "Fares", "--agent", "deepseek").stdout.encode())
    site.write("brief.txt", "x" * (121_000 - size))
    events = site.events("--prompt-file", "brief.txt", "--agent", "deepseek")
    assert "goes without deck-frame" in notices(events)
    assert 110_000 < int("".join(event["text"] for event in of_type(events, "text"))) <= 120_000
