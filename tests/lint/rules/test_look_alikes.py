"""Pages that only resemble a tell, and plain forms of a tell that are easy to miss."""

import pytest

from tests.support.marked import check, report_of

TAILWIND = '<!doctype html><script src="https://cdn.tailwindcss.com"></script><body>'
HALO = "radial-gradient(at top, #f9731655, transparent 60%)"
PURPLE = "linear-gradient(#667eea, #764ba2)"
ICON = '<svg width="24" height="24"></svg>'
TWELVE = " ".join(f".c{n} {{ color: #1{n:02} }}" for n in range(12))
SEAL = (
    "50% 0%, 57% 13%, 71% 5%, 72% 19%, 88% 18%, 83% 33%, 99% 41%, 87% 52%, 96% 68%, 81% 70%, "
    "80% 90%, 65% 84%, 55% 99%, 45% 86%, 26% 94%, 27% 78%, 7% 75%, 15% 60%, 0% 46%, 14% 38%"
)
RIDGE = "0 70%, 9% 25%, 21% 55%, 33% 10%, 47% 45%, 64% 20%, 79% 60%, 100% 35%, 100% 100%, 0 100%"
TEAR = "0 7%, 9% 2%, 21% 5%, 33% 1%, 47% 4%, 64% 2%, 79% 6%, 100% 3%, 100% 100%, 0 100%"


def page(css, body=""):
    return f"<!doctype html><style>{css}</style><body>{body}"


@pytest.mark.parametrize(
    "source",
    [
        page("body { «background: radial-gradient(#06b6d440, #0000), #111» }"),
        page("body { background: radial-gradient(#06b6d418, #0000), #111 }"),
        page("body { background: radial-gradient(at 50% -40%, #06b6d440, #0000), #111 }"),
        page(
            "body { background: #111 } p { «background: radial-gradient(#d2aa7860, #0000)» }", "<p>"
        ),
        page("body { background: tan } p { background: radial-gradient(#d2aa7860, #0000) }", "<p>"),
        page(
            f"body {{ background: {HALO} }} main {{ width: 100vw; height: 100vh; background: #111 }}",
            "<main>",
        ),
        page(f"body {{ «background: {HALO}» }} main {{ width: 100vw; height: 100vh }}", "<main>"),
    ],
)
def test_a_halo_must_show_on_its_ground(source):
    check("radial-halo", source)


def test_ridges_and_seals_are_no_blobs():
    check("blob-clip-path", f".a {{ clip-path: polygon({RIDGE}) }}")
    check("blob-clip-path", f".a {{ clip-path: polygon({SEAL}) }}")
    check("blob-clip-path", f".a {{ «clip-path: polygon({TEAR})» }}")


def test_transition_all_is_one_finding_for_all_its_classes():
    source = (
        f'{TAILWIND}<a class="«transition-all»">A</a>' + '<a class="p-2 transition-all">B</a>' * 2
    )
    check("transition-all", source)
    (finding,) = report_of(source, "transition-all").findings
    assert [related.location.text for related in finding.related] == ["transition-all"] * 2


@pytest.mark.parametrize(
    "source",
    [
        f'{TAILWIND}<p class="bg-black"><a class="shadow-lg «hover:shadow-cyan-500/50»">Go',
        f'{TAILWIND}<p class="bg-white"><a class="shadow-lg hover:shadow-cyan-500/50">Go',
        f'{TAILWIND}<p class="bg-black"><a class="shadow-lg focus:shadow-cyan-500/50">Go',
        "a { box-shadow: 0 0 24px cyan; clip-path: polygon(50% 0, 100% 100%, 0 100%) }",
    ],
)
def test_glow_on_hover_and_under_a_clip(source):
    check("glow", source)


@pytest.mark.parametrize(
    "source",
    [
        "h1 { color: #ffabf3 }",
        "h1 { color: «#a21caf» }",
        '<body><p style="font-size: 30px; color: #9333ea">4</p>',
    ],
)
def test_what_is_no_violet_voice(source):
    check("violet-palette", source)


@pytest.mark.parametrize(("ground", "last"), [("white", "dark"), ("black", "«dark»")])
def test_a_slide_painted_in_the_other_tone_breaks_the_run(ground, last):
    slides = "".join(
        f'<section class="slide {tone}">A</section>' for tone in ("dark", "dark", "", last)
    )
    check("slide-rhythm", page(f".slide {{ background: {ground} }}", slides))


def test_scoped_palettes_and_drawings_hold_no_raw_hex():
    check("raw-hex", page(f"{TWELVE} .deck {{ --bg: #fff; --ink: #111; --line: #ddd }}"))
    check("raw-hex", page(TWELVE, "<svg><style>.sky { fill: #cef }</style></svg>"))
    assert len(report_of(page(f"{TWELVE} a {{ --c: #fff }}"), "raw-hex").findings) == 13


def test_a_later_series_of_a_chart_may_be_indigo():
    check("ai-default-indigo", ":root { --chart-1: «#6366f1»; --chart-4: #a855f7 }")


def test_a_gradient_token_that_the_body_replaces_never_shows():
    use = '<h1 style="background: var(--g)">A</h1><p>'
    check("purple-gradient", page(f":root {{ --g: {PURPLE} }} body {{ --g: red }}", use))
    check("purple-gradient", page(f":root {{ --g: «{PURPLE}» }} p {{ --g: red }}", use))


def test_a_gradient_token_that_nothing_reads_never_shows():
    check("purple-gradient", page(f":root {{ --g: {PURPLE} }}"))
    check("purple-gradient", page(f":root {{ --g: «{PURPLE}» }}", "<script src=a.js></script>"))
    check("purple-gradient", f":root {{ --g: «{PURPLE}» }}")


@pytest.mark.parametrize("rule", ["radial-halo", "purple-gradient"])
def test_an_overlay_put_back_in_the_flow_has_no_size(rule):
    css = ".wash { position: absolute; inset: 0; background: radial-gradient(#7c3aed, #0000) }"
    body = '<main><div class="wash"></div></main>'
    assert report_of(page(css, body), rule).findings
    check(rule, page(css + "main > div.wash { position: relative }", body))


def test_a_halo_under_an_opaque_layer():
    check("radial-halo", f"body {{ background: linear-gradient(#111, #222), {HALO} }}")


def test_a_sheen_is_no_stripe():
    check("left-accent-card", "p { border-left: 3px solid #ffffff10; border-radius: 9px }")
    check("left-accent-card", "p { «border-left: 3px solid #ffffff80»; border-radius: 9px }")


def test_a_trace_of_purple_is_no_purple_gradient():
    check("purple-gradient", "a { background: linear-gradient(rgb(125 80 255 / 8%), #0000) }")
    check("purple-gradient", "a { background: «linear-gradient(rgb(125 80 255 / 10%), #0000)» }")


def test_azure_to_cyan_is_a_trust_gradient():
    check("trust-gradient", "a { background: «linear-gradient(#4facfe, #00f2fe)» }")


def test_a_tile_sized_by_its_icon():
    css = ".tile { display: inline-flex; padding: 12px; border-radius: 12px; «background: #def» }"
    check("icon-tile", page(css, f'<div class="tile">{ICON}</div><h3>Tides</h3>'))


def test_a_tile_above_the_title_of_a_card_component():
    card = """export const Card = () => <CardHeader>
      <div className="h-12 w-12 rounded-lg «bg-sky-100»"><Anchor /></div>
      <CardTitle>Tides</CardTitle>
    </CardHeader>"""
    project = {"package.json": '{"dependencies": {"tailwindcss": "^3.4.0"}}'}
    check("icon-tile", {"card.tsx": card} | project)
    in_a_row = card.replace("<CardHeader>", '<CardHeader className="flex-row">')
    assert not report_of({"card.tsx": in_a_row} | project, "icon-tile").findings


def test_cream_on_the_wrapper_of_the_page():
    check("cream-ground", f'{TAILWIND}<div class="min-h-screen «bg-amber-50»">Tides</div>')
    check("cream-ground", f'{TAILWIND}<div class="min-h-screen bg-amber-50">A</div><div>B</div>')


@pytest.mark.parametrize("wash", ["«bg-black/95»", "bg-black/50"])
def test_a_wash_after_a_box_that_holds_the_picture(wash):
    picture = '<div class="absolute inset-0" style="background-image: url(a.jpg)"></div>'
    check("buried-image", f'{TAILWIND}{picture}<div class="absolute inset-0 {wash}"></div>')


@pytest.mark.parametrize(
    ("overflow", "offset"), [("«overflow: hidden»", 125), ("overflow: hidden", 50)]
)
def test_a_tooltip_set_beyond_its_anchor(overflow, offset):
    css = f"p {{ position: relative; {overflow} }} .tooltip {{ position: absolute; bottom: {offset}% }}"
    check("clipped-popover", page(css, '<p>Tides<span class="tooltip">Today</span>'))


@pytest.mark.parametrize(
    "body",
    [
        '<button class="bg-blue-600 «p-0.5»">Book now</button>',
        '<button class="bg-blue-600 p-0.5 w-full">Book now</button>',
        '<div class="grid"><button class="bg-blue-600 p-0.5">Book now</button></div>',
    ],
)
def test_cramped_buttons(body):
    check("cramped-padding", TAILWIND + body)


def test_one_buzzword_is_enough_in_the_headline():
    check("buzzwords", "<h1>«Supercharge» your commute</h1>")
    check("buzzwords", "<h2>Supercharge your commute</h2>")
