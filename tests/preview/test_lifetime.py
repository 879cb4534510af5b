"""Starting and ending, in the terminal and in a plain editor."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.preview.visiting import Http, Visit
from tests.support.processes import agent_family, assert_all_end
from tests.support.site import PATIENCE, wait_until


@pytest.fixture
def opened(site):
    """Where a stand-in for the browser, a talkative one, notes its address."""
    noted = site.path.parent / "opened"
    script = f"import sys; print('noise'); open({str(noted)!r}, 'w').write(sys.argv[1])"
    site.env["BROWSER"] = str(site.use_script("browser", script))
    site.write("index.html", "<p>\n  <b>Fares</b>")
    site.write("webbrowser.py", "raise SystemExit('a module of the project was run')")
    return lambda: noted.exists() and noted.read_text()


@contextmanager
def previewing(site, *arguments):
    with site.start("preview", *arguments) as process:
        try:
            first = process.stdout.readline().decode()
            with Http(site, process) as http:
                yield process, first, http
        finally:
            process.kill()


def test_the_terminal_prints_the_address_opens_it_and_ends_at_ctrl_c(site, opened):
    with previewing(site) as (process, first, http):
        shown = Visit(http, first.strip())
        assert wait_until(opened) == shown.url
        shown.act("jump", **shown.element("b")).json()
        site.write("paused.mp4", bytes(30_000_000))
        with http.unread("GET", shown.base + "paused.mp4"):
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, out) == (0, b"index.html:2:3\n")
    assert err == b"Previewing index.html. Ctrl-C stops it.\n"


def test_a_signal_during_a_run_ends_the_agent_and_the_preview(site, opened):
    site.use_scripted_agent("start_children(); hang()")
    site.run("trust")
    with previewing(site, "index.html", "--json", "--no-open") as (process, first, http):
        assert json.loads(first)["path"] == str(site / "index.html")
        shown = Visit(http, json.loads(first)["url"])
        shown.comment("b", "Bolder")
        shown.act("send").json()
        family = agent_family(site)
        process.terminate()
        out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, err, opened()) == (0, b"", False)
    assert json.loads(out.splitlines()[-1])["status"] == "canceled"
    assert_all_end(family)


def test_real_claude_gets_a_comment_with_its_element(site):
    site.write("index.html", '<p>\n  <b class="p-1.5 fare">Fares</b>')
    sheet = {"file_path": str(site / "a.css"), "content": "b { font-weight: 900 }"}
    site.use_real("claude", [{"tool": "Write", "input": sheet}, {"text": "Done."}])
    site.run("trust")
    with previewing(site, "--no-open") as (_, first, http):
        shown = Visit(http, first.strip())
        shown.comment("b", "Bolder")
        assert shown.send()["run"]["message"].startswith("Wrote a.css")
    assert "Bolder\\n\\nOn `b.p-1.5` (line 2, from column 3)." in json.dumps(site.model_requests())


def test_it_says_when_the_page_is_not_there(site):
    with previewing(site, "indx.html", "--no-open") as (process, _, _):
        assert b"indx.html, which does not exist yet" in process.stderr.readline()


def test_a_wrong_page_is_a_usage_error(site):
    done = site.run("preview", "../a.html", "--no-open")
    assert (done.returncode, done.stdout) == (2, "")
    assert "outside the workspace" in done.stderr


def test_an_editor_that_shows_no_documents_gets_a_browser_and_messages(site, opened, editor):
    client = editor()
    url = client.command("od.preview")["url"]
    assert wait_until(opened) == url
    with Http(site, client.process) as http:
        shown = Visit(http, url)
        shown.act("jump", **shown.element("b")).json()
    wait_until(lambda: len(client.params_of("window/showMessage")) == 2)
    assert [params["message"] for params in client.params_of("window/showMessage")] == [
        f"The preview is at {url}",
        f"It is at {site / 'index.html'}:2:3",
    ]
    site.write("paused.mp4", bytes(30_000_000))
    with Http(site, client.process) as http, http.unread("GET", shown.base + "paused.mp4"):
        client.request("shutdown")
        client.notify("exit")
        assert client.process.wait(PATIENCE) == 0
    assert "Traceback" not in (site.path.parent / "server.log").read_text()


def test_the_language_server_starts_without_the_http_server():
    code = "import sys, od_lsp.cli.serve; print({'uvicorn', 'starlette'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
