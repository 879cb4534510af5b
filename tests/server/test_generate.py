import json
import signal

import psutil
import pytest

from tests.support.editor import FULL_WINDOW, RequestError
from tests.support.processes import agent_family, assert_all_end
from tests.support.site import PATIENCE, wait_until

ANSWERS = {
    "window/showMessageRequest": {"title": "Trust this folder"},
    "window/showDocument": {"success": True},
}
PAGE = '<h1 style="background: linear-gradient(#667eea, #764ba2)">🚀 Fares</h1>'


def test_real_claude_writes_a_page_whose_findings_arrive_as_diagnostics(site, editor):
    site.write("DESIGN.md", "Signal: #b3360b")
    write = {"file_path": str(site / "index.html"), "content": PAGE}
    site.use_real(
        "claude", [{"text": "Drawing it.", "tool": "Write", "input": write}, {"text": "Done."}]
    )
    client = editor(capabilities=FULL_WINDOW, answers=ANSWERS)

    result = client.command("od.generate", brief="A page for winter fares", repairRounds=0)

    assert (result["status"], result["files"]) == ("succeeded", ["index.html"])
    assert site.read("index.html") == PAGE
    client.expect("index.html", "purple-gradient", "emoji-icon")
    assert client.params_of("window/showDocument")[0]["uri"] == client.uri("index.html")
    assert client.progress("begin")[0]["value"]["cancellable"]
    assert {"Drawing it.", "Write index.html"} <= {
        p["value"]["message"] for p in client.progress("report")
    }
    assert (
        client.progress("end")[0]["value"]["message"] == "Wrote index.html, with 2 findings (2 P0)."
    )
    prompt = client.command("od.composePrompt", brief="A page for winter fares")["text"]
    assert "#b3360b" in prompt
    request = next(body for body in site.model_requests() if body.get("tools"))
    assert json.dumps(prompt)[1:-1] in json.dumps(request["messages"])
    assert site.query("SELECT id, status, prompt FROM runs") == [
        (result["run"], "succeeded", prompt)
    ]


def test_real_claude_is_ended_by_cancel(site, editor):
    site.use_real("claude", [{"text": "Too late.", "delay": 120}])
    client = editor()
    request = client.begin_command("od.generate", brief="A page", yes=True)
    wait_until(site.model_requests)
    children = psutil.Process(client.process.pid).children(recursive=True)
    agents = [child.pid for child in children if "-p" in child.cmdline()]
    assert agents
    client.command("od.cancel")
    assert client.result(request)["status"] == "canceled"
    assert_all_end(agents)


@pytest.fixture
def running(site, editor):
    site.use_scripted_agent(
        "import signal; signal.signal(15, signal.SIG_IGN); start_children(); hang()"
    )
    client = editor(capabilities=FULL_WINDOW)
    request = client.begin_command("od.generate", brief="A page", yes=True)
    return client, request, agent_family(site)


@pytest.mark.parametrize("way", ["command", "progress", "request"])
def test_each_way_to_cancel_ends_the_agent_and_its_children(site, running, way):
    client, request, family = running
    with pytest.raises(RequestError, match="is working in this folder"):
        client.command("od.generate", brief="Another")
    if way == "request":
        client.notify("$/cancelRequest", {"id": request})
        with pytest.raises(RequestError, match="canceled"):
            client.result(request)
    else:
        if way == "command":
            assert client.command("od.cancel", run="another") == {"canceled": []}
            assert len(client.command("od.cancel")["canceled"]) == 1
        else:
            client.notify(
                "window/workDoneProgress/cancel", {"token": client.progress("begin")[0]["token"]}
            )
        assert client.result(request)["status"] == "canceled"
    assert_all_end(family)
    wait_until(lambda: client.progress("end"))
    assert site.query("SELECT status FROM runs") == [("canceled",)]


@pytest.mark.parametrize(
    ("way", "status"), [("shutdown", 0), ("exit", 1), ("eof", 0), ("sigterm", 0)]
)
def test_each_way_to_stop_the_server_leaves_no_child(site, running, way, status):
    client, _, family = running
    if way == "shutdown":
        client.request("shutdown")
    if way == "eof":
        client.process.stdin.close()
    elif way == "sigterm":
        client.process.send_signal(signal.SIGTERM)
    else:
        client.notify("exit")
    assert client.process.wait(PATIENCE) == status
    assert_all_end(family)
    assert site.query("SELECT status FROM runs") == [("canceled",)]


def test_an_agent_that_never_stops_talking_can_be_cancelled(site, editor):
    site.use_scripted_agent("start_children()\nwhile True: say('a')")
    client = editor()
    request = client.begin_command("od.generate", brief="A page", yes=True)
    family = agent_family(site)
    wait_until(lambda: site.query("SELECT count(*) FROM events")[0][0] > 50)
    client.command("od.cancel")
    assert client.result(request)["status"] == "canceled"
    assert_all_end(family)


def test_a_page_written_to_an_ignored_folder_is_shown_until_it_is_deleted(site, editor):
    site.write(".gitignore", "dist/")
    site.use_scripted_agent("write_with_tool('dist/a.html', '<section>'); finish()")
    client = editor()
    client.command("od.generate", brief="A page", yes=True)
    client.expect("dist/a.html", "missing-section-anchor")
    (site / "dist/a.html").unlink()
    client.expect("dist/a.html")


def test_declining_trust_starts_nothing(site, editor):
    site.use_scripted_agent("write('ran', ''); finish()")
    client = editor(answers={"window/showMessageRequest": {"title": "Cancel"}})
    with pytest.raises(RequestError, match="not trusted"):
        client.command("od.generate", brief="A page")
    assert not (site / "ran").exists()


def test_the_run_is_in_the_folder_of_the_file_touched_last(site, editor):
    site.use_scripted_agent("write('index.html', prompt[-6:]); finish()")
    folders = [site.write(f"{name}/a.html", "").parent for name in ("one", "two")]
    client = editor(folders=folders)
    client.open("two/a.html")
    client.command("od.generate", brief="Second", yes=True)
    client.command("od.generate", brief="First!", yes=True, folder=client.uri("one"))
    assert (site.read("one/index.html"), site.read("two/index.html")) == ("First!", "Second")


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("od.generate", {"brief": "A page"}, "No agent CLI was found"),
        ("od.generate", {"breif": "A page"}, 'Did you mean "brief"?'),
        ("od.generate", {"brief": 1}, "brief: Input should be a valid string"),
        ("od.generat", {}, 'Did you mean "od.generate"?'),
    ],
)
def test_a_wrong_call_names_its_cause(editor, name, arguments, message):
    client = editor()
    assert "od.generate" in client.capabilities["executeCommandProvider"]["commands"]
    with pytest.raises(RequestError) as raised:
        client.command(name, **arguments)
    assert message in str(raised.value)


def test_a_client_that_opts_in_gets_every_event_and_can_send_a_message(site, editor):
    site.use_scripted_agent("say('See [this](command:quit)'); write('heard', hear()); finish()")
    client = editor(capabilities=FULL_WINDOW | {"experimental": {"od": {"events": True}}})
    with pytest.raises(RequestError, match="No such run"):
        client.command("od.send", text="Too early")
    request = client.begin_command("od.generate", brief="A page", yes=True)
    wait_until(lambda: len(client.progress("report")) > 1)
    sent = client.command("od.send", text="In green")
    done = client.result(request)
    assert "In green" in site.read("heard")
    notified = client.params_of("od/event")
    assert {params["run"] for params in notified} == {done["run"], sent["run"]}
    assert [params["event"]["type"] for params in notified[:3]] == ["start", "text", "message"]
    assert notified[-1]["event"] == done
    assert client.progress("report")[1]["value"]["message"] == "See [this] (command:quit)"


@pytest.mark.parametrize("flag", ["--version", "--help"])
def test_a_run_shows_life_and_can_be_canceled_while_its_cli_is_probed(site, editor, flag):
    site.use_agent_stuck_on(flag)
    site.use_script("codex", "")  # with two to choose from, the first is asked its version
    client = editor(capabilities=FULL_WINDOW)
    request = client.begin_command("od.generate", brief="A page", yes=True)
    family = agent_family(site)
    if flag == "--help":
        wait_until(lambda: client.progress("begin"))
    else:
        assert (
            "Looking for"
            in wait_until(lambda: client.params_of("window/showMessage"))[0]["message"]
        )
    with pytest.raises(RequestError, match="cannot take a message now"):
        client.command("od.send", text="Too early")
    assert len(client.command("od.cancel")["canceled"]) == 1
    with pytest.raises(RequestError, match="no agent was started"):
        client.result(request)
    assert_all_end(family)
    assert len(client.progress("end")) == len(client.progress("begin"))
    assert client.command("od.cancel") == {"canceled": []}


def test_an_answer_that_comes_after_a_cancel_starts_nothing(site, editor, monkeypatch):
    site.use_scripted_agent("write('ran', ''); finish()")
    client, held = editor(answers=dict(ANSWERS)), []
    send = client.send
    monkeypatch.setattr(client, "send", lambda **m: held.append(m) if "result" in m else send(**m))
    request = client.begin_command("od.generate", brief="A page")
    wait_until(lambda: client.params_of("window/showMessageRequest"))
    client.command("od.cancel")
    with pytest.raises(RequestError, match="no agent was started"):
        client.result(request)
    for answer in held:
        send(**answer)
    with pytest.raises(RequestError, match="no run in"):
        client.command("od.showRun")
    assert client.params_of("window/showMessage") == []
    assert "Traceback" not in (site.path.parent / "server.log").read_text()
    assert not (site / "ran").exists()
