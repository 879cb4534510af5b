"""`od-lsp runs`, in the terminal and in the editor, on runs of a scripted agent."""

import json
import os
import pty
import signal
import subprocess
import sys
from urllib.parse import unquote, urlparse

import pytest

from tests.support.bench import picture
from tests.support.editor import FULL_WINDOW, RequestError
from tests.support.processes import agent_family, is_alive
from tests.support.site import OD_LSP, wait_until

WRITES = 'write_with_tool("index.html", "<p>New</p>\\n"); say("Done."); finish()'
WAITS = """
write("../waiting", "")
while not os.path.exists("../go"):
    time.sleep(0.01)
"""
DIES_BEFORE_REPLACING_B = """
import os, sys
from od_lsp.cli.main import main
sys.addaudithook(lambda e, a: e == "os.rename" and str(a[1]).endswith("/b") and os.kill(os.getpid(), 9))
main()
"""
HANGS_WHEN_DONE = """
import sys
from od_lsp.cli.main import main
from od_lsp.cli.terminal import TerminalPort
show = TerminalPort._print
TerminalPort._print = lambda port, e: show(port, e) or (e.type == "done" and sys.stdin.read())
main()
"""


def runs(site, *arguments, **options):
    return json.loads(site.run("runs", *arguments, "--json", **options).stdout)


def noted(site, text):
    journals = (site.home / "data/checkpoints/runs").glob("*.journal")
    return any(text in path.read_text() for path in journals)


def test_a_run_is_listed_shown_diffed_replayed_and_undone(site):
    site.write("index.html", "<p>Old</p>\n")
    first = picture(site.path)
    site.use_scripted_agent(
        'say("\\x1b[2J"); pathlib.Path(os.fsdecode(b"\\x1b\\xff.svg")).write_bytes(b"\\0");'
        + WRITES
    )
    scratch = {"kind": "scratch", "sourceRef": "main"}
    events = site.events(
        "A \x1b page", "--sidecars", "--orchestrator-workspace", json.dumps(scratch)
    )
    done, odd = events[-1], os.fsdecode(b"\x1b\xff.svg")
    assert done["files"] == ["index.html", odd]
    package = runs(site, "show", done["run"][:5])
    assert package["schema"] == "open-design.run-result-package.v1"
    expected = {"id": done["run"], "conversationId": done["conversation"], "exitCode": 0}
    assert package["run"].items() >= (expected | {"status": "succeeded"}).items()
    assert package["workspace"] == {
        "storage": {"kind": "folder-backed", "baseDir": str(site.path)},
        "provenance": {
            "kind": "orchestrator-scratch",
            "writeback": "external",
            "sourceRef": "main",
            "sourceLabel": None,
            "baseRevision": None,
        },
    }
    page = package["artifacts"][0]
    assert (page["file"], page["kind"]) == ("index.html", "html")
    assert page["manifest"] == json.loads(site.read("index.html.artifact.json"))
    assert runs(site, "list")["runs"] == [package["run"]]
    assert runs(site, "list", cwd=site.home)["runs"] == []
    assert runs(site, "list", "--all", cwd=site.home)["runs"] == [package["run"]]
    changes = [[*change.values()][:3] for change in runs(site, "diff")["changes"]]
    assert [odd, "created", True] in changes
    (site.agents / "claude").unlink()
    replayed = site.run("runs", "replay", "--json").stdout.splitlines()
    assert [json.loads(line) for line in replayed] == events
    said = {verb: site.run("runs", verb) for verb in ("list", "show", "diff", "replay", "undo")}
    assert not any("\x1b" in each.stdout + each.stderr for each in said.values())
    assert done["conversation"] in said["list"].stdout
    assert "changed  index.html" in said["show"].stdout
    assert "-<p>Old</p>\n+<p>New</p>\n" in said["diff"].stdout
    assert 'Binary files /dev/null and "b/\\033\\377.svg" differ' in said["diff"].stdout
    assert "Done." in said["replay"].stdout
    assert (said["undo"].returncode, "--keep-edits" in said["undo"].stderr) == (2, True)
    undone = runs(site, "undo", "--yes")
    assert (undone["restored"], picture(site.path)) == (["index.html"], first)
    undo, run = runs(site, "list")["runs"]
    assert (undo["undoes"], undo["conversationId"]) == (run["id"], done["conversation"])
    assert run["undoneBy"] == undone["run"]


def test_a_wrong_or_ambiguous_id_says_what_to_do(site):
    assert "no run in" in site.run("runs", "show").stderr
    site.use_scripted_agent("os.kill(os.getpid(), 9)")
    for _ in range(2):
        site.events("A page")
    assert runs(site, "show")["run"].items() >= {"signal": "SIGKILL", "exitCode": None}.items()
    site.query("UPDATE runs SET id = 'ab' || rowid")
    assert "could be ab2, ab1" in runs(site, "show", "ab")["message"]
    for wrong in ("%", "a_", "../x"):
        assert "There is no run" in runs(site, "undo", wrong)["message"]
    assert runs(site, "show", os.fsdecode(b"\xff"))["type"] == "error"


def test_the_terminal_asks(site):
    site.use_scripted_agent(WRITES)
    site.events("A page")
    site.write("index.html", "Mine")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"3\n1\n")
    for status, is_kept in ((1, True), (0, False)):
        with site.start("runs", "undo", stdin=terminal, stderr=terminal) as process:
            process.communicate()
        assert (process.returncode, (site / "index.html").exists()) == (status, is_kept)
    assert b"Changed since the run: index.html" in os.read(keyboard, 10_000)
    os.close(keyboard)
    os.close(terminal)


def test_git_is_never_touched(site):
    site.write("index.html", "Committed")
    site.write(".gitignore", ".env\n")
    site.write(".env", "KEY=1")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for words in (["init"], ["add", "."], ["commit", "-m", "First"]):
        subprocess.run([*git, *words], cwd=site.path, env=site.env, check=True)
    site.write("index.html", "Not committed")
    first = picture(site.path)

    def times():
        return {path: path.lstat().st_ctime_ns for path in (site / ".git").rglob("*")}

    untouched = times()
    site.use_scripted_agent('write_with_tool(".env", ""); ' + WRITES)
    assert site.events("A page")[-1]["files"] == [".env", "index.html"]
    assert "-KEY=1" in site.run("runs", "diff").stdout
    assert runs(site, "undo")["restored"] == [".env", "index.html"]
    assert (picture(site.path), times()) == (first, untouched)


def test_a_killed_run_holds_no_lock_and_can_be_reviewed_and_undone(site):
    site.write("index.html", "Old\n")
    site.write("sub/notes", "Old\n")
    site.use_scripted_agent(
        'write_with_tool("index.html", "New\\n"); write_with_tool("a/new", "New")\n'
        "import signal; signal.signal(15, signal.SIG_IGN); start_children(); hang()"
    )
    with site.start("run", "A page", "--yes", "--json") as process:
        run = json.loads(process.stdout.readline())["run"]
        family = agent_family(site)
        wait_until(lambda: noted(site, "a/new"))
        assert runs(site, "show")["run"]["status"] == "running"
        refusal = f"Run {run} is working in this folder"
        assert refusal in site.run("run", "Another", cwd=site / "sub").stderr
        assert refusal in site.run("runs", "undo", run).stderr
        process.send_signal(signal.SIGKILL)
    site.write("sub/notes", "Mine\n")
    refused = site.run("runs", "undo").stderr
    assert not any(map(is_alive, family))
    assert ("sub/notes" in refused, "index.html" in refused) == (True, False)
    assert "failed (interrupted)" in site.run("runs", "list").stdout
    site.use_scripted_agent('write_with_tool("later", "Later"); finish()')
    assert site.events("Another")[-1]["status"] == "succeeded"
    changed = [each["path"] for each in runs(site, "diff", run)["changes"]]
    assert changed == ["a/new", "index.html", "sub/notes"]
    last = json.loads(site.run("runs", "replay", run, "--json").stdout.splitlines()[-1])
    assert (last["type"], last["status"], last["files"]) == ("done", "failed", changed)
    runs(site, "undo", run, "--keep-edits")
    assert {name: text for name, (_, text) in picture(site.path).items()} == {
        "index.html": b"Old\n",
        "later": b"Later",
        "sub": None,
        "sub/notes": b"Mine\n",
    }


@pytest.mark.parametrize("where", ["editor", "terminal"])
def test_what_the_editor_saves_during_a_run_is_never_lost(site, editor, where):
    site.write("index.html", "Old")
    site.use_scripted_agent(WAITS + WRITES)
    answers = {"window/showMessageRequest": {"title": "Keep those and undo the rest"}}
    client = editor(capabilities=FULL_WINDOW, answers=answers)
    client.open("index.html")
    if where == "editor":
        request = client.begin_command("od.generate", brief="A page", yes=True)
    else:
        process = site.start("run", "A page", "--yes")
    wait_until((site.path.parent / "waiting").exists)
    client.change("index.html", "Mine")
    site.write("index.html", "Mine")
    client.notify("textDocument/didSave", {"textDocument": {"uri": client.uri("index.html")}})
    wait_until(lambda: noted(site, "saved"))
    site.write("../go", "")
    client.result(request) if where == "editor" else process.communicate()
    assert site.read("index.html") == "<p>New</p>\n"
    assert client.command("od.undoRun")["kept"] == [
        {"path": "index.html", "reason": "changed-during"}
    ]
    assert site.read("index.html") == "Mine"


def test_the_editor_reviews_and_never_touches_an_unsaved_buffer(site, editor):
    site.write("index.html", "<p>Old</p>\n")
    site.use_scripted_agent(WRITES)
    client = editor(capabilities=FULL_WINDOW)
    run = client.command("od.generate", brief="A page", yes=True)["run"]

    def shown(command):
        client.command(command)
        with open(
            unquote(urlparse(client.params_of("window/showDocument")[-1]["uri"]).path)
        ) as file:
            return file.read()

    assert run in shown("od.listRuns")
    assert "changed  index.html" in shown("od.showRun")
    assert "+<p>New</p>" in shown("od.diffRun")
    assert client.command("od.replayRun", run=run)["events"] == len(
        site.query("SELECT 1 FROM events")
    )
    assert "Wrote index.html" in client.progress("end")[1]["value"]["message"]
    client.open("index.html")
    client.change("index.html", "Typing")
    with pytest.raises(RequestError, match="unsaved changes in the editor: index"):
        client.command("od.undoRun")
    assert site.read("index.html") == "<p>New</p>\n"
    client.answers["window/showMessageRequest"] = {"title": "Undo all"}
    assert client.command("od.undoRun")["restored"] == ["index.html"]
    assert site.read("index.html") == "<p>Old</p>\n"
    assert not client.params_of("workspace/applyEdit") + client.params_of("od/save")


def test_an_undo_killed_halfway_is_taken_back(site):
    site.use_scripted_agent('[write_with_tool(name, "New") for name in "abc"]; finish()')
    for name in "abc":
        site.write(name, "Old")
    site.events("A page")
    left, od_lsp = picture(site.path), site.od_lsp
    site.od_lsp = [sys.executable, "-c", DIES_BEFORE_REPLACING_B]
    assert site.run("runs", "undo").returncode == -signal.SIGKILL
    assert [site.read(name) for name in "abc"] == ["Old", "New", "New"]
    site.od_lsp = od_lsp
    cut = runs(site, "show")["run"]
    assert cut["errorCode"] == "interrupted"
    assert runs(site, "undo", cut["id"])["status"] == "succeeded"
    assert picture(site.path) == left


def test_an_undo_brings_the_diagnostics_up_to_date(site, editor):
    site.write("index.html", "<p>Fares</p>")
    site.use_scripted_agent(
        '[write_with_tool(n, "<p>Lorem ipsum</p>") for n in ("index.html", "new.html")]; finish()'
    )
    client = editor()
    client.command("od.generate", brief="A page", yes=True)
    for name in ("index.html", "new.html"):
        client.expect(name, "filler-copy")
    client.command("od.undoRun")
    for name in ("index.html", "new.html"):
        client.expect(name)


def test_real_claude_is_undone_with_no_question(site):
    site.write("index.html", "<p>Old</p>")
    first, page = picture(site.path), str(site / "index.html")
    site.use_real(
        "claude",
        [
            {"tool": "Read", "input": {"file_path": page}},
            {
                "tool": "Edit",
                "input": {"file_path": page, "old_string": "Old", "new_string": "New"},
            },
            {
                "tool": "Edit",
                "input": {"file_path": page, "old_string": "New", "new_string": "Newer"},
            },
            {
                "tool": "Write",
                "input": {"file_path": str(site / "css/site.css"), "content": "a {}"},
            },
            {"text": "Done."},
        ],
    )
    assert site.events("A page")[-1]["files"] == ["index.html", "css/site.css"]
    assert site.read("index.html") == "<p>Newer</p>"
    assert runs(site, "undo")["status"] == "succeeded"
    assert picture(site.path) == first


def test_the_folder_is_free_by_the_time_that_a_run_says_it_is_done(site):
    site.use_scripted_agent(WRITES)
    site.od_lsp = [sys.executable, "-c", HANGS_WHEN_DONE]
    with site.start("run", "A page", "--yes", "--json") as process:
        next(line for line in process.stdout if json.loads(line)["type"] == "done")
        site.od_lsp = OD_LSP
        assert runs(site, "undo")["removed"] == ["index.html"]
        process.communicate()
