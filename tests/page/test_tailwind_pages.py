import re

import pytest

from tests.support.marked import check, check_fix, check_no_fix, page_of

V3 = '<script src="https://cdn.tailwindcss.com"></script>'
V4 = '<script src="https://cdn.jsdelivr.net/npm/@tailwindcss/browser@4"></script>'
BOTH = pytest.mark.parametrize("script", [V3, V4], ids=["3", "4"])


def page(head, body):
    return f"<!doctype html><html><head>{head}</head><body>{body}</body></html>"


def style_of(head, classes, tag="p"):
    found = page_of(page(head, f'<{tag} class="{classes}">Tides</{tag}>'))
    return found.style(found.document.find(tag)[0])


@BOTH
def test_a_finding_sits_on_each_single_class(script):
    body = '<a class="p-4 «bg-indigo-500» flex">a</a><b class="«hover:text-violet-600/80»">b</b><i class="«bg-indigo-500»">c</i>'
    check("ai-default-indigo", page(script, body))


def test_classes_mean_nothing_without_evidence():
    check("ai-default-indigo,purple-gradient", page("", '<a class="bg-indigo-500">a</a>'))
    assert style_of("", "p-3 text-white").declared("color") is None


@BOTH
def test_a_fix_is_a_class_with_the_same_variants(script):
    before, after = (
        page(script, f'<a class="p-4 md:hover:bg-{c}/50">a</a>')
        for c in ("indigo-600", "orange-800")
    )
    check_fix("ai-default-indigo", before, after)


@BOTH
def test_a_gradient_of_classes_is_one_finding(script):
    body = '<p class="bg-gradient-to-r «from-indigo-500» to-purple-600">a</p><p class="from-purple-600">b</p>'
    check("purple-gradient,ai-default-indigo", page(script, body))
    after = body.replace("«from-indigo-500» to-purple-600", "from-orange-700 to-orange-800")
    check_fix("purple-gradient", page(script, re.sub("[«»]", "", body)), page(script, after))


@BOTH
def test_a_declaration_that_a_fix_removes_takes_its_class_along(script):
    before = page(script, '<p class="border-l-4 border-red-500 rounded-lg">a</p>')
    check_fix("left-accent-card", before, before.replace("border-l-4 ", ""))


@BOTH
def test_a_declaration_that_a_fix_adds_is_one_more_class(script):
    before = page(script, "<p class=uppercase>Tides</p>")
    check_fix(
        "all-caps-no-tracking",
        before,
        before.replace("=uppercase", '="uppercase tracking-[0.06em]"'),
    )


def test_an_inline_config_is_read():
    config = "<script>tailwind.config = {theme: {extend: {colors: {brand: '#6366f1', indigo: {500: '#0f766e'}}}}}</script>"
    check("ai-default-indigo", page(V3 + config, '<a class="«text-brand» bg-indigo-500">a</a>'))


def test_a_theme_token_is_the_cause_of_its_classes():
    theme = '<style type="text/tailwindcss">@theme { --color-brand: «#6366f1» }</style>'
    check("ai-default-indigo", page(V4 + theme, '<a class="text-brand">a</a>'))


@pytest.mark.parametrize("directive", ["@tailwind utilities;", '@import "tailwindcss";'])
def test_apply(directive):
    css = directive + " .a { @apply p-2 «bg-indigo-600» }"
    check("ai-default-indigo", css)
    before, after = (
        css.replace("«bg-indigo-600»", f"bg-{c}") for c in ("indigo-600", "orange-800")
    )
    check_fix("ai-default-indigo", before, after)


@pytest.mark.parametrize(
    ("head", "classes", "tag", "size"),
    [
        (V3, "", "h1", 16),
        (V3, "text-xs md:text-xl max-md:text-sm", "p", 20),
        # Version 3's script adds its sheet last, and version 4 keeps its own in layers.
        (V3 + "<style>h1 { font-size: 40px }</style>", "", "h1", 16),
        (V4 + "<style>h1 { font-size: 40px }</style>", "text-xs", "h1", 40),
        (
            V3
            + '<style type="text/tailwindcss">@layer components { .a { @apply text-xl } }</style>',
            "a text-xs",
            "p",
            12,
        ),
        (V3 + '<style type="text/tailwindcss">.a { @apply text-xl }</style>', "a text-xs", "p", 20),
    ],
)
def test_the_order_of_sheets(head, classes, tag, size):
    assert style_of(head, classes, tag).font_size == size


def test_what_a_plugin_styles_is_unknown():
    assert style_of(V3.replace(".com", ".com?plugins=typography"), "prose").color is None
    config = "<script>tailwind.config = {plugins: [require('daisyui')]}</script>"
    assert not style_of(V3 + config, "btn").knows("background-color")


CARD = 'export const Card = () => <p className="p-4 «bg-indigo-500» text-brand">Tides</p>'


@pytest.mark.parametrize(
    "project",
    [
        {"package.json": '{"devDependencies": {"tailwindcss": "^3.4.0"}}'},
        {"package.json": '{"dependencies": {"@tailwindcss/vite": "4"}}'},
        {"tailwind.config.cjs": "module.exports = {}"},
    ],
)
def test_a_component_takes_its_evidence_from_the_project(project):
    check("ai-default-indigo", {"src/ui/Card.tsx": CARD} | project)


def test_a_component_with_no_evidence_is_not_read_as_tailwind():
    files = {
        "Card.tsx": re.sub("[«»]", "", CARD),
        "package.json": '{"dependencies": {"bootstrap": "5"}}',
    }
    check("ai-default-indigo", files)


def test_a_config_on_disk_is_read():
    config = "export default {theme: {extend: {colors: {brand: '#7c3aed'}}}} satisfies Config"
    check(
        "ai-default-indigo",
        {"Card.tsx": CARD.replace("text-brand", "«text-brand»"), "tailwind.config.ts": config},
    )


def test_a_component_has_the_entry_sheets_tokens_but_not_its_ground():
    card = '<div><p className="text-faint">a</p><p className="bg-white «text-faint»">b</p></div>'
    entry = '@import "tailwindcss"; @theme { --color-faint: #bbb } body { background: #fff }'
    package = '{"dependencies": {"tailwindcss": "4"}}'
    check(
        "low-contrast",
        {
            "src/Card.jsx": f"const Card = () => {card}",
            "src/index.css": entry,
            "package.json": package,
        },
    )


def test_a_fix_keeps_the_users_own_utility():
    css = '<style type="text/tailwindcss">@utility badge { color: #ccc; padding: 4px }</style>'
    check_no_fix("low-contrast", page(V4 + css, '<p class="badge">a</p>'))


@pytest.mark.parametrize("output", ["/*! tailwindcss v4.1.0 */", "* { --tw-border-spacing-x: 0 }"])
def test_the_class_is_flagged_and_not_the_compilers_output(output):
    html = page("<link rel=stylesheet href=out.css>", '<a class="«bg-indigo-500»">a</a>')
    css = output + ".bg-indigo-500 { background-color: #6366f1 }"
    check(
        "ai-default-indigo",
        {"index.html": html, "out.css": css, "tailwind.config.js": "module.exports = {}"},
    )


def test_what_only_looks_like_evidence():
    link = '<a class="bg-indigo-500">a</a>'
    check(
        "ai-default-indigo",
        page('<script src="https://cdn.example/tailwind-merge"></script>', link),
    )
    html = page("<link rel=stylesheet href=https://cdn.example/bootstrap.css>", link)
    check("ai-default-indigo", {"index.html": html, "tailwind.config.js": "module.exports = {}"})


@pytest.mark.parametrize(
    ("name", "color"), [("items-center", "«text-white»"), ("content-card", "text-white")]
)
def test_a_class_from_elsewhere_may_give_a_ground(name, color):
    card = f'const A = () => <div className="bg-white"><div className="{name}"><p className="{color}">a</p></div></div>'
    check("low-contrast", {"A.jsx": card, "tailwind.config.js": "module.exports = {}"})


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_comment_in_a_config_ends_with_its_line(line_end):
    config = f"// ours{line_end}module.exports = {{theme: {{colors: {{brand: '#7c3aed'}}}}}}"
    check(
        "ai-default-indigo",
        {
            "A.vue": '<template><p class="«text-brand»">a</p></template>',
            "tailwind.config.js": config,
        },
    )


@BOTH
def test_a_tracking_class_is_changed_and_not_doubled(script):
    before = page(script, '<p class="uppercase tracking-wider">Tides</p>')
    check_fix("all-caps-no-tracking", before, before.replace("wider", "[0.06em]"))
