import pytest

from tests.support.marked import check, check_fix, check_no_fix, fixed

TAILWIND = '<!doctype html><script src="https://cdn.tailwindcss.com"></script>'
FRAMES = """
@keyframes fade { 50% { opacity: 0 } }
@keyframes edge { 50% { border-color: transparent } }
@keyframes slide { to { transform: translateX(-50%) } }
@keyframes rests { 40% { transform: translateX(0) } 50%, to { transform: translateX(-50%) } }
@keyframes turn { to { transform: rotate(360deg) } }
@keyframes grow { to { width: 100% } }
"""
DOT = "i { width: 8px; height: 8px; border-radius: 50% }"
FADES = "animation: fade 1s infinite"
SLIDES = "animation: slide 30s linear infinite"
REDUCE = "@media (prefers-reduced-motion: reduce)"


def page(css, body="<p><i></i> Now booking</p>"):
    return f"<!doctype html><style>{css}{FRAMES}</style>{body}"


@pytest.mark.parametrize(
    "source",
    [
        page(f"{DOT} i {{ «{FADES}» }}"),
        page(
            f"{DOT} i::after {{ content: ''; position: absolute; border-radius: 50%; «{FADES}» }}"
        ),
        f"{DOT} i {{ «{FADES}» }} {FRAMES}",
        f'{TAILWIND}<p><i class="h-2 w-2 rounded-full «animate-pulse»"></i> Live</p>',
        f'{TAILWIND}<b class="relative flex size-3">'
        '<i class="absolute h-full w-full rounded-full «animate-ping»"></i></b>',
        # Silence
        page(f"{DOT} i {{ animation: fade 1s 3 }}"),
        page(f"{DOT} i {{ animation: missing 1s infinite }}"),
        page(f"{DOT} i {{ {FADES}; border-radius: 0 }}"),
        page(f"{DOT} i {{ {FADES}; width: 40px; height: 40px }}"),
        page(f"{DOT} i {{ {FADES} }}", "<p><i></i><i></i><i></i></p>"),
        page(f"{DOT} i {{ {FADES} }}", "<p class=is-loading><i></i></p>"),
        page(f"{DOT} i {{ {FADES} }}", "<p class=recording><i></i></p>"),
        page(f"{DOT} i {{ {FADES} }}", "<p><i class=star></i></p>"),
        f'{TAILWIND}<div class="h-4 w-32 rounded-full animate-pulse"></div>',
    ],
)
def test_pulsing_dot(source):
    check("pulsing-dot", source)


def test_pulsing_dot_fix():
    check_fix("pulsing-dot", page(f"{DOT} i {{ {FADES} }}"), page(f"{DOT} i {{ }}"))
    check_no_fix("pulsing-dot", page(f"{DOT} i {{ {FADES}, grow 1s }}"))


@pytest.mark.parametrize(
    "source",
    [
        page(
            f".cursor {{ width: 2px; height: 1em; «{FADES}» }}", "<h1>Hi<i class=cursor></i></h1>"
        ),
        page("p { border-right: 2px solid; «animation: grow 2s, edge 1s infinite» }"),
        f'{TAILWIND}<h1>We build ferries<span class="«animate-pulse»">|</span></h1>',
        # Silence
        page(f"{DOT} i {{ {FADES} }}"),
        page("p { border: 2px solid; animation: edge 1s infinite }"),
        page(f"i {{ {FADES} }}", "<p><i>Sale</i></p>"),
        page(f"i {{ {FADES} }}", "<p><input><i>|</i></p>"),
        page(f"i {{ {FADES} }}", "<p class=editor><i>|</i></p>"),
        page(f"i {{ {FADES} }}", "<p contenteditable><i>|</i></p>"),
    ],
)
def test_blinking_caret(source):
    check("blinking-caret", source)


@pytest.mark.parametrize(
    "source",
    [
        page(f"p {{ «{SLIDES}» }}"),
        page(f"p {{ «{SLIDES}» }}", "<p><img><img><img></p>"),
        f".ticker {{ «{SLIDES}» }} {FRAMES}",
        "«<marquee»>Now booking</marquee>",
        # Silence
        page(f"i {{ {SLIDES} }}"),
        page(f"p::after {{ content: ''; {SLIDES} }}"),
        page("p { animation: slide 1s }"),
        page("p { animation: rests 9s infinite }"),
        page(f"p {{ {SLIDES} }}", "<p role=progressbar>Sending</p>"),
        f".wave {{ {SLIDES} }} {FRAMES}",
    ],
)
def test_marquee(source):
    check("marquee", source)


@pytest.mark.parametrize(
    "source",
    [
        "a { animation: pop 1s «cubic-bezier(.6, -.5, .3, 1)» }",
        ":root { --e: «cubic-bezier(0, 2, 1, 1)» } a, b { transition: top 1s var(--e) }",
        # Silence
        "a { transition: top 1s cubic-bezier(.2, 1.1, .4, 1) }",
        ":root { --unused: cubic-bezier(0, 2, 1, 1) }",
        "a { transition: top 1s cubic-bezier(0, var(--y), 1, 1) }",
    ],
)
def test_bounce_easing(source):
    check("bounce-easing", source)


def test_bounce_easing_fix():
    check_fix(
        "bounce-easing",
        "a { transition: top 1s cubic-bezier(0.6, -0.5, 0.3, 1.5) }",
        "a { transition: top 1s cubic-bezier(0.6, 0, 0.3, 1) }",
    )


@pytest.mark.parametrize(
    "source",
    [
        "a { «transition: .2s ease» }",
        "a { --t: all .2s; «transition: var(--t)» }",
        "a { «transition-property: all»; transition-duration: 1s }",
        f'{TAILWIND}<a class="«transition-all»">Go</a><a class="transition">Go</a>',
        # Silence
        "a { transition: .2s color }",
        "a { transition: all 0s }",
        "a { transition: var(--unknown) }",
        "a { transition: .2s; transition-property: color }",
        "a { transition: display .2s allow-discrete }",
    ],
)
def test_transition_all(source):
    check("transition-all", source)


def test_transition_all_fix():
    states = ".a:hover { color: red; cursor: pointer } .open .a { opacity: 1 }"
    check_fix(
        "transition-all",
        f".a {{ transition: all .2s ease }} {states}",
        f".a {{ transition: color .2s ease, opacity .2s ease }} {states}",
    )
    check_no_fix("transition-all", ".a { transition: all .2s } .a:hover { width: 2px }")
    check_no_fix("transition-all", ".a { transition: all .2s }")


@pytest.mark.parametrize(
    "source",
    [
        page("p { «transition: color 1s, max-height 1s» }"),
        page("p { «animation: grow 1s» }"),
        # Silence
        page("p { transition: border-width 1s, line-height 0s, width 0s }"),
        page("p { position: absolute; transition: width 1s }"),
        page("i { transition: width 1s }", "<p class=meter><i></i></p>"),
        page("i { animation: grow 1s }", "<p role=progressbar><i></i></p>"),
        ".progress-bar { transition: width 1s }",
    ],
)
def test_layout_animation(source):
    check("layout-animation", source)


@pytest.mark.parametrize(
    "source",
    [
        page(f"p {{ «{SLIDES}» }}"),
        page("i { «animation: turn 30s infinite» }"),
        page(f"p {{ «{SLIDES}» }} {REDUCE} {{ .other {{ animation: none }} }}"),
        f'{TAILWIND}<i class="«animate-bounce»"></i><i class="animate-spin"></i>',
        # Silence
        page(f"p {{ {FADES} }}"),
        page(f"p:hover {{ {SLIDES} }}"),
        page("i { animation: turn 1s infinite }"),
        page(f"p {{ {SLIDES} }} {REDUCE} {{ p {{ animation: none }} }}"),
        page(f"p {{ {SLIDES} }} {REDUCE} {{ * {{ animation-duration: 0s !important }} }}"),
        page(f"p {{ {SLIDES} }}", "<p><script>matchMedia('(prefers-reduced-motion)')</script>"),
        f"p {{ {SLIDES} }} {FRAMES}",
        f'{TAILWIND}<i class="motion-safe:animate-bounce"></i>',
        f'{TAILWIND}<i class="animate-bounce motion-reduce:animate-none"></i>',
    ],
)
def test_endless_motion(source):
    check("endless-motion", source)


def test_one_block_stills_every_animation():
    source = page(f"p {{ {SLIDES} }} i {{ animation: turn 30s infinite }}")
    after = fixed(source, "endless-motion", unsafe=True)["index.html"]
    assert after.count(REDUCE) == 1
    check("endless-motion", after)
