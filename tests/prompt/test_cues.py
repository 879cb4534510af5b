import pytest

from od_lsp.library.library import Library
from od_lsp.prompt import cues


@pytest.mark.parametrize(
    ("brief", "expected"),
    [
        ("A fares page, just build it", True),
        ("Just build.", True),
        ("Skip the questions and make a menu", True),
        ("A menu. No questions", True),
        ("Don\u2019t ask me anything", True),
        ("Refunds, no questions asked", False),
        ("We just make cheese", False),
        ("A page for people who don't ask for help", False),
        ("A page of frequently asked questions", False),
    ],
)
def test_just_build(brief, expected):
    assert cues.says_just_build(brief) == expected


@pytest.mark.parametrize(
    ("brief", "platforms"),
    [
        ("An iPhone app for the ferry", ["ios"]),
        ("Screens for iOS and an Android app", ["ios", "android"]),
        ("A page that sells iPhone cases", []),
        ("Put our phone number in the footer", []),
        ("Take one tablet a day", []),
    ],
)
def test_platforms(brief, platforms):
    assert cues.platforms_in(brief) == platforms


@pytest.mark.parametrize(
    ("brief", "template"),
    [
        ("Make us a landing page in our brand", "landing-page"),
        ("A Landing-Page with pricing", "landing-page"),
        ("Pricing, like our landing page", "pricing"),
        ("Ten slides for the board", "deck"),
        ("Fix the typo on the pricing page", None),
        ("A site for our analytics startup", None),
        ("A page for our boat trailer hire", None),
        ("A page where people can talk to a vet", None),
        ("A timetable for the pier", None),
        ("A page about decking and particles", None),
    ],
)
def test_the_template_that_a_brief_points_to(tmp_path, brief, template):
    found = cues.template_for(brief, Library(tmp_path).templates())
    assert (found and found.id) == template
