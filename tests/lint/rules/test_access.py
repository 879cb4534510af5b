import pytest

from tests.support.marked import check, check_fix, check_no_fix

PAGE = "<!doctype html><html lang=en>"


def check_page(rule, source):
    check(rule, PAGE + source if isinstance(source, str) else source)


@pytest.mark.parametrize(
    "source",
    [
        "«<img» src=a>«<img» src=a alt=' '>«<input» type=image src=a alt=''>",
        "<img src=a alt><img src=a title=A><img src=a role=none><img src=a aria-label=A>",
        "<p id=a>A</p><img src=a aria-labelledby=a>«<img» src=a aria-labelledby=b>",
        "<p aria-hidden=true><img src=a></p><img src=a hidden><noscript><img src=a></noscript>",
        "<img id=a><script>a.alt = title</script>«<img» src=b>",
        {"a.tsx": "<p>«<img» src={a}/><img alt={a}/><img {...a}/><Img src='a'/></p>"},
        {"a.svelte": "<img {src} {alt}>«<img» {src}>"},
    ],
)
def test_missing_alt(source):
    check_page("missing-alt", source)


@pytest.mark.parametrize(
    "source",
    [
        "<p>Name «<input»> «<select» placeholder=A></select> «<textarea»></textarea>",
        "<label>A <input></label><label for=b>B</label><input id=b><input placeholder=C>",
        "<input type=hidden><input type=submit><input title=A><input type=file class=hidden>",
        "<label>«<input» type=checkbox><span></span></label><label for=a></label>«<input» id=a>",
        "<label>«<select»><option>A</select></label><label>«<textarea»>A</textarea></label>",
        "<input id=a style='display:none'><script>a.click()</script>«<input» class=sr-only>",
        "<label for='{{ a }}'>A</label><input id=b>",
        "<label><input><span class=sr-only>A</span></label>",
        {"a.html": "<div><input id=a>«<input»></div><input>"},
        {
            "a.tsx": "<div><Field><input/></Field><label>{a}<input/></label>«<input» value={a}/></div>"
        },
        {"a.tsx": "<div><Label htmlFor='a'>A</Label><input id='a'/><input type={a}/></div>"},
    ],
)
def test_unlabelled_control(source):
    check_page("unlabelled-control", source)


def test_a_loose_label_is_tied():
    rule = "unlabelled-control"
    check_fix(rule, "<p><label>A</label> <input id=a>", '<p><label for="a">A</label> <input id=a>')
    check_fix(
        rule,
        {"a.tsx": "<p><label>A</label><input id='a'/></p>"},
        {"a.tsx": """<p><label htmlFor="a">A</label><input id='a'/></p>"""},
    )
    check_no_fix(rule, "<p><label>A</label><input id=a type=radio><label>B</label>")
    check_no_fix(rule, "<p><label>A</label> or B <input id=a>")


@pytest.mark.parametrize(
    "source",
    [
        "«<button»><i class=icon></i></button>«<a» href=a><img src=a alt=''></a>«<p» role=button>",
        "«<button»>&nbsp;</button>«<input» type=button><a name=a></a><input type=submit>",
        "<button><span class=material-icons>menu</span></button>",
        "«<button»><span class=material-icons aria-hidden=true>menu</span></button>",
        "<button><svg><title>Close</title></svg></button><a href=a><img src=a alt=A></a>",
        "<button title=A></button><button><span class=sr-only>A</span></button>",
        "<button id=a></button><script>find('a').textContent = 1</script>«<button»></button>",
        "«<button» id=a><svg></svg></button><script>find('a').onclick = b.append</script>",
        "«<button» id=a><i></i></button><button id=b></button><script src=app.js></script>",
        "<button x-text=a></button><button><my-label></my-label></button><label>A<button>",
        {"a.tsx": "<p><button>{a}</button><button><Icon/></button><button {...a}/></p>"},
        {"a.tsx": "<p>«<button» onClick={a}><svg/></button><Tooltip><button/></Tooltip></p>"},
        {
            "a.vue": "<template><button><slot/></button><button v-html='a'/>«<a» :href='a'/></template>"
        },
    ],
)
def test_unnamed_button(source):
    check_page("unnamed-button", source)


@pytest.mark.parametrize(
    "source",
    [
        "<h1>A</h1>«<h3»>B</h3><h4>C</h4><h2>D</h2>«<p» role=heading aria-level=4>E",
        "<h3>A</h3><h1>B</h1><h4 aria-level=2>C</h4><h6 role=none>D</h6>",
        "<h1>A</h1><dialog><h3>B</h3>«<h5»>C</h5></dialog>",
        "<h1>A</h1>{% include 'a' %}<h3>B</h3>",
        "<h1>{{ a }}</h1>«<h3»>{{ b }}</h3>",
        {"a.tsx": "a = <h1>A</h1>; b = <h3>B</h3>"},
        {"a.tsx": "<div><h1>A</h1><Section/><h3>B</h3>«<h5»>C</h5></div>"},
    ],
)
def test_skipped_heading(source):
    check_page("skipped-heading", source)


@pytest.mark.parametrize(
    "source",
    [
        "«<html» lang=' '><p>A",
        "<!doctype html>«<title»>A</title>",
        "<p>A partial",
        "<html lang='{{ a }}'>",
        "<html <?php language() ?>>",
        "<html><script>document.documentElement.lang = a</script>",
        "<!doctype html><!--[if IE]><html lang=en><![endif]--><head>",
        {"a.tsx": "«<html»><body/></html>"},
        {"a.astro": "<html lang={a}></html>"},
        {"a.md": "<html>"},
    ],
)
def test_missing_lang(source):
    check("missing-lang", source)


@pytest.mark.parametrize(
    "content",
    [
        *("«user-scalable = NO»", "«user-scalable=0», maximum-scale=1", "a=1;«maximum-scale=1.5»"),
        *("user-scalable=yes", "user-scalable=1", "maximum-scale=2", "minimum-scale=1"),
        "maximum-scale=1{{ a }}",
    ],
)
def test_zoom_disabled(content):
    check("zoom-disabled", f'<meta name=viewport content="{content}">')


def test_zoom_is_allowed_again():
    meta = '<meta name=viewport content="{}">'.format
    check_fix(
        "zoom-disabled", meta("maximum-scale=1, a=1, user-scalable=no, b=2"), meta("a=1, b=2")
    )


@pytest.mark.parametrize(
    "source",
    [
        "«<img»>«<img» src=''>«<img» src=' # '><img src=a>",
        "<img srcset='a 2x'><img data-lazy=a><img :src=a><picture><source srcset=a><img></picture>",
        "<img id=a><script>find('a').src = b</script>",
        "<div class=box><img></div><script>find('.box img').src = b</script>",
        "<img id=a><script src=app.js></script>",
        {"a.tsx": "<p><img src={a}/><img ref={a}/>«<img» alt={a}/></p>"},
    ],
)
def test_broken_image(source):
    check_page("broken-image", source)
