"""From a plain agent's reply to files. `deepseek` is a script here."""

import codecs
import json

import pytest

from od_lsp.agents.events import Text
from od_lsp.studio.run import courier
from od_lsp.studio.run.courier import Courier
from od_lsp.text.files import read_text
from tests.support.editor import FULL_WINDOW


def block(name, content="new", kind="text/html", title=""):
    return f'<artifact identifier="{name}" type="{kind}" title="{title}">\n{content}\n</artifact>\n'


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return {path.relative_to(folder).as_posix(): path.read_text().strip() for path in found}


def deliver(folder, reply, subject=None, **options):
    carrier = Courier(folder, subject and folder / subject)
    events = list(carrier.sift(Text(text=reply)))
    return events + carrier.deliver(**{"may_replace": True, **options})


def use_agent(site, reply, then=""):
    script = f"""
        import sys
        if "exec" in sys.argv:
            open("../prompt", "w").write(sys.argv[-1])
            print({reply!r})
            {then}
        """
    site.use_script("deepseek", script)


def run(site, reply, *arguments, then=""):
    use_agent(site, reply, then)
    return site.events("Fares", "--agent", "deepseek", *arguments)


def told(events, kind):
    return [each.get("message") or each.get("text") for each in events if each["type"] == kind]


@pytest.mark.parametrize(
    ("reply", "name"),
    [
        (block("Winter Fares_2!"), "winter-fares_2.html"),
        (block("../../x"), "x.html"),
        (block("/etc/x", kind="css"), "etc-x.css"),
        (block("C:\\x:y", kind="image/svg+xml"), "c-x-y.svg"),
        (block(".git/config", kind="text/x-markdown"), "git-config.md"),
        (block("index.html", kind="TEXT/HTML; charset=utf-8"), "index.html"),
        (block("..", title="The Map"), "the-map.html"),
        (block("渡し船"), "artifact.html"),
        (block("NUL"), "nul-page.html"),
        (block("a" * 99), f"{'a' * 60}.html"),
        (block("a", "<!DOCTYPE html>", kind=""), "a.html"),
    ],
)
def test_names(site, reply, name):
    deliver(site.path, reply)
    assert list(files_in(site.path.parent)) == [f"site/{name}"]


def test_a_name_that_is_taken_gets_a_number_and_no_link_is_followed(site):
    site.write("a.html", "mine")
    (site / "a-2.html").symlink_to(site.home / "nothing")
    (site / "a-3.html").mkdir()
    deliver(site.path, block("a", "one") + block("a", "two"), unsaved=[site / "a-4.html"])
    assert files_in(site.path.parent) == {
        "site/a.html": "mine",
        "site/a-5.html": "one",
        "site/a-6.html": "two",
    }


@pytest.mark.parametrize(
    ("subject", "reply", "after"),
    [
        ("a.html", block("b", "b") + block("a"), {"a.html": "new", "b.html": "b"}),
        ("a.html", block("b", title="a"), {"a.html": "mine", "b.html": "new"}),
        ("a.html", block("a", kind="css"), {"a.html": "mine", "a.css": "new"}),
        ("a.html", block("a.html", kind="css"), {"a.html": "mine", "a-html.css": "new"}),
        ("a.html", block("a", "draft") + block("a"), {"a.html": "new", "a-2.html": "draft"}),
        ("a.html", block("a", " "), {"a.html": "mine"}),
        (
            "p/a.html",
            block("p/a.html") + block("s", "s", "css"),
            {"p/a.html": "new", "p/s.css": "s"},
        ),
        ("p/a.html", block("q/a"), {"p/a.html": "mine", "p/q-a.html": "new"}),
        ("Über uns.htm", block("über-uns"), {"Über uns.htm": "new"}),
        ("渡し船.html", block("時刻表"), {"渡し船.html": "mine", "artifact.html": "new"}),
        ("Card.vue", block("card.vue", kind="text/plain"), {"Card.vue": "new"}),
        ("Card.vue", block("card", kind="css"), {"Card.vue": "mine", "card.css": "new"}),
    ],
    ids=range(12),
)
def test_only_an_artifact_named_for_the_file_replaces_it(site, subject, reply, after):
    site.write(subject, "mine")
    deliver(site.path, reply, subject)
    assert files_in(site.path) == after


def test_a_file_yet_to_be_made_takes_the_only_artifact_of_its_kind(site):
    deliver(site.path, block("s", "s", "css") + block("b"), "p/a.html")
    assert files_in(site.path) == {"p/a.html": "new", "p/s.css": "s"}
    events = deliver(site.path, block("b") + block("c"), "q/a.html")
    assert set(files_in(site / "q")) == {"b.html", "c.html"}
    assert "No artifact was named for a.html" in events[-1].message


@pytest.mark.parametrize("why", ["unsaved", "read-only", "a link to elsewhere"])
def test_a_file_that_may_not_be_replaced_gets_a_neighbour(site, why):
    page = site.write("a.html", "mine")
    if why == "read-only":
        page.chmod(0o444)
    elif why != "unsaved":
        page.symlink_to(page.rename(site.home / "a.html"))
    events = deliver(site.path, block("a"), "a.html", unsaved=[page] * (why == "unsaved"))
    assert (site.read("a.html"), site.read("a-2.html")) == ("mine", "new\n")
    assert events[-1].message == "a.html was kept; see a-2.html instead."


def test_a_folder_that_now_leads_elsewhere_is_not_written(site):
    (site / "p").symlink_to(site.home)
    events = deliver(site.path, block("a") + block("b"), "p/a.html")
    assert files_in(site.home) == {}
    assert [event.text for event in events if event.type == "text"].count("new\n") == 2


def test_a_replaced_file_keeps_its_line_ends_and_reads_as_it_was_meant(site):
    site.write("a.html", b"mine\r\n")
    deliver(site.path, block("a", "é\nb") + block("b", '<meta charset="latin1">é'), "a.html")
    assert site.read("a.html") == "é\r\nb\r\n"
    saved = read_text(site / "b.html")
    assert (saved.text, saved.bom) == ('<meta charset="latin1">é\n', codecs.BOM_UTF8)


def test_what_is_over_a_runs_limits_stays_in_the_reply(site, monkeypatch):
    events = deliver(site.path, "".join(block(f"p{n}", f"page {n}") for n in range(51)))
    assert len(files_in(site.path)) == 50
    assert "".join(event.text for event in events if event.type == "text").strip() == "page 50"
    monkeypatch.setattr(courier, "MAX_CHARACTERS", 6)
    deliver(site.home, block("a") + block("b"))
    assert list(files_in(site.home)) == ["a.html"]


def test_a_run_saves_lints_and_describes_its_artifacts(site):
    page = block("pitch", "<p>Lorem ipsum dolor sit amet</p>", title="The pitch")
    reply = f"Two files.\n{page}{block('s', 'a {}', 'css')}I wrote pitch.html."
    *events, done = run(site, reply, "--repair-rounds", "0")
    assert (done["status"], done["files"]) == ("succeeded", ["pitch.html", "s.css"])
    assert "filler-copy" in [finding["id"] for finding in done["findings"]]
    assert "".join(told(events, "text")).split() == ["Two", "files.", "I", "wrote", "pitch.html."]
    assert set(files_in(site.path)) == {"pitch.html", "s.css"}
    kept = {
        name: json.loads(text) for name, text in site.query("SELECT file, manifest FROM artifacts")
    }
    keys = ("version", "kind", "renderer", "exports", "title", "primary")
    assert {name: [*map(manifest.get, keys)] for name, manifest in kept.items()} == {
        "pitch.html": [1, "deck", "deck-html", ["html", "pdf", "zip"], "The pitch", True],
        "s.css": [1, "code-snippet", "code", ["txt", "zip"], "s.css", None],
    }


def test_sidecars_on_request_keep_what_was_there(site):
    site.write("p/a.html", "mine")
    site.write("p/a.html.artifact.json", '{"createdAt": "2020", "status": "error", "metadata": {}}')
    site.write("p/b.html.artifact.json", "My notes")
    (site / "p/c.html.artifact.json").symlink_to(site.home / "elsewhere")
    events = run(site, "".join(map(block, "abcd")), "--sidecars", "--file", "p/a.html")
    renewed, new = (json.loads(site.read(f"p/{name}.html.artifact.json")) for name in "ad")
    assert (renewed["createdAt"], renewed["status"], renewed["metadata"]) == (
        "2020",
        "complete",
        {},
    )
    assert (new["entry"], new["kind"], new["createdAt"]) == ("d.html", "html", new["updatedAt"])
    assert site.read("p/b.html.artifact.json") == "My notes"
    assert not (site.home / "elsewhere").exists()
    assert sum("left alone" in notice for notice in told(events, "notice")) == 2


@pytest.mark.parametrize(
    ("arguments", "then", "after"),
    [
        (["--file", "a.html"], "", {"a.html": "new"}),
        (["--out", "a.html"], "", {"a.html": "new"}),
        ([], "", {"a.html": "My fares", "a-2.html": "new"}),
        (["--file", "a.html"], "sys.exit(3)", {"a.html": "My fares", "a-2.html": "new"}),
        (
            ["--out", "a.html"],
            "open('a.html', 'w').write('saved')",
            {"a.html": "saved", "a-2.html": "new"},
        ),
    ],
    ids=["file", "out", "neither", "crash", "changed meanwhile"],
)
def test_a_run_replaces_only_the_file_that_it_was_about(site, arguments, then, after):
    site.write("a.html", "My fares")
    run(site, block("a"), *arguments, then=then)
    assert files_in(site.path) == after
    assert ("My fares" in site.read("../prompt")) == bool(arguments)


@pytest.mark.parametrize(
    ("reply", "code", "words"),
    [
        ('<artifact identifier="a" type="html"><h1>Fa', "unwritten", "never closed"),
        (block("a", kind="text/javascript"), "unwritten", "text/javascript"),
        ("I wrote index.html.", "unwritten", "index.html"),
        ("Error: Invalid API key", "login", "Log in with"),
        ("", "crashed", "exited with 0"),
    ],
)
def test_a_run_that_delivers_nothing_says_why(site, reply, code, words):
    *events, done = run(site, reply)
    assert (done["status"], done["errorCode"]) == ("failed", code)
    assert words in done["error"]
    assert "".join(told(events, "text")).strip() in reply
    assert files_in(site.path) == {}


def test_a_refusal_on_standard_error_alone_is_understood(site):
    done = run(site, "", then="print('Rate limit reached', file=sys.stderr)")[-1]
    assert done["errorCode"] == "quota"


def test_a_file_with_unsaved_changes_in_the_editor_is_kept(site, editor):
    site.write("a.html", "mine")
    use_agent(site, block("a"))
    answers = {"window/showMessageRequest": {"title": "Run without saving"}}
    client = editor(capabilities=FULL_WINDOW, answers=answers)
    client.open("a.html")
    client.change("a.html", "mine, and more")
    done = client.command("od.generate", brief="Fares", agent="deepseek", file="a.html", yes=True)
    assert (done["status"], done["files"]) == ("succeeded", ["a-2.html"])
    assert files_in(site.path) == {"a.html": "mine", "a-2.html": "new"}
