import random

import pytest
from marked import assert_reports, document_of, guessed, offered
from random_markup import random_edit, soup, valid_page

from html_nesting_ls.document.document import Document
from html_nesting_ls.document.fixing import fix_all
from html_nesting_ls.repair.edits import apply

CERTAIN, GUESS = True, False


@pytest.mark.parametrize(
    ("text", "fixes"),
    [
        ("<p><span>a</sapn></p>", [("<p><span>a</span></p>", CERTAIN), ("<p><sapn>a</sapn></p>", GUESS)]),
        ("<p><sapn>a</span></p>", [("<p><span>a</span></p>", CERTAIN), ("<p><sapn>a</sapn></p>", GUESS)]),
        ("<H2>a</h3>", [("<H2>a</H2>", GUESS), ("<h3>a</h3>", GUESS)]),
        ("<b><i>a</b></i>", [("<b><i>a</i></b>", CERTAIN)]),
        ("<b><i>a</b>b</i>", [("<b><i>ab</i></b>", GUESS), ("<b><i>a</i></b>b", GUESS)]),
        ("<p>a</br>b</p>", [("<p>a<br>b</p>", CERTAIN), ("<p>ab</p>", GUESS)]),
        ("<p>a<br></br></p>", [("<p>a<br></p>", CERTAIN), ("<p>a<br><br></p>", GUESS)]),
        ("<main><div id=a /></main>", [("<main><div id=a></div></main>", CERTAIN)]),
        ("<main><div/>a</div></main>", [("<main><div>a</div></main>", GUESS)]),
        ("<p>a<hr>b</p>", [("<p>a</p><hr>b", GUESS), ("<p>a<hr>b", GUESS)]),
        ("<p><hr></p>", [("<hr>", GUESS), ("<p></p><hr>", GUESS), ("<p><hr>", GUESS)]),
        ("<table><td>a</td></tr></table>", [("<table><tr><td>a</td></tr></table>", GUESS)]),
        (
            "<main>\n    <p>a</p>\n  </div>\n</main>",
            [("<main>\n    <p>a</p>\n</main>", GUESS), ("<main>\n  <div>\n    <p>a</p>\n  </div>\n</main>", GUESS)],
        ),
    ],
)
def test_fixes_come_best_first(text, fixes):
    assert offered(document_of(text)) == fixes


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("<p>Some </b>bold</b> text</p>", "<p>Some <b>bold</b> text</p>"),
        ('<p></a href="x">here</a></p>', '<p><a href="x">here</a></p>'),
        ("<p><b>bold<b/> text</p>", "<p><b>bold</b> text</p>"),
        ("<ul><li>a<li/><li>b</li></ul>", "<ul><li>a</li><li>b</li></ul>"),
        ("<table><tr><th>Name</td></tr></table>", "<table><tr><th>Name</th></tr></table>"),
        ('<p>< a href="x">here</a></p>', '<p><a href="x">here</a></p>'),
        ("<div>\n  h2>About</h2>\n</div>", "<div>\n  <h2>About</h2>\n</div>"),
        ("<ul>\n  <li>a</li>\n  b</li>\n</ul>", "<ul>\n  <li>a</li>\n  <li>b</li>\n</ul>"),
        ("<ul>\n  <li>a</ul>\n  <li>b</li>\n</ul>", "<ul>\n  <li>a</li>\n  <li>b</li>\n</ul>"),
        ("<div>\n  <p>a</div>\n  <p>b</p>\n</div>", "<div>\n  <p>a</p>\n  <p>b</p>\n</div>"),
        ("<p>Use the <div> element.</p>", "<p>Use the &lt;div> element.</p>"),
        ("<pre>#include <stdio.h>\n</pre>", "<pre>#include &lt;stdio.h>\n</pre>"),
        ("<p>if a<b then c</p>", "<p>if a&lt;b then c</p>"),
        ('<p><ahref="x">here</a></p>', '<p><a href="x">here</a></p>'),
        ("<p><a href='x\">a</a></p>", "<p><a href='x'>a</a></p>"),
        ("<p><b>x<\\b> y</p>", "<p><b>x</b> y</p>"),
        ("<p><b>x< /b> y</p>", "<p><b>x</b> y</p>"),
        ("<p><span>x</ span> y</p>", "<p><span>x</span> y</p>"),
        ("{% for a in b %}x{% endif %}", "{% for a in b %}x{% endfor %}"),
    ],
)
def test_a_typo_is_one_problem_and_is_mended_where_it_stands(text, meant):
    document = document_of(text)
    assert offered(document)[0][0] == meant
    assert fix_all(document).document.text in (text, meant)


def test_mistakes_of_one_kind_in_a_row_are_each_mended():
    document = assert_reports("<div>\n  <b>a‸</strong>\n  <i>b‸</em>\n</div>", "mismatched-tag", "mismatched-tag")
    assert guessed(document) == "<div>\n  <b>a</b>\n  <i>b</i>\n</div>"
    assert guessed(document_of("<svg>\n <rect>\n <circle>\n <path>\n</svg>")) == (
        "<svg>\n <rect></rect>\n <circle></circle>\n <path></path>\n</svg>"
    )


def test_places_that_are_about_as_likely_are_all_offered_and_named():
    document = assert_reports("<p>‸<b>Ripe plums</p>", "unclosed-tag")
    fixes = document.fixes(document.problems()[0])
    assert [fix.title for fix in fixes[:2]] == [
        "Insert </b> after “plums” on line 1",
        "Insert </b> after “Ripe” on line 1",
    ]
    assert not any(fix.certain for fix in fixes)


def test_emptying_an_element_is_never_certain():
    document = document_of('<div>\n  <form action="a">\n  <form action="b">\n    <input>\n  </form>\n</div>')
    assert fix_all(document).edits == []


def test_a_wrapper_open_at_the_end_may_be_declared_a_partial():
    (closed, certain), (declared, _) = offered(document_of("<div>\n  <p>{{ a }}</p>\n", "card.twig"))
    assert (closed, certain) == ("<div>\n  <p>{{ a }}</p>\n</div>\n", GUESS)
    assert_reports(declared, name="card.twig")


def broken_text(seed):
    chance = random.Random(seed)
    if seed % 2:
        return soup(chance, 20)
    text = valid_page(chance, 4)
    for _ in range(3):
        start, end, new = random_edit(chance, text)
        text = text[:start] + new + text[end:]
    return text


@pytest.mark.parametrize("seed", range(60))
def test_each_fix_removes_a_fault_and_fixing_converges(seed):
    text = broken_text(seed)
    document = Document(text)
    for problem in document.problems():
        for fix in [fix for fix in document.fixes(problem) if "partial" not in fix.title]:
            assert Document(apply(text, list(fix.edits))).fault_count() < document.fault_count()
    for guess in (False, True):
        outcome = fix_all(document, guess)
        assert all(one.end <= other.start for one, other in zip(outcome.edits, outcome.edits[1:], strict=False))
        # Nothing outside the edits has changed.
        assert apply(text, outcome.edits) == outcome.document.text
        assert fix_all(Document(outcome.document.text), guess).edits == []
    assert document.text == text


def test_an_unended_block_with_empty_arms_gets_its_fixes():
    document = document_of("<?php if ($a): ?><?php if ($b) { ?>" + "<?php } else: ?>" * 2, "a.php")
    assert fix_all(document, guess=True).document.fault_count() < document.fault_count()
