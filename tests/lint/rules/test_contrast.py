import re

import pytest

from tests.support.marked import check, check_fix, check_no_fix, fixed, report_of

RULE = "low-contrast"
TAILWIND = '<script src="https://cdn.tailwindcss.com"></script>'
REMOTE = '<link rel=stylesheet href="https://cdn.example/kit.css">'


def page(css="", body="<p>Tides</p>", head=""):
    return f"<!doctype html><html><head>{head}<style>{css}</style></head><body>{body}</body></html>"


def plain(source):
    return re.sub("[«»]", "", source)


@pytest.mark.parametrize(
    "source",
    [
        page("p { color: «#777» }"),
        page("p { color: «#fff» }"),
        page("body { color: «#999» }", "<p>One</p><p>Two</p>"),
        page("p { color: «rgb(0 0 0 / 40%)» }"),
        page("p { color: «color-mix(in oklab, black 30%, white)» }"),
        page("p { color: «oklch(from #333 calc(l + .45) c h)» }"),
        page("p { color: «#949494»; font-size: 23px }"),
        page("p { color: «#959595»; font-size: 24px }"),
        page("p { color: «#949494»; font: bold 18px serif }"),
        page("div { opacity: «.4» }", "<div><p>Tides</p></div>"),
        page("body { color: #111 } div { background: «#222» }", "<p>a</p><div><p>Tides</p></div>"),
        page("body { background: «#123» }"),
        page("p { color: «#fff»; background: linear-gradient(#fde, #def) }"),
        page("a { color: #111 } a:hover { color: «#bbb» }", "<a href=/><b>Tides</b></a>"),
        page(
            "a { color: #fff; background: #000 } a:focus { background: «#ccc» }",
            "<a href=/>Tides</a>",
        ),
        page("@media (max-width: 600px) { p { color: «#bbb» } }"),
        page("p::after { content: 'New'; color: «#bbb» }"),
        page("i { color: «#bbb» }", "<button><i class=material-icons>menu</i></button>"),
        page(
            "div { position: relative; padding: 60px } p { position: absolute; bottom: 20px; color: «#bbb» }",
            "<div><img src=a.jpg><p>Tides</p></div>",
        ),
        page(
            "hr { position: absolute; top: 0; height: 40px; background: #000 } b { color: #fff } p { color: «#999» }",
            "<hr><b>On the bar</b>" + "<p>Tides</p>" * 3,
        ),
        page("::placeholder { color: «#bbb» }", "<input placeholder=Name>"),
        page(":root { --a: #aaa } p { color: «var(--a)» }"),
        page(
            ":root { --a: «#aaa» } p { color: var(--a) } i { color: var(--a) }", "<p>a <i>b</i></p>"
        ),
        page(
            ":root { --f: #111; --b: #fff } .dark { --f: «#333»; --b: #000 } p { color: var(--f); background: var(--b) }"
        ),
        page(
            "p { color: «#222» } @media (prefers-color-scheme: dark) { body { background: #111 } }"
        ),
        page("p { color: «#222» } [data-theme=night] body { background: #111 }"),
        page(":root { color-scheme: light dark } p { color: light-dark(#111, «#333») }"),
        page("p { color: «#aaa»; background: #fff }", head=REMOTE),
        page(
            "div { background: url(a.jpg) } p { color: «#999»; background: #fffffff5 }",
            "<div><p>Tides</p></div>",
        ),
        page(
            "",
            '<p class="p-2 «text-gray-400»">a</p><p class="text-gray-400 bg-black">b</p>',
            TAILWIND,
        ),
        page(
            "", '<p class="bg-white text-black dark:bg-black «dark:text-gray-700»">a</p>', TAILWIND
        ),
        {
            "A.vue": '<template><motion.p style="color: «#aaa»; background: #fff">a</motion.p></template>'
        },
        ".tag { color: «#aaa»; background: #fff }",
        '<p style="color: «#aaa»; background: #fff">Tides</p>',
    ],
)
def test_flagged_and_mended(source):
    check(RULE, source)
    if isinstance(source, str) and not re.search("prefers-color-scheme|=night", source):
        check(RULE, fixed(plain(source), RULE, unsafe=True))


@pytest.mark.parametrize(
    "source",
    [
        page("p { color: #767676 }"),
        page("p { color: #949494; font-size: 24px }"),
        page("p { color: #949494; font: bold 14pt serif }"),
        page("p { color: #949494; font-size: var(--unknown) }"),
        page("p { color: #fff; background: url(sea.jpg) }"),
        page("p { color: #fff; background: var(--unknown) }"),
        page("p { color: var(--unknown) }"),
        page("p { color: #fff; background: linear-gradient(#000, #fff) }"),
        page("p { color: #eee; text-shadow: 0 0 2px #000 }"),
        page("p { color: #eee; mix-blend-mode: difference }"),
        page(
            "p { color: transparent; background: linear-gradient(#eee, #ddd); background-clip: text }"
        ),
        page("p { opacity: 0 } p.in { opacity: 1 }"),
        page("p { color: #eee; display: none }"),
        page("p { color: #eee }", "<p>· → ·</p>"),
        page("p { color: #eee; text-indent: -9999px }"),
        page("i { color: #bbb }", "<button><i class=material-icons>menu</i> Menu</button>"),
        page("i { color: #888 }", "<button><i class=material-icons>menu</i></button>"),
        page("button { color: #ccc }", "<button disabled>Book</button>"),
        page("a:active, ::selection { color: #eee }", "<a>Tides</a>"),
        page("@media print { p { color: #eee } }"),
        page("p { color: #eee; color: #111 }"),
        page(
            "div { position: relative; color: #fff } img { position: absolute; inset: 0 }",
            "<div><img src=a.jpg><p>Tides</p></div>",
        ),
        page(
            "div { position: relative; color: #fff } div::before { content: ''; position: absolute; inset: 0; background: #000 }",
            "<div><p>Tides</p></div>",
        ),
        page(
            "nav { position: fixed; color: #fff } main { background: #000 }",
            "<nav>Tides</nav><main></main>",
        ),
        page(
            "div { position: relative } p { position: absolute; color: #fff }",
            "<div><img src=a.jpg><p>Tides</p></div>",
        ),
        page(
            "p { color: #fff }",
            "<p id=chip>Tides</p><script>chip.style.background = 'navy'</script>",
        ),
        page(
            ".dark { --f: #fff } p { color: var(--f, #111) } section.dark { background: #000 }",
            "<p>a</p><section class=dark><p>b</p></section>",
        ),
        page("p { color: #eee }", head=REMOTE),
        page("p { color: #aaa; background: #fff }").replace("</head>", REMOTE + "</head>"),
        page("p { color: {{ ink }}; background: #111 }"),
        page("p { color: #eee }", '<div class="{{ tone }}"><p>Tides</p></div>'),
        page(
            "",
            '<p class="text-black dark:text-white">a</p>',
            TAILWIND + "<script>tailwind.config = {darkMode: 'class'}</script>",
        ),
        page(
            "a { color: #000 } a:focus { color: #fff; background: #000 } a:focus-visible { background: #024 }",
            "<a href=/>Tides</a>",
        ),
        {
            "Hero.vue": '<template><div style="position: relative; background: #fff"><HeroImage /><p style="color: #fff">Tides</p></div></template>'
        },
        page(
            "a { color: #ccc } .label { display: none }",
            "<a><span class=label>Mail</span></a><script src=a.js></script>",
        ),
        page(".added-later { color: #eee }"),
        ".on-photo { color: #fff }",
        '<p style="color: #eee">Tides</p>',
        '<div style="background: #000"><a href=/>Tides</a></div>',
    ],
)
def test_silent(source):
    check(RULE, source)


def test_the_message_gives_the_figures_and_the_state():
    source = page("a { color: #111 } .dark a:hover { color: #777 }", "<a href=/>Tides</a>")
    (finding,) = report_of(source, RULE).findings
    assert finding.message == (
        "#777777 on #ffffff has a contrast of 4.47:1 on :hover in the dark theme, and needs 4.5:1."
    )


def test_one_declaration_is_one_finding_with_its_elements():
    (finding,) = report_of(page("a { color: #bbb }", "<a>x</a>" * 40), RULE).findings
    assert {related.location.text for related in finding.related} == {"<a"}


def test_a_cause_in_a_linked_sheet_is_reported_there():
    html = page(head="<link rel=stylesheet href=a.css>")
    check(RULE, {"index.html": html, "a.css": "@import 'b.css';", "b.css": "p { color: «#bbb» }"})


def test_a_colour_from_a_library_is_reported_once_in_the_markup():
    body = '<p class="lead «muted»">a</p><p class=muted>b</p>'
    html = page(body=body, head="<link rel=stylesheet href=kit.min.css>")
    check(
        RULE,
        {
            "index.html": html,
            "kit.min.css": ".muted{color:#bbb}.unused{color:#bbb;background:#fff}",
        },
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("p { color: #999 }", "p { color: #767676 }"),
        (
            ":root { --muted: #666; --ink: #111; --sea: #036 } p { color: #999 }",
            ":root { --muted: #666; --ink: #111; --sea: #036 } p { color: var(--muted) }",
        ),
        ("p { color: #fff; background: #22c55e }", "p { color: #fff; background: #00892b }"),
        ("p { opacity: .3; margin: 0 }", "p { margin: 0 }"),
    ],
)
def test_fixes(before, after):
    check_fix(RULE, page(before), page(after))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("text-gray-400", "text-gray-500"),
        ("hover:text-sky-400", "hover:text-sky-700"),
        ("text-white bg-emerald-500", "text-white bg-emerald-700"),
        ("text-slate-700/50", "text-slate-700"),
    ],
)
def test_a_class_moves_along_its_ramp(before, after):
    check_fix(RULE, *(page("", f'<p class="{name}">a</p>', TAILWIND) for name in (before, after)))


def test_a_white_page_is_not_darkened_for_its_texts_sake():
    check_no_fix(
        RULE,
        page(
            "", '<div class="bg-white dark:bg-black"><p class="text-gray-400">a</p></div>', TAILWIND
        ),
    )


def test_text_of_unknown_size_is_mended_for_any_size():
    check_fix(
        RULE, ".a { color: #ccc; background: #fff }", ".a { color: #767676; background: #fff }"
    )


def test_no_colour_suits_two_opposite_themes():
    check_no_fix(RULE, page("p { color: #222 } .dark body { background: #444 }"))


@pytest.mark.parametrize(
    "css",
    [
        "p { color: «#4b4b4b»; background: #fbbf24 }",
        "p { color: #111; background: #fbbf24 }",
        "p { color: #4b4b4b; background: #fef3c7 }",
        "p { color: #999; background: #fbbf24 }",
    ],
)
def test_gray_on_color(css):
    check("gray-on-color", page(css))


@pytest.mark.parametrize(
    "source",
    [
        page("p { color: var(«--ink») }"),
        page("p { margin: calc(var(«--gap») * 2) }"),
        page("", '<p style="color: var(«--ink»)">a</p>'),
        page("", '<p class="«text-[var(--ink)]» shadow ring-2 blur">a</p>', TAILWIND),
        page("p { color: var(--ink, red) }"),
        page("p { color: var(--ink) } .later { --ink: red }"),
        page("p { color: var(--ink) }", '<p style="--ink: red">a</p>'),
        page("@property --ink { syntax: '<color>'; initial-value: red } p { color: var(--ink) }"),
        page("p { left: var(--x) }", "<script>p.style.setProperty('--x', x)</script>"),
        page("p { color: var(--level-2) }", "<script>set(`--level-${n}`)</script>"),
        page("p { color: var(--ink) }", head=REMOTE),
        {
            "index.html": page("p { color: var(--ink) }"),
            "elsewhere/tokens.css": ":root { --ink: red }",
        },
    ],
)
def test_undefined_token(source):
    check("undefined-token", source)


def test_a_misspelt_token_gets_the_nearest_name():
    css = ":root { --accent: red; --surface: white } p { color: var(--%s) }"
    check_fix("undefined-token", page(css % "acent"), page(css % "accent"))
    check_no_fix("undefined-token", page(css % "gutter"))
