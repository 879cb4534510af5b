import pytest

from od_lsp.css.color import parse_color
from od_lsp.lint.finding import Safety
from tests.support.marked import check, check_fix, check_no_fix, fixed, report_of

INDIGO = "ai-default-indigo"
TWELVE = "".join(f".n{n} {{ color: #00000{n:x} }}" for n in range(1, 13))


@pytest.mark.parametrize(
    "source",
    [
        "a { color: «#6366F1»; border: 1px solid «#4f46e580» }",
        "a { color: «rgb(99 102 241)»; fill: «rgba(99, 102, 241, .2)» }",
        "a { color: «hsl(239 84% 67%)»; stroke: «oklch(58.5% 0.204 277.1)» }",
        "a { color: color-mix(in srgb, «#6366f1» 40%, white) }",
        ":root { --brand: «#6366f1» } a, b { color: var(--brand) } i { color: var(--brand) }",
        ":root { --rgb: «99 102 241» } a { color: rgb(var(--rgb) / 50%) }",
        ":root { --accent: #6366f1; --link: «#4f46e5» }",
        ":root { --accent: «#6366f1»; color: black }",
        ".card { --accent: «#6366f1» }",
        "a { color: var(--missing, «#6366f1») }",
        "a:hover { color: «#6366f1» } @media print { b { color: «#6366f1» } }",
        '<meta name="theme-color" content="«#6366f1»"><meta name="a" content="#6366f1">',
        '<svg><path fill="«#6366f1»"/></svg><font color=«#6366f1»>',
        {
            "a.svg": '<svg xmlns="http://www.w3.org/2000/svg"><style><![CDATA[a{fill:«#6366f1»}]]></style></svg>'
        },
        {"a.css": "a { color: «#6366f1» }", "DESIGN.md": "## Don'ts\n- Indigo #6366f1"},
        # Silence
        ":root { --accent: #6366f1; color-scheme: light } a { color: var(--accent) }",
        'html[data-theme="dark"], body { --accent: #6366f1 }',
        ":root { --accent: 99 102 241 } a { color: rgb(var(--accent)) }",
        "a { color: #2563eb; background: url(#6366f1) } #a855f7 { color: red }",
        "a { color: #6366f1; color: red }",
        "a { color: #6366f100 }",
        "a { background: linear-gradient(#6366f1, #fff) }",
        '<p>#6366f1</p><a href="#6366f1"></a><!-- #6366f1 --><script>a = "#6366f1"</script>',
        '<svg><mask><rect fill="#6366f1"/></mask></svg>',
        {"a.css": "a { color: #6366f1 }", "DESIGN.md": "- Primary: rgb(99, 102, 241)"},
    ],
)
def test_indigo(source):
    check(INDIGO, source)


def test_one_cause_lists_the_elements_that_it_shows_on():
    (finding,) = report_of("<style>a { color: #6366f1 }</style><a>1</a><a>2</a>", INDIGO).findings
    assert [related.location.text for related in finding.related] == ["<a", "<a"]


def test_indigo_becomes_the_declared_accent_safely():
    root = ":root { --accent: #6366f1 }"
    after = f"{root} a {{ color: var(--accent) }}"
    check_fix(INDIGO, f"{root} a {{ color: #6366f1 }}", after, Safety.SAFE)


def test_an_accent_that_changes_with_the_theme_is_not_safe():
    root = ":root { --accent: #6366f1 } [data-theme=dark] { --accent: #4f46e5 }"
    check_fix(INDIGO, f"{root} a {{ color: #6366f1 }}", f"{root} a {{ color: var(--accent) }}")


def test_a_token_is_set_apart_from_the_word_before_it():
    root = ":root{--accent:#6366f1}"
    after = f"{root}a{{border:1px solid var(--accent)}}"
    check_fix(INDIGO, f"{root}a{{border:1px solid#6366f1}}", after, Safety.SAFE)


@pytest.mark.parametrize(
    "context",
    [
        "<html data-theme=dark><style>[data-theme=dark] { --accent: #6366f1 }</style>",
        "<style>:root { --accent: #6366f1 } @property --accent { inherits: false }</style>",
        "<noscript><style>:root { --accent: #6366f1 }</style></noscript>",
        "<style>:root { --accent: #6366f1 }</style><script>a.setProperty('--accent', b)</script>",
        "<style>:root { --accent: #6366f1 }</style><link rel=stylesheet href=//example.com/a.css>",
    ],
)
def test_a_token_that_may_not_hold_is_not_safe(context):
    page = {"index.html": f"{context}<a style='color: #6366f1'>"}
    assert fixed(page, INDIGO, unsafe=False) == page


def test_an_unquoted_attribute_gets_no_space():
    root = "<style>:root { --accent: #c2410c }</style>"
    check_fix(INDIGO, f"{root}<a style=color:#6366f180>", f"{root}<a style=color:#c2410c80>")


def test_indigo_becomes_the_brand_colour():
    design = {"DESIGN.md": "Paper #fff, signal #b3360b"}
    before, after = ({"a.css": f"a {{ color: {c} }}", **design} for c in ("#4f46e5", "#b3360b"))
    check_fix(INDIGO, before, after)


@pytest.mark.parametrize("root", ["", ":root { --accent: #ffe600 }"])
@pytest.mark.parametrize("color", ["#6366f1", "#3730a3"])
def test_with_no_accent_as_light_the_new_colour_keeps_the_contrast(root, color):
    text = fixed(f"{root} a {{ color: {color} }}", INDIGO, unsafe=True)["sheet.css"]
    check(INDIGO, text)
    assert parse_color(text.split()[-2]).contrast(parse_color(color)) < 1.03


def test_channels_stay_channels():
    source = ":root { --c: 99, 102, 241 } a { color: rgba(var(--c), .5) }"
    files = fixed({"a.css": source, "DESIGN.md": "#b3360b"}, INDIGO, unsafe=True)
    assert files["a.css"] == source.replace("99, 102, 241", "179, 54, 11")


@pytest.mark.parametrize(
    "source",
    [
        f"<style>{TWELVE}</style>",
        f"<style>{TWELVE} :root {{ --a: #111 }} [data-theme=dark] {{ --a: #eee }}</style>",
        f"<style>{TWELVE} a {{ color: var(--a, #111); mask: linear-gradient(#000, #fff) }}</style>",
        f'<style>{TWELVE} #fff {{ fill: url(#abc) }} /* #111 */</style><p style="color: #111">',
        f"{TWELVE} a {{ color: #111 }}",
    ],
)
def test_raw_hex_silence(source):
    check("raw-hex", source)


def test_raw_hex_flags_each_literal_across_style_elements():
    marked = TWELVE.replace("#", "«#").replace(" }", "» }")
    check("raw-hex", f"<style>{marked}</style><style>a {{ color: «#111» }}</style>")
    check("raw-hex", f":root {{ --a: red }} {marked} a {{ color: «#111» }}")


@pytest.mark.parametrize(
    ("tokens", "before", "after", "safety"),
    [
        ("--ink: #111", "color: #111111", "color: var(--ink)", Safety.SAFE),
        ("--bg: #fff; --on-accent: #fff", "color: #fff", "color: var(--on-accent)", Safety.SAFE),
        ("--line: #ddd", "border: 1px solid #ddd", "border: 1px solid var(--line)", Safety.SAFE),
        ("--a: #111; --b: #111", "color: #111", "color: var(--a)", Safety.UNSAFE),
        ("--ink: #111 } .dark { --ink: #eee", "color: #111", "color: var(--ink)", Safety.UNSAFE),
        ("--ink: #111 } .card { --ink: red", "color: #111", "color: var(--ink)", Safety.UNSAFE),
        ("--a: #111", "border: 1px soild #111", "border: 1px soild var(--a)", Safety.UNSAFE),
    ],
)
def test_raw_hex_fix(tokens, before, after, safety):
    before, after = (
        f"<style>:root {{ {tokens} }} {TWELVE} a {{ {d} }}</style>" for d in (before, after)
    )
    check_fix("raw-hex", before, after, safety)


@pytest.mark.parametrize("tokens", [":root { --bg: #fff }", ".card { --ink: #fff }"])
def test_raw_hex_offers_no_token_of_the_wrong_role_or_scope(tokens):
    check_no_fix("raw-hex", f"<style>{tokens} {TWELVE} a {{ color: #fff }}</style>")


SIX = '<p style="color: var(--accent)">a</p>' * 6


@pytest.mark.parametrize(
    "source",
    [
        f'{SIX}<p style="color: «var( --accent , red)»"><svg><path fill="«var(--accent)»"/></svg>',
        SIX,
        f'{SIX}<p style="color: var(--accent-2)"><code>var(--accent)</code>',
        f"{SIX}<style>a {{ color: var(--accent) }}</style>",
        f'{SIX}<p hidden style="color: var(--accent)">',
    ],
)
def test_accent_overuse(source):
    check("accent-overuse", source)
