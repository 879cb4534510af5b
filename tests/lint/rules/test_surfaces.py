import pytest

from tests.support.marked import check, check_fix, check_no_fix

TAILWIND = '<!doctype html><script src="https://cdn.tailwindcss.com"></script>'
LINE = "linear-gradient(#0002 1px, transparent 1px)"
STRIPES = "repeating-linear-gradient(45deg, #0002 0 8px, transparent 8px 16px)"
TORN = (
    "polygon(8% 21%, 27% 4%, 55% 9%, 81% 2%, 97% 31%, 88% 58%, 94% 83%, 63% 97%, 34% 88%, 3% 66%)"
)
STAR = (
    "polygon(50% 0, 61% 35%, 98% 35%, 68% 57%, 79% 91%, 50% 70%, 21% 91%, 32% 57%, 2% 35%, 39% 35%)"
)
SCENE = '<rect fill="tan"/><circle fill="gold"/><ellipse fill="teal"/>' * 3
COVER = "position: absolute; inset: 0"


@pytest.mark.parametrize(
    "source",
    [
        f"body {{ «background-image: {LINE}»; background-size: 24px 24px }}",
        f".hero {{ «background: {STRIPES}» }}",
        "main { «background: radial-gradient(#0003 1px, transparent 1px) 0 0 / 20px 20px» }",
        # Silence
        f"body {{ background: {LINE} }}",
        f"body {{ background: {LINE} 0 0 / 24px 24px no-repeat }}",
        f".progress-bar {{ background: {STRIPES} }}",
        f".editor {{ background: {LINE} 0 0 / 24px 24px }}",
        f".divider {{ height: 4px; background: {STRIPES} }}",
        f".a:disabled {{ background: {STRIPES} }}",
        f".a {{ background: {STRIPES}; opacity: 0.1 }}",
    ],
)
def test_pattern_background(source):
    check("pattern-background", source)


def test_a_pattern_is_lifted_off_its_ground():
    check_fix(
        "pattern-background", f".a {{ background: {STRIPES}, tan }}", ".a { background: tan }"
    )


@pytest.mark.parametrize(
    "source",
    [
        "body { background: «#f7f1e5» }",
        "<style>:root { --paper: «ivory» } html { background: var(--paper) }</style><body>A",
        f'{TAILWIND}<body class="«bg-amber-50»">A',
        # Silence
        "body { background: #fafaf9 }",
        "body { background: #fde68a }",
        "body { background: #f0f4f8 }",
        "body { background: #f7f1e5 url(paper.jpg) }",
        ".card { background: #f7f1e5 }",
        "html { background: #f7f1e5 } body { background: #fff }",
    ],
)
def test_cream_ground(source):
    check("cream-ground", source)


@pytest.mark.parametrize(
    "source",
    [
        f'«<svg» viewBox="0 0 600 400">{SCENE}</svg>',
        # Silence
        f'<svg viewBox="0 0 600 400" style="width: 48px">{SCENE}</svg>',
        f'<svg viewBox="0 0 600 400">{SCENE}<text>Sales</text></svg>',
        f'<svg viewBox="0 0 600 400"><defs>{SCENE}</defs></svg>',
        f'<svg viewBox="0 0 600 400">{SCENE}{"<path/>" * 20}</svg>',
        f'<div class="chart"><svg viewBox="0 0 600 400">{SCENE}</svg></div>',
        f'<svg viewBox="0 0 600 400">{SCENE.replace("circle", "rect").replace("ellipse", "rect")}</svg>',
    ],
)
def test_shape_illustration(source):
    check("shape-illustration", source)


@pytest.mark.parametrize(
    "source",
    [
        f"img {{ «clip-path: {TORN}» }}",
        'img { «clip-path: path("M9 0C40 0 80 9 80 40C80 70 50 90 9 80C0 60 0 9 9 0Z")» }',
        # Silence
        f"img {{ clip-path: {STAR} }}",
        "img { clip-path: polygon(0 0, 100% 0, 100% 80%, 0 100%) }",
        'img { clip-path: path("M9 0H80Q90 0 90 9V80Q90 90 80 90H9Q0 90 0 80Z") }',
        f".a {{ clip-path: {TORN}; filter: blur(40px) }}",
        f".a {{ clip-path: {TORN}; width: 24px }}",
    ],
)
def test_blob_clip_path(source):
    check("blob-clip-path", source)


def test_only_a_box_in_the_flow_is_unclipped():
    check_fix("blob-clip-path", f'<img style="clip-path: {TORN}">', '<img style="">')
    check_no_fix("blob-clip-path", f'<img style="clip-path: {TORN}; position: absolute">')


@pytest.mark.parametrize(
    "source",
    [
        ".a { «background: linear-gradient(#fffe, #fff), url(a.jpg) center / cover» }",
        f'.a {{ position: relative; background: url(a.jpg) }} .a::before {{ content: ""; {COVER}; «background: #000e» }}',
        f'{TAILWIND}<div class="relative"><img src="a.jpg"><div class="absolute inset-0 «bg-black/95»"></div></div>',
        # Silence
        ".a { background: linear-gradient(#0009, #000e), url(a.jpg) }",
        ".a { background: url(a.png), linear-gradient(#000, #111) }",
        ".a { background: linear-gradient(red, blue), url(a.jpg); background-blend-mode: multiply }",
        f'<img src="a.jpg"><div style="{COVER}; background: #000e; opacity: 0"></div>',
        f'<img src="a.jpg"><div style="{COVER}; background: #000e; z-index: -1"></div>',
        '<img src="a.jpg"><div style="position: absolute; bottom: 0; background: #000e"></div>',
    ],
)
def test_buried_image(source):
    check("buried-image", source)
