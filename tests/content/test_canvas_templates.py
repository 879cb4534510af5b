"""The two templates that draw on a fixed canvas, which clips whatever does not fit."""

import re
import shutil
from itertools import pairwise

import pytest

from benchmarks.browser import chromium
from benchmarks.showroom import exhibits
from benchmarks.showroom.viewing import DESKTOP, settle, visit
from tests.support.site import program

BRANDS = exhibits.systems() + exhibits.directions()
PARTS = ("example", "starter")
PIECE = "Object.values(__timelines)[0]"
# Flowing boxes stay in their parent, words in their box, and all else on the canvas. On a slide,
# nothing runs up into the title or down into the label at the foot.
SPILLS = """canvases => canvases.flatMap(canvas => [...canvas.querySelectorAll("*")].filter(e => {
  const style = getComputedStyle(e), box = e.getBoundingClientRect()
  const isDrawn = e instanceof SVGElement
  if (style.display === "inline" && !isDrawn || isDrawn && !e.matches("svg, text")) return false
  if (!e.checkVisibility({visibilityProperty: true}) || e.closest(".reel > *")) return false
  const flows = style.position !== "absolute" && !e.matches("text")
  const outer = (flows ? e.parentElement : canvas).getBoundingClientRect()
  return box.left < outer.left - 3 || box.right > outer.right + 3
    || box.top < outer.top - 3 || box.bottom > outer.bottom + 3
    || e.matches("h1, h2, p, b, dt, .mask > *") && e.scrollWidth > e.clientWidth + 3
    || e.matches(".slide > :not(.art, .band)") && box.bottom > outer.bottom - 116
    || e.matches(".slide:not(.close) > h1 ~ :not(.art)")
      && box.top < canvas.querySelector("h1").getBoundingClientRect().bottom
}).map(e => `${e.closest("section").dataset.odId}: ${e.textContent.trim().slice(0, 30)}`))"""
LOOK = """() => [...document.querySelectorAll(".clip, [data-move]")].map(e => {
  const s = getComputedStyle(e)
  return [s.visibility, Number(s.opacity), s.clipPath.replace(/inset\\((0(px|%) ?)+\\)/, "none"),
    s.strokeDashoffset, ...Object.values(e.getBoundingClientRect().toJSON()).map(Math.round)]
})"""


@pytest.fixture(scope="module")
def browser_tab():
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on PATH")
    program("fonts/node_modules/@fontsource")
    with chromium() as tab:
        yield tab


@pytest.fixture
def tab(browser_tab):
    browser_tab.emulate_media(media="null", reduced_motion="no-preference")
    return browser_tab


@pytest.fixture
def show(tab, tmp_path):
    def open_page(template, part="example", brand="wayfinder", edit=str, **options):
        html = edit(exhibits.text_of(template, part))
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        visit(tab, exhibits.mount(html, brand, folder), DESKTOP, **options)

    return open_page


def spills_on_slides(tab):
    tab.emulate_media(media="print")  # lays out every slide at once, at its full size
    settle(tab)
    assert tab.locator(".slide:visible").count() >= 10
    return tab.eval_on_selector_all(".slide", SPILLS)


def seek(tab, seconds):
    tab.evaluate(f"{PIECE}.seek({seconds})")


def time_of(tab):
    return tab.evaluate(f"{PIECE}.time()")


def scenes_in_sight(tab):
    return tab.locator(".clip:visible").evaluate_all("clips => clips.map(c => c.dataset.odId)")


def clips(tab):
    return tab.locator(".clip").evaluate_all(
        """clips => clips.map(({dataset: d, classList}) => ({
          id: d.odId, track: d.trackIndex, isStill: classList.contains("still"),
          start: +d.start, end: Math.round((+d.start + +d.duration) * 1000) / 1000}))"""
    )


@pytest.mark.parametrize("brand", BRANDS)
def test_no_slide_overflows(tab, show, brand):
    for part in PARTS:
        show("deck", part, brand)
        assert spills_on_slides(tab) == [], part


def test_no_slide_overflows_without_its_web_fonts(tab, show):
    show("deck", brand="playbill", has_web_fonts=False)
    assert spills_on_slides(tab) == []


@pytest.mark.parametrize(
    ("words", "times", "slide"),
    [("a coal boat ", 8, "request"), ("Leggers", 6, "bill"), ("Hire now takes ", 30, "hall-hire")],
)
def test_too_many_words_would_be_noticed(tab, show, words, times, slide):
    show("deck", edit=lambda html: html.replace(words, words * times))
    assert {spill.partition(":")[0] for spill in spills_on_slides(tab)} == {slide}


def test_notes_follow_the_slide_and_never_cover_it(tab, show):
    show("deck")
    notes = tab.locator("#deck-notes")
    assert not notes.is_visible()
    tab.keyboard.press("n")
    tab.keyboard.press("ArrowRight")
    settle(tab)
    assert tab.text_content("[data-od-id=request] .notes") in notes.inner_text()
    slide = tab.locator(".slide.active").bounding_box()
    assert slide["y"] + slide["height"] <= notes.bounding_box()["y"] + 1
    assert re.findall(rb"/MediaBox \[(.*?)\]", tab.pdf(prefer_css_page_size=True)) == (
        [b"0 0 1440 810"] * 11
    )
    tab.click("#deck-notes-toggle")
    assert not notes.is_visible()


@pytest.mark.parametrize("brand", BRANDS)
def test_no_scene_overflows(tab, show, brand):
    for part in PARTS:
        show("motion-piece", part, brand)
        for clip in clips(tab):
            seek(tab, clip["end"] - 0.01)
            assert clip["id"] in scenes_in_sight(tab)
            assert tab.eval_on_selector_all(f"[data-od-id={clip['id']}]", SPILLS) == [], part


@pytest.mark.parametrize("part", PARTS)
def test_the_timeline_is_finite_and_its_clips_keep_to_their_times(tab, show, part):
    show("motion-piece", part)
    every = clips(tab)
    assert tab.evaluate(f"{PIECE}.duration()") == 20
    assert {clip["end"] for clip in every if clip["isStill"]} == {20}
    for before, after in pairwise(sorted(every, key=lambda clip: (clip["track"], clip["start"]))):
        assert before["track"] != after["track"] or before["end"] <= after["start"]
    for moment in (clip["start"] + 0.01 for clip in every):
        seek(tab, moment)
        assert scenes_in_sight(tab) == [c["id"] for c in every if c["start"] <= moment < c["end"]]
    seek(tab, 0)
    late = tab.evaluate(
        """document.querySelector(".composition").getAnimations({subtree: true})
          .filter(({effect}) => {
            const {start, duration} = effect.target.closest("[data-duration]").dataset
            return effect.getComputedTiming().endTime > (+start + +duration) * 1000 + 1
          }).map(animation => animation.animationName)"""
    )
    assert late == []


def test_a_frame_depends_on_the_time_alone(tab, show):
    show("motion-piece")

    def frames(moments):
        return {at: (seek(tab, at), tab.evaluate(LOOK))[1] for at in moments}

    forwards = frames([0.6, 5.5, 9, 13.2, 15.9])
    assert frames([15.9, 0.6, 13.2, 9, 5.5]) == forwards
    assert all(one != other for one, other in pairwise(forwards.values()))


@pytest.mark.parametrize("part", PARTS)
def test_the_last_frame_is_the_page_without_its_script(tab, show, part):
    show("motion-piece", part)
    seek(tab, 20)
    poster = [look for look in tab.evaluate(LOOK) if look[0] == "visible"]
    show("motion-piece", part, edit=lambda html: html.replace("data-player", 'type="text/plain"'))
    assert [look for look in tab.evaluate(LOOK) if look[0] == "visible"] == poster
    assert scenes_in_sight(tab)[-1] == "poster"
    assert not tab.is_visible("#play")


def test_the_player(tab, show):
    show("motion-piece")
    tab.reload()
    assert tab.inner_text("#play") == "Pause"
    tab.locator("#scrub").fill("5.5")
    assert (time_of(tab), tab.inner_text("#play")) == (5.5, "Play")
    tab.keyboard.press("ArrowRight")
    assert time_of(tab) == pytest.approx(5.6)
    tab.click("#play")
    tab.wait_for_function(f"{PIECE}.time() > 5.7")
    tab.evaluate("document.querySelector('#play').click()")
    stopped = time_of(tab)
    assert tab.evaluate("document.getAnimations().every(a => a.playState === 'paused')")
    assert tab.evaluate("document.getAnimations().map(a => a.currentTime)")[-1] == (
        pytest.approx(stopped * 1000)
    )
    tab.click("#cues >> text=a single cello")
    assert "totality" in scenes_in_sight(tab)
    assert "cello" in tab.inner_text("[aria-current=true]")
    seek(tab, 19.9)
    tab.click("#play")
    tab.click("text=Replay")
    assert time_of(tab) < 19
    assert tab.inner_text("#play") == "Pause"


def test_less_motion_means_the_poster_until_play_is_pressed(tab, show):
    tab.emulate_media(reduced_motion="reduce")
    show("motion-piece")
    tab.reload()
    assert (time_of(tab), scenes_in_sight(tab)) == (20, ["sky", "poster"])
    tab.click("#play")
    assert not tab.evaluate(f"{PIECE}.paused()")


@pytest.mark.parametrize(
    ("query", "seconds"), [("bare", 0), ("bare&t=7.5", 7.5), ("bare&t=99", 20), ("bare&t=soon", 0)]
)
def test_an_exporter_gets_the_canvas_alone_and_paused(tab, show, query, seconds):
    show("motion-piece")
    tab.set_viewport_size({"width": 1920, "height": 1080})
    tab.goto(f"{tab.url}?{query}")
    assert (time_of(tab), tab.evaluate(f"{PIECE}.paused()")) == (seconds, True)
    canvas = {"x": 0, "y": 0, "width": 1920, "height": 1080}
    assert tab.locator(".composition").bounding_box() == canvas
    assert tab.evaluate("document.documentElement.scrollHeight") == 1080


def test_print_gives_the_poster_on_one_page(tab, show):
    show("motion-piece")
    seek(tab, 3)
    pdf = tab.pdf(prefer_css_page_size=True)
    assert re.findall(rb"/MediaBox \[(.*?)\]", pdf) == [b"0 0 1440 810"]
    assert scenes_in_sight(tab) == ["sky", "poster"]
