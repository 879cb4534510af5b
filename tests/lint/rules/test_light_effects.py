import pytest

from od_lsp.workspace.batch import lint_files
from od_lsp.workspace.workspace import Choices, Workspace
from tests.support.marked import check, check_fix, check_no_fix

TAILWIND = '<!doctype html><script src="https://cdn.tailwindcss.com"></script>'
WARM = "linear-gradient(90deg, #b91c1c, #f59e0b)"
CLIP = "background-clip: text"
HALO = "radial-gradient(at top, #f9731655, transparent 60%)"
BLOB = "position: absolute; border-radius: 50%"
DARK = "body { background: #111 }"


@pytest.mark.parametrize(
    "source",
    [
        f"h1 {{ background: {WARM}; «{CLIP}»; color: transparent }}",
        f"h1 {{ background: {WARM}; -webkit-{CLIP}; «{CLIP}»; -webkit-text-fill-color: #0000 }}",
        f":root {{ --g: {WARM} }} h1 {{ background: var(--g); «-webkit-{CLIP}»; color: #0000 }}",
        f"h1 {{ «background: {WARM} text»; color: transparent }}",
        f'{TAILWIND}<h1 class="bg-gradient-to-r from-red-700 to-amber-500 «bg-clip-text» text-transparent">A',
        # Silence
        f"h1 {{ background: {WARM}; {CLIP}; color: black }}",
        f"h1 {{ {CLIP}; background: {WARM}; color: transparent }}",
        f"h1 {{ background: url(sea.jpg); {CLIP}; color: transparent }}",
        f"h1 {{ background: var(--unknown); {CLIP}; color: transparent }}",
        f"h1 {{ background: linear-gradient(#fff, #eee); {CLIP}; color: transparent }}",
        f".rating {{ background: linear-gradient(90deg, gold 70%, gray 70%); {CLIP}; color: #0000 }}",
    ],
)
def test_gradient_text(source):
    check("gradient-text", source)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            f'<body><h1 style="margin: 0; background: {WARM}; {CLIP}; color: transparent;">A',
            '<body><h1 style="margin: 0; ">A',
        ),
        (
            f'<body style="background: #000"><h1 style="background: {WARM}; {CLIP}; color: #0000">A',
            '<body style="background: #000"><h1 style="color: rgb(245 158 11)">A',
        ),
        (
            f'{TAILWIND}<h1 class="bg-gradient-to-r from-red-700 to-amber-500 p-2 bg-clip-text text-transparent">A',
            f'{TAILWIND}<h1 class="p-2">A',
        ),
    ],
)
def test_gradient_text_becomes_readable_solid_text(before, after):
    check_fix("gradient-text", before, after)


@pytest.mark.parametrize(
    "source",
    [
        f"<style>h1 {{ background: {WARM}; {CLIP} }} .a {{ color: #0000 }}</style><h1 class=a>A",
        f'{TAILWIND}<body class="bg-black"><h1 class="bg-gradient-to-r from-red-700 to-amber-500 bg-clip-text text-transparent">A',
    ],
)
def test_gradient_text_is_not_made_invisible(source):
    check_no_fix("gradient-text", source)


@pytest.mark.parametrize(
    "source",
    [
        "h2 { color: «#9333ea» }",
        ".price { font-size: 2rem; color: «rebeccapurple» }",
        "<style>:root { --v: «#9333ea» } h1, h2 { color: var(--v) }</style><h1>A</h1><h2>B</h2>",
        '<body><header style="color: «#9333ea»"><h1>Tides</h1></header>',
        f'{TAILWIND}<p class="text-3xl «text-purple-600»">Tides',
        # Silence
        "p { color: #9333ea }",
        "h2 { color: #7c3aed }",
        "h2 { color: #2e2440 }",
        "h2 { color: #db2777 }",
        "h2:hover { color: #9333ea }",
        '<body><h1 style="color: #9333ea">★</h1>',
        '<body><header style="color: #9333ea"><h1 style="color: black">Tides</h1></header>',
    ],
)
def test_violet_palette(source):
    check("violet-palette", source)


def test_violet_takes_the_hue_of_the_accent():
    source = ":root { --accent: #0f766e } h1 { color: #9333ea }"
    check_fix("violet-palette", source, source.replace("#9333ea", "#0c786f"))
    check_no_fix("violet-palette", "h1 { color: #9333ea }")


@pytest.mark.parametrize(
    "source",
    [
        ".a { «box-shadow: 0 0 20px #22d3ee» }",
        ".a:hover { «text-shadow: 0 0 1em cyan» }",
        ".a { «filter: drop-shadow(0 0 12px #f97316)» }",
        ":root { --g: 0 0 20px #22d3ee } .a { «box-shadow: var(--g)» }",
        f"<style>{DARK} p {{ «box-shadow: 0 8px 24px #22d3ee66» }}</style><body><p>A",
        f'{TAILWIND}<p class="«shadow-[0_0_20px_#22d3ee]» ring-1">A',
        f'{TAILWIND}<body class="bg-black"><p class="shadow-lg «shadow-cyan-400/50»">A',
        # Silence
        "<style>p { box-shadow: 0 8px 24px #22d3ee66 }</style><body><p>A",
        f"<style>{DARK} p {{ box-shadow: 0 8px 24px #22d3ee28 }}</style><body><p>A",
        ".a { box-shadow: 0 0 20px #0008 }",
        ".a { box-shadow: 0 0 20px #00216e }",
        ".a { box-shadow: 0 0 0 4px #22d3ee }",
        ".a { box-shadow: inset 0 0 20px #22d3ee }",
        ".a { box-shadow: 0 0 20px var(--unknown) }",
        "input:focus { box-shadow: 0 0 8px #66afe9 }",
        "input:invalid { box-shadow: 0 0 8px red }",
        ".pad.active { box-shadow: 0 0 20px #22d3ee }",
        ".tile[aria-pressed=true] { box-shadow: 0 0 20px #22d3ee }",
        ".chart .point { box-shadow: 0 0 20px #22d3ee }",
        "@keyframes flash { to { box-shadow: 0 0 20px #22d3ee } }",
        '<body><div style="height: 70%; box-shadow: 0 0 20px #22d3ee"></div>',
    ],
)
def test_glow(source):
    check("glow", source)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (".a { box-shadow: 0 0 20px cyan; margin: 0 }", ".a { margin: 0 }"),
        (
            ".a { box-shadow: 0 1px 2px #000, 0 0 20px cyan, inset 0 1px #fff }",
            ".a { box-shadow: 0 1px 2px #000, inset 0 1px #fff }",
        ),
        (".a { filter: drop-shadow(0 0 9px red) sepia(1) }", ".a { filter: sepia(1) }"),
        (
            f'{TAILWIND}<p class="shadow-[0_0_20px_#22d3ee] ring-1">A',
            f'{TAILWIND}<p class="ring-1">A',
        ),
        (
            f'{TAILWIND}<body class="bg-black"><p class="shadow-lg shadow-cyan-400/50">A',
            f'{TAILWIND}<body class="bg-black"><p class="shadow-lg">A',
        ),
    ],
)
def test_only_the_glow_is_removed(before, after):
    check_fix("glow", before, after)


@pytest.mark.parametrize(
    "source",
    [
        ":root { --s: 0 0 0 1px #000, 0 0 20px cyan } .a { box-shadow: var(--s) }",
        ".a { color: transparent; text-shadow: 0 0 8px red }",
    ],
)
def test_a_glow_stays_where_more_would_go_with_it(source):
    check_no_fix("glow", source)


@pytest.mark.parametrize(
    "source",
    [
        f"body {{ «background: {HALO}, {HALO}, #111» }}",
        f":root {{ «--halo: {HALO}»; --bg: var(--halo) }} body {{ background: var(--bg) }}",
        f'.hero::before {{ content: ""; position: absolute; «background-image: {HALO}» }}',
        f'{TAILWIND}<div class="«bg-[radial-gradient(circle,#f9731655,transparent)]»">A',
        # Silence
        f".hero::before {{ background: {HALO} }}",
        f".dot {{ width: 20px; background: {HALO} }}",
        f"button {{ background: {HALO} }}",
        f".radar {{ background: {HALO} }}",
        f".a {{ mask-image: {HALO} }}",
        f".a {{ background: {HALO} 0 0 / 20px 20px }}",
        ".a { background: radial-gradient(#0008, transparent) }",
        ".a { background: radial-gradient(transparent, #f97316) }",
        ".a { background: radial-gradient(#f97316, #b91c1c) }",
        ".a { background: radial-gradient(#f97316 40%, transparent 41%) }",
        ".a { background: radial-gradient(2px 2px at 9% 9%, gold, transparent) }",
        ".a { background: radial-gradient(#f9731608, transparent) }",
        ".a { background: radial-gradient(var(--unknown), transparent) }",
    ],
)
def test_radial_halo(source):
    check("radial-halo", source)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"{HALO}, {HALO}, #111", "#111"),
        (f"{HALO}, url(a.png), {HALO} #111", "none, url(a.png), none #111"),
        (HALO, "none"),
        (
            f"{HALO}, url(a.png); background-size: auto, 9px",
            "none, url(a.png); background-size: auto, 9px",
        ),
    ],
)
def test_the_ground_under_a_halo_stays(before, after):
    check_fix("radial-halo", f"body {{ background: {before} }}", f"body {{ background: {after} }}")


def test_a_halo_that_carries_text_has_no_fix():
    check_no_fix("radial-halo", ".a { color: #fff; background: radial-gradient(#b91c1c, #0000) }")


@pytest.mark.parametrize(
    "source",
    [
        f".a {{ {BLOB}; background: pink; «filter: blur(60px)» }}",
        f'.a::after {{ content: ""; {BLOB}; background: {WARM}; «filter: blur(4rem)» }}',
        f'{TAILWIND}<div class="absolute «blur-3xl»"><div class="bg-rose-400"></div></div>',
        f'{TAILWIND}<div class="absolute bg-sky-400/30 «blur-2xl»"></div>',
        f'{TAILWIND}<div class="absolute bg-white/10 blur-2xl"></div>',
        f'{TAILWIND}<div class="relative inset-0 overflow-hidden"><div class="absolute bg-sky-400 blur-2xl"></div></div>',
        # Silence
        f".a {{ {BLOB}; background: pink; filter: blur(4px) }}",
        f".a {{ {BLOB}; background: #0008; filter: blur(60px) }}",
        f".a {{ {BLOB}; background: pink url(cover.jpg); filter: blur(60px) }}",
        f".a {{ {BLOB}; background: pink; backdrop-filter: blur(60px) }}",
        f'<div style="{BLOB}; background: pink; filter: blur(60px)">Spoiler</div>',
    ],
)
def test_blurred_blob(source):
    check("blurred-blob", source)


def test_a_blob_is_hidden():
    before = f'{TAILWIND}<div class="absolute bg-rose-400 blur-3xl"></div>'
    check_fix("blurred-blob", before, before.replace("blur-3xl", "blur-3xl hidden"))


def test_a_blurred_halo_is_one_finding():
    source = f".a {{ {BLOB}; background: {HALO}; «filter: blur(60px)» }}"
    check("blurred-blob,radial-halo", source)


@pytest.mark.parametrize(
    ("rule", "css"),
    [
        ("gradient-text", f"h1 {{ background: {WARM}; {CLIP}; color: transparent }}"),
        ("violet-palette", "h1 { color: #9333ea }"),
        ("glow", "h1 { box-shadow: 0 0 20px #f97316 }"),
        ("radial-halo", f"body {{ background: {HALO} }}"),
        ("blurred-blob", f".a {{ {BLOB}; background: #f97316; filter: blur(60px) }}"),
        ("accent-edge", ".a { border-radius: 8px; border-top: 4px solid #f97316 }"),
        ("hard-shadow", ".a { box-shadow: 6px 6px 0 #f97316 }"),
        ("cream-ground", "body { background: #f7f1e5 }"),
    ],
)
def test_the_brand_outranks_taste(rule, css, tmp_path):
    def findings():
        workspace = Workspace([tmp_path], Choices(select=frozenset({rule}), use_cache=False))
        return lint_files(workspace, [tmp_path / "a.css"]).findings

    (tmp_path / "a.css").write_text(css)
    assert findings()
    (tmp_path / "DESIGN.md").write_text("# Tides\n\n#b91c1c, #f59e0b, #9333ea, #f97316, #f7f1e5\n")
    assert not findings()
