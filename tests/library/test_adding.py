import json
import os
from pathlib import Path

import anyio
import pytest

from od_lsp.errors import UserError
from od_lsp.library import adding, cloning
from od_lsp.library.recognising import places_at
from od_lsp.library.remotes import Remote, remote_of, without_credentials
from tests.support.library import DESIGN, contents, git, repository, skill_md, write

ROOT = {
    "skills/a/SKILL.md": skill_md(),
    "design-templates/t/SKILL.md": skill_md(),
    "design-systems/h/DESIGN.md": DESIGN,
    "craft/ink.md": "Ink.",
}
MANIFEST = json.dumps(
    {"schemaVersion": "od-design-system-project/v1", "id": "quay", "assetsDir": "assets"}
)


@pytest.fixture
def add(tmp_path):
    def add(files, named="", **options):
        source = write(tmp_path / "from", files) / named
        added = adding.add(places_at(source, add.problems), add.root, add.problems, **options)
        return {f"{each.kind} {each.id}": each.status for each in added}

    add.root, add.problems = tmp_path / "to", []
    return add


def test_a_root_is_copied_less_what_is_no_entry(add):
    assert set(add(ROOT | {"DESIGN.md": DESIGN, "skills/a/.git/HEAD": ""}).values()) == {"added"}
    assert contents(add.root) == ROOT
    assert set(add({}).values()) == {"unchanged"}


@pytest.mark.parametrize(
    ("files", "named", "entry"),
    [
        (ROOT, "skills/a", "skill a"),
        (ROOT, "skills/a/SKILL.md", "skill a"),
        (ROOT, "design-templates/t", "template t"),
        (ROOT, "design-templates", "template t"),
        (ROOT, "craft/ink.md", "craft ink"),
        ({"SKILL.md": skill_md("tide")}, "", "skill tide"),
        ({".claude/skills/a/SKILL.md": skill_md(), "skills/notes/x.txt": ""}, "", "skill a"),
        ({"a/SKILL.md": skill_md(), "docs/x.md": ""}, "", "skill a"),
        (
            {"DESIGN.md": DESIGN, "manifest.json": json.dumps({"id": "harbour"})},
            "",
            "design-system harbour",
        ),
        (
            {"DESIGN.md": DESIGN, "manifest.json": json.dumps({"id": "../up"})},
            "",
            "design-system from",
        ),
    ],
)
def test_what_a_folder_holds_is_recognised(add, files, named, entry):
    assert add(files, named) == {entry: "added"}


CLUTTER = {".env": "KEY=1", "tax.pdf": "", "photos/a.png": ""}


@pytest.mark.parametrize(
    ("own", "other", "kept_in"),
    [
        (
            {"DESIGN.md": DESIGN, "tokens.css": ":root{}"},
            {"SKILL.md": skill_md(), "assets/a.js": "", "manifest.json": '{"icons": []}'},
            "design-systems/harbour",
        ),
        ({"DESIGN.md": "Ink: #112233"}, {}, "design-systems/from"),
        (
            {"DESIGN.md": DESIGN, "manifest.json": MANIFEST, "assets/logo.svg": ""},
            {},
            "design-systems/quay",
        ),
        (
            {"SKILL.md": skill_md("tide", body="Read notes.md. Run `lib/a.py`.")}
            | {"notes.md": "", "lib/b.py": "", "scripts/c.sh": ""},
            {"DESIGN.md": DESIGN},
            "skills/tide",
        ),
        ({"SKILL.md": skill_md()}, {}, "skills/from"),
    ],
)
def test_a_file_that_is_named_does_not_bring_all_that_lies_beside_it(add, own, other, kept_in):
    add(own | other | CLUTTER, next(iter(own)))
    assert contents(add.root) == {f"{kept_in}/{name}": text for name, text in own.items()}


@pytest.mark.parametrize(("folder", "name"), [("tide", "tide"), ("skills/tide", None)])
def test_a_file_that_is_named_brings_a_folder_that_is_its_own(add, folder, name):
    files = {"SKILL.md": skill_md(name), "helper.py": ""}
    add({f"{folder}/{file}": text for file, text in files.items()}, f"{folder}/SKILL.md")
    assert contents(add.root / "skills/tide") == files


@pytest.mark.parametrize("force", [False, True])
def test_a_named_skill_does_not_replace_another_for_its_folders_name(add, force):
    mine = {"skills/a/SKILL.md": skill_md("mine")}
    write(add.root, mine)
    new = {"a/SKILL.md": skill_md("tide"), "a-2/SKILL.md": skill_md()}
    assert add(new, force=force) == {"skill tide": "added", "skill a-2": "added"}
    assert contents(add.root).items() >= mine.items()
    assert set(add({}).values()) == {"unchanged"}


@pytest.mark.parametrize(
    ("file", "advice"),
    [("skill.md", "Rename skill.md."), ("SKILL.md.txt", "Rename"), ("b/SKILL.md", "b/ has one")],
)
def test_a_document_that_is_nearly_in_place_is_pointed_out(add, file, advice):
    assert add({f"skills/a/{file}": skill_md()}) == {}
    assert advice in add.problems[0].message


def test_only_takes_those_named(add):
    assert list(add(ROOT, only=["t", "ink"])) == ["template t", "craft ink"]
    with pytest.raises(UserError, match='Did you mean "ink"'):
        add({}, only=["inc"])


@pytest.mark.parametrize(
    "mine",
    [
        {"skills/a/SKILL.md": skill_md(), "skills/a/notes": "Mine"},
        {"skills/b/SKILL.md": skill_md("a")},
        {"skills/a": "A file"},
    ],
)
def test_nothing_is_replaced_without_force(add, mine):
    write(add.root, mine)
    with pytest.raises(UserError, match="--force"):
        add(ROOT)
    assert contents(add.root) == mine
    assert add({}, force=True)["skill a"] == "replaced"
    assert contents(add.root) == ROOT


@pytest.mark.parametrize("failing", range(5))
def test_a_move_that_fails_takes_the_others_back(add, monkeypatch, failing):
    mine = {"skills/a/SKILL.md": "Mine"}
    write(add.root, mine)
    calls, rename = iter(range(99)), Path.rename

    def flaky(source, target):
        if next(calls) == failing:
            raise OSError(5, "Input/output error")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", flaky)
    with pytest.raises(UserError, match="Nothing was added"):
        add(ROOT, force=True)
    assert contents(add.root) == mine
    assert not list(add.root.glob(".*"))


def test_a_broken_entry_and_a_link_out_are_left_behind(add, tmp_path):
    write(tmp_path, {"private": "Private", "from/skills/bad/SKILL.md": "---\nname: ["})
    (write(tmp_path / "from", ROOT) / "skills/a/key").symlink_to(tmp_path / "private")
    add({})
    assert contents(add.root) == ROOT
    assert [problem.path.name for problem in add.problems] == ["SKILL.md", "key"]


def test_too_much_is_refused(add, monkeypatch):
    monkeypatch.setattr(adding, "MAX_TOTAL_BYTES", 10)
    with pytest.raises(UserError, match="--only"):
        add(ROOT)
    assert not add.root.exists()


@pytest.mark.parametrize(
    ("source", "remote"),
    [
        ("https://example.com/o/r.git", Remote("https://example.com/o/r.git")),
        ("git@example.com:o/r.git", Remote("git@example.com:o/r.git")),
        (
            "https://github.com/o/r/tree/main/skills/a/",
            Remote("https://github.com/o/r", "main", "skills/a"),
        ),
        (
            "https://github.com/o/r/blob/v2/a/SKILL.md?plain=1",
            Remote("https://github.com/o/r", "v2", "a/SKILL.md"),
        ),
        ("https://example.com/g/o/r/-/tree/main", Remote("https://example.com/g/o/r", "main")),
        ("ext::program", None),
        ("--upload-pack=program", None),
        ("ssh://-option/r", None),
        ("git@-option:r", None),
        ("ftp://example.com/r", None),
        ("skills/a", None),
        ("C:\\skills", None),
    ],
)
def test_an_address_is_read_or_is_none(source, remote):
    assert remote_of(source) == remote


def test_an_address_names_its_entry_and_keeps_to_its_repository():
    assert [
        Remote(url).name for url in ("git@h:tide.git", "file:///tide/.git/", "https://h/..")
    ] == ["tide", "tide", "entry"]
    assert without_credentials("at https://me:p@ss@example.com/r") == "at https://example.com/r"
    with pytest.raises(UserError, match="leads out"):
        remote_of("https://github.com/o/r/tree/main/%2e%2e/x")


def cloned(tmp_path, *remote):
    anyio.run(cloning.clone, Remote(*remote), tmp_path / "clone")
    return {
        n: text
        for n, text in (
            (p.name, p.is_file() and p.read_text()) for p in (tmp_path / "clone").iterdir()
        )
        if text
    }


def test_a_clone_runs_no_hook_or_filter_and_fetches_no_submodule(tmp_path, monkeypatch):
    files = {"SKILL.md": "Plain", ".gitattributes": "* filter=mark"}
    inner = repository(tmp_path / "inner", {"x": "x"})
    url = repository(tmp_path / "r", files)
    git(tmp_path / "r", "-c", "protocol.file.allow=always", "submodule", "add", inner, "inner")
    git(tmp_path / "r", "commit", "-qm", "Submodule")
    mark = tmp_path / "ran"
    hooks = dict.fromkeys(("post-checkout", "reference-transaction"), f"#!/bin/sh\ntouch {mark}\n")
    for hook in write(tmp_path / "hooks", hooks).iterdir():
        hook.chmod(0o755)
    config = f'[core]\nhooksPath={tmp_path}/hooks\n[filter "mark"]\nsmudge=touch {mark}\n[submodule]\nrecurse=true\n'
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(write(tmp_path, {"config": config}) / "config"))
    monkeypatch.setenv("GIT_WORK_TREE", str(tmp_path / "inner"))
    assert cloned(tmp_path, url)["SKILL.md"] == "Plain"
    assert not mark.exists()
    assert os.listdir(tmp_path / "clone/inner") == []


def test_a_ref_is_fetched(tmp_path):
    url = repository(tmp_path / "r", {"a": "Old"})
    git(tmp_path / "r", "tag", "v1")
    repository(tmp_path / "r", {"a": "New"})
    assert cloned(tmp_path, url, "v1") == {"a": "Old"}


@pytest.mark.parametrize(
    ("limit", "value"),
    [("MAX_REPOSITORY_FILES", 1), ("MAX_REPOSITORY_BYTES", 10), ("MAX_REPOSITORY_BYTES", 100_000)],
)
def test_a_large_repository_is_not_checked_out(tmp_path, monkeypatch, limit, value):
    url = repository(tmp_path / "r", {"a": "0" * 200_000, "b": "b"})
    monkeypatch.setattr(cloning, limit, value)
    with pytest.raises(UserError, match="over the limit"):
        cloned(tmp_path, url)
    assert not (tmp_path / "clone/a").exists()


def test_a_failure_gives_its_cause(tmp_path, monkeypatch):
    with pytest.raises(UserError, match=r"Cannot fetch file:.*git: "):
        cloned(tmp_path, (tmp_path / "none").as_uri())
    git(tmp_path, "init", "-q", "empty")
    with pytest.raises(UserError, match="has no commit"):
        cloned(tmp_path, (tmp_path / "empty").as_uri())
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UserError, match="git does not start"):
        cloned(tmp_path, tmp_path.as_uri())


def test_a_git_that_hangs_is_ended(tmp_path, monkeypatch):
    (write(tmp_path, {"bin/git": "#!/bin/sh\nsleep 600\n"}) / "bin/git").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.defpath}")
    monkeypatch.setattr(cloning, "MAX_SECONDS", 0.3)
    with pytest.raises(UserError, match="took over"):
        cloned(tmp_path, tmp_path.as_uri())
