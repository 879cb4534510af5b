"""The sums that the pricing and landing pages work out, in a real browser."""

import shutil

import pytest

from benchmarks.browser import chromium
from benchmarks.showroom.exhibits import text_of

PRICING = text_of("pricing", "example")
UNPRICED = text_of("pricing", "starter")
PRICED = (
    UNPRICED.replace('data-month="Number" data-year="Number"', 'data-month="12.5" data-year="120"')
    .replace('data-once="Number"', 'data-once="40"')
    .replace("A code such as EUR", "EUR")
)


@pytest.fixture(scope="module")
def tab():
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on PATH")
    with chromium() as tab:
        tab.emulate_media(reduced_motion="reduce")
        yield tab


def visit(tab, html):
    def serve(route):
        if route.request.is_navigation_request():
            route.fulfill(body=html, content_type="text/html")
        else:
            route.abort()

    tab.unroute_all()
    tab.route("**/*", serve)
    tab.goto("about:blank")
    tab.goto("http://page.test/")


def sums(tab):
    """Each period, the first payment, and the first year."""
    return tab.locator("[data-sum]").all_inner_texts()


def test_an_estimate_multiplies_by_the_count_and_charges_a_one_off_once(tab):
    visit(tab, PRICED)
    tab.fill("[name=count]", "3")
    tab.check("[name=setup]")
    assert sums(tab) == ["€37.50", "€77.50", "€490"]
    tab.check("[name=period][value=year]")
    assert sums(tab) == ["€360", "€400", "€400"]


@pytest.mark.parametrize("count", ["", "0", "-2", "1.5", "501"])
def test_a_bad_count_gets_a_reason_and_no_price(tab, count):
    visit(tab, PRICED)
    tab.fill("[name=count]", count)
    assert sums(tab) == ["Not priced"] * 3
    assert tab.inner_text("[data-problem]")


def test_a_price_that_is_no_number_is_not_taken_for_nothing(tab):
    visit(tab, UNPRICED)
    assert sums(tab) == ["Not priced"] * 3


def test_any_switch_moves_the_others_by_keyboard(tab):
    visit(tab, PRICING)
    for name, period, other in (("billing", "year", "month"), ("period", "month", "year")):
        tab.press(f"[name={name}]:checked", "ArrowRight")
        assert tab.locator(f".switch [value={period}]:checked").count() == 3
        assert tab.locator(f"[data-when={period}]:visible").count()
        assert not tab.locator(f"[data-when={other}]:visible").count()


def test_a_switch_needs_no_script(tab):
    visit(tab, PRICING.partition("<script>")[0])
    tab.check("[name=billing][value=year]")
    assert tab.locator(".tag").first.inner_text().split() == ["Ukulele", "£60", "a", "year"]


@pytest.mark.parametrize("period", ["month", "year"])
def test_each_tag_on_the_rail_is_what_the_estimate_charges(tab, period):
    visit(tab, PRICING)
    tab.check(f"[name=billing][value={period}]")
    tags = tab.locator(".tag").all()
    assert len(tags) == 6
    for tag in tags:
        tag.click()
        assert sums(tab)[0] == tag.inner_text().split()[1]


@pytest.mark.parametrize(("metres", "total"), [("39", "£318.20"), ("40", "£312.00"), ("3", "")])
def test_a_hedge_is_priced_with_its_carriage(tab, metres, total):
    visit(tab, text_of("landing-page", "example"))
    tab.fill("[name=metres]", metres)
    assert tab.inner_text(".total .display") == total
