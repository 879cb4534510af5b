import pytest

from tests.support.marked import check, check_fix

RULE = "focus-outline-removed"
TAILWIND = '<!doctype html><script src="https://cdn.tailwindcss.com"></script>'


def page(css, body="<p><button>Book</button></p>"):
    return f"<!doctype html><style>{css}</style>{body}"


@pytest.mark.parametrize(
    "source",
    [
        page("* { «outline: 0» }"),
        page("button { «outline: none» } button:hover { color: red }"),
        page("button:focus { «outline: none»; box-shadow: none }"),
        page(
            "button:focus { «outline: none»; box-shadow: 0 0 0 2px red } #a { box-shadow: none }",
            "<button id=a>Book</button>",
        ),
        page("input { «outline: none»; border: 1px solid }", "<input>"),
        "a:focus { «outline: none» }",
        ".btn:focus { «outline: 0» }",
        f'{TAILWIND}<button class="«focus:outline-none»">Book</button>',
        f'{TAILWIND}<button class="«outline-none» focus:ring-0">Book</button>',
    ],
)
def test_a_lost_outline(source):
    check(RULE, source)


@pytest.mark.parametrize(
    "source",
    [
        page("button { outline: none } button:focus-visible { outline: 2px solid }"),
        page("button { outline: none } button:focus { background: gold }"),
        page("button { outline: none } button:focus { box-shadow: var(--unknown) }"),
        page("button { outline: none } button:focus::after { content: '>' }"),
        page("button { outline: none } p:focus-within { border: 1px solid }"),
        page("button:focus:not(:focus-visible) { outline: none }"),
        page("button:active { outline: none }"),
        page("input { outline: none } input:focus { border-color: red }", "<input>"),
        page("input { outline: none; border: 0 }", "<input>"),
        page("input { outline: 0 } :focus + i { color: red }", "<input type=radio><i>Oban</i>"),
        page("* { outline: none }", "<main tabindex=-1><button disabled>Book</button></main>"),
        page("button { outline: 0 }", "<link rel=stylesheet href=//example.com/a.css><button>Go"),
        ".modal { outline: 0 } [tabindex='-1']:focus { outline: 0 }",
        ":focus:not(:focus-visible) { outline: 0 } a:hover { outline: 0 }",
        ".btn { outline: 0 } .btn:focus-visible { box-shadow: 0 0 0 2px red }",
        f'{TAILWIND}<button class="focus:outline-none focus:ring-2">Book</button>',
        f'{TAILWIND}<input class="border outline-none focus:border-blue-500">',
        f'{TAILWIND}<button class="outline-none focus-visible:outline-black">Book</button>',
    ],
)
def test_a_focus_that_shows_or_is_not_needed(source):
    check(RULE, source)


def test_the_fix_keeps_the_outline():
    check_fix(RULE, page("button { outline: none; color: red }"), page("button { color: red }"))
