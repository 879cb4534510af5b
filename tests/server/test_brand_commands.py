from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from tests.cli.test_brand import HARBOUR
from tests.cli.test_brand_extract import FERRY
from tests.support.editor import FULL_WINDOW, RequestError
from tests.support.site import wait_until

ASK = "window/showMessageRequest"


def start(editor, answer=None):
    return editor(capabilities=FULL_WINDOW, answers={ASK: answer and {"title": answer}})


def shown(client):
    uri = client.params_of("window/showDocument")[-1]["uri"]
    return Path(unquote(urlsplit(uri).path)).read_text()


def test_show_is_of_the_file_in_hand_as_it_is_typed(site, editor):
    site.write("DESIGN.md", HARBOUR)
    site.write("shop/DESIGN.md", HARBOUR)
    client = start(editor)
    client.open("shop/DESIGN.md", HARBOUR.replace("#14211c", "#000011"), "markdown")
    assert client.command("od.showBrand")["colors"]["text"] == "#000011"
    assert "#000011" in shown(client)
    assert (
        client.command("od.showBrand", path=client.uri("DESIGN.md"))["colors"]["text"] == "#14211c"
    )


def test_init_asks_which_and_opens_the_result(site, editor):
    client = start(editor, "human-approachable")
    assert client.command("od.initBrand")["files"] == ["DESIGN.md", "tokens.css"]
    assert shown(client) == site.read("DESIGN.md")
    assert "name: Human Approachable" in shown(client)


@pytest.mark.parametrize("answer", [None, "Cancel", "Replace"])
def test_only_a_yes_replaces_a_file(site, editor, answer):
    site.write("DESIGN.md", "mine")
    client = start(editor, answer)
    if answer:
        files = client.command("od.initBrand", source="tech-utility")["files"]
        assert bool(files) == (answer == "Replace")
    else:
        with pytest.raises(RequestError, match="nothing was written"):
            client.command("od.initBrand", source="tech-utility")
    assert (
        (site.read("DESIGN.md") != "mine")
        == (site / "tokens.css").exists()
        == (answer == "Replace")
    )


@pytest.mark.parametrize("saved", ["old", None])
def test_unsaved_text_is_never_written_under(site, editor, saved):
    if saved:
        site.write("DESIGN.md", saved)
    client = start(editor, "Replace")
    client.open("DESIGN.md", "typing", "markdown")
    with pytest.raises(RequestError, match="unsaved changes"):
        client.command("od.initBrand", source="tech-utility", force=True)
    assert not (site / "tokens.css").exists()


def test_extract_sees_a_page_that_was_never_saved(site, editor):
    client = start(editor)
    client.open("index.html", '<body style="background: #fffdf8; color: #14211c">Fares')
    assert client.command("od.extractBrand")["roles"]["text"]["value"] == "#14211c"
    assert shown(client) == site.read("DESIGN.md")


@pytest.mark.parametrize("way", ["progress", "request"])
def test_a_cancelled_extraction_writes_nothing_and_can_be_run_again(site, editor, way):
    for number in range(300):
        site.write(f"pages/{number}.html", FERRY)
    client = start(editor)
    request = client.begin_command("od.extractBrand")
    (begun,) = wait_until(lambda: client.progress("begin"))
    if way == "progress":
        client.notify("window/workDoneProgress/cancel", {"token": begun["token"]})
    else:
        client.notify("$/cancelRequest", {"id": request})
    with pytest.raises(RequestError, match=r"stopped|canceled"):
        client.result(request)
    wait_until(lambda: client.progress("end"))
    assert [path.name for path in site.path.iterdir()] == ["pages"]
    assert client.command("od.extractBrand", paths=["pages/0.html"])["pages"] == ["pages/0.html"]


def test_export_asks_for_a_format_and_shows_the_text(site, editor):
    site.write("DESIGN.md", HARBOUR)
    client = start(editor, "tailwind4")
    assert client.command("od.exportBrand")["text"] == shown(client)
    assert "--color-text: #14211c;" in shown(client)
    assert [path.name for path in site.path.iterdir()] == ["DESIGN.md"]


def test_diff_offers_the_saved_version(site, editor):
    site.write("DESIGN.md", HARBOUR)
    client = start(editor, "Its saved version")
    client.open("DESIGN.md", HARBOUR.replace("sm: 4px", "sm: 6px"), "markdown")
    (change,) = client.command("od.diffBrand")["changed"]
    assert (change["old"]["value"], change["new"]["value"]) == ("4px", "6px")
    assert "4px  →  6px" in shown(client)


def test_a_long_library_is_narrowed_down_in_steps(site, editor):
    for number in range(30):
        site.write(f".od/design-systems/a{number:02}/DESIGN.md", HARBOUR)

    class InTurn(dict):
        def get(self, method):
            return {"title": next(self["titles"])} if method == ASK else None

    titles = iter(["A design system from the library", "a13 … a25", "a20"])
    client = editor(answers=InTurn(titles=titles))
    assert client.command("od.initBrand")["source"]["id"] == "a20"
    assert [len(params["actions"]) for params in client.params_of(ASK)] == [6, 3, 13]
