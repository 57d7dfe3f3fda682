"""Tiny inputs in which `‸` stands before each tag that should be reported."""

from html_nesting_ls.document.document import Document
from html_nesting_ls.document.fixing import fix_all
from html_nesting_ls.nesting.options import Options
from html_nesting_ls.repair.edits import apply

MARK = "‸"


def document_of(marked, name="page.html", **options):
    return Document(marked.replace(MARK, ""), name, Options(**options))


def assert_reports(marked, *codes, **options):
    """Returns the document."""
    document = document_of(marked, **options)
    text = document.text
    for problem in document.problems()[::-1]:
        text = text[: problem.start] + MARK + text[problem.start :]
    assert text == marked, text
    found = tuple(problem.code for problem in document.problems())
    assert found == codes, found
    return document


def guessed(document):
    return fix_all(document, guess=True).document.text


def offered(document):
    """For the one problem: the text after each fix, and whether that fix is certain."""
    (problem,) = document.problems()
    return [(apply(document.text, list(fix.edits)), fix.certain) for fix in document.fixes(problem)]
