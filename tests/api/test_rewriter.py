import pytest
from hypothesis import given
from hypothesis import strategies as st

from html_nesting_ls import Rewriter, parse, tokens

MARKUP = [
    "<div>",
    "</div>",
    "<p>",
    "</p>",
    "<b x=1>",
    "</b>",
    "<i",
    ">",
    "<td>",
    "<!--",
    "-->",
    "'",
    "x",
    "\r\n",
    "<br/>",
]
any_markup = st.lists(st.sampled_from(MARKUP), max_size=12).map("".join)
any_text = st.lists(st.sampled_from([*"<>&\"' \r\né", "&amp;", "</p>", "{{", "<!--"]), max_size=6).map("".join)


def rewritten(text, selector, handler, **options):
    return Rewriter().on(selector, handler).rewrite(text, **options)


@pytest.mark.parametrize(
    ("before", "call", "after"),
    [
        ("<A  x='1'\n>t</a >", ("set_attribute", "X", "it's"), "<A  x='it&#39;s'\n>t</a >"),
        ("<a x=1 y>t</a>", ("set_attribute", "x", 'a "b"'), '<a x="a &quot;b&quot;" y>t</a>'),
        ("<a x y>t</a>", ("set_attribute", "x", "1"), '<a x="1" y>t</a>'),
        ("<a x=&#49;>t</a>", ("set_attribute", "x", "1"), "<a x=&#49;>t</a>"),
        ("<a y=b/>t</a>", ("set_attribute", "x", "1"), '<a y=b/ x="1">t</a>'),
        ("<a y=>t</a>", ("set_attribute", "x", "1"), '<a x="1" y=>t</a>'),
        ("<a x=1 y=2 X=3>t</a>", ("remove_attribute", "x"), "<a y=2>t</a>"),
        ('<a y=2 x="1"z>t</a>', ("remove_attribute", "x"), "<a y=2 z>t</a>"),
        ("1<a>t</a>2", ("before", "<"), "1&lt;<a>t</a>2"),
        ("1<a>t</a>2", ("after", "&"), "1<a>t</a>&amp;2"),
        ("1<a>t</a>2", ("prepend", "p"), "1<a>pt</a>2"),
        ("1<a>t</a>2", ("append", "p"), "1<a>tp</a>2"),
        ("1<a>t<b>u</b></a>2", ("set_content", "p"), "1<a>p</a>2"),
        ("1<a>t<b>u</b></a>2", ("replace", "p"), "1p2"),
        ("1<a>t<b>u</b></a>2", ("remove",), "12"),
        ("1<a>t<b>u</b></a>2", ("unwrap",), "1t<b>u</b>2"),
    ],
)
def test_each_change(before, call, after):
    assert rewritten(before, "a", lambda element: getattr(element, call[0])(*call[1:])) == after


def test_omitted_tags_are_written_where_a_change_needs_them():
    assert rewritten("<p>a<p>b", "p:first-child", lambda p: p.after("x")) == "<p>a</p>x<p>b"
    table = rewritten("<table><tr><td>a</table>", "tbody", lambda body: body.set_attribute("id", "b"))
    assert table == '<table><tbody id="b"><tr><td>a</table>'


def test_handlers_run_in_order_and_a_removed_element_takes_its_changes_along():
    rewriter = Rewriter().on("b", lambda b: b.set_attribute("n", "1")).on("i", lambda i: i.remove())
    rewriter.on("b", lambda b: b.append(f"<u>{b.get_attribute('n')}</u>", html=True))
    assert rewriter.rewrite("<b></b><i><b></b></i>") == '<b n="1"><u>1</u></b>'


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("<script id=x></script>", ("append", "</script><b>")),
        ("<script id=x></script>", ("append", "<!--")),
        ("<script id=x>ript></script>", ("prepend", "</SC")),
        ("<script id=x><!-- a</script>", ("append", "<script>")),
        ("<script id=x>a <</script>", ("append", "/script><b>")),
        ("<style id=x>a</style>", ("unwrap",)),
        ("<br id=x>", ("append", "a")),
        ("<p id=x>", ("set_attribute", "a onclick", "1")),
    ],
)
def test_what_cannot_be_written_safely_is_refused(text, call):
    with pytest.raises(ValueError):
        rewritten(text, "#x", lambda element: getattr(element, call[0])(*call[1:]))


def test_a_script_takes_its_text_as_it_is():
    code = "a < b && write('</span>')"
    assert rewritten("<script></script>", "script", lambda script: script.append(code)) == f"<script>{code}</script>"


@given(any_text, st.sampled_from(["<p id=x t=''>old</p>", "<pre id=x>old</pre>", "<textarea t id=x></textarea>"]))
def test_text_stays_text(value, page):
    def fill(element):
        element.set_attribute("t", value)
        element.set_content(value)

    (element,) = parse(rewritten(page, "#x", fill), dialect="html").select("body *")
    assert (element.attributes, element.text) == ({"id": "x", "t": value}, value)


def test_text_never_becomes_template_code():
    result = rewritten("<p>{{ a }}</p>", "p", lambda p: p.append("{{ secret }}{% x %}"), dialect="jinja")
    assert [token.text for token in tokens(result, dialect="jinja") if token.kind == "template"] == ["{{ a }}"]


@given(any_markup)
def test_only_what_a_handler_touches_changes(text):
    assert Rewriter().rewrite(text) == "".join(token.text for token in tokens(text)) == text
    assert rewritten(text, "*", lambda _: None) == text
    assert rewritten(text, "b", lambda b: b.set_attribute("new", "v")).replace(' new="v"', "") == text


@pytest.mark.parametrize(
    ("data", "written"),
    [
        (b"\xef\xbb\xbf<p>\xff\r\n</i><b></b>", "→".encode()),
        (b"<meta charset=windows-1252><p>\x81\xe9<b></b>", b"&#8594;"),
        (b"<meta charset=shift_jis><p>\x87\x90<b></b>", "→".encode("shift_jis")),
    ],
)
def test_a_file_keeps_its_bytes(tmp_path, data, written):
    path = tmp_path / "page.html"
    path.write_bytes(data)
    assert not Rewriter().rewrite_file(path)
    assert Rewriter().on("b", lambda b: b.append("→")).rewrite_file(path)
    assert path.read_bytes() == data.replace(b"<b>", b"<b>" + written)


def test_a_handler_that_fails_leaves_the_file_alone(tmp_path):
    path = tmp_path / "page.html"
    path.write_text("<b></b><i></i>")
    with pytest.raises(ZeroDivisionError):
        Rewriter().on("b", lambda b: b.remove()).on("i", lambda _: 1 / 0).rewrite_file(path)
    assert path.read_text() == "<b></b><i></i>"
