import pytest
from marked import assert_reports, document_of

from html_nesting_ls.repair.edits import apply


@pytest.mark.parametrize(
    "marked",
    [
        "</b> <!-- html-nesting: ignore -->\n‸</i>",
        "<!-- html-nesting: ignore -->\r\n</b>\r\n‸</i>",
        "<!-- html-nesting: ignore unclosed-tag -->\n‸</b>",
        "<!-- html-nesting: ignore [void-end-tag, stray-end-tag] -->\n</b></img>\n‸</i>",
        "<!-- html-nesting: ignore void-end-tag -->\n<!-- html-nesting: ignore stray-end-tag -->\n</b></img>\n‸</i>",
        "<!-- html-nesting: off -->\n</b>\n</u>\n<!-- html-nesting: on -->\n‸</i>",
        "<!-- html-nesting: ignore-file void-end-tag -->\n\n</img>‸</i>",
        "<p title='<!-- html-nesting: ignore -->'>‸</i>",
    ],
)
def test_a_comment_silences_what_it_names_and_no_more(marked):
    assert_reports(marked, "stray-end-tag")


def test_a_whole_file_is_silenced_in_a_comment_of_its_dialect():
    assert_reports("</b>\n{# html-nesting: ignore-file #}", name="a.jinja")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.html", "<p>\n  </b>\n</p>"),
        ("a.html", "\ufeff</b>"),
        ("a.html", "<p\n  id=a></b></p>"),
        ("a.html", "<p>" + "word " * 500 + "</b></p>"),
        ("a.erb", "<p>\n  </b>\n</p>"),
        ("a.php", "<?php\necho 1 ?></b>"),
        ("a.md", "# Title\n\n<details>\n\ntext\n"),
    ],
)
def test_the_ignore_action_silences_its_problem(name, text):
    document = document_of(text, name)
    (problem,) = document.problems()
    assert_reports(apply(text, list(document.ignore_fix(problem).edits)), name=name)
