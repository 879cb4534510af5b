import pytest

from tests.support.marked import check, check_fix

RULE = "left-accent-card"
ROUND = "border-radius: 8px"
BAR = 'content: ""; position: absolute; background: teal'


@pytest.mark.parametrize(
    "source",
    [
        f".a {{ «border-left: 4px solid teal»; {ROUND} }}",
        f".a {{ {ROUND}; border: 1px solid #ddd; «border-left: solid .25rem var(--unknown)» }}",
        f".a {{ {ROUND}; «border-inline-start: 3px solid» }}",
        f".a {{ {ROUND}; border-left-style: solid; «border-left-width: 4px» }}",
        f".a {{ {ROUND}; border: solid teal; «border-width: 0 0 0 4px» }}",
        f".a {{ {ROUND}; «box-shadow: inset 4px 0 0 teal» }}",
        ".a { border-radius: 0 .5rem .5rem 0; «border-left: 4px solid teal» }",
        ":root { --r: 8px } .a { border-radius: var(--r); «border-left: 4px solid teal» }",
        f".a {{ {ROUND} }} .a.warn {{ «border-left: 4px solid teal» }}",
        f".a {{ {ROUND}; border-left: 4px solid transparent }} .a:hover {{ «border-left-color: teal» }}",
        f".a {{ {ROUND}; position: relative }} .a::before {{ {BAR}; inset: 0 auto 0 0; «width: 4px» }}",
        f".a {{ {ROUND}; position: relative; &:after {{ {BAR}; left: 0; height: 100%; «width: 4px» }} }}",
        f'<style>.a {{ {ROUND} }} .b {{ «border-left: 4px solid teal» }}</style><p class="a b">',
        f".a {{ {ROUND}; «border-left-style: solid» }}",
        f'<div style="{ROUND}; position: relative"><i style="position: absolute; background: teal; inset: 0; «width: 4px»"></i>A',
        # Silence
        f'<div style="{ROUND}; position: relative"><i class=resizer style="position: absolute; background: teal; inset: 0; width: 4px"></i>A',
        ".a { border-left: 4px solid teal }",
        ".a { border-left: 4px solid teal; border-radius: 0 }",
        ".a { border-left: 4px solid teal; border-radius: var(--unknown) }",
        f".a {{ {ROUND}; border: 4px solid teal }}",
        f".a {{ {ROUND}; border-left: 1px solid #ddd }}",
        f".a {{ {ROUND}; border-left: 4px solid transparent }}",
        f".a {{ {ROUND}; border-left: 4px solid teal; border-right: 4px solid teal }}",
        f".a {{ {ROUND}; border-left: 4px solid teal; border: none }}",
        f".a {{ {ROUND}; border-left-width: 4px }}",
        f".a {{ {ROUND}; border: 5px solid transparent; border-left: 8px solid teal }}",
        ".spinner { width: 20px; height: 20px; border-radius: 99px; border-left: 3px solid red }",
        ".spinner { border-radius: 50%; border-left: 4px solid teal }",
        f".a {{ {ROUND}; box-shadow: inset 4px 4px 8px teal }}",
        f".a {{ {ROUND}; position: relative }} .a::before {{ {BAR}; left: 0; height: 4px; width: 4px }}",
        f"<style>.a {{ {ROUND} }} .b {{ border-left: 4px solid teal }}</style><p class=a><p class=b>",
    ],
)
def test_stripes(source):
    check(RULE, source)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f".a {{ border-left: 4px solid teal; {ROUND} }}", f".a {{ {ROUND} }}"),
        (f".a {{\n  {ROUND};\n  box-shadow: inset 4px 0 teal;\n}}", f".a {{\n  {ROUND};\n}}"),
        (
            f".a {{ {ROUND}; border-left-width: 4px; border-left-style: solid }}",
            f".a {{ {ROUND}; border-left-width: 0; border-left-style: solid }}",
        ),
        (
            f".a {{ {ROUND}; position: relative; &::after {{ {BAR}; inset: 0; width: 4px }} }}",
            f".a {{ {ROUND}; position: relative; &::after {{ {BAR}; inset: 0; width: 0 }} }}",
        ),
        (f'<p style="{ROUND};border-left:4px solid">', f'<p style="{ROUND};">'),
    ],
)
def test_fix(before, after):
    check_fix(RULE, before, after)
