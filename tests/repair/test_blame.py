import random
import re

import pytest
from marked import MARK, assert_reports, guessed
from random_markup import valid_page

from html_nesting_ls.document.document import Document


def assert_blamed_and_repaired(marked, code="unclosed-tag"):
    """What stands between « and » is missing."""
    document = assert_reports(re.sub("«.*?»", "", marked, flags=re.S), code)
    assert guessed(document) == re.sub(f"[«»{MARK}]", "", marked)


@pytest.mark.parametrize("indent", ["\t", " ", "  ", "        "])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_indentation_shows_which_div_lost_its_closer(indent, newline):
    page = "<div>\n_<div>\n__‸<DIV>\n___<p>a</p>«\n__</DIV>»\n__<p>b</p>\n_</div>\n_<div>c</div>\n</div>\n"
    assert_blamed_and_repaired(page.replace("_", indent).replace("\n", newline))


@pytest.mark.parametrize("between", ["", "\n"])
def test_look_alikes_show_it_without_indentation(between):
    card = '<div class="card">|<h3>Jam</h3>|<p>Sweet</p>|</div>|'
    broken = '‸<div class="card">|<h3>Jam</h3>|<p>Sweet</p>«|</div>»|'
    assert_blamed_and_repaired(f'<div class="shelf">|{card * 2}{broken}{card * 2}</div>'.replace("|", between))


@pytest.mark.parametrize(
    "marked",
    [
        '<div id="a">\n‸<div class="menu">\n<p>a</p>«\n</div>»\n<!-- /.menu -->\n<p>b</p>\n</div>',
        '<div id="a">\n‸<div class="menu">\n<p>a</p>«\n</div>»\n<!-- menu -->\n<p>b</p>\n</div>',
        '<div id="a">\n‸<div id="menu">\n<p>a</p>«\n</div>»\n\n<!-- Menu ends -->\n<p>b</p>\n</div>',
        "<main>\n  ‸<div>\n    <p>a</p>\n<pre>\nb</pre>«\n  </div>»\n  <p>c</p>\n</main>",
        "<main>\n‸<pre>a\n\n\n\nb\nc«</pre>»</main>",
        "<main>\n‸<h2>Title«</h2>»\n\n    <p>a</p>\n    <p>b</p>\n</main>",
        "<p\n>‸<span class=a\n>b<«/»span\n> c</p\n>",
        "<main>‸<ul><li>a</li><li>b</li>«</ul>»<p>c</p></main>",
        '<div>‸<a name="x">«</a>»<h4>Title</h4><p>See <a href="y">this</a>.</p></div>',
        '<p>It is (see ‸<a href="y">the tide tables«</a>»).</p>',
        "<p>‸<code>&lt;b&gt;«</code>», in short</p>",
        "{% if a %}\n  ‸<div>\n{% endif %}\n<p>b</p>\n{% if a %}«\n  </div>»\n{% endif %}\n",
        "<main>‸<h2>Title«</h2>»<p>c</p></main>",
        "<body>\n  ‸<ol>\n    <li>a\n    <li>b«\n  </ol>»\n  <h2>Next</h2>\n</body>",
        "<p>\n  ‸<select>\n    <option>a</option>«\n  </select>»\n</p>",
        "<p><code>a</code> or <code>b</code> or ‸<code>c«</code>», and the rest</p>",
        '<li>‸<i class="icon">«</i>» Home</li>',
        "<head>\n‸<title>Shop«</title>»\n<meta>\n</head>\n<body><div></div></body>",
        "<form>\n  ‸<textarea>Hello«</textarea>»\n  <button>Send</button>\n</form>",
        "<body>\n‸<script>\n  go()«\n</script>»\n<div></div>\n<script>stop()</script>\n</body>",
        "<div>\n  ‸<div>\n    <p>a</p>\n  <«/»div>\n  <p>b</p>\n</div>",
        f"<main>\n  ‸<div>\n    <p>{'word ' * 1000}</p>«\n  </div>»\n</main>",
    ],
)
def test_the_closer_goes_back(marked):
    assert_blamed_and_repaired(marked)


@pytest.mark.parametrize(
    "marked",
    [
        '<div>‸<a href="a"«>»\n<b>x</b></a></div>',
        '<div>‸<a href="a«"» class="b">x</a></div>',
        "<div><b>x‸</b«>» and more</div>",
        "<div>\n‸<!-- a note« -->»\n<p>a</p>\n</div>",
    ],
)
def test_what_never_ends_is_one_problem(marked):
    assert_blamed_and_repaired(marked, "unterminated")


def test_the_closer_whose_opener_is_lost_is_blamed():
    assert_reports("<div>\n  <div>a</div>\n    <p>b</p>\n  ‸</div>\n  <div>c</div>\n</div>\n", "stray-end-tag")
    assert_reports("<div>\n  <div>\n    a\n  </div>\n    <p>b</p>\n  ‸</div>\n</div>\n", "stray-end-tag")


def test_a_whole_page_is_no_half_whatever_its_name():
    assert_reports("<body>\n‸</div>\n</body>", "stray-end-tag", name="footer.html")


@pytest.mark.parametrize("seed", range(12))
def test_mistakes_far_apart_are_each_reported_once(seed):
    chance = random.Random(seed)
    whole, marked = "", ""
    for _ in range(4):
        part = valid_page(chance, 8).partition("<body>\n")[2].removesuffix("</body>\n")
        part = f"<article>\n{part}  <div>\n    <hr>\n  </div>\n</article>\n"
        closer = chance.choice(list(re.finditer(r"^( +)</(div|section)>\n", part, re.M)))
        opener = list(re.finditer(rf"^{closer[1]}(<)", part[: closer.start()], re.M))[-1].start(1)
        whole += part
        marked += part[:opener] + MARK + part[opener : closer.start()] + part[closer.end() :]
    assert guessed(assert_reports(marked, *["unclosed-tag"] * 4)) == whole


def test_two_closers_lost_among_the_same_divs():
    marked = "<div>\n  ‸<div>\n    a\n  <div>\n    b\n  </div>\n  ‸<div>\n    c\n  <p>d</p>\n</div>\n"
    document = assert_reports(marked, "unclosed-tag", "unclosed-tag")
    assert (
        guessed(document)
        == "<div>\n" + "".join(f"  <div>\n    {word}\n  </div>\n" for word in "abc") + "  <p>d</p>\n</div>\n"
    )


def test_thousands_of_problems_are_all_reported_and_fixed():
    document = Document("<main>\n" + "<p><b>bold</p>\n" * 2000 + "</main>")
    assert len(document.problems(10)) == 10
    assert document.problem_count() == len(document.problems()) == 2000
    assert guessed(document) == "<main>\n" + "<p><b>bold</b></p>\n" * 2000 + "</main>"
