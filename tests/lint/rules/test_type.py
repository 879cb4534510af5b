import pytest

from tests.support.marked import check, check_fix, check_no_fix

CAPS = "all-caps-no-tracking"
UPPER = "text-transform: uppercase"


@pytest.mark.parametrize(
    "source",
    [
        f"a {{ «{UPPER}» }}",
        "a { «TEXT-TRANSFORM:UPPERCASE !important»; letter-spacing: .05em }",
        f"a {{ «{UPPER}»; letter-spacing: .1em; letter-spacing: 0 }}",
        f"a {{ «{UPPER}»; /* letter-spacing: .1em */ }}",
        f"a {{ «{UPPER}»; letter-spacing: .5px }}",
        f"a {{ «{UPPER}»; letter-spacing: 1px; font: 2rem/1 serif }}",
        f"a {{ «{UPPER}»; letter-spacing: 2px; font-size: clamp(2rem, 5vw, 4rem) }}",
        f":root {{ --t: .1em }} [data-theme=dark] {{ --t: 0 }} a {{ «{UPPER}»; letter-spacing: var(--t) }}",
        f'<p style="«{UPPER}»">Fares</p>',
        f"<style>body {{ letter-spacing: .1em }} button {{ «{UPPER}» }}</style><button>Go</button>",
        f"<style>p {{ «{UPPER}»; letter-spacing: .1em }} b {{ letter-spacing: 0 }}</style><p><b>Go</b>",
        f'<link rel=stylesheet href="https://fonts.example/a"><p class=a style="«{UPPER}»">Go',
        '<script src="https://cdn.tailwindcss.com"></script><p class="«uppercase» tracking-wider">Go',
        # Silence
        f"a {{ {UPPER}; letter-spacing: .06em }}",
        f"a {{ {UPPER}; letter-spacing: 1px }}",
        f"a {{ {UPPER}; letter-spacing: .72px; font-size: 12px }}",
        f"a {{ {UPPER}; letter-spacing: .06rem; font-size: 1rem }}",
        f"a {{ {UPPER}; letter-spacing: var(--unknown) }}",
        f":root {{ --a: var(--b); --b: .1em }} a {{ {UPPER}; letter-spacing: var(--a) }}",
        f".a {{ letter-spacing: .1em }} .a:hover {{ {UPPER} }}",
        f"h1 {{ {UPPER}; font-size: 6rem; letter-spacing: -.02em }}",
        f"p::first-letter {{ {UPPER} }}",
        f"<style>nav {{ letter-spacing: .1em }} a {{ {UPPER} }}</style><nav><a>Go</a></nav>",
        f"<style>p {{ {UPPER} }} .wide {{ letter-spacing: .1em }}</style><p class=wide>Go",
        f"<style>p {{ {UPPER} }} #a {{ text-transform: none }}</style><p id=a>Go",
        f'<p style="{UPPER}">時刻表 2026</p>',
        f'<script src="https://cdn.tailwindcss.com"></script><p class="tracking-widest" style="{UPPER}">Go',
        f'<link rel=stylesheet href="https://example.com/a.css"><p class=a style="{UPPER}">Go',
    ],
)
def test_capitals(source):
    check(CAPS, source)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"a {{ {UPPER} }}", f"a {{ {UPPER}; letter-spacing: 0.06em }}"),
        (f"a {{\r\n\t{UPPER};\r\n}}", f"a {{\r\n\t{UPPER};\r\n\tletter-spacing: 0.06em;\r\n}}"),
        (f"a {{ letter-spacing: 0; {UPPER} }}", f"a {{ letter-spacing: 0.06em; {UPPER} }}"),
        (
            "<p style=text-transform:uppercase>Go",
            "<p style=text-transform:uppercase;letter-spacing:0.06em>Go",
        ),
        (
            f"<style>p {{ letter-spacing: 0 }} .a {{ {UPPER} }}</style><p class=a>Go",
            f"<style>p {{ letter-spacing: 0 }} .a {{ {UPPER}; letter-spacing: 0.06em }}</style><p class=a>Go",
        ),
        (
            f"<style>#a {{ letter-spacing: 0 }} p {{ {UPPER} }}</style><p id=a>Go",
            f"<style>#a {{ letter-spacing: 0.06em }} p {{ {UPPER} }}</style><p id=a>Go",
        ),
    ],
)
def test_capitals_fix(before, after):
    check_fix(CAPS, before, after)


@pytest.mark.parametrize(
    "source",
    [
        "h1 { font-family: «Inter», sans-serif }",
        'h2, h3 { font-family: «"SF Pro Display"» }',
        ".h-hero { font: 700 3rem/1.1 «SF Pro Text», serif }",
        ".hxl { font-family: «-apple-system» }",
        ":root { --f: system-ui } h1 { font-family: «var(--f)» }",
        "<style>.title { font-family: «Roboto» }</style><h1 class=title>Fares</h1>",
        '<h1 style="font-family: «&quot;Arial&quot;»">Fares</h1>',
        # Silence
        "h1 { font-family: Georgia, Inter }",
        "h3 { font: bold 14px Arial }",
        '<h1 style="font-family: Inter, serif">渡輪時刻表</h1>',
        "h1 { font-family: Arial; text-indent: -9999px }",
        ":root { --f: Inter; font-family: var(--f) } h1 { font-family: var(--f) }",
        '<h2 style="font-family: Inter">£1,200</h2>',
        'h1 { font-family: Interstate } h2 { font-family: "Roboto Slab" }',
        "h4, p, h1 span { font-family: Inter }",
        "h1 { font-family: var(--unknown) } h2 { font: inherit }",
        "<style>*, body { font-family: Inter }</style><h1>Fares</h1>",
        "<style>h1 { font-family: Inter } .a { font-family: Charter }</style><h1 class=a>Fares</h1>",
        {"a.css": "h1 { font-family: Inter }", "DESIGN.md": "## Typography\n\n- Inter, bold"},
    ],
)
def test_sans_display(source):
    check("sans-display", source)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("h1 { font: 2rem Inter, sans-serif }", "h1 { font: 2rem Georgia, serif }"),
        (
            ":root { --font-display: Charter } h1 { font-family: Inter !important }",
            ":root { --font-display: Charter } h1 { font-family: var(--font-display) !important }",
        ),
    ],
)
def test_sans_display_fix(before, after):
    check_fix("sans-display", before, after)


def test_a_rule_shared_with_the_body_is_not_edited():
    check_no_fix("sans-display", "body, h1 { font-family: Inter }")
    check_no_fix(
        "sans-display", "<style>.a { font-family: Inter }</style><h2 class=a></h2><p class=a>"
    )
