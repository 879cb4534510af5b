import pytest

from tests.support.marked import check, check_fix

TAILWIND = '<!doctype html><script src="https://cdn.tailwindcss.com"></script>'
ROUND = "border-radius: 8px"
HAIRLINE = "border: 1px solid #ddd"
HAZE = "box-shadow: 0 10px 30px #0003"
CARD = f"<style>.card {{ {HAIRLINE}; {ROUND}; padding: 16px }}</style>"
WORDS = "<h3>North</h3><p>Hourly</p>"
TILE = f"<style>.tile {{ width: 48px; height: 48px; {ROUND}; «background: tan» }}</style><body>"
NO_TILE = TILE.replace("«", "").replace("»", "")
MENU = '<ul class="dropdown" style="position: absolute; top: 100%"><li>North</ul>'


@pytest.mark.parametrize(
    "source",
    [
        f".a {{ {ROUND}; {HAIRLINE}; «border-top: 3px solid teal» }}",
        f".a {{ {ROUND}; «border-block-end: 3px solid teal» }}",
        f".a {{ {ROUND}; «box-shadow: inset 0 4px teal» }}",
        f'.a {{ {ROUND}; position: relative; &::before {{ content: ""; position: absolute; inset: 0 0 auto; «height: 4px»; background: teal }} }}',
        f'{TAILWIND}<div class="rounded-xl «border-t-4» border-teal-600">A</div>',
        f'{TAILWIND}<div class="rounded-xl relative"><div class="absolute top-0 w-full «h-1» bg-teal-600"></div>A</div>',
        # Silence
        ".a { border-top: 3px solid teal }",
        f".a {{ {ROUND}; border-top: 3px solid #ccc }}",
        f".a {{ {ROUND}; border-top: 1px solid teal }}",
        f".a {{ {ROUND}; border-top: 3px solid var(--unknown) }}",
        f".a {{ {ROUND}; border: 3px solid #ccc; border-top-color: teal }}",
        ".a { border-radius: 8px 8px 0 0; border-bottom: 3px solid teal }",
        ".a { border-radius: 50%; border-top: 3px solid teal }",
        f".tab {{ {ROUND}; border-bottom: 3px solid teal }}",
        f"input {{ {ROUND}; border-bottom: 2px solid teal }}",
        f'{TAILWIND}<div class="animate-spin rounded-full border-b-2 border-teal-600"></div>',
        f'{TAILWIND}<div class="rounded-xl relative"><div role="progressbar" class="absolute top-0 w-full h-1 bg-teal-600"></div>A</div>',
    ],
)
def test_accent_edge(source):
    check("accent-edge", source)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f".a {{ border-top: 3px solid teal; {ROUND} }}", f".a {{ {ROUND} }}"),
        (
            f".a {{ {ROUND}; border: 1px solid teal; border-top-width: 4px }}",
            f".a {{ {ROUND}; border: 1px solid teal; border-top-width: 1px }}",
        ),
        (
            f'{TAILWIND}<p class="rounded-xl border-t-4 border-teal-600">A',
            f'{TAILWIND}<p class="rounded-xl border-teal-600">A',
        ),
    ],
)
def test_an_accent_edge_is_removed(before, after):
    check_fix("accent-edge", before, after)


@pytest.mark.parametrize(
    "source",
    [
        f"{CARD}<div class=card>«<div» class=card>{WORDS}</div><div class=card>{WORDS}</div></div>",
        f'{TAILWIND}<div class="rounded-xl shadow">«<div» class="rounded-lg border p-4">{WORDS}',
        # Silence
        f"{CARD}<div class=card>{WORDS}</div><div class=card>{WORDS}</div>",
        f"{CARD}<div class=card><div class=card>North</div></div>",
        f"{CARD}<div class=card><button class=card>{WORDS}</button></div>",
        f"{CARD}<div class=card><div class=card style='position: absolute'>{WORDS}</div></div>",
        f"{CARD}<div class=card><div class=card style='padding: 4px'>{WORDS}</div></div>",
        f"{CARD}<div class=card role=dialog><div class=card>{WORDS}</div></div>",
    ],
)
def test_nested_cards(source):
    check("nested-cards", source)


@pytest.mark.parametrize(
    "source",
    [
        f"{TILE}<div class=tile><svg></svg></div>{WORDS}",
        f"{TILE}<div><div class=tile>⚓</div></div>{WORDS}",
        f'{TAILWIND}<div class="inline-flex p-3 rounded-lg «bg-teal-100»"><svg class="size-6"></svg></div>{WORDS}',
        # Silence
        f"{NO_TILE}<div class=tile>1</div>{WORDS}",
        f"{NO_TILE}<div class=tile><img src=ada.jpg></div>{WORDS}",
        f"{NO_TILE}<div class='tile logo'><svg></svg></div>{WORDS}",
        f"{NO_TILE}<div class=tile style='width: 120px'><svg></svg></div>{WORDS}",
        f"{NO_TILE}<div style='display: flex'><div class=tile><svg></svg></div>{WORDS}</div>",
        f"{NO_TILE}<span class=tile style='display: inline-block'><svg></svg></span><h3 style='display: inline'>A</h3>",
        f"{NO_TILE}<div class=d-flex><div class=tile><svg></svg></div>{WORDS}</div><link rel=stylesheet href=https://example.com/a.css>",
    ],
)
def test_icon_tile(source):
    check("icon-tile", source)


@pytest.mark.parametrize(
    "source",
    [
        f".a {{ {HAIRLINE}; «{HAZE}» }}",
        f'{TAILWIND}<div class="border «shadow-xl» ring-1">A',
        # Silence
        f".a {{ {HAZE} }}",
        f'<body style="background: #111"><p style="{HAIRLINE}; {HAZE}">A',
        f".a {{ border: 2px solid; {HAZE} }}",
        f".a {{ border: 1px solid transparent; {HAZE} }}",
        f".a {{ border-bottom: 1px solid; {HAZE} }}",
        f".a {{ {HAIRLINE}; box-shadow: 0 1px 3px #0003 }}",
        f".a {{ {HAIRLINE} }} .a:hover {{ {HAZE} }}",
        f".a {{ {HAIRLINE}; {HAZE}; position: absolute }}",
        f".modal-content {{ {HAIRLINE}; {HAZE} }}",
    ],
)
def test_hairline_shadow(source):
    check("hairline-shadow", source)


@pytest.mark.parametrize(
    "source",
    [
        ".a { «box-shadow: -4px 4px black» }",
        f'{TAILWIND}<p class="«shadow-[6px_6px_0_#000]»">A',
        # Silence
        ".a { box-shadow: 2px 2px black }",
        ".a { box-shadow: 0 6px black }",
        ".a { box-shadow: 6px 6px 4px black }",
        ".a { box-shadow: inset 6px 6px black }",
        ".a { box-shadow: 4px 4px red, 8px 4px red, 4px 8px red, 8px 8px red }",
    ],
)
def test_hard_shadow(source):
    check("hard-shadow", source)


@pytest.mark.parametrize(
    ("rule", "shadow"), [("hairline-shadow", HAZE), ("hard-shadow", "box-shadow: 6px 6px black")]
)
def test_the_border_outlives_the_shadow(rule, shadow):
    check_fix(rule, f".a {{ {shadow}; {HAIRLINE} }}", f".a {{ {HAIRLINE} }}")


@pytest.mark.parametrize(
    "source",
    [
        f'<body><div style="«{HAIRLINE}»"><p>High water</p></div>',
        '<body><p style="background: tan; «padding: 8px 2px»">High water',
        f'{TAILWIND}<p class="«bg-teal-700» py-2">High water',
        # Silence
        f'<body><div style="{HAIRLINE}"><p style="margin: 1em">High water</p></div>',
        f'<body><div style="{HAIRLINE}"><p style="margin: auto; max-width: 9em">High water</p></div>',
        f'<body><p style="{HAIRLINE}; text-align: center">High water',
        f'<body><p style="{HAIRLINE}; display: flex; justify-content: center">High water',
        f'<body><p style="{HAIRLINE}; padding: var(--unknown)">High water',
        f'<body><p style="{HAIRLINE}">12',
        '<body><p style="background: white">High water',
        '<body><p><span style="background: gold">High water</span>',
        f'<link rel=stylesheet href=https://example.com/a.css><body><p style="{HAIRLINE}">High water',
    ],
)
def test_cramped_padding(source):
    check("cramped-padding", source)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("; padding: 8px 2px", "; padding: 8px 0.5em"),
        ("; padding-left: 0", "; padding-left: 0.5em"),
        ("", "; padding-inline: 0.5em"),
    ],
)
def test_the_sides_are_padded(before, after):
    page = f'<body><p style="{HAIRLINE}%s">High water'
    check_fix("cramped-padding", page % before, page % after)


@pytest.mark.parametrize(
    "source",
    [
        f'<body><div style="«overflow: hidden»"><nav style="position: relative">{MENU}</nav></div>',
        ".tip { position: relative; «overflow: clip» } .tip::after { content: attr(title); position: absolute; bottom: calc(100% + 4px) }",
        f'{TAILWIND}<div class="relative «overflow-hidden»"><ul role="menu" class="absolute top-full">',
        # Silence
        f'<body><div style="overflow: hidden">{MENU}</div>',
        f'<body><div style="overflow: hidden"><nav style="position: relative">{MENU}</nav><p>A</div>',
        f'<body><div style="position: relative; overflow: hidden">{MENU.replace("absolute", "fixed")}',
        f'<body><div style="position: relative; overflow: hidden">{MENU.replace("dropdown", "caption")}',
        "<style>.a { position: relative; overflow: hidden } .menu { position: absolute; top: 100% } .menu.open { top: 0 }</style><body><div class=a><ul class=menu>",
        f"<style>.a {{ position: relative; overflow: hidden }} .a:hover {{ overflow: visible }}</style><body><div class=a>{MENU}",
    ],
)
def test_clipped_popover(source):
    check("clipped-popover", source)


def test_the_clip_is_lifted():
    page = f'{TAILWIND}<div class="relative overflow-hidden"><ul role="menu" class="absolute top-full">'
    check_fix("clipped-popover", page, page.replace("hidden", "visible"))


@pytest.mark.parametrize(
    ("around", "own"),
    [
        ("background: url(night.jpg); color: #eee", ""),
        ("background: url(a.jpg)", "background: #111"),
        ("", "width: 100vw"),
    ],
)
def test_a_shadow_that_cannot_show_doubles_no_hairline(around, own):
    card = f'<p style="border: 1px solid #888; box-shadow: 0 10px 30px #0004; {own}">Tides</p>'
    check("hairline-shadow", f'<!doctype html><body style="{around}">{card}')
