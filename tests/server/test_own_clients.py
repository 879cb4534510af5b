"""What the server offers a client that draws runs itself."""

import json
import re
from pathlib import Path

import pytest

from tests.support.editor import BY_HAND, FULL_WINDOW, RequestError
from tests.support.turns import prompts, use_turns, writes

CHOOSE, MESSAGE = "od/choose", "window/showMessageRequest"
SHOWING = ("window/showDocument", "window/showMessage", "$/progress")


def wanting(*extensions):
    return FULL_WINDOW | {"experimental": {"od": dict.fromkeys(extensions, True)}}


@pytest.mark.parametrize("name", ["od.listLibrary", "od.listAgents", "od.listRuns"])
def test_a_quiet_command_gives_the_same_and_shows_nothing(editor, name):
    client = editor(capabilities=FULL_WINDOW)
    result = client.command(name, quiet=True)
    assert [client.params_of(method) for method in SHOWING] == [[], [], []]
    assert client.command(name) == result
    assert any(map(client.params_of, SHOWING))


@pytest.mark.parametrize("has_transcript", [True, False])
def test_a_client_with_a_transcript_is_not_told_twice(site, editor, has_transcript):
    use_turns(site, writes("a.txt", "Fares"))
    client = editor(capabilities=wanting("events", *["transcript"] * has_transcript))
    client.command("od.generate", brief="Fares", model="haiku", yes=True)
    assert bool(client.params_of("window/showMessage")) != has_transcript
    live = client.params_of("od/event")
    assert [live[0]["event"][key] for key in ("brief", "model", "mode")] == [
        "Fares",
        "haiku",
        "design",
    ]
    client.command("od.replayRun")
    assert client.params_of("od/event")[len(live) :] == [each | {"replay": True} for each in live]


@pytest.mark.parametrize("reply", [None, {"choice": "Yes"}, "Trust this folder"])
def test_only_an_offered_choice_answers_a_question(site, editor, reply):
    use_turns(site, writes("a.txt", "Fares"))
    client = editor(capabilities=wanting("choose"), answers={CHOOSE: BY_HAND})
    run = client.begin_command("od.generate", brief="Fares")
    request = client.asked(CHOOSE)
    assert (request["params"]["run"], request["params"]["command"]) == (None, "od.generate")
    client.send(id=request["id"], result=reply)
    with pytest.raises(RequestError, match="not trusted"):
        client.result(run)

    run = client.begin_command("od.generate", brief="Fares")
    request = client.asked(CHOOSE, 2)
    client.send(id=request["id"], result={"choice": request["params"]["choices"][0]})
    assert client.result(run)["files"] == ["a.txt"]
    assert client.params_of(MESSAGE) == []


def test_a_question_is_withdrawn_when_its_run_is_canceled(site, editor):
    use_turns(site)
    client = editor(capabilities=wanting("choose"), answers={CHOOSE: BY_HAND})
    run = client.begin_command("od.generate", brief="Fares")
    request = client.asked(CHOOSE)
    client.command("od.cancel")
    with pytest.raises(RequestError, match="canceled"):
        client.result(run)
    assert client.params_of("$/cancelRequest") == [{"id": request["id"]}]


def test_a_conversation_comes_back_whole_with_its_copies(site, editor):
    site.write("a.txt", "Old")
    use_turns(site, "say('Here '); say('it is.')\n" + writes("a.txt", "New"))
    client = editor()
    done = client.command("od.generate", brief="Fares", designSystem="nocturne", yes=True)
    (change,) = client.command("od.diffRun")["changes"]
    assert [Path(change[side]).read_text() for side in ("beforePath", "afterPath")] == [
        "Old",
        "New",
    ]
    undo = client.command("od.undoRun")["run"]

    shown = client.command("od.showConversation", conversation=done["conversation"])
    assert (shown["choices"]["agent"], shown["choices"]["designSystem"]) == ("claude", "nocturne")
    first, second = shown["runs"]
    assert (first["run"]["undoneBy"], second["run"]["id"], second["events"]) == (undo, undo, [])
    (words,) = (event["text"] for event in first["events"] if event["type"] == "text")
    assert words.split() == ["Here", "it", "is."]
    assert first["events"][-1] == done
    with pytest.raises(RequestError, match="no conversation"):
        client.command("od.showConversation", conversation="gone")


def test_swatches_lead_with_the_ground_the_text_and_the_accent(site, editor):
    colors = "- Accent: #b3360b\n- Text: #111111\n- Background: #fffaf0\n"
    site.write(".od/design-systems/pier/DESIGN.md", colors)
    entries = editor().command("od.listLibrary", swatches=True)["entries"]
    swatches = {entry["id"]: entry["swatches"] for entry in entries if "swatches" in entry}
    assert swatches["pier"] == ["#fffaf0", "#111111", "#b3360b"]
    assert len(swatches) == 14
    assert all(
        re.fullmatch(r'\["#\w{6}"(, "#\w{6}"){2,5}]', json.dumps(s)) for s in swatches.values()
    )


@pytest.mark.parametrize(("locale", "is_named"), [("pt-br", True), ("en-GB", False)])
def test_the_agent_hears_of_the_editors_language(site, editor, locale, is_named):
    use_turns(site, writes("a.txt", "Fares"))
    editor(locale=locale).command("od.generate", brief="Fares", yes=True)
    assert (f"```\n{locale}\n```" in prompts(site)[0]) == is_named


@pytest.mark.parametrize(("name", "times"), [("helix", 1), ("Neovim", 0)])
def test_a_refusal_is_a_message_too_where_the_client_would_hide_it(editor, name, times):
    client = editor(clientInfo={"name": name})
    with pytest.raises(RequestError, match="brief is empty"):
        client.command("od.generate")
    told = [params["message"] for params in client.params_of("window/showMessage")]
    assert ["brief is empty" in message for message in told] == [True] * times
