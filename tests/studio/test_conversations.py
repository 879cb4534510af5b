import json
import re

import pytest

from od_lsp.prompt.compose import Prompt
from od_lsp.prompt.follow_up import Exchange, with_transcript
from tests.support.turns import calls

LOGGING = """
with open("../calls", "a") as calls:
    print(json.dumps({"argv": sys.argv[1:], "prompt": prompt}), file=calls)
"""
ANSWERING = LOGGING + "say('Here it is'); write('a.html', str(time.time())); finish()"


def resumes(call):
    return "scripted-session" in " ".join(call["argv"])


@pytest.fixture
def conversation(site):
    site.write("DESIGN.md", "- Accent: #b3360b")
    site.write("od.toml", 'instructions = "British spelling."')
    site.use_scripted_agent(ANSWERING)
    return site.events("Winter fares", "--model", "haiku")[-1]["conversation"]


def test_a_resumed_turn_sends_only_what_is_new(site, conversation):
    site.events("Larger", "--conversation", conversation)
    site.write("DESIGN.md", "- Accent: #0b6b5a")
    site.write("od.toml", "")
    site.events("Greener", "--conversation", conversation)
    site.events("Smaller", "--conversation", conversation)
    first, second, third, fourth = calls(site)
    assert list(map(resumes, (first, second, third))) == [False, True, True]
    assert "haiku" in " ".join(fourth["argv"])
    assert (second["prompt"], fourth["prompt"]) == (
        "# The brief\n\nLarger",
        "# The brief\n\nSmaller",
    )
    assert "#0b6b5a" in third["prompt"]
    assert re.search("no longer apply:\n- .*instructions\n\n", third["prompt"])
    assert "# Your job" not in third["prompt"]


def test_a_change_is_sent_again_if_the_model_never_saw_it(site, conversation):
    site.write("DESIGN.md", "- Accent: #0b6b5a")
    site.use_scripted_agent(LOGGING + "sys.exit('401 Unauthorized')")
    assert site.events("Greener", "--conversation", conversation)[-1]["errorCode"] == "login"
    site.use_scripted_agent(ANSWERING)
    site.events("Greener", "--conversation", conversation)
    _, failed, again = calls(site)
    assert resumes(again)
    assert again["prompt"] == failed["prompt"]


def test_an_expired_session_reseeds_the_same_agent_once(site, conversation):
    site.use_scripted_agent(LOGGING + "sys.exit('No conversation found')")
    *events, done = site.events("Larger", "--conversation", conversation)
    _, resumed, reseeded = calls(site)
    assert (resumes(resumed), resumes(reseeded), done["status"]) == (True, False, "failed")
    assert [event["type"] for event in events] == ["start", "notice", "error"]
    for words in ("# Your job", "Winter fares", "Here it is", "a.html"):
        assert words in reseeded["prompt"]
    assert reseeded["prompt"].endswith("Larger")
    assert site.query("SELECT prompt FROM runs")[-1] == (reseeded["prompt"],)


def test_there_is_no_fallback_to_another_agent(site, conversation):
    (site.agents / "claude").rename(site.agents / "codex")
    done = site.run("run", "Larger", "--conversation", conversation)
    assert done.returncode == 2
    assert "Claude Code" in done.stderr
    assert len(calls(site)) == 1


def test_another_agent_that_is_asked_for_gets_the_transcript(site, conversation):
    site.configure('[agents.work]\nextends = "claude"')
    site.events("Larger", "--conversation", conversation, "--agent", "work")
    site.events("Bolder", "--conversation", conversation, "--agent", "claude")
    _, other, back = calls(site)
    assert not resumes(other)
    assert "Winter fares" in other["prompt"]
    assert not resumes(back)
    assert "Larger" in back["prompt"]


def test_a_conversation_stays_in_its_folder(site, conversation):
    elsewhere = site.write("shop/a.html", "").parent
    assert (
        "Go on with it there"
        in site.run("run", "A", "--conversation", conversation, cwd=elsewhere).stderr
    )
    assert "There is no conversation" in site.run("run", "A", "--conversation", "x").stderr


def test_a_runs_id_given_for_a_conversations_is_explained(site, conversation):
    ((run,),) = site.query("SELECT id FROM runs")
    refusal = site.run("run", "A", "--conversation", run).stderr
    assert f"its conversation is {conversation}." in refusal


def test_each_undo_and_redo_is_told_until_the_model_has_heard_of_it(site, conversation):
    def is_told(agent=LOGGING + "say('Noted'); finish()"):
        site.use_scripted_agent(agent)
        site.events("Larger", "--conversation", conversation)
        return "# Work that was undone" in calls(site)[-1]["prompt"]

    undo = json.loads(site.run("runs", "undo", "--yes", "--json").stdout)["run"]
    assert [is_told(), is_told()] == [True, False]
    site.run("runs", "undo", undo, "--yes")
    assert (site / "a.html").exists()
    refused = LOGGING + "sys.exit('401 Unauthorized')"
    assert [is_told(refused), is_told(), is_told()] == [True, True, False]


def test_a_long_transcript_keeps_its_first_turn_and_its_last():
    earlier = [Exchange([f"Brief {n}."], "```" + "a" * 5_000, []) for n in range(100)]
    text = with_transcript(Prompt.of([]), earlier, {"transcript": ""}).text
    assert len(text) < 41_000
    assert [f"Brief {n}." in text for n in (0, 1, 98, 99)] == [True, False, True, True]
    assert "````\n```aaa" in text
