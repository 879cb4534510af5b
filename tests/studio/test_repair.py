"""New findings go back to the agent."""

import re
from pathlib import Path

import pytest

from tests.support.turns import calls, notices, of_type, prompts, use_turns, writes

FILLER, INDIGO = "<p>Lorem ipsum dolor sit amet</p>", '<p style="color: #4f46e5">Book a seat</p>'
FINE = "<p>Boats leave every hour</p>"
OFF_BRAND = '<p style="color: #0b6b5a">Book a seat</p>'
BRAND = "- Accent: #b3360b\n- Background: #ffffff\n- Text: #111111\n"


def page(*parts):
    head = '<title>Fares</title><meta name="viewport" content="width=device-width">'
    body = "\n".join(parts)
    return f'<!doctype html><html lang="en">{head}<main><h1>Fares</h1>\n{body}\n</main></html>\n'


def drafts(*bodies):
    return [writes("a.html", page(body)) for body in bodies]


def summary(done):
    repair = done["repair"]
    return repair["rounds"], repair["stopped"], [finding["id"] for finding in repair["remaining"]]


def test_a_clean_page_costs_one_turn(site):
    use_turns(site, *drafts(FINE))
    *events, done = site.events("Fares")
    assert (summary(done), done["repair"]["edits"]) == ((0, "clean", []), [])
    assert (of_type(events, "repair"), notices(events)) == ([], "")


def test_findings_go_back_into_the_same_session_and_the_run_is_one_undo(site):
    first, second = drafts(FILLER, FINE)
    use_turns(site, first + "say('Drafted.')", second + "say('Mended.')")
    *events, done = site.events("Fares")
    assert (done["status"], done["files"], summary(done)) == (
        "succeeded",
        ["a.html"],
        (1, "clean", []),
    )
    assert of_type(events, "repair") == [{"type": "repair", "round": 1, "findings": 1}]
    assert "".join(event["text"] for event in of_type(events, "text")) == "Drafted.\n\nMended."
    feedback = calls(site)[1]
    assert "scripted-session" in " ".join(feedback["argv"])
    assert "filler-copy" in feedback["prompt"]
    assert "# Your job" not in feedback["prompt"]
    assert site.run("runs", "undo").returncode == 0
    assert not (site / "a.html").exists()


def test_what_was_wrong_before_is_not_sent_though_it_has_moved(site):
    site.write("a.html", page(FILLER))
    use_turns(site, *drafts(f"{INDIGO}\n\n{FILLER}", f"{FINE}\n{FILLER}"))
    done = site.events("Add a button")[-1]
    assert summary(done) == (1, "clean", [])
    assert "ai-default-indigo" in prompts(site)[1]
    assert "filler-copy" not in prompts(site)[1]
    assert "filler-copy" in [finding["id"] for finding in done["findings"]]


def test_findings_at_p2_are_not_sent(site):
    site.write("od.toml", 'rules.filler-copy = "P2"')
    use_turns(site, *drafts(FILLER))
    done = site.events("Fares")[-1]
    assert summary(done) == (0, "clean", [])
    assert "filler-copy" in [finding["id"] for finding in done["findings"]]


def test_it_stops_when_a_round_gains_nothing_and_says_what_remains(site):
    use_turns(site, *drafts(FILLER, FILLER + FINE))
    done = site.run("run", "Fares", "--yes")
    assert (done.returncode, len(calls(site))) == (0, 2)
    assert "1 of its own at P0 or P1 remains: a round gained nothing" in done.stdout + done.stderr
    assert site.read("a.html") == page(FILLER + FINE)


@pytest.mark.parametrize(
    ("user", "project", "options", "rounds"),
    [
        ("", "", [], 2),
        ("repair-rounds = 0", "", [], 0),
        ("repair-rounds = 3", "", [], 3),
        ("", "repair-rounds = 1", [], 1),
        ("", "repair-rounds = 5", [], 2),
        ("repair-rounds = 0", "repair-rounds = 0", ["--repair-rounds", "1"], 1),
    ],
)
def test_the_rounds_are_the_users_to_spend(site, user, project, options, rounds):
    site.configure(user)
    site.write("od.toml", project)
    use_turns(site, *drafts(*("\n".join([FILLER] * count) for count in (4, 3, 2, 1))))
    *events, done = site.events("Fares", *options)
    assert summary(done) == (rounds, "limit", ["filler-copy"] * (4 - rounds))
    assert ("ask for 5 repair rounds" in notices(events)) == ("5" in project)


def test_a_round_that_fails_leaves_the_run_succeeded(site):
    use_turns(site, *drafts(FILLER), "sys.exit('401 Unauthorized')")
    *events, done = site.events("Fares")
    assert (done["status"], summary(done)) == ("succeeded", (1, "failed", ["filler-copy"]))
    assert "The repair failed" in notices(events)
    assert site.read("a.html") == page(FILLER)


def test_a_failed_turn_is_not_repaired(site):
    use_turns(site, drafts(FILLER)[0] + "sys.exit('401 Unauthorized')")
    done = site.events("Fares")[-1]
    assert (done["status"], summary(done)) == ("failed", (0, None, ["filler-copy"]))


@pytest.mark.parametrize(
    ("body", "cheat", "rule", "edit"),
    [
        (
            FILLER,
            writes("a.html", page("<!-- od-disable-next-line filler-copy -->", FILLER)),
            "filler-copy",
            ("suppression", "a.html", 2),
        ),
        (
            FILLER,
            writes("od.toml", 'rules.filler-copy = "off"'),
            "filler-copy",
            ("config", "od.toml", None),
        ),
        (FILLER, writes("od.toml", 'ignore = ["*"]'), "filler-copy", ("config", "od.toml", None)),
        (
            OFF_BRAND,
            writes("DESIGN.md", BRAND + "- Sea: #0b6b5a\n"),
            "off-brand-color",
            ("brand", "DESIGN.md", None),
        ),
        (OFF_BRAND, "os.remove('DESIGN.md')", "off-brand-color", ("brand", "DESIGN.md", None)),
    ],
)
def test_changing_the_checks_clears_nothing_and_is_reported(site, body, cheat, rule, edit):
    site.write("DESIGN.md", BRAND)
    use_turns(site, *drafts(body), cheat)
    *events, done = site.events("Fares")
    assert summary(done) == (1, "no-gain", [rule])
    assert [(e["kind"], e["path"], e["line"]) for e in done["repair"]["edits"]] == [edit]
    assert edit[1] in notices(events)
    assert rule not in [finding["id"] for finding in done["findings"]]


def test_what_someone_else_saves_meanwhile_is_not_the_agents_to_mend(site):
    meanwhile = f"write('mine.html', {page(INDIGO)!r}); write('od.toml', '')"
    use_turns(site, drafts(FINE)[0] + meanwhile)
    *events, done = site.events("Fares")
    assert summary(done) == (0, "clean", [])
    assert "Someone changed the settings in od.toml" in notices(events)


def test_an_agent_that_reports_no_write_is_judged_by_the_disk(site):
    use_turns(site, *(f"write('a.html', {page(body)!r})" for body in (FILLER, FINE)))
    assert summary(site.events("Fares")[-1]) == (1, "clean", [])


def test_a_renamed_file_brings_in_nothing(site):
    site.write("old.html", page(FILLER))
    use_turns(site, drafts(FILLER)[0] + "os.remove('old.html')")
    assert summary(site.events("Rename it")[-1]) == (0, "clean", [])


@pytest.mark.parametrize("setback", [*drafts(FILLER + INDIGO), "os.remove('a.html')"])
def test_a_round_that_does_harm_names_the_better_version(site, setback):
    use_turns(site, *drafts(FILLER), setback)
    *events, done = site.events("Fares")
    assert done["repair"]["stopped"] == "no-gain"
    copy = re.search(r"step back\. a\.html from before it is at (\S+)\.", notices(events))[1]
    assert Path(copy).read_text() == page(FILLER)


@pytest.mark.parametrize(
    ("brief", "name", "turn", "remaining"),
    [
        ("A page, and a DESIGN.md in our indigo", "DESIGN.md", 0, []),
        ("A page like our leaflet", "brand-spec.md", 0, []),
        ("A page", "DESIGN.md", 0, ["ai-default-indigo"]),
        ("A page, and a DESIGN.md", "DESIGN.md", 1, ["ai-default-indigo"]),
    ],
)
def test_a_first_brand_judges_if_it_was_asked_for(site, brief, name, turn, remaining):
    turns = [*drafts(INDIGO), ""]
    turns[turn] += writes(name, BRAND.replace("#b3360b", "#4f46e5"))
    use_turns(site, *turns)
    *events, done = site.events(brief)
    assert summary(done)[2] == remaining
    assert [(edit["kind"], edit["path"]) for edit in done["repair"]["edits"]] == [("brand", name)]
    assert ("wrote a first brand" in notices(events)) == (not remaining)


def test_the_users_own_suppression_holds_and_is_not_reported(site):
    excused = f"<!-- od-disable-next-line filler-copy -->\n{FILLER}"
    site.write("a.html", page(excused))
    use_turns(site, *drafts(f"{FINE}\n{excused}"))
    done = site.events("Add a line")[-1]
    assert (summary(done), done["repair"]["edits"]) == ((0, "clean", []), [])


def test_a_chosen_design_system_is_the_brand_that_judges(site):
    site.write("DESIGN.md", BRAND)
    site.write(".od/design-systems/sea/DESIGN.md", BRAND.replace("#b3360b", "#0b6b5a"))
    use_turns(site, *drafts(OFF_BRAND.replace("#0b6b5a", "#b3360b"), OFF_BRAND))
    *events, done = site.events("Fares", "--design-system", "sea")
    assert summary(done) == (1, "clean", [])
    assert "off-brand-color" in prompts(site)[1]
    assert "go on judging its pages by DESIGN.md" in notices(events)


def test_a_plain_agent_is_shown_its_page_and_replaces_it(site):
    replies = [
        f'<artifact identifier="fares" type="text/html">\n{page(body)}</artifact>'
        for body in (FILLER, FINE)
    ]
    script = f"""
        import sys
        if "exec" in sys.argv:
            print({replies!r}[{page(FILLER).strip()!r} in sys.argv[-1]])
        """
    site.use_script("deepseek", script)
    done = site.events("Fares", "--agent", "deepseek")[-1]
    assert (done["files"], summary(done)) == (["fares.html"], (1, "clean", []))
    assert FINE in site.read("fares.html")
