import json

from tests.support.editor import FULL_WINDOW
from tests.support.library import contents, git, repository, skill_md, write


def test_list_gives_the_entries_and_the_errors(site):
    site.write("od.toml", "")
    site.write("shop/index.html", "")
    site.write(".od/skills/tide/SKILL.md", skill_md())
    site.write(".od/skills/bad/SKILL.md", "---\nname: [\n---\n")
    listed = json.loads(site.run("library", "list", "--json", cwd=site / "shop").stdout)
    assert {
        "kind": "skill",
        "id": "tide",
        "path": str(site / ".od/skills/tide"),
        "origin": "project",
        "description": "Lays out a timetable.",
        "examples": [],
        "shadows": [],
    } in listed["entries"]
    assert [error["range"]["start"]["line"] for error in listed["errors"]] == [2]
    done = site.run("library", "list", "--kind", "skill")
    assert done.returncode == 0
    assert "project   Lays out a timetable." in done.stdout
    assert "Craft" not in done.stdout
    assert done.stderr.startswith(".od/skills/bad/SKILL.md:2:8: The front matter")


def test_show_says_when_another_kind_has_the_id(site):
    site.write(".od/skills/color/SKILL.md", skill_md(more="od:\n  mode: deck\n"))
    text = site.run("library", "show", "color").stdout
    assert "craft (--kind craft)" in text
    assert text.endswith("Set the timetable in two columns.\n")
    assert (
        json.loads(site.run("library", "show", "color", "--kind", "craft", "--json").stdout)["kind"]
        == "craft"
    )
    unknown = site.run("library", "show", "colour")
    assert (unknown.returncode, 'Did you mean "color"' in unknown.stderr) == (2, True)


def test_check_fails_on_what_list_forgives(site):
    site.write(".od/skills/tide/SKILL.md", skill_md(more="od:\n  mode: slides\n"))
    done = site.run("library", "check")
    assert done.returncode == 1
    assert done.stdout.startswith(".od/skills/tide/SKILL.md:4:9:")
    site.write(".od/skills/tide/SKILL.md", skill_md())
    done = site.run("library", "check", ".od", "--json")
    assert (done.returncode, json.loads(done.stdout)) == (
        0,
        {"ok": True, "checked": 1, "errors": []},
    )


def test_add_takes_a_git_url(site):
    url = repository(
        site.home / "tide.git", {"SKILL.md": skill_md(), "more/b/SKILL.md": skill_md()}
    )
    assert "Added skill tide" in site.run("library", "add", url).stdout
    assert set(contents(site.home / "data")) == {
        "skills/tide/SKILL.md",
        "skills/tide/more/b/SKILL.md",
    }
    done = site.run(
        "library", "add", url, "--subfolder", "more", "--project", "--template", "--json"
    )
    path = str(site / ".od/design-templates/b")
    assert json.loads(done.stdout)["entries"] == [
        {"kind": "template", "id": "b", "path": path, "status": "added"}
    ]


def test_add_fails_if_it_left_something_out(site):
    write(site / "new", {"skills/a/SKILL.md": skill_md(), "skills/bad/SKILL.md": "---\n"})
    done = site.run("library", "add", "new")
    assert (done.returncode, done.stdout.partition(":")[0]) == (1, "new/skills/bad/SKILL.md")
    assert site.run("library", "add", "new/skills/bad").returncode == 2
    assert "neither a folder nor a git address" in site.run("library", "add", "gone").stderr


def test_brand_init_names_what_is_wrong_with_an_entry(site):
    site.write(".od/design-systems/harbour/DESIGN.md", b"caf\xe9")
    assert "Save it as UTF-8" in site.run("brand", "init", "harbour").stderr


def test_an_editor_has_the_commands_and_sees_a_new_entry_at_once(site, editor):
    client = editor(capabilities=FULL_WINDOW)

    def own():
        entries = client.command("od.listLibrary", kind="skill")["entries"]
        return [entry["id"] for entry in entries if entry["origin"] == "project"]

    assert own() == []
    url = repository(site.home / "tide", {"SKILL.md": skill_md()})
    assert client.command("od.addToLibrary", source=url, project=True)["errors"] == []
    assert own() == ["tide"]
    assert client.command("od.showLibrary", id="tide")["needsDesignSystem"] is True
    assert client.command("od.checkLibrary", path=client.uri(".od"))["ok"]


def test_add_says_when_the_project_shadows_it(site):
    site.write(".od/skills/tide/SKILL.md", skill_md())
    write(site / "new", {"tide/SKILL.md": skill_md(), "ebb/SKILL.md": skill_md()})
    done = site.run("library", "add", "new")
    assert done.returncode == 0
    said = (done.stdout + done.stderr).splitlines()
    assert said[1:] == ["Runs here will go on taking tide from .od/skills/tide."]


def test_a_bare_repository_is_told_from_a_folder(site):
    (site / "tide.git").mkdir()
    git(site / "tide.git", "init", "-q", "--bare")
    assert (site / "tide.git").as_uri() in site.run("library", "add", "tide.git").stderr
