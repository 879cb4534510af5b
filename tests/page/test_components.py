from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from od_lsp.lint.suppress_edits import suppress_in_file, suppress_on_line
from od_lsp.page.holes import HOLE
from od_lsp.page.parse import parse_document
from od_lsp.page.prose import BREAK, SAMPLE, Prose
from od_lsp.page.tree import ANY, Element
from od_lsp.text.edits import apply_edits
from od_lsp.text.source import FileError, Language, Source
from tests.support.marked import check, check_fix, check_no_fix, report_of


def parse(suffix, text):
    path = Path(f"a.{suffix}")
    return parse_document(Source(path, text, Language.of(path)))


def outline(element):
    inside = " ".join(outline(child) for child in element.children if isinstance(child, Element))
    if not element.start_tag:
        return inside.strip()
    return f"{element.tag}({inside})" if inside else element.tag


@pytest.mark.parametrize(
    ("suffix", "text", "expected"),
    [
        ("tsx", "const A = () => <p><b/><Button>x</Button></p>", "p(b Button)"),
        ("tsx", "x = <ul>{a.map(i => <li key={i}>{i < 2 && <b/>}</li>)}</ul>", "ul(li(b))"),
        ("tsx", "x = <><tr><td/></tr><motion.div icon={<i/>}/></>", "tr(td) div(i)"),
        ("tsx", "x = a ? <p/> : /* c */ <b></b>; function f() { return <i/> }", "p b i"),
        ("tsx", "useState<string>(''); a<b>c; if (a <b) f<T>(x); y = a! <b", ""),
        (
            "tsx",
            "const f = <T,>(x: T) => <p/>, g = <T extends A>(x) => x; type F = <T>(x: T) => T",
            "p",
        ),
        ("tsx", "a = '<p>'; b = /<p>'/; c = `<p>${<i/>}`; d = e / 2 // <p>\nf = <b/>", "i b"),
        (
            "tsx",
            "x = <Table<Row> rows={a > b} // it's\n><p>it's // no comment</p></Table>",
            "Table(p)",
        ),
        ("tsx", "x = <p>(optional)</p>", "p"),
        (
            "vue",
            "<template><template v-if='a > b'><tr/></template><slot/>{{ a <b }}</template>",
            "tr slot",
        ),
        ("vue", "<docs><p/></docs><template lang='pug'>p <b>x</b></template>", "docs"),
        (
            "svelte",
            "<script>a<b>c</script>{#if a <b}<img>{:else}<p>{x}</p>{/if}<hr/>",
            "script img p hr",
        ),
        ("svelte", """<p title="a {b ? "}" : '>'}"><li>a<li>b</p>""", "p(li li)"),
        (
            "astro",
            "---\nlet a = <T>b\n---\n<ul>{a.map(i => <li><img></li>)}<!-- <p> --></ul>",
            "ul(li(img))",
        ),
    ],
)
def test_trees(suffix, text, expected):
    document = parse(suffix, text)
    assert outline(document.elements[0]) == expected
    assert document.is_fragment
    assert not document.scan.is_half_typed


@pytest.mark.parametrize(
    ("suffix", "attributes", "classes", "is_computed"),
    [
        ("tsx", 'className="a b"', "a b", False),
        ("tsx", 'className={"a b"}', "a b", False),
        ("tsx", "className={cn('a', `b`)}", "a b", False),
        ("tsx", "className={`a bg-${x} ${y}-z b`}", "a b", True),
        ("tsx", "className={`a ${on ? 'b c' : `d e-${f}`}`}", "a b c d", True),
        ("tsx", "className={`bg-${on ? 'red' : 'blue'} ${on ? 'p' : 'm'}-2`}", "", True),
        ("tsx", "className={'a bg-' + (on ? 'red' : 'blue') + ' b ' + 'c'}", "a b c", True),
        ("tsx", "className={clsx(k === 'x' && 'a', 'y' != k ? 'b' : s['z'], t('w'))}", "a b", True),
        (
            "tsx",
            "className={cn(look({ size: 'sm' }), { a: on, 'b c': k == 'x' }, ['d'])}",
            "a b c d",
            True,
        ),
        ("vue", """class="a" :class="[{ b: on }, on ? 'c' : d]" """, "a b c", True),
        ("svelte", """class="a b-{x} {on ? 'c' : ''}" class:d={on} class:e""", "a c d e", True),
        ("astro", "class:list={['a', { b: on }]}", "a b", True),
        ("html", 'class="a btn-{{ kind }} {% if on %}b{% else %}c{% endif %}"', "a b c", True),
        ("html", 'class="a{% if on %} b{% endif %} p-{% if on %}2{% endif %}"', "a b", True),
        ("html", """class="a <?= $on ? "x" : "y" ?>" """, "a", True),
        ("html", """class="a" :class="{ 'b': on }" """, "a b", True),
    ],
)
def test_classes_are_whole_and_can_be_found(suffix, attributes, classes, is_computed):
    tag = f"<p {attributes}></p>"
    document = parse(suffix, f"<template>{tag}</template>" if suffix == "vue" else tag)
    (element,) = document.find("p")
    assert element.classes == classes.split()
    assert [
        document.class_location(element, name).text for name in element.classes
    ] == element.classes
    assert element.computes("class") == is_computed


def test_what_is_computed():
    document = parse(
        "tsx",
        '<label htmlFor="a" style={{ a: 1 }} id={b} tabIndex={-1}><i {...c}/><B color="red"/></label>',
    )
    label, spread, component = document.find("label", "i", "B")
    assert label.attributes == {"for": "a", "tabindex": "-1"}
    assert label.computed == {"style", "id"}
    assert spread.computed == component.computed == {ANY}
    assert component.attributes == {}


def test_holes_take_up_room_in_prose():
    document = parse("tsx", '<div><p>Hi {name},{" "}<Link>go</Link>{/* a */}</p><b>x</b></div>')
    assert f"{BREAK}Hi {SAMPLE}, go{BREAK}" in Prose(document).text
    assert [document.has_hole(element) for element in document.find("div", "b")] == [True, False]


def test_style_blocks():
    styled = parse("tsx", "<style jsx>{`a { top: ${y}px; left: 0 }`}</style>")
    assert styled.raw_text(styled.find("style")[0]).text == f"a {{ top: {HOLE * 6}; left: 0 }}"
    check("ai-default-indigo", {"a.vue": "<style scoped>a { color: «#6366f1» }</style>"})
    sass = "<style lang='scss'>a { color: #6366f1 }</style>"
    check("ai-default-indigo", {"a.svelte": sass})
    assert parse("svelte", sass).has_unseen_styles


def test_code_after_an_open_element_is_not_copy():
    check(
        "filler-copy",
        {"a.tsx": "function A() { return <div> // lorem ipsum\n}\nx = <p>«Lorem ipsum»</p>"},
    )
    check("filler-copy", {"a.tsx": "x = <div><p>{a</p><p>«Lorem ipsum»</p></div>"})


def test_fixes_leave_valid_source():
    check_fix("emoji-icon", {"a.tsx": "<h2>🚀 Fast</h2>"}, {"a.tsx": "<h2>Fast</h2>"})
    check_no_fix("emoji-icon", {"a.tsx": "<h2>{on && <span>🚀</span>} Fast</h2>"})
    check_no_fix("external-image", {"a.tsx": "<img src={`https://picsum.photos/${size}`}/>"})


@pytest.mark.parametrize(
    ("suffix", "expected"),
    [
        ("tsx", "return (\n  «// @\n  »<p>Lorem ipsum</p>)"),
        ("tsx", "«// @\n»return <p\n  id='a'>Lorem ipsum</p>"),
        ("tsx", "<div>\n  «{/* @ */}\n  »<p>Lorem ipsum</p>\n</div>"),
        ("tsx", '<p>\n  One\n  «{" "}{/* @ */}\n  »lorem ipsum\n</p>'),
        ("tsx", "<div>{on &&\n  «// @\n  »<p>Lorem ipsum</p>}</div>"),
        ("tsx", "«// @\n»<p className={`a\n b`} icon={\n<i/>}>Lorem ipsum</p>"),
        ("vue", "<template>\n«<!-- @ -->\n»<p>{{ a +\n b }} lorem ipsum</p></template>"),
        ("svelte", "{#if a}\n«<!-- @ -->\n»<p>Lorem ipsum</p>{/if}"),
        ("astro", "---\n---\n«<!-- @ -->\n»<p>Lorem ipsum</p>"),
        ("astro", "{on && (\n«/* @ */\n»<p>Lorem ipsum</p>)}"),
    ],
)
def test_suppressions_are_written_in_the_syntax_that_holds(suffix, expected):
    before, comment, after = expected.replace("»", "«").split("«")
    name, text = f"a.{suffix}", before + after
    (finding,) = report_of({name: text}, "filler-copy").findings
    edit = suppress_on_line(parse(suffix, text), "filler-copy", finding.location.span.start)
    comment = comment.replace("@", "od-disable-next-line filler-copy")
    assert apply_edits(text, [edit]) == before + comment + after
    for change in (edit, suppress_in_file(finding.location.source, "filler-copy")):
        check("filler-copy", {name: apply_edits(text, [change])})


def test_a_suppression_covers_one_line():
    text = "<div>\n{/* od-disable-next-line */}\n<p>Lorem ipsum</p>\n<p>«Lorem ipsum»</p></div>"
    check("filler-copy", {"a.tsx": text})


PIECES = [
    *("<p>", "</p>", "<p", "<B ", "/>", "<>", "</>", "<style>", "</style>", "<template>", "<img"),
    *(" class=", " :class=", " style=", " class:a", " alt", "cn(", "<!--", "-->", "---\n", "<"),
    *("{", "}", "{{", "}}", "{%", "%}", "${", "`", '"', "'", "/", "/*", "\\", "(", ")", "=", ">"),
    *("a", " ", "\n", "+", ":", "{/if}", "<?php", "<script", "{#"),
]


@pytest.mark.parametrize("suffix", ["tsx", "vue", "svelte", "astro", "html"])
@given(text=st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_a_tree_with_true_spans(suffix, text):
    document = parse(suffix, text)
    assert len(document.masked or text) == len(text)
    assert Prose(document).text
    for element in document.elements:
        if (location := document.location(element)) and suffix != "html":
            assert location.text.lower() == f"<{element.tag.lower()}"
        for name in element.classes if element.computed else ():
            location = document.class_location(element, name)
            assert location is None or location.text == name


def test_runaway_nesting():
    assert len(parse("tsx", "<p>{" * 5_000).find("p")) > 100
    with pytest.raises(FileError, match="limit of 1000"):
        parse("svelte", "<div>" * 2_000)
