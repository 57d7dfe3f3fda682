import html5lib
import pytest
from marked import assert_reports, document_of

from html_nesting_ls.nesting.tree import ELEMENT


def outline(text, **options):
    def of(node):
        inner = " ".join(of(child) for child in node.children() if child.kind == ELEMENT)
        return node.name + (f"({inner})" if inner else "")

    return of(document_of(text, **options).tree.root)[1:-1]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "i < len(l) and 3<4, <> or </ >",
        "<!DOCTYPE html><!-- <div> --><a title='<b>' href=a<b>x</a>",
        "<script><!--<script></script>--></script><style>a<b{}</style><textarea><p></textarea>",
        "<script>\n// Put it in <head><script>\nstart();\n</script>",
        "<svg><title/><![CDATA[</svg>]]><foreignObject><p>a</foreignObject></svg>",
        "<math><mi><b>x</b></mi><mspace/></math>",
        "<tr><td>a fragment</td></tr>",
        "<li>another<li>fragment",
        "<template><td>cell</template><my-tag><p>text</p></my-tag>",
        "<select><optgroup><option>a<option>b<optgroup><option>c</select>",
        "<ruby>a<rp>(<rt>b<rp>)</ruby>",
        "<div>A word in a closer</div main>",
        "<DIV>Letter case</div >",
        "\ufeff<!DOCTYPE html><title>BOM</title><body></body>",
    ],
)
def test_valid_markup_is_silent(text):
    assert_reports(text)


def test_omitted_tags_are_implied():
    assert outline("<!DOCTYPE html><title></title><table><col><tr><td>a<td>b</table><p>a<p>b") == (
        "html(head(title) body(table(colgroup(col) tbody(tr(td td))) p p))"
    )


def test_a_table_ends_a_paragraph_except_in_quirks_mode():
    assert outline("<!DOCTYPE html><p><table></table>") == "html(head body(p table))"
    assert outline("<p><table></table>") == "html(head body(p(table)))"


@pytest.mark.parametrize(
    "doctype",
    [
        'PUBLIC "-//W3C//DTD HTML 4.01//EN"',
        'PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN"',
        'PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "loose.dtd"',
        'PUBLIC "-//W3C//DTD HTML 4.0 Transitional//EN" "loose.dtd"',
        'PUBLIC "-//W3C//DTD HTML 4.0//EN"',
        'PUBLIC "-//W3C//DTD HTML 3.2 Final//EN"',
        'PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "strict.dtd"',
        'PUBLIC "-//IETF//DTD HTML 2.0//EN"',
        'SYSTEM "about:legacy-compat"',
    ],
)
def test_old_doctypes_give_the_mode_that_html5lib_gives(doctype):
    text = f"<!DOCTYPE html {doctype}><p><table></table>"
    is_nested = html5lib.parse(text, namespaceHTMLElements=False).find("body/p/table") is not None
    assert outline(text) == ("html(head body(p(table)))" if is_nested else "html(head body(p table))")


@pytest.mark.parametrize(
    "marked",
    [
        "<table><tr>‸<div>a</div><div>b</div></tr></table>",
        "<table>‸loose<tr><td>a</table>",
        "<table>‸<td>a</td></table>",
        "<div>‸<td>a</td></div>",
        "<form>‸<form></form></form>",
        "<a href=a>‸<a href=b>b</a></a>",
        "<body><p>a‸<body class=b></body>",
        "<head><title>a</title>‸text<meta></head><body></body>",
        "<html><body></body></html>‸<p>late</p>",
    ],
)
def test_what_a_browser_moves_or_drops_is_one_problem(marked):
    assert_reports(marked, "misplaced-tag")


def test_strict_asks_for_every_closer():
    document = assert_reports("<ul>‸<li>a‸<li>b</ul>", "omitted-end-tag", "omitted-end-tag", strict=True)
    assert {problem.severity for problem in document.problems()} == {"warning"}
    assert_reports("<table><tr><td>a</td></tr></table>", strict=True)


def test_xml_has_its_own_rules():
    assert_reports("<?xml version='1.0'?><a><div/><br></br><![CDATA[<b>]]><p><p></p></p></a>", name="a.xml")
    assert_reports("<a>‸<br></a>", "unclosed-tag", name="a.xhtml")
    assert_reports("<Item>‸</item>", "mismatched-tag", name="a.xml")


def test_settings_add_void_and_self_closing_elements():
    assert_reports("<p><my-icon><my-gap/></p>", void=frozenset(["my-icon"]), self_closing=frozenset(["my-gap"]))


def test_depth_needs_no_recursion():
    depth = 5000
    assert_reports("<div>" * depth + "</div>" * depth)
    assert len(document_of("<div id=a>" * depth).problems()) == depth


def test_checking_stops_with_one_problem_at_an_absurd_depth():
    document = document_of("<b>" * 100_001)
    (problem,) = document.problems()
    assert "not checked" in problem.message
    assert document.fixes(problem) == []


@pytest.mark.parametrize("content", ["<img src=a>", "<iframe src=a></iframe>", "<p>Turn scripts on.</p>"])
def test_a_fragment_of_scripts_may_be_meant_for_the_body(content):
    assert_reports(f"<script></script><noscript>{content}</noscript>")
    assert_reports(f"<!doctype html><script></script><noscript>‸{content}</noscript>", "misplaced-tag")
    assert_reports(f"<head><noscript>‸{content}</noscript></head>", "misplaced-tag")


@pytest.mark.parametrize("text", ["%sveltekit.head%", "${rows}", "$search", "@@include('a')", "{title}"])
def test_a_placeholder_may_stand_for_any_markup(text):
    assert_reports(f"<!doctype html><head>{text}<title>a</title></head><table>{text}<tr>{text}</tr></table>")


@pytest.mark.parametrize("text", ["$5", "50%", "@media print {}", "#main { color: red }", "[1]", "__LEFT_OVER__"])
def test_text_that_starts_with_a_sign_is_no_placeholder(text):
    assert_reports(f"<head>‸{text}</head><table>‸{text}</table>", "misplaced-tag", "misplaced-tag")
