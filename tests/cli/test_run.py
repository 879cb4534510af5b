import json
import os
import pty
import signal

import pytest

from tests.support.processes import agent_family, assert_all_end
from tests.support.site import other_rules_off_in_toml


def events_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_real_claude_writes_a_page_and_the_run_is_recorded(site):
    site.write("od.toml", "repair-rounds = 0" + other_rules_off_in_toml())
    page = {"file_path": str(site / "fares.html"), "content": "<section>Lorem ipsum</section>"}
    site.use_real(
        "claude", [{"text": "Writing.", "tool": "Write", "input": page}, {"text": "Done."}]
    )
    done = site.run(
        "run", "--prompt-file", "-", "--yes", "--json", "--model", "haiku", stdin=b"Fares $(x)"
    )
    *events, last = events_of(done)
    assert done.returncode == 0
    assert (last["type"], last["status"], last["files"]) == ("done", "succeeded", ["fares.html"])
    assert [finding["id"] for finding in last["findings"]] == [
        "missing-section-anchor",
        "filler-copy",
    ]
    assert (
        "".join(event["text"] for event in events if event["type"] == "text") == "Writing.\n\nDone."
    )
    request = next(body for body in site.model_requests() if body.get("tools"))
    assert "haiku" in request["model"]
    tools = {tool["name"] for tool in request["tools"]} - {"DeferredToolPlaceholder"}
    assert tools == {
        *("Read", "Write", "Edit", "NotebookEdit", "Glob", "Grep"),
        *("TaskCreate", "TaskUpdate", "TaskList", "TaskGet"),
        *("Bash", "WebFetch", "WebSearch", "Agent"),
    }
    assert site.query("SELECT id, conversation, agent, brief, status FROM runs") == [
        (last["run"], last["conversation"], "claude", "Fares $(x)", "succeeded")
    ]
    stored = site.query("SELECT json FROM events ORDER BY number")
    assert [json.loads(text) for (text,) in stored] == [*events, last]


def test_real_claude_cannot_write_outside_the_folder(site):
    outside = site.path.parent / "outside.html"
    write = {"tool": "Write", "input": {"file_path": str(outside), "content": "a"}}
    site.use_real("claude", [write, {"text": "I wrote it."}])
    *events, last = events_of(site.run("run", "A page", "--yes", "--json"))
    assert {"type": "permission", "request": f"Write: {outside}", "allowed": False} in events
    assert last["status"] == "failed"
    assert "not allowed to write" in last["error"]
    assert not outside.exists()


def test_real_claude_with_a_bad_key_says_how_to_log_in(site):
    site.use_real("claude", [{"status": 401}])
    done = site.run("run", "A page", "--yes")
    assert done.returncode == 1
    assert "claude auth login" in done.stdout


def test_nothing_starts_until_the_folder_is_trusted(site):
    site.use_scripted_agent("write('ran', ''); finish()")
    site.run("trust", "..")
    assert "not trusted" in site.run("run", "A page").stderr
    assert not (site / "ran").exists()
    site.run("trust")
    assert site.run("run", "A page").returncode == 0
    site.run("trust", "--revoke")
    assert site.run("run", "A page").returncode == 2


@pytest.mark.parametrize(("answer", "status"), [(b"1\n", 0), (b"2\n", 2), (b"\n", 2)])
def test_a_terminal_is_asked_about_trust(site, answer, status):
    site.use_scripted_agent("finish()")
    ours, theirs = pty.openpty()
    with site.start("run", "A page", stdin=theirs, stderr=theirs) as process:
        os.write(ours, answer)
        assert process.wait() == status
    assert b"Do you trust this folder?" in os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_cancels_the_run_and_keeps_its_files(site, number):
    site.use_scripted_agent("write('half.html', '<p>'); start_children(); hang()")
    with site.start("run", "A page", "--yes", "--json") as process:
        family = agent_family(site)
        process.send_signal(number)
        last = json.loads(process.communicate()[0].splitlines()[-1])
    assert (process.returncode, last["status"], last["files"]) == (1, "canceled", ["half.html"])
    assert site.query("SELECT status FROM runs") == [("canceled",)]
    assert_all_end(family)


def test_a_crash_is_reported_though_a_child_holds_the_pipes(site):
    site.use_scripted_agent(
        "start_children()\n"
        "print('not json'); say('Half an emoji: \\ud83d'); sys.exit('out of cheese')"
    )
    events = events_of(site.run("run", "A page", "--yes", "--json"))
    assert [event["type"] for event in events] == ["start", "text", "error", "done"]
    assert "exited with 1 before the turn was over: out of cheese" in events[-1]["error"]
    assert_all_end(agent_family(site))


def test_the_result_judges_a_sheet_by_its_pages_and_names_what_is_broken(site):
    site.write("od.toml", other_rules_off_in_toml())
    site.write("old.html", '<link rel=stylesheet href=a.css><p class="a b">Lorem ipsum')
    css = ".a { border-radius: 8px } .b { border-left: 4px solid }"
    site.use_scripted_agent(f"write('a.css', {css!r}); write('a.svg', '<svg><g></svg>'); finish()")
    last = events_of(site.run("run", "A page", "--yes", "--json"))[-1]
    assert [(f["path"], f["id"]) for f in last["findings"]] == [("a.css", "left-accent-card")]
    assert [error["path"] for error in last["errors"]] == ["a.svg"]


def test_an_agents_words_cannot_drive_the_terminal(site):
    site.use_scripted_agent("say('a\\x1b[2J\\rb'); finish()")
    assert "a\ufffd[2J\ufffdb\n" in site.run("run", "A page", "--yes").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([" "], "The brief is empty"),
        (["A page", "--agent", "cluade"], 'Did you mean "claude"?'),
        (["A page", "--out", "../a.html"], "has to go to a file inside"),
        (["A page", "--out", "."], "has to go to a file inside"),
        ([b"caf\xe9"], "not valid Unicode"),
        (["A page", "--attach", "missing.png"], "is not a file"),
        (["A page", "--file", "missing.html"], "does not exist"),
        (["A page", "--effort", "vast"], 'has no effort "vast"'),
        (["A page", "--model=--help"], "is not the name of a model"),
        (["A page", "--orchestrator-workspace", "{}"], "kind: Field required"),
        (["--prompt-file", "missing.md"], "Cannot read the file"),
    ],
)
def test_a_wrong_call_starts_nothing(site, arguments, message):
    site.use_scripted_agent("write('ran', ''); finish()")
    done = site.run("run", "--yes", *arguments)
    assert done.returncode == 2
    assert message in done.stderr
    assert not (site / "ran").exists()


def test_what_is_typed_during_a_run_reaches_the_agent(site):
    site.use_scripted_agent(
        "say('Listening'); start_children()\nwrite('heard.txt', hear()); finish()"
    )
    ours, theirs = pty.openpty()
    with site.start("run", "A page", "--yes", "--json", stdin=theirs) as process:
        agent_family(site)
        os.write(ours, "Make it green, café\n".encode())
        events = [json.loads(line) for line in process.communicate()[0].splitlines()]
    assert "Make it green, café" in site.read("heard.txt")
    assert {"type": "message", "text": "Make it green, café"} in events
    os.close(ours)
    os.close(theirs)


def test_what_an_agent_cannot_take_is_said(site):
    site.configure('[mcp-servers.tides]\ncommand = "tides"')
    site.use_script("deepseek", "print('Noted.')")
    site.write("logo.png", b"\x89PNG")
    *events, done = site.events("A page", "--agent", "deepseek", "--attach", "logo.png")
    images, servers = (event["message"] for event in events if event["type"] == "notice")
    assert "cannot be handed images" in images
    assert servers.endswith("has no channel for your MCP servers, so it runs without tides.")
    assert done["status"] == "succeeded"
    assert "logo.png" in site.query("SELECT prompt FROM runs")[0][0]
