from playwright.sync_api import expect


def test_a_finding_shows(code):
    code.site.write("a.html", "<h1>Hello</h1>\n<p>Lorem ipsum dolor sit amet</p>\n")
    code.open("a.html", 2)
    expect(code.editor.locator(".squiggly-warning")).to_have_count(1)
