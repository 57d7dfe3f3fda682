"""The tree against html5lib's, and selectors against soupsieve. HTML_NESTING_LS_PAGES names a folder of more pages."""

import os
from pathlib import Path

import pytest
from bs4 import BeautifulSoup, NavigableString, Tag

from html_nesting_ls import Element, check, parse
from html_nesting_ls.workspace.files import read_file

PAGES = [
    "",
    "<!doctype html>\n<title>a &amp; <b></title>\n<p>One<p lang=de>Two &copy 2 &notit;\r\n",
    "<!doctype html><html lang=en>\n<head>\n</head>\n<body>\n<p>a<!-- c -->b\n</body>\n</html>\n",
    "<!doctype html><table>\n<col><tr><td>a<td colspan=2>b<tr><th>c</table><dl><dt>a<dd>b</dl>",
    "<!doctype html><pre>\n\nx</pre><textarea>\n&lt;</textarea><script>a &amp;&& '<p>'</script><style></style>",
    "<!doctype html><svg VIEWBOX='0 0 1 1'><clippath/><![CDATA[<x>]]><foreignObject><p>a</p></foreignObject></svg>",
    "<div id=header><UL Class='nav  A'><li><a class=nav-link href=/a>a</a><li><a href=#b></a></UL></div>",
    "<form><input TYPE=Text disabled><input type=radio checked><select><option selected></select></form>",
    "<!doctype html><body><template><p>Out of reach</p></template><p></p>",
    "<p>In quirks mode<table><tr><td>a table stays inside</table></p>",
]
SELECTORS = [
    *("*", "A", "div#header a.nav-link", "ul > li:first-child", "li + li", "h2 ~ p", "tbody tr:nth-child(2n+1) td"),
    *("a[href^='#'], a[href$='.html' i]", "[class~=nav]", "[type=TEXT]", "[lang|=en]", "p:last-of-type", ":root > *"),
    *("div:not(.row, .nav)", ":is(ul, ol) :only-child", "li:has(> a[href])", "svg *", ":checked", "input:disabled"),
    *("p:lang(de)", "td:nth-last-child(1)", "ul:has(> li > a)", ":empty"),
]


def more_pages():
    folder = os.environ.get("HTML_NESTING_LS_PAGES")
    return sorted(Path(folder).rglob("*.html")) if folder else []


def our_rows(root):
    return [
        (depth, node.name, node.namespace, node.attributes) if isinstance(node, Element) else (depth, node)
        for node, depth in root.walk()
    ]


def their_rows(parent, depth=0):
    rows = []
    for node in parent.children:
        if isinstance(node, Tag):
            namespace = {"xhtml": "html", "svg": "svg", "MathML": "math"}[node.namespace.rpartition("/")[2]]
            rows += [(depth, node.name, namespace, node.attrs), *their_rows(node, depth + 1)]
        elif type(node) is NavigableString:
            earlier = rows.pop()[1] if rows and len(rows[-1]) == 2 and rows[-1][0] == depth else ""
            rows.append((depth, earlier + node))
    return rows


@pytest.mark.parametrize("page", [*PAGES, *more_pages()], ids=lambda page: str(page)[-40:])
def test_a_valid_page_has_a_browsers_tree_and_selections(page):
    text = page if isinstance(page, str) else read_file(str(page)).text
    if isinstance(page, Path) and check(text, dialect="html"):
        pytest.skip("not a valid page")
    root = parse(text, dialect="html")
    soup = BeautifulSoup(text, "html5lib", multi_valued_attributes=None, string_containers={})
    assert our_rows(root) == their_rows(soup)
    elements = [node for node, _ in root.walk() if isinstance(node, Element)]
    ours = {id(element): index for index, element in enumerate(elements)}
    theirs = {id(element): index for index, element in enumerate(soup.find_all())}
    for css in SELECTORS:
        assert [ours[id(each)] for each in root.select(css)] == [theirs[id(each)] for each in soup.select(css)], css


def test_an_invalid_page_has_the_tree_that_was_meant():
    root = parse("<main>\n  <div>\n    <p>a</p>\n  <div id=b>\n  </div>\n</main>")
    assert [element.implied_end for element in root.select("main > div")] == [True, False]


def test_xml_keeps_its_case_and_implies_nothing():
    root = parse('<?xml version="1.0"?>\n<Feed><br>a<![CDATA[<b>]]></br><Item Id="1"/></Feed>\n', name="a.xml")
    assert our_rows(root) == [(0, "Feed", "", {}), (1, "br", "", {}), (2, "a<b>"), (1, "Item", "", {"Id": "1"})]
    assert (len(root.select("Item[Id]")), root.select("item")) == (1, [])


def test_selecting_within_an_element_sees_its_ancestors():
    second = parse("<main><p><b>1</b></p><p><b>2</b></p></main>").select("p")[1]
    assert [element.source for element in second.select("main b, p")] == ["<b>2</b>"]


def test_a_template_is_entered_on_request_and_in_a_framework():
    text = "<template><p><b>x</b></p></template>"
    (template,) = parse(text, dialect="html").select("template, b")
    assert len(template.select("p b")) == len(parse(text, dialect="vue").select("template b")) == 1


def test_depth_is_no_limit():
    root = parse("<div lang=en>" + "<div>" * 3000 + "<b>x</b>" + "</div>" * 3001)
    assert [element.text for element in root.select("body b:lang(en)")] == ["x"]


@pytest.mark.parametrize("css", ["", "a >", "a[", "p::before", ":no-such", ":not(" * 2000], ids=lambda css: css[:9])
def test_a_bad_selector_is_a_value_error(css):
    with pytest.raises(ValueError, match="selector"):
        parse("<p>").select(css)
