import pytest

from tests.support.marked import check, check_fix, check_no_fix

LONG = "The first ferry leaves at six, calls at both islands, and is back in the harbour by noon."
KOREAN = "첫 배는 여섯 시에 떠나 두 섬에 모두 들른 뒤 정오 전에 항구로 돌아오며 " * 2
TAILWIND = '<!doctype html><script src="https://cdn.tailwindcss.com"></script>'
REMOTE = '<link rel=stylesheet href="https://example.com/a.css">'


def page(css, body=f"<p>{LONG}</p>"):
    return f"<!doctype html><style>{css}</style>{body}"


@pytest.mark.parametrize(
    "source",
    [
        page("p { «line-height: 1.2» }"),
        page("body { font: 16px/«18px» serif }"),
        page(":root { --l: 110% } p { «line-height: var(--l)» }"),
        "article p { «line-height: 1» }",
        f'{TAILWIND}<p class="«leading-none»">{LONG}</p><h2 class="leading-none">{LONG}</h2>',
        # Silence
        page("p { line-height: 1.3 }"),
        page("p { line-height: normal }"),
        page("p { line-height: 1.1; font-size: 2rem }"),
        page("p { line-height: 1; white-space: nowrap }"),
        page("p { line-height: 1 }", "<p>Hourly from Oban</p>"),
        page("p { line-height: 1.6 } b { line-height: 1 }", f"<p><b>{LONG}</b></p>"),
        page("pre { line-height: 1 }", f"<pre>{LONG}</pre>"),
        page("body { line-height: 1 }", f"{REMOTE}<p>{LONG}</p>"),
        "body { line-height: 1 } .price p { line-height: 1 }",
        f'{TAILWIND}<p class="text-xs">{LONG}</p>',
    ],
)
def test_tight_leading(source):
    check("tight-leading", source)


def test_tight_leading_fix():
    check_fix("tight-leading", page("p { font: 1em/1 serif }"), page("p { font: 1em/1.5 serif }"))
    check_no_fix("tight-leading", page("body { line-height: 1.1 }"))
    check_no_fix("tight-leading", page("p { --f: 1em/1 serif; font: var(--f) }"))


@pytest.mark.parametrize(
    "source",
    [
        page("p { «letter-spacing: .1em» }"),
        page("body { «letter-spacing: 2px» }"),
        f'{TAILWIND}<p class="«tracking-widest»">{LONG}</p><p class="tracking-wider">{LONG}</p>',
        # Silence
        page("p { letter-spacing: .05em }"),
        page("p { letter-spacing: .1em; text-transform: uppercase }"),
        page("p { letter-spacing: .1em; font-variant: small-caps }"),
        page("p { letter-spacing: .1em }", f"<p>{LONG.upper()}</p><p>{KOREAN}</p>"),
        page("p { letter-spacing: .1em }", "<p>Oban to Mull · Mull to Iona · Iona to Coll · Daily"),
    ],
)
def test_wide_tracking(source):
    check("wide-tracking", source)


def test_wide_tracking_leaves_capitals_their_spacing():
    check_fix("wide-tracking", page("p { letter-spacing: 2px }"), page("p { letter-spacing: 0em }"))
    shared = "p { letter-spacing: .1em } b { text-transform: uppercase }"
    check_no_fix("wide-tracking", page(shared, f"<p>{LONG} <b>Daily</b></p>"))


@pytest.mark.parametrize(
    "source",
    [
        page("p { «text-transform: uppercase» }"),
        f'{TAILWIND}<div class="«uppercase»"><p>{LONG}</p></div>',
        # Silence
        page("h2 { text-transform: uppercase }", f"<h2>{LONG}</h2>"),
        page("p { text-transform: uppercase }", f"<p>Departures</p><p>{KOREAN}</p>"),
        page("p { text-transform: uppercase }", f"<p>© {LONG}</p>"),
        ".label p { text-transform: uppercase }",
    ],
)
def test_all_caps_body(source):
    check("all-caps-body", source)


def test_all_caps_body_fix():
    check_fix("all-caps-body", page("p { text-transform: uppercase }"), page("p { }"))
    check_no_fix("all-caps-body", page("p { text-transform: uppercase }", f"<p>Oban<p>{LONG}"))


@pytest.mark.parametrize(
    "source",
    [
        page("body { «text-align: justify» }"),
        "p { «text-align: justify» }",
        f'{TAILWIND}<p class="«text-justify»">{LONG}<p class="text-justify hyphens-auto">{LONG}',
        # Silence
        page("body { hyphens: auto } p { text-align: justify }"),
        page("p { text-align: justify }", f"<p>{KOREAN}<p>Is&shy;lands. {LONG}<p>Hourly"),
        ".page { hyphens: auto } p { text-align: justify }",
    ],
)
def test_justified_text(source):
    check("justified-text", source)


def test_justified_text_fix():
    check_fix("justified-text", "p { text-align: justify }", "p { text-align: start }")


@pytest.mark.parametrize(
    "source",
    [
        page("p { «font-size: 11px» }"),
        page("p { «font-size: .7rem» }", f"<p>{KOREAN}</p>"),
        page("footer { «font-size: 8px» }", f"<footer>{LONG}</footer>"),
        page("button { «font-size: 10px» }", "<button>Book</button>"),
        "p { font: «8pt» serif }",
        f'{TAILWIND}<p class="«text-[11px]»">{LONG}</p><p class="text-xs">{LONG}</p>',
        # Silence
        page("p { font-size: 11.8px }"),
        page("p { font-size: 10px }", "<p>3 min ago</p>"),
        page("p { font-size: 10px }", f"<p class=legal>{LONG}</p><p>© {LONG}</p>"),
        page("p { font-size: 9px }", f"<div class=phone-mockup><p>{LONG}</p></div>"),
        page("p { font-size: 9px }", f"<div aria-hidden=true><p>{LONG}</p></div>"),
        page("body { transform: scale(2) } p { font-size: 9px }"),
        page("body { font-size: 1vw } p { font-size: .8em }"),
        page("@page { size: A4 } p { font-size: 8pt }"),
        page("button { font-size: 11px }", "<button>Book</button>"),
        page("b { font-size: 9px }", "<a href=/>Tickets <b>New</b></a>"),
        page("p { font-size: 10px }", f"{REMOTE}<p class=lead>{LONG}</p>"),
        "body { font-size: 62.5% } p { font-size: 1.1em }",
    ],
)
def test_tiny_text(source):
    check("tiny-text", source)


def test_tiny_text_fix():
    check_fix("tiny-text", page("p { font-size: .6rem }"), page("p { font-size: 0.75rem }"))
    check_fix(
        "tiny-text",
        f'{TAILWIND}<p class="text-[10px]">{LONG}',
        f'{TAILWIND}<p class="text-[12px]">{LONG}',
    )
    check_no_fix("tiny-text", page("html { font-size: 62.5% }"))
    spaced = "a { font-size: 10px; text-transform: uppercase; letter-spacing: .6px }"
    check_no_fix("tiny-text", page(spaced, "<a href=/>Book</a>"))
