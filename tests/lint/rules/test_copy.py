import pytest

from tests.support.marked import check, check_fix, check_no_fix


@pytest.mark.parametrize(
    "source",
    [
        "<h1>«🚀» Fares «✨»</h1>",
        "<h2>Fares «&#x1F680;» today</h2>",
        "<button><b>«👩🏽‍💻»</b> Book</button>",
        "<ul><li>«✅» Bicycles travel free on every crossing, all through the winter months</ul>",
        '<p>Read <span class="big icon">«🛡️»</span> the safety card before you board the boat</p>',
        "<li>Ship it «🚀» now</li>",
        "<div><div>«⚓»</div><p>Moorings</p></div>",
        "<nav><a>«🏠» Home</a> <a>«⛴️» Boats</a></nav>",
        '<style>li::before { content: «"\\1F680"» }</style>',
        # Silence
        "<p>The boat is here 🎉 and sails on Friday.</p>",
        '<p class="lexicon">The boat is here 🎉 and sails on Friday.</p>',
        "<p>Thank you all 🎉</p>",
        "<p>We are <b>🎉 delighted</b> to say that the new boat sails on Friday.</p>",
        "<ul><li>The crew said 👋 as we left the harbour.</ul>",
        "<h1>✓ Paid → © 2026 ★ 1 #</h1>",
        "<button>🇳🇴 Norsk</button>",
        "<h1><code>🚀</code></h1><!-- <h1>🚀</h1> --><script>a = '<h1>🚀</h1>'</script>",
        "<h1 hidden>🚀</h1><title>🚀</title>",
    ],
)
def test_emoji(source):
    check("emoji-icon", source)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<h1>🚀 Fares ✨</h1>", "<h1>Fares</h1>"),
        ('<li><span class="icon">✅</span> Free</li>', "<li>Free</li>"),
    ],
)
def test_emoji_fix(before, after):
    check_fix("emoji-icon", before, after)


@pytest.mark.parametrize(
    "source",
    [
        "<button>🌙</button>",
        "<button><i>🌙</i></button>",
        "<button>🔍<b class=sr-only>Search</b></button>",
        "<li>✅ Wi-Fi<li>❌ Parking",
        "<p><i id=a class=icon>🌙</i> Night",
    ],
)
def test_an_emoji_that_is_needed_is_not_removed(source):
    check_no_fix("emoji-icon", source)


@pytest.mark.parametrize(
    "source",
    [
        "<p>«10× faster», «10X Better» and «100&times; faster»",
        "<p>«3x more\n  productive», with «zero-downtime» deploys",
        "<div><b>«99.99%</b><span>uptime»</span></div>",
        "<div><h3>«99.9%</h3>\n<p>Uptime»</p></div>",
        '<img alt="«10x faster»"><title>«Zero downtime»</title>',
        "<p>Scale: 10x</p><h2>Better tools</h2>",
        {"a.md": "[The guide](docs/zero-downtime.md) is at https://example.com/zero-downtime"},
        "<p>110x faster, 2.10x better, 10x zoom, 99.9% cotton",
        "<pre>10x faster</pre><p class=sr-only>10x faster<script>// 10x faster</script>",
    ],
)
def test_invented_metric(source):
    check("invented-metric", source)


@pytest.mark.parametrize(
    "source",
    [
        "<p>«Lorem ipsum dolor sit amet», and lorem ipsum again.<p>«LOREM&nbsp;IPSUM»",
        "<p>«Lorem <b>ipsum»</b>",
        "<h3>«Feature One»</h3><h3>«feature 2»</h3><p>«Placeholder text»<p>«Sample content» goes here",
        "<p>This is some «placeholder text» for the card, until the real words are written.",
        '<input placeholder="«Lorem ipsum»"><input type=hidden value="lorem ipsum">',
        "<p>Replace this «placeholder text» with your own.<p>Your «sample content» goes here",
        "<li>«Feature 1»: a quick description of what this great thing does for you",
        "<style>section { display: none } section.on { display: block }</style><section>«Lorem ipsum»",
        "<p id=later hidden>«Lorem ipsum»</p><script src=app.js></script>",
        {"a.md": "«Lorem ipsum» one.\n\n«Lorem ipsum» two.\n\n## «Placeholder text»\n"},
        "<table>«lorem ipsum»<tr><td>«lorem ipsum»</table>",
        "<style>.s { display: none } .s.on { display: block }</style><p class=s>«Lorem ipsum»",
        "<p id=later hidden>«Lorem ipsum»</p><script>later.hidden = false</script>",
        {
            "a.svg": '<svg xmlns="http://www.w3.org/2000/svg"><desc>lorem ipsum</desc><g/><text>«Lorem <tspan>ipsum»</tspan></text></svg>'
        },
        {
            "post.md": "---\nx: lorem ipsum\n---\n«Lorem ipsum», `lorem ipsum`\n\n```\nlorem ipsum\n```\n"
        },
        # Silence
        "<p>Each week we feature two island farms, and they feature 3 cheeses.",
        "<p>Do not rely on placeholder text to label a field.",
        "<table><tr><th>Feature<th>1</table>",
        "<p style='display: none'>Lorem ipsum</p><div hidden><p>Lorem ipsum</div>",
        "<code>Lorem ipsum</code><!-- Lorem ipsum --><template>Lorem ipsum</template>",
        '<p class="lorem ipsum" data-a="lorem ipsum">',
        {"DESIGN.md": "Never ship lorem ipsum, or an unclosed <style> tag."},
    ],
)
def test_filler(source):
    check("filler-copy", source)


def test_a_technique_is_no_claim():
    check("invented-metric", "<p>We ran a zero-downtime migration. Enjoy «zero downtime».</p>")
