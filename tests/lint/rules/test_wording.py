import pytest

from tests.support.marked import check

DASHES = "<p>The boat is new — and quick — so the trip is short and calm.</p>"


@pytest.mark.parametrize(
    "source",
    [
        "<div class=card><h3>Night boat</h3><div><p>«Night boat»</p></div></div>",
        "<div class='rounded-xl border'><b>Night boat</b><p>«Night boat»</p></div>",
        "<div><h3>Night boat</h3><p>Night boat</p></div>",
        "<article><p>Night boat</p></article><article><h3>Night boat</h3></article>",
        "<article><div><p>Per person</p></div><div><p>Per person</p></div></article>",
        "<article><h3>Night boat</h3><ul><li>Night boat</ul><p>Free<p>Free</article>",
        "<article><h3 class=md:hidden>Night boat</h3><p>Night boat</p></article>",
        "<article>{% if a %}<h3>Night boat</h3>{% else %}<p>Night boat</p>{% endif %}</article>",
    ],
)
def test_repeated_text(source):
    check("repeated-text", source)


@pytest.mark.parametrize(
    "source",
    [
        "<h1>İ «Unlock the <b>power»</b></h1><p>«World-class» boats",
        "<p>A seamless hull and seamless decks",
        "<p>A seamless <code>supercharge</code><p style='display:none'>World-class",
        "<p>Unlock the door, harness the dog, and mind the empowerment desk",
    ],
)
def test_buzzwords(source):
    check("buzzwords", source)


@pytest.mark.parametrize(
    "source",
    [
        DASHES.replace("—", "«&mdash;»", 1) + DASHES * 3,
        DASHES * 3,
        DASHES * 4 + "<p>" + "More words. " * 400,
        "<p>01 — Fares<p>—<p>We are open on all days from 9—5<p>— Ann, who sails with us every day"
        * 9,
        "<p>the boat is new——and so the trip is short" * 9,
    ],
)
def test_em_dash_overuse(source):
    check("em-dash-overuse", source)


@pytest.mark.parametrize(
    "source",
    [
        "<p>«Not a boat. A bridge.» «No queues. No fuss. Just sea.»<p>«It isn't far, it's near.»",
        "<p>Not a boat. A bridge.<p>No queues. Just sea.",
        "<p>Not found. Try again." * 3,
        "<p>No results. Try again." * 3,
        "<p>Not a boat.<p>A bridge." * 3,
    ],
)
def test_negation_cadence(source):
    check("negation-cadence", source)


@pytest.mark.parametrize(
    "source",
    [
        "<title>«[REPLACE]» Ferries</title><p>«[Company Name]», «[Your city]», «[Quote goes here]»",
        "<img alt='«[TODO: describe]»'><p>«[Insert your logo]» «[ Image Placeholder ]» «[Date]»",
        "<p>[1] [edit] [Click here] [Replacement parts] [Insert] [sic] a[name] log [date] [ INDEX ]",
        "<code>[REPLACE]</code><!-- [REPLACE] --><input placeholder='[Your name]'>",
        {"a.md": "[Your account][1]"},
        {"a.tsx": "a = [TODO]; b = <p>«[TODO]»</p>"},
    ],
)
def test_leftover_slot(source):
    check("leftover-slot", source)
