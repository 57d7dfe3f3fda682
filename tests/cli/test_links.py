import json


def test_json_gives_each_links_place_and_target(write, cli):
    page = (
        '<p>😀<a href="../b%20c.html?a&amp;b#x">x</a>\r\n<img srcset="//example.org/a%2Fb 2x" src=/i.png><a href=tel:1>'
    )
    write({"docs/a.html": page, "docs/none.html": "", "z.html": "<a href=#top>"})
    result = cli("links", "--format", "json")
    keys = ("path", "line", "column", "tag", "attribute", "url", "target")
    assert [tuple(link[key] for key in keys) for link in json.loads(result.stdout)] == [
        ("docs/a.html", 1, 14, "a", "href", "../b%20c.html?a&b#x", "b c.html#x"),
        ("docs/a.html", 2, 14, "img", "srcset", "//example.org/a%2Fb", "https://example.org/a%2Fb"),
        ("docs/a.html", 2, 42, "img", "src", "/i.png", None),
        ("docs/a.html", 2, 57, "a", "href", "tel:1", None),
        ("z.html", 1, 9, "a", "href", "#top", "z.html#top"),
    ]
    assert result.returncode == 0


def test_select_keeps_the_links_on_and_inside_what_matches(cli):
    page = "<a href=1></a><nav><a class=n href=/2><img src='3\x1b'></a><a href=4></a></nav>"
    result = cli("links", "-", "--select", "nav a.n, nav img", "--site-root", ".", stdin=page)
    assert result.stdout == "-:1:36: /2 -> 2\n-:1:49: 3\n"


def test_a_bad_selector_or_file_is_an_error(write, cli):
    write({"a.html": "<a href='b\x1b[2J'>"})
    selector = cli("links", "--select", "a[")
    assert (selector.returncode, "not a valid CSS selector" in selector.stderr) == (2, True)
    missing = cli("links", "gone.html", "a.html")
    assert (missing.returncode, missing.stdout) == (2, "a.html:1:10: b␛[2J\n")
