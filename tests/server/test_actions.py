import pytest

PAGE = """<style>
  :root { --accent: #6366f1 }
  a { color: #6366f1; background: #6366f1 }
</style>
<h1>🚀 Fares</h1>
"""
INDIGO = ["ai-default-indigo"] * 2


@pytest.fixture
def client(editor):
    client = editor()
    client.open("a.html", PAGE)
    client.expect("a.html", *INDIGO, "emoji-icon")
    return client


def test_a_quick_fix_from_anywhere_on_the_line(client):
    actions = client.actions("a.html", (4, 0, 4, 0), only=["quickfix"])
    assert list(actions) == [
        "Remove the emoji (may change the look)",
        "Suppress emoji-icon on this line",
        "Suppress emoji-icon in this file",
    ]
    client.apply("a.html", actions["Remove the emoji (may change the look)"])
    client.expect("a.html", *INDIGO)
    assert client.actions("a.html", (1, 0, 1, 0), only=["quickfix"]) == {}


def test_fix_all_applies_only_safe_fixes(client):
    (action,) = client.actions("a.html", (0, 0, 0, 0), only=["source.fixAll"]).values()
    assert action["kind"] == "source.fixAll.od"
    client.apply("a.html", action)
    client.expect("a.html", "emoji-icon")


@pytest.mark.parametrize("scope", ["on this line", "in this file"])
def test_suppressing(client, scope):
    client.apply(
        "a.html", client.actions("a.html", (2, 15, 2, 15))[f"Suppress ai-default-indigo {scope}"]
    )
    client.expect("a.html", "emoji-icon")


def test_an_edit_is_made_for_the_latest_text_and_names_its_version(editor):
    client = editor(capabilities={"workspace": {"workspaceEdit": {"documentChanges": True}}})
    client.open("a.html", PAGE)
    client.change("a.html", "\n\n", (0, 0, 0, 0))
    action = client.actions("a.html", (4, 15, 4, 15))["Use var(--accent)"]
    (change,) = action["edit"]["documentChanges"]
    assert action["isPreferred"]
    assert change["textDocument"]["version"] == 2
    assert change["edits"][0]["range"]["start"] == {"line": 4, "character": 13}
