import re
import shutil
from pathlib import Path

import pytest

from benchmarks.browser import chromium

CONTENT = Path(__file__).parents[2] / "content"
FRAME = CONTENT / "prompts" / "deck-frame.html"
ADDRESS = "http://deck.test/"
MORE_SLIDES = """
<section class="slide dark" data-screen-label="03" style="display: grid"><h1>Fields</h1>
  <input><textarea></textarea><select><option>a<option>b</select><p contenteditable>c</p></section>
<section class="slide light" data-screen-label="04"><h1 style="height: 3000px">Long</h1></section>
<section class="slide dark" data-screen-label="05"><h1>Last</h1></section>
"""
DECK = FRAME.read_text("utf-8").replace("</div>\n</main>", MORE_SLIDES + "</div></main>")


@pytest.fixture(scope="module")
def tab():
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on PATH")
    with chromium() as tab:
        tab.route("**/*", lambda route: route.fulfill(body=DECK, content_type="text/html"))
        yield tab


def visit(tab, fragment=""):
    tab.goto("about:blank")
    tab.set_viewport_size({"width": 1280, "height": 720})
    tab.goto(ADDRESS + fragment)


def showing(tab):
    """The number of the one slide in sight, which the counter and the address must both give."""
    (label,) = tab.locator(".slide:visible").evaluate_all("s => s.map(e => e.dataset.screenLabel)")
    number = int(label[:2])
    assert tab.inner_text(".deck-counter [role=status]") == f"{number} / 5"
    assert tab.evaluate("location.hash") == f"#{number}"
    return number


def test_it_is_small_enough_for_a_prompt():
    assert len(FRAME.read_bytes()) < 5000


@pytest.mark.parametrize("name", ["assets/template.html", "example.html"])
def test_the_deck_template_carries_the_same_frame(name):
    page = (CONTENT / "design-templates/deck" / name).read_text("utf-8")
    parts = re.findall(
        r"<style data-deck-frame>.*?</style>|<main.*?deck-stage\">"
        r"|<button id=\"deck-prev.*?</nav>|<script data-deck-frame>.*?</script>",
        FRAME.read_text("utf-8"),
        re.DOTALL,
    )
    assert [page.count(part) for part in parts] == [1, 1, 1, 1]


def test_it_has_no_finding(site):
    site.write("deck.html", FRAME.read_text("utf-8"))
    assert site.found("--preset", "all") == []


@pytest.mark.parametrize(
    ("width", "height"), [(1920, 1080), (3840, 2160), (1440, 900), (360, 740), (2400, 500)]
)
def test_the_slide_is_fitted_and_centred_when_the_window_changes(tab, width, height):
    visit(tab)
    tab.set_viewport_size({"width": width, "height": height})
    tab.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    scale = min(width / 1920, height / 1080)
    size = {"width": 1920 * scale, "height": 1080 * scale}
    corner = {"x": (width - size["width"]) / 2, "y": (height - size["height"]) / 2}
    assert tab.locator(".slide.active").bounding_box() == pytest.approx(size | corner, abs=0.5)
    assert tab.evaluate("with (document.documentElement) [scrollWidth, scrollHeight]") == [
        width,
        height,
    ]


@pytest.mark.parametrize(
    ("keys", "start", "end"),
    [
        ("ArrowRight ArrowDown PageDown Space", 3, 4),
        ("ArrowLeft ArrowUp PageUp", 3, 2),
        ("Home r R", 3, 1),
        ("End", 3, 5),
        ("ArrowLeft", 1, 1),
        ("ArrowRight", 5, 5),
        ("Alt+ArrowDown Control+End Meta+ArrowRight Shift+ArrowRight x Enter", 3, 3),
    ],
)
def test_keys(tab, keys, start, end):
    for key in keys.split():
        visit(tab, f"#{start}")
        tab.keyboard.press(key)
        assert showing(tab) == end, key


@pytest.mark.parametrize("field", ["input", "textarea", "select", "[contenteditable]"])
def test_a_field_keeps_its_keys(tab, field):
    visit(tab, "#3")
    tab.focus(field)
    for key in ("ArrowRight", "Home", "r"):
        tab.keyboard.press(key)
        assert showing(tab) == 3


def test_the_buttons_step_and_say_where_the_deck_ends(tab):
    visit(tab)
    assert tab.locator("[aria-disabled=true]").get_attribute("id") == "deck-prev"
    tab.click("#deck-next")
    assert showing(tab) == 2
    tab.keyboard.press("End")
    assert tab.locator("[aria-disabled=true]").get_attribute("id") == "deck-next"
    tab.click("#deck-prev")
    assert showing(tab) == 4
    tab.keyboard.press("Space")  # presses the focused button, and does nothing more
    assert showing(tab) == 3


@pytest.mark.parametrize(
    ("fragment", "slide"), [("", 1), ("#4", 4), ("#0", 1), ("#99", 5), ("#-2", 1), ("#fares", 1)]
)
def test_the_address_chooses_the_slide(tab, fragment, slide):
    visit(tab, fragment)
    assert showing(tab) == slide


def test_a_changed_address_is_followed_and_a_reload_keeps_the_place(tab):
    visit(tab)
    tab.evaluate("new Promise(done => { onhashchange = () => done(); location.hash = 4 })")
    assert showing(tab) == 4
    tab.keyboard.press("ArrowLeft")
    tab.reload()
    assert showing(tab) == 3


def test_it_works_in_a_sandboxed_preview(tab):
    tab.goto("about:blank")
    tab.set_content('<iframe sandbox="allow-scripts" width="800" height="450"></iframe>')
    tab.eval_on_selector("iframe", "(frame, deck) => frame.srcdoc = deck", DECK)
    preview = tab.frame_locator("iframe")
    preview.locator("#deck-next").click()
    assert preview.locator(".slide:visible").get_attribute("data-screen-label").startswith("02")


@pytest.mark.parametrize(
    ("fingers", "x", "y", "slide"),
    [(1, -200, 20, 3), (1, 200, 20, 1), (1, -20, 0, 2), (1, -80, 200, 2), (2, -200, 0, 2)],
)
def test_only_a_sideways_swipe_of_one_finger_turns_the_slide(tab, fingers, x, y, slide):
    visit(tab, "#2")
    session = tab.context.new_cdp_session(tab)
    for kind, share in (("touchStart", 0), ("touchMove", 1), ("touchEnd", None)):
        points = [
            {"id": finger, "x": 600 + x * share, "y": 300 + 50 * finger + y * share}
            for finger in range(0 if share is None else fingers)
        ]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.detach()
    assert showing(tab) == slide


def test_print_gives_each_slide_one_page_of_its_size(tab):
    visit(tab, "#2")
    pdf = tab.pdf(prefer_css_page_size=True)
    assert re.findall(rb"/MediaBox \[(.*?)\]", pdf) == [b"0 0 1440 810"] * 5  # in points
