import json

import pytest
import yaml

from tests.cli.test_brand import brand, refusal

DEAD = "<style>.dead { color: #ff00ff; font-family: Papyrus; border-radius: 31px }</style>"
FERRY = """\
<!doctype html><html lang="en"><title>Fares | Sound Ferries</title>
<style>
:root { --paper: #fffdf8; --kelp: #0b6e4f; --never: #123456; --ink: 20 33 28 }
@media print { body { color: #010203 } }
body { background: var(--paper); color: rgb(var(--ink)); font: 18px/1.5 Karla, sans-serif }
h1 { font: 40px "Source Serif 4", serif }
.card { background: #f1ede2; border: 1px solid #d8d2c2; border-radius: 6px; padding: 24px }
.other { background: #f1ede3; color: #d8d2b8 }
small { color: #5d6762; font-size: 14px }
button { background: var(--kelp); color: white; padding: 8px 1rem }
button:hover { background: #085a40 }
.late { color: #a3410c }
@media (prefers-color-scheme: dark) { :root { --paper: #101614; --ink: 230 235 232 } .card { background: #1a2420 } }
</style>
<h1>Winter fares</h1>
<div class="card"><p>Four boats a day cross the sound, and the last waits for the train.</p><small>From November</small></div>
<i class="other"></i><button>Book</button>
<script>document.querySelector("small").classList.add("late")</script>
"""
TAILWIND = """\
<!doctype html><html lang="en"><script src="https://cdn.tailwindcss.com"></script>
<script>tailwind.config = { darkMode: "class", theme: { extend: { colors: { tide: "#0b5fa5", unused: "#123456" } } } }</script>
<body><div class="min-h-screen bg-slate-50 text-slate-900 dark:bg-slate-900 dark:text-slate-50">
<p class="p-4 text-sm bg-tide/10">Four boats a day cross the sound.</p><a href="/" class="bg-tide/90 text-white rounded-lg">Book</a></div>
"""


def roles_of(result):
    return {role: holder["value"] for role, holder in result["roles"].items()}


def test_it_takes_what_is_used_under_the_pages_own_names(site):
    site.write("index.html", FERRY + DEAD)
    result = brand(site, "extract")
    assert (result["name"], result["files"]) == ("Fares", ["DESIGN.md", "tokens.css"])
    shown = brand(site, "show")
    assert (
        roles_of(shown)
        == roles_of(result)
        == {
            "background": "#fffdf8",
            "surface": "#f1ede2",
            "text": "rgb(20 33 28)",
            "muted": "#5d6762",
            "border": "#d8d2c2",
            "accent": "#0b6e4f",
            "display": '"Source Serif 4", serif',
            "body": "Karla, sans-serif",
        }
    )
    assert shown["colors"]["kelp"] == "#0b6e4f"
    assert {"#085a40", "#a3410c", "#d8d2b8"} <= set(shown["colors"].values())
    assert {kind: [*scale.values()] for kind, scale in shown["scales"].items()} == {
        "font-size": ["14px", "18px", "40px"],
        "radius": ["6px"],
        "spacing": ["8px", "16px", "24px"],
    }
    written = site.read("DESIGN.md") + site.read("tokens.css")
    assert not [v for v in ("#123456", "#ff00ff", "Papyrus", "#f1ede3", "#010203") if v in written]


def test_a_dark_theme_is_kept_and_turned_on_as_it_was(site):
    site.write("index.html", FERRY)
    assert brand(site, "extract")["themes"]["dark"]["color"] == {
        "paper": "#101614",
        "surface": "#1a2420",
        "ink": "rgb(230 235 232)",
    }
    light, dark = site.read("tokens.css").split("@media (prefers-color-scheme: dark)")
    assert "--ink: 20 33 28;" in light
    assert "--ink: 230 235 232;" in dark


@pytest.mark.parametrize("page", [FERRY, TAILWIND], ids=["css", "tailwind"])
def test_the_pages_keep_to_the_brand_that_came_from_them(site, page):
    site.write("index.html", page)
    brand(site, "extract")
    found = site.found("--select", "brand,design-md")
    assert {rule for _, rule in found} <= {"prefer-token", "unused-token"}
    site.write("index.html", page + '<p style="color: #ff00ff">Late</p>')
    assert ("index.html", "off-brand-color") in site.found("--select", "brand")


def test_tailwind_counts_by_its_classes(site):
    site.write("index.html", TAILWIND)
    result = brand(site, "extract")
    assert roles_of(result)["background"] == result["colors"]["slate-50"] == "#f8fafc"
    assert roles_of(result)["accent"] == result["colors"]["tide"] == "#0b5fa5"
    assert set(result["colors"]) - {"primary", "bg", "fg"} == {
        "slate-50",
        "slate-900",
        "tide",
        "white",
    }
    assert result["scales"]["spacing"] == {"4": "16px"}
    assert "#0f172a" in result["themes"]["dark"]["color"].values()


def test_text_from_a_page_stays_text(site):
    title = "x\"'*/&lt;b&gt;{colors.no}[a](b)#ff0000"
    page = f"""<title>{title}</title><body style='color: #111; font-family: "a\\";}}/*", serif'>Hi
        <p style='font-family: "it&apos;s: #1"'>There"""
    site.write("index.html", page)
    result = brand(site, "extract")
    _, front, body = site.read("DESIGN.md").split("---\n")
    assert yaml.safe_load(front)["name"] == "x\"'*/<b>(colors.no)[a](b)#ff0000"
    assert "<b>" not in body
    assert "#ff0000" not in result["colors"].values()
    assert ["it's: #1"] in result["fonts"].values()
    assert site.read("tokens.css").splitlines()[0].count("*/") == 1
    assert {rule for _, rule in site.found("--select", "design-md")} <= {"unused-token"}


def test_a_sheet_that_pages_link_keeps_its_other_tokens(site):
    site.write("tokens.css", ":root { --fg: #111111; --lift: 0 1px 2px #0003 }")
    site.write("a.html", '<link rel="stylesheet" href="tokens.css"><p style="color: var(--fg)">Hi')
    assert "tokens.css already exists" in refusal(site, "extract")
    assert not (site / "DESIGN.md").exists()
    brand(site, "extract", "--force")
    assert "--lift: 0 1px 2px #0003;" in site.read("tokens.css")


def test_an_unreadable_page_costs_only_itself(site):
    site.write("index.html", FERRY)
    site.write("broken.html", b"<p>\0")
    result = brand(site, "extract")
    assert (result["pages"], [e["path"] for e in result["errors"]]) == (
        ["index.html"],
        ["broken.html"],
    )


def test_with_nothing_to_go_on_it_writes_nothing(site):
    assert "There are no HTML" in refusal(site, "extract")
    site.write("index.html", "<!doctype html><p>Hello")
    done = site.run("brand", "extract", "--json")
    assert "set no colour" in json.loads(done.stdout)["message"]
    assert [path.name for path in site.path.iterdir()] == ["index.html"]


def page_of(css, body="<p>Four boats a day", html="<html>"):
    return f"<!doctype html>{html}<style>p {{ font-family: Karla }} {css}</style><body>{body}"


def clean_extraction(site, page):
    site.write("index.html", page)
    result = brand(site, "extract")
    assert {rule for _, rule in site.found("--select", "brand,design-md")} <= {"prefer-token"}
    return result


def test_the_theme_that_a_page_loads_in_stays_a_theme(site):
    css = """:root { --bg: #ffffff; --fg: #111111 }
        [data-theme="sepia"] { --bg: #f4ecd8; --fg: #3e3325 }
        [data-theme="dark"] { --bg: #0b1020; --fg: #e5e7eb }
        @media (prefers-color-scheme: dark) { p { margin: 0 } }
        body { background: var(--bg); color: var(--fg) }"""
    result = clean_extraction(site, page_of(css, html='<html data-theme="sepia">'))
    grounds = {name: theme["color"]["bg"] for name, theme in result["themes"].items()}
    assert (result["colors"]["bg"], grounds) == ("#ffffff", {"sepia": "#f4ecd8", "dark": "#0b1020"})


@pytest.mark.parametrize("idle", ["", ":root { --primary: red }"])
def test_a_page_of_greys_acts_in_its_ink(site, idle):
    result = clean_extraction(site, page_of(idle + "body { background: #fafafa; color: #222222 }"))
    assert roles_of(result)["accent"] == "#222222"


def test_a_covered_bg_is_not_the_background(site):
    css = """:root { --bg: #ffffff; --deck-bg: #0a0c10 } html { background: var(--bg) }
        body { background: var(--deck-bg); color: #eeeeee }"""
    assert roles_of(clean_extraction(site, page_of(css)))["background"] == "#0a0c10"


def test_named_colours_that_wait_for_a_script_are_kept(site):
    css = ":root { --wall: #a3410c; --accent: #0b6e4f } p { color: #222 } .won { color: var(--accent) }"
    body = '<p>Maze<script>paint(style.getPropertyValue("--wall"))</script>'
    colors = clean_extraction(site, page_of(css, body))["colors"]
    assert (colors["wall"], colors["accent"]) == ("#a3410c", "#0b6e4f")


def test_sizes_that_nobody_wrote_are_no_steps(site):
    css = "html { font-size: 18px; color: #222 } p { padding: .35rem } small { font-size: .85em }"
    scales = clean_extraction(site, page_of(css, "<p>Four boats <small>a day</small>"))["scales"]
    assert [*scales["font-size"].values(), *scales["spacing"].values()] == ["18px", "0.35rem"]


def test_tailwinds_reset_brings_no_tokens(site):
    page = '<script src="https://cdn.tailwindcss.com"></script><body class="font-serif"><p>Four boats <input placeholder="Name">'
    result = clean_extraction(site, f'<!doctype html><html>{page}<b class="text-sky-700">Go</b>')
    assert "#9ca3af" not in result["colors"].values()
    assert {stack[0] for stack in result["fonts"].values()} == {"ui-serif"}


def test_it_says_which_page_has_a_sheet_that_it_could_not_read(site):
    site.write("a.html", '<!doctype html><link rel="stylesheet" href="gone.css"><p>Hello')
    assert "styles of a.html could not be read" in refusal(site, "extract")
    site.write("b.html", FERRY)
    assert "styles of a.html could not be read" in site.run("brand", "extract").stdout


def test_the_links_colour_is_not_the_texts_on_a_page_with_little_else(site):
    css = "body { color: #222; background: #fafafa } a, h1 { color: #b3360b }"
    site.write("index.html", f'<style>{css}</style><h1>Winter fares</h1><a href="/">Book</a>')
    roles = roles_of(brand(site, "extract"))
    assert (roles["text"], roles["accent"]) == ("#222222", "#b3360b")
