import pytest
from hypothesis import given
from hypothesis import strategies as st

from html_nesting_ls.links.extract import Page
from html_nesting_ls.nesting.options import Options
from html_nesting_ls.syntax.references import decode_attribute
from html_nesting_ls.workspace.site import read_page


def page_of(text, dialect="html"):
    return read_page(text, "", Options(dialect))[1]


def urls(text, dialect="html"):
    return [link.url for link in page_of(text, dialect).links]


@pytest.mark.parametrize(
    "pair",
    """
    a:href a:ping area:href area:ping audio:src base:href blockquote:cite button:formaction del:cite embed:src
    form:action iframe:src img:src img:srcset input:src input:formaction ins:cite link:href link:imagesrcset
    object:data q:cite script:src source:src source:srcset track:src video:src video:poster div:itemid div:itemtype
    """.split(),  # noqa: SIM905
)
def test_each_url_attribute_of_the_standard(pair):
    tag, attribute = pair.split(":")
    (link,) = page_of(f"<{tag.upper()} class=c {attribute.upper()} = 'x.y'></{tag}>").links
    assert (link.tag, link.attribute, link.url) == (tag, attribute, "x.y")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('<a href="&#109;ailto&colon;me@example.org">', ["mailto:me@example.org"]),
        ('<a href="?a=1&copy=2&region=x&amp;b&copy">', ["?a=1&copy=2&region=x&b©"]),
        ('<a href=" \n a.html\t ">', ["a.html"]),
        ("<a href=docs/>x</a>", ["docs/"]),
        ("<a name=n>x</a><div href=no src=no data-src=no></div>", []),
        ("<a href=first href=second>", ["first"]),
        ('<img srcset="a.png 1x,b.png 2x">', ["a.png", "b.png"]),
        ('<img srcset="a.png, b.png 2x">', ["a.png", "b.png"]),
        (
            '<img srcset="/w_1,h_2/a.png 1x, data:image/png;base64,AA 2x">',
            ["/w_1,h_2/a.png", "data:image/png;base64,AA"],
        ),
        ('<img srcset=" , a.png (1, 2) 1x,,, b.png,,">', ["a.png", "b.png"]),
        ('<a ping="/one  /two">', ["/one", "/two"]),
        ('<meta http-equiv=Refresh content="0; URL=next.html">', ["next.html"]),
        ("""<meta content="2.5,url = 'a b.html' rest" http-equiv=refresh>""", ["a b.html"]),
        ('<meta http-equiv=refresh content="3 next.html">', ["next.html"]),
        ('<meta http-equiv=refresh content="30">', []),
        ('<meta name=description content="0; url=no">', []),
        ('<svg><use href="#i"/><image xlink:href="a.png"/><a href="b"/></svg>', ["#i", "a.png", "b"]),
        ("<!-- <a href=no> --><script>'<a href=no>'</script><textarea><a href=no></textarea>", []),
        ("<title><a href=no></title><style><a href=no></style>", []),
        ('<a href="{url}"></a><img src="%PUBLIC_URL%/a.png">', []),
        ('<a href="{{ url }}"></a><img src="${path}/a.png"><a href="<%= x %>">', []),
    ],
)
def test_urls(text, expected):
    assert urls(text) == expected


@pytest.mark.parametrize(
    ("dialect", "text"),
    [
        ("django", """<a href="{% url "home" %}">x</a>{# <a href="no"> #}<a href="yes">y</a>"""),
        ("php", """<a href="<?= $a["b"] ?>/x">x</a><a href="yes">y</a>"""),
        ("svelte", '<a href={to}>x</a><a href="/p/{id}">x</a><a href="yes">y</a>'),
        ("vue", '<template><a :href="to">x</a><a href="yes">y</a></template>'),
        ("markdown", '`<a href="no">`\n\n<a href="yes">y</a>\n'),
    ],
)
def test_a_templated_url_is_not_guessed(dialect, text):
    assert urls(text, dialect) == ["yes"]


def test_what_is_listed_but_never_requested():
    text = """<base href=b><link rel="dns-prefetch" href=//a><link rel="x PRECONNECT" href=//b><link rel=icon href=i>
    <form action=f><button formaction=g></button></form><a ping=p href=h></a>"""
    assert [link.url for link in page_of(text).links if link.checked] == ["i", "h"]


def test_anchors_are_ids_and_the_names_of_a():
    page = page_of('<p ID="a&amp;b"><a name=old></a><input name=field><svg><g id=G /></svg><!-- <p id=no> -->')
    assert list(page.anchors) == ["a&b", "old", "G"]


def test_the_first_base_with_an_href_governs():
    assert page_of("<base target=_top><base href=one/><base href=two/>").base.url == "one/"


PIECES = [
    "a",
    "/",
    " ",
    ",",
    " 2x",
    "&amp;",
    "&amp",
    "&copy=",
    "&#x41;",
    "&#32;",
    "&fjlig;",
    "&notit",
    "\r\n",
    "é",
    "😀",
]


@given(st.sampled_from(["src", "srcset"]), st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_a_range_holds_exactly_its_url(attribute, value):
    text = f'😀<img {attribute}="{value}">'
    for link in page_of(text).links:
        assert decode_attribute(text[link.start : link.end]) == link.url


def test_the_tree_gives_the_same_links_as_the_listener():
    text = (
        "<base href=b><p id=x><a href=a><img srcset='1 1x, 2 2x'></a><svg><use href=#x /></svg><table><td background=c>"
    )
    document, heard = read_page(text)
    walked = Page(document.dialect)
    for node in document.tree.walk():
        walked.add_node(text, node)
    assert [(link.start, link.url) for link in walked.links] == [(link.start, link.url) for link in heard.links]
    assert (len(heard.links), walked.anchors) == (6, heard.anchors)
