"""`od-lsp brand show`, `init`, `export` and `diff`, as a user runs them."""

import json
import os
import pty
import subprocess

import pytest

HARBOUR = """\
---
name: Harbour
colors:
  primary: "oklch(48% 0.1 165)"
  background: "#fffdf8"
  text: "#14211c"
typography:
  display: { fontFamily: "Source Serif 4, serif", fontSize: 3rem }
  body: { fontFamily: Karla, fontSize: 16px }
rounded:
  sm: 4px
spacing:
  md: 16px
---

## Do's and Don'ts

- Don't use #ff00ff.
"""
PROSE = """\
# Harbour design system

## Colors

- **Ink Black** (`#14211c`): primary text
- **Paper** (`#fffdf8`): page background
- **Kelp** (`#0b6e4f`): primary accent

Charts may also use #c2410c.
"""
SOFTWARE = (
    "# Scheduler design\n\n## Architecture\n\nJobs are queued in a table, and workers poll it.\n"
)


def brand(site, *arguments):
    done = site.run("brand", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def refusal(site, *arguments):
    done = site.run("brand", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    return done.stderr


def on_terminal(site, *arguments, typed=""):
    ours, theirs = pty.openpty()
    with site.start("brand", *arguments, stdin=theirs, stdout=theirs, stderr=theirs):
        os.close(theirs)
        os.write(ours, typed.encode())
        shown = subprocess.run(["cat"], stdin=ours, capture_output=True).stdout
    os.close(ours)
    return shown.decode()


def test_show_gives_the_brand_that_governs_a_page(site):
    site.write("DESIGN.md", HARBOUR)
    site.write("tokens.css", ":root { --text: #14211c }\n.dark { --text: #eeeeee }")
    site.write("fares/index.html", "<p>Fares")
    shown = brand(site, "show", "fares/index.html")
    assert shown["name"] == "Harbour"
    assert shown["colors"] == {
        "primary": "oklch(48% 0.1 165)",
        "background": "#fffdf8",
        "text": "#14211c",
    }
    assert shown["fonts"] == {"display": ["Source Serif 4", "serif"], "body": ["Karla"]}
    assert shown["roles"]["accent"]["name"] == "primary"
    assert shown["scales"]["font-size"] == {"display": "3rem", "body": "16px"}
    assert shown["themes"] == {"dark": {"color": {"text": "#eeeeee"}}}
    assert [each["value"] for each in shown["forbidden"]] == ["#ff00ff"]
    assert shown["files"] == ["DESIGN.md", "tokens.css"]
    first = shown["tokens"][0]
    assert (first["path"], first["range"]["start"]) == ("DESIGN.md", {"line": 4, "column": 13})


def test_show_names_every_colour_of_prose(site):
    site.write("DESIGN.md", PROSE)
    assert brand(site, "show")["colors"] == {
        "Ink Black": "#14211c",
        "Paper": "#fffdf8",
        "Kelp": "#0b6e4f",
        "color-c2410c": "#c2410c",
    }


def test_swatches_are_for_a_terminal_and_a_name_cannot_drive_it(site):
    site.write("DESIGN.md", HARBOUR.replace("name: Harbour", 'name: "Har\\e[2Jbour"'))
    shown = on_terminal(site, "show")
    assert "\x1b[48;2;20;33;28m" in shown
    assert "\x1b[2J" not in shown
    piped = site.run("brand", "show").stdout
    assert "\x1b" not in piped
    assert ["text", "#14211c", "DESIGN.md:6:10"] in [line.split() for line in piped.splitlines()]


@pytest.mark.parametrize(
    ("files", "path", "cause"),
    [
        ({}, ".", "There is no DESIGN.md"),
        ({}, "gone.md", "gone.md does not exist"),
        ({"DESIGN.md": SOFTWARE}, ".", "software design document"),
        ({"DESIGN.md": SOFTWARE}, "DESIGN.md", "software design document"),
        ({"DESIGN.md": "\n"}, ".", "DESIGN.md is empty"),
        ({"package.json": '{"name": "x"}'}, "package.json", "has no tokens"),
        ({"od.toml": 'brand = "gone.md"'}, ".", '"gone.md" does not exist'),
    ],
)
def test_show_says_why_there_is_no_brand(site, files, path, cause):
    for name, text in files.items():
        site.write(name, text)
    assert cause in refusal(site, "show", path)


def test_init_lists_the_choices_when_no_one_can_be_asked(site):
    result = brand(site, "init")
    kinds = [choice["kind"] for choice in result["choices"]]
    assert kinds == ["direction"] * 5 + ["design-system"] * 8
    assert result["files"] == list(site.path.iterdir()) == []
    assert 'Did you mean "tech-utility"' in refusal(site, "init", "tech")


def test_init_asks_on_a_terminal_for_a_source_and_before_replacing(site):
    site.write("tokens.css", "mine")
    assert "tokens.css already exists" in on_terminal(site, "init", typed="5\n2\n")
    assert [path.name for path in site.path.iterdir()] == ["tokens.css"]
    on_terminal(site, "init", typed="5\n1\n")
    assert "Tech Utility" in site.read("tokens.css")


def test_an_earlier_root_shadows_a_later_one(site):
    site.env["OD_CONTENT_PATH"] = str(site.home / "more")
    for root in (site.home / "more", site.home / "data", site / ".od"):
        site.write(root / "design-systems/tech-utility/DESIGN.md", f"{PROSE}\nFrom {root.name}.\n")
        brand(site, "init", "tech-utility", "--force")
        assert site.read("DESIGN.md").endswith(f"From {root.name}.\n")
    assert "--accent: #0b6e4f;" in site.read("tokens.css")


def test_a_design_system_brings_its_own_sheet_but_none_from_outside(site):
    site.write(".od/design-systems/harbour/DESIGN.md", PROSE)
    sheet = site.write(".od/design-systems/harbour/tokens.css", ":root { --bg: #fffdf8 }")
    brand(site, "init", "harbour", "-o", "one")
    assert site.read("one/tokens.css") == ":root { --bg: #fffdf8 }"
    sheet.unlink()
    sheet.symlink_to(site.write(site.home / "notes.txt", "private"))
    brand(site, "init", "harbour", "-o", "two")
    assert "private" not in site.read("two/tokens.css")


def test_a_document_in_another_case_is_the_same_file(site):
    site.write("design.md", SOFTWARE)
    assert "design.md already exists" in refusal(site, "init", "modern-minimal")
    assert [path.name for path in site.path.iterdir()] == ["design.md"]
    assert brand(site, "init", "modern-minimal", "--force")["files"] == ["design.md", "tokens.css"]


@pytest.mark.parametrize("obstacle", ["outer link", "broken link", "folder", "read-only"])
def test_if_one_file_cannot_be_written_neither_is(site, obstacle):
    site.write("DESIGN.md", "mine")
    outer, sheet = site.write(site.home / "notes.txt", "private"), site / "tokens.css"
    match obstacle:
        case "outer link":
            sheet.symlink_to(outer)
        case "broken link":
            sheet.symlink_to("gone.css")
        case "folder":
            sheet.mkdir()
        case "read-only":
            site.write("tokens.css", "").chmod(0o444)
    assert "tokens.css" in refusal(site, "init", "modern-minimal", "--force")
    assert (site.read("DESIGN.md"), outer.read_text()) == ("mine", "private")
    assert sorted(path.name for path in site.path.iterdir()) == ["DESIGN.md", "tokens.css"]


def test_a_link_within_the_project_stays_a_link(site):
    (site / "tokens.css").symlink_to(site.write("css/theme.css", "mine"))
    assert "a link to css/theme.css" in refusal(site, "init", "modern-minimal")
    brand(site, "init", "modern-minimal", "--force")
    assert (site / "tokens.css").is_symlink()
    assert "--accent" in site.read("css/theme.css")


def test_export_prints_or_writes_and_replaces_nothing_unasked(site):
    site.write("DESIGN.md", HARBOUR)
    printed = site.run("brand", "export", "--to", "css").stdout
    assert "  --primary: oklch(48% 0.1 165);\n" in printed
    assert brand(site, "export", "--to", "css", "-o", "out/t.css")["path"] == "out/t.css"
    assert "--force" in refusal(site, "export", "--to", "dtcg", "-o", "out/t.css")
    assert site.read("out/t.css") == printed
    assert "Pass --to" in refusal(site, "export")


def test_diff_passes_over_notation_and_dialect(site):
    site.write("DESIGN.md", HARBOUR)
    brand(site, "export", "--to", "dtcg", "-o", "tokens.json")
    done = site.run("brand", "diff", "DESIGN.md", "tokens.json", "--exit-code")
    assert (done.returncode, done.stdout) == (0, "No differences.\n")


def test_diff_lists_what_differs_and_fails_only_if_asked(site):
    site.write("old.css", ":root { --accent: #0b6e4f; --ink: #111; --gone: red; --bg: white }")
    site.write(
        "new.css", ":root { --accent: #0b6e50; --fg: rgb(17 17 17); --bg: #fff; --gap: 1rem }"
    )
    found = brand(site, "diff", "old.css", "new.css")
    assert [token["name"] for token in found["added"] + found["removed"]] == ["gap", "gone"]
    assert [(c["old"]["value"], c["new"]["value"]) for c in found["changed"]] == [
        ("#0b6e4f", "#0b6e50")
    ]
    assert [(c["old"]["name"], c["new"]["name"]) for c in found["renamed"]] == [("ink", "fg")]
    assert [move["role"] for move in found["roles"]] == ["accent"]
    done = site.run("brand", "diff", "old.css", "new.css", "--exit-code")
    assert done.returncode == 1
    assert "#0b6e4f  →  #0b6e50" in done.stdout


def test_a_question_is_put_again_until_it_is_answered(site):
    site.write("DESIGN.md", "mine")
    assert "Type a number from 1 to 2" in on_terminal(site, "init", "tech-utility", typed="y\n\n")
    assert site.read("DESIGN.md") == "mine"
    on_terminal(site, "init", typed="9\nTech-Utility\nreplace\n")
    assert "Tech Utility" in site.read("DESIGN.md")


def test_an_id_in_the_library_is_a_brand_unless_a_file_has_its_name(site):
    assert brand(site, "show", "tech-utility")["name"] == "Tech Utility"
    assert "Tech Utility" in brand(site, "export", "tech-utility", "--to", "css")["text"]
    assert 'Did you mean "tech-utility"' in refusal(site, "diff", "tech-utilty", "modern-minimal")
    site.write("tech-utility/DESIGN.md", HARBOUR)
    assert brand(site, "show", "tech-utility")["name"] == "Harbour"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["init", "tech-utility", "-o", "brand/DESIGN.md"], "names a file"),
        (["init", "tech-utility", "-o", "broken.json"], "a file is in the way"),
        (["export", "--to", "css", "-o", "DESIGN.md", "--force"], "is the brand itself"),
        (["show", "broken.json"], "broken.json:1:"),
        (["show", "a\nb"], "must be one line"),
    ],
)
def test_a_wrong_call_names_its_cause_and_writes_nothing(site, arguments, cause):
    site.write("DESIGN.md", HARBOUR)
    site.write("broken.json", '{"a" 1}')
    assert cause in refusal(site, *arguments)
    assert sorted(path.name for path in site.path.iterdir()) == ["DESIGN.md", "broken.json"]
    assert site.read("DESIGN.md") == HARBOUR


def test_export_to_a_folder_takes_the_usual_name(site):
    site.write("DESIGN.md", HARBOUR)
    assert brand(site, "export", "--to", "dtcg", "-o", "品 牌/")["path"] == "品 牌/tokens.json"
    assert brand(site, "export", "--to", "tailwind4", "-o", "品 牌")["path"] == "品 牌/theme.css"
