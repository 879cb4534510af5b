import pytest

from tests.support.marked import check, check_fix, check_no_fix

TAILWIND = '<!doctype html><script src="https://cdn.tailwindcss.com"></script>'
TITLE = "<h1>Three boats, one crossing</h1>"
SENTENCE = "The calmest way to cross the sound, every single day"
KICKER = ".k { font-size: 12px; text-transform: uppercase }"
FLAGGED_KICKER = ".k { font-size: 12px; «text-transform: uppercase» }"
STOPS = "<h1>Ferries</h1><h2>Mull</h2><p>Hourly</p><h2>Iona</h2><p>Daily</p>"


def page(css, body=TITLE):
    return f"<!doctype html><style>{css}</style>{body}"


def branded(html, face):
    return {"index.html": html, "DESIGN.md": f"## Typography\n\n- {face}"}


@pytest.mark.parametrize(
    "source",
    [
        page(FLAGGED_KICKER, f"<p class=k>Our fleet</p><div>{TITLE}</div>"),
        page("p { font-size: 12px; «letter-spacing: .1em» }", f"<p>OUR FLEET</p>{TITLE}"),
        page(
            "b { font-size: 13px; «border-radius: 99px»; background: #eee }",
            f"<div><b><i></i> Now sailing</b></div>{TITLE}",
        ),
        f'{TAILWIND}<span class="«rounded-full» border text-xs">Now sailing</span>'
        '<h1 class="text-5xl">Three boats</h1>',
        # Silence
        page(KICKER, f"{TITLE}<p class=k>Our fleet</p>"),
        page(KICKER, "<p class=k>Our fleet</p><h3>Three boats</h3>"),
        page(KICKER, "<p class=k>Fare</p><h1>£1,200</h1>"),
        page(KICKER, f"<p class=k>Our fleet</p><img src=a.png>{TITLE}"),
        page(KICKER, f"<p class=k><a href=/>All boats</a></p>{TITLE}"),
        page(KICKER, f"<p class=k>Home / Fleet / Boats</p>{TITLE}"),
        page(KICKER, f"<p class=k>March 12, 2026</p>{TITLE}"),
        page(KICKER, f"<p class=k>Step 2 of 3</p>{TITLE}"),
        page(KICKER + "body { display: flex }", f"<p class=k>Our fleet</p>{TITLE}"),
        page(
            KICKER + ".k { display: flex; justify-content: space-between }",
            f"<p class=k><i></i><b>Our fleet</b></p>{TITLE}",
        ),
        page("p { font-size: 12px }", f"<p>Our fleet</p>{TITLE}"),
        page("p { font-size: 12px; border-radius: 9px; background: #eee }", f"<p>Saved</p>{TITLE}"),
    ],
)
def test_eyebrow_label(source):
    check("eyebrow-label", source)


def cards(*labels):
    return "".join(f"<div><b>{label}</b><h3>Calm</h3></div>" for label in labels)


@pytest.mark.parametrize(
    "source",
    [
        "<div>«<b»>01</b><h3>Fast</h3></div>" + cards("02", "03"),
        "«<h2»>01 / Fast</h2><h2>02 / Calm</h2><h2>03 / Green</h2>",
        # Silence
        cards("01", "02"),
        cards("1", "2", "3"),
        cards("01", "05", "09"),
        cards("01:00", "02:00", "03:00"),
        cards("01 May", "02 May", "03 May"),
        f"<ol><li>{cards('01', '02', '03')}</ol>",
    ],
)
def test_numbered_labels(source):
    check("numbered-labels", source)


@pytest.mark.parametrize(
    "source",
    [
        page("body { font-family: «'Space Grotesk'», sans-serif }", STOPS),
        page("body { font: 1em «Inter» }", f"{STOPS}<code>ls</code><button>Go</button>"),
        # Silence
        page("body { font-family: Inter } h2 { font-family: Charter }", STOPS),
        page("body { font-family: 'Roboto Slab' }", STOPS),
        page("body { font-family: system-ui, Roboto }", STOPS),
        page("body { font-family: Inter }"),
        page("body { font-family: Inter }", "<h1>Oban</h1>" + "<p>渡輪時刻表" * 5),
        branded(page("body { font-family: Inter }", STOPS), "Inter"),
        f"<style>h1, h2, p {{ font-family: Inter }}</style>{STOPS}",
    ],
)
def test_default_face(source):
    check("default-face", source)


@pytest.mark.parametrize(
    "source",
    [
        page("h1 { font: «italic» 4rem Lora, serif }"),
        page("h1 { font: 4rem Fraunces }", "<h1>Slow «<em»>mornings</em></h1>"),
        f'{TAILWIND}<h1 class="font-serif text-6xl">Slow <b class="«italic»">mornings</b></h1>',
        # Silence
        page("h1 { font: italic 2rem Georgia }"),
        page("h1 { font: italic 4rem Inter, sans-serif }"),
        page("h1 { font: 4rem Georgia }", "<h1>On <cite>Kidnapped</cite> <em>&amp;</em> more</h1>"),
        page("h1 { font: italic 4rem Georgia }", "<h1>慢慢的早晨</h1>"),
        branded(page("h1 { font: italic 4rem Fraunces }"), "Fraunces"),
    ],
)
def test_italic_serif_hero(source):
    check("italic-serif-hero", source)


def test_italic_serif_hero_fix():
    before, after = (page(f"h1 {{ font: {slant} 4rem serif }}") for slant in ("italic", "normal"))
    check_fix("italic-serif-hero", before, after)


FLAT = "h1 { font-size: 20px } h2 { font-size: 18px }"


@pytest.mark.parametrize(
    "source",
    [
        page("h1 { «font-size: 20px» } h2 { font-size: 18px }", STOPS),
        # Silence
        page(FLAT, f"{STOPS}<b style='font-size: 40px'>12</b>"),
        page(FLAT, f"{STOPS}<b style='font-size: var(--elsewhere)'>12</b>"),
        page(FLAT, f"{STOPS}<input><input><select></select>"),
        f"<style>{FLAT}</style>{STOPS}",
    ],
)
def test_flat_type_scale(source):
    check("flat-type-scale", source)


def test_monotonous_spacing():
    body = f"<main>{STOPS}</main>"
    check("monotonous-spacing", page("main, h1, h2, p { «margin: 1rem»; padding: 16px }", body))
    even = "main, h1, h2, p { margin: 16px; padding: 16px }"
    check("monotonous-spacing", page(even + "main { margin-top: 64px }", body))
    check("monotonous-spacing", page("p { margin: 16px }", "<p>Oban" * 20))
    check("monotonous-spacing", f"<style>{even}</style>{body}")


@pytest.mark.parametrize(
    "source",
    [
        page("h1 { «font-size: clamp(2rem, 8vw, 6rem)» }", f"<h1>{SENTENCE}</h1>"),
        f'{TAILWIND}<h1 class="text-4xl «md:text-7xl»">{SENTENCE}</h1>',
        # Silence
        page("h1 { font-size: 9rem }"),
        page("h1 { font-size: 9rem } b { font-size: 1rem }", f"<h1>Oban <b>{SENTENCE}</b></h1>"),
        page("h1 { font-size: 6rem }", f"<section class=slide><h1>{SENTENCE}</h1></section>"),
        page("h1 { font-size: 6rem } body { width: 1920px }", f"<h1>{SENTENCE}</h1>"),
    ],
)
def test_oversized_headline(source):
    check("oversized-headline", source)


def test_oversized_headline_fix():
    def sized(size):
        return page(f"h1 {{ font-size: {size} }}", f"<h1>{SENTENCE}</h1>")

    check_fix("oversized-headline", sized("6rem"), sized("3.75rem"))
    check_fix("oversized-headline", sized("clamp(2rem, 8vw, 6em)"), sized("clamp(2rem, 8vw, 60px)"))
    check_no_fix("oversized-headline", sized("8vw"))


@pytest.mark.parametrize(
    "source",
    [
        page("h1 { «letter-spacing: -2px» }"),
        "h1 { «letter-spacing: -.05em» }",
        f'{TAILWIND}<h1 class="«tracking-tighter»">Tides</h1><h2 class="tracking-tight">Tides</h2>',
        # Silence
        page("h1 { letter-spacing: -2px; font-size: 80px }"),
        page("h1 { letter-spacing: -.06em }", "<h1>98.4%</h1>"),
        page("h1 { letter-spacing: -.06em } b { letter-spacing: 0 }", "<h1><b>Tides</b></h1>"),
        page("h1 { letter-spacing: -.06em; text-transform: uppercase }"),
        ".grid { letter-spacing: -.31em }",
        ".title { letter-spacing: -2px }",
    ],
)
def test_crushed_tracking(source):
    check("crushed-tracking", source)


def test_crushed_tracking_fix():
    before, after = (f'{TAILWIND}<h1 class="tracking-{n}">Tides</h1>' for n in ("tighter", "tight"))
    check_fix("crushed-tracking", before, after)
