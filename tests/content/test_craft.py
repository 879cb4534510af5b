import re
from collections import Counter

import pytest
from markdown_it import MarkdownIt

from od_lsp.lint.catalogue import catalogue
from tests.support.site import ROOT

PROMISED = """
    accessibility-baseline animation-discipline anti-ai-slop color form-validation laws-of-ux
    rtl-and-bidi state-coverage typography typography-hierarchy typography-hierarchy-editorial
"""
SLUGS = PROMISED.split()
MARK = re.compile(r"\((guidance|`[a-z-]+`(?:, `[a-z-]+`)*)\)$")


def text_of(slug):
    return (ROOT / "content" / "craft" / f"{slug}.md").read_text("utf-8")


def items_of(slug):
    tokens = MarkdownIt().parse(text_of(slug))
    return [
        " ".join(tokens[index + 2].content.split())
        for index, token in enumerate(tokens)
        if token.type == "list_item_open"
    ]


def ids_in(slug):
    marks = [mark[1] for item in items_of(slug) if (mark := MARK.search(item))]
    return re.findall(r"`([a-z-]+)`", " ".join(marks))


def ids_of(*families):
    return {rule.id for rule in catalogue().values() if rule.family in families}


def test_the_pages_are_the_eleven_that_skills_may_name():
    assert sorted(page.stem for page in (ROOT / "content" / "craft").iterdir()) == sorted(SLUGS)


@pytest.mark.parametrize("slug", SLUGS)
def test_every_rule_is_marked_as_checked_or_as_guidance(slug):
    items = items_of(slug)
    assert len(items) >= 15
    assert [item for item in items if not MARK.search(item)] == []


@pytest.mark.parametrize("slug", SLUGS)
def test_every_id_is_a_rule_of_the_linter(slug):
    assert set(ids_in(slug)) - set(catalogue()) == set()


@pytest.mark.parametrize("slug", SLUGS)
def test_a_page_is_short_enough_for_a_prompt(slug):
    words = [word for word in text_of(slug).split() if word.strip("#-")]
    assert 300 <= len(words) <= 550


def test_a_check_is_taught_in_one_place():
    counts = Counter(rule_id for slug in SLUGS for rule_id in ids_in(slug))
    assert [rule_id for rule_id, count in counts.items() if count > 1] == []


def test_the_page_on_slop_covers_that_whole_family():
    assert set(ids_in("anti-ai-slop")) == ids_of("slop")


def test_every_check_of_craft_or_accessibility_is_taught():
    taught = {rule_id for slug in SLUGS for rule_id in ids_in(slug)}
    assert ids_of("craft", "a11y") - taught == set()
