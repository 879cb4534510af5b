import pytest

from tests.support.marked import check, check_fix, check_no_fix, fixed

SVG = '<svg xmlns="http://www.w3.org/2000/svg">{}</svg>'
STOPS = ' id="g"><stop stop-color="#7c3aed"/><stop style="stop-color: #fff"/></linearGradient>'


@pytest.mark.parametrize(
    "source",
    [
        "a { background: «linear-gradient(#7c3aed, #fff)» }",
        "a { background: «LINEAR-GRADIENT(90deg, rgb(255 255 255), rgb(124, 58, 237))» }",
        "a { background: url(a.png), «radial-gradient(hsl(262 83% 58%), transparent)» }",
        "a { border-image: «conic-gradient(oklch(54.1% 0.247 293), white)» 1 }",
        "a { background: «repeating-linear-gradient(violet 0 4px, white 4px 8px)» }",
        "a { background: «linear-gradient(#667eea, #764ba2)» }",
        "a { background: «linear-gradient(#7c3aed, var(--unknown))» }",
        ":root { --a: #7c3aed } a { background: «linear-gradient(var(--a), #fff)» }",
        ":root { --wash: «linear-gradient(#7c3aed, #fff)» } a, b { background: var(--wash) }",
        ":root { --a: red } [data-theme=dark] { --a: #7c3aed }"
        "a { background: «linear-gradient(var(--a), #fff)» }",
        ":root { --a: red } @media (prefers-color-scheme: dark) { :root { --a: #7c3aed } }"
        "a { background: «linear-gradient(var(--a), #fff)» }",
        "@keyframes a { to { background: «linear-gradient(#7c3aed, #fff)» } }",
        "::-webkit-scrollbar { background: «linear-gradient(#7c3aed, #fff)» }",
        ".a { &:hover { background: «linear-gradient(#7c3aed, #fff)» } }",
        "<style>p { background: «linear-gradient(#7c3aed, #fff)» }"
        "@media (min-width: 800px) { p { background: none } }</style><p>On phones",
        '<p style="font-family:&quot;A&quot;;background:«linear-gradient(#7c3aed,#fff)»">',
        SVG.format(f'«<linearGradient»{STOPS}<rect fill="url(#g)"/>'),
        {"a.svg": SVG.format(f'«<linearGradient»{STOPS}<rect fill="url(#g)"/>')},
        # Silence
        "a { background: linear-gradient(#b3360b, #fff) }",
        "a { background: linear-gradient(#f0f4ff, #fff) }",
        "a { background: linear-gradient(#7c3aed00, #fff) }",
        "a { background: linear-gradient(color-mix(in srgb, #7c3aed 3%, white), #fff) }",
        "a { background: linear-gradient(red, yellow, lime, cyan, blue, #7c3aed, magenta) }",
        "a { background: conic-gradient(#22c55e 0 60%, #a78bfa 60% 85%, #f59e0b 85%) }",
        "a { mask-image: linear-gradient(#7c3aed, transparent) }",
        "a { --fade: linear-gradient(#7c3aed, transparent); mask: var(--fade) }",
        "/* a { background: linear-gradient(#7c3aed, #fff) } */",
        'a::after { content: "linear-gradient(#7c3aed, #fff)" }',
        "a { background: linear-gradient(var(--purple), var(--violet)) }",
        ":root { --a: red } a { background: linear-gradient(var(--a, #7c3aed), #fff) }",
        "<pre>a { background: linear-gradient(#7c3aed, #fff) }</pre>",
        "<style>p { background: linear-gradient(#7c3aed, #fff) } #a { background: red }</style><p id=a>",
        '<p hidden style="background: linear-gradient(#7c3aed, #fff)">',
        SVG.format(f"<linearGradient{STOPS}"),
        {"a.css": "a { background: linear-gradient(#7c3aed, #fff) }", "DESIGN.md": "Ink: #7C3AED"},
    ],
)
def test_purple(source):
    check("purple-gradient", source)


@pytest.mark.parametrize(
    "source",
    [
        "a { background: «linear-gradient(#3b82f6, #06b6d4)» }",
        "a { background: «radial-gradient(cyan, blue)» }",
        "a { background: «conic-gradient(rgb(37 99 235 / .5), #22D3EE)» }",
        "a { background: linear-gradient(#3b82f6, #1d4ed8) }",
        "a { background: linear-gradient(#3b82f6, #fff), linear-gradient(#06b6d4, #fff) }",
        "a { background: linear-gradient(#3b82f6, #06b6d4, #7c3aed) }",
        {"a.css": "a { background: linear-gradient(blue, cyan) }", "DESIGN.md": "#00f and #0ff"},
    ],
)
def test_trust(source):
    check("trust-gradient", source)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a { background: linear-gradient(#123, #7c3aed) }", "a { background: #123 }"),
        (
            ":root { --a: #123 } a { background: linear-gradient(var(--a), #7c3aed) }",
            ":root { --a: #123 } a { background: var(--a) }",
        ),
        (
            ":root { --stops: #123, #7c3aed } a { background: linear-gradient(var(--stops)) }",
            ":root { --stops: #123, #7c3aed } a { background: rgb(17 34 51) }",
        ),
        (
            "a { background-image: linear-gradient(#123, #7c3aed) !important }",
            "a { background-color: #123 !important }",
        ),
        (
            ":root { --accent: teal } a { background: linear-gradient(#7c3aed, #e11d48) }",
            ":root { --accent: teal } a { background: var(--accent) }",
        ),
        (
            ":root { --accent: teal; --g: linear-gradient(#7c3aed, #fff) }",
            ":root { --accent: teal; --g: linear-gradient(var(--accent), #fff) }",
        ),
    ],
)
def test_purple_fix(before, after):
    check_fix("purple-gradient", before, after)


@pytest.mark.parametrize(
    "declarations",
    [
        "background: linear-gradient(#fff, {} 10%)",
        "background: linear-gradient({}, #e11d48) bottom / 100% 2px no-repeat",
        "background: linear-gradient({} 50%, #e11d48 50%)",
        "background-image: linear-gradient({}, #e11d48); background-color: #fff",
    ],
)
def test_a_gradient_that_is_more_than_one_surface_is_recoloured_and_not_flattened(declarations):
    css = (
        f":root {{ --accent: teal }} a {{ {declarations.format(c)} }}"
        for c in ("#7c3aed", "var(--accent)")
    )
    check_fix("purple-gradient", *css)


def test_trust_fix_with_a_cyan_accent_recolours_the_blue():
    source = ":root { --accent: #06b6d4 } a { background: linear-gradient(#2563ebcc, #22d3ee) }"
    check("trust-gradient", fixed(source, "trust-gradient", unsafe=True))


def test_trust_fix_keeps_the_first_colour():
    before = "a { background: linear-gradient(#3b82f6, #06b6d4) }"
    check_fix("trust-gradient", before, "a { background: #3b82f6 }")


def test_a_token_used_by_a_glow_is_not_edited():
    source = ":root { --a: #7c3aed } a { background: radial-gradient(var(--a), transparent) }"
    check_no_fix("purple-gradient", source)
