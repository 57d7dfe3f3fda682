import pytest
from template_samples import MARK, SAMPLES, marked_by_checker

from html_nesting_ls.document.document import Document
from html_nesting_ls.document.fixing import fix_all
from html_nesting_ls.nesting.options import Options
from html_nesting_ls.nesting.tokens import tokens
from html_nesting_ls.syntax.dialects import NAMES, dialect_named

TEMPLATE_DIALECTS = sorted(set(NAMES) - {"html", "xml"})
MISTAKE = f"<template><p>{MARK}<em>x</p></template>\n"


def title_of(sample):
    return f"{sample.dialect}: {sample.title}"


def test_every_dialect_has_samples():
    assert sorted({sample.dialect for sample in SAMPLES}) == TEMPLATE_DIALECTS


@pytest.mark.parametrize("line_ending", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize("sample", SAMPLES, ids=title_of)
def test_problems_stand_at_the_marks(sample, line_ending):
    marked = sample.marked.replace("\n", line_ending)
    assert marked_by_checker(marked, sample.dialect) == marked


@pytest.mark.parametrize("sample", [sample for sample in SAMPLES if MARK not in sample.marked], ids=title_of)
def test_a_mistake_after_a_clean_sample_is_found(sample):
    marked = sample.marked + MISTAKE
    assert marked_by_checker(marked, sample.dialect) == marked


@pytest.mark.parametrize("sample", [sample for sample in SAMPLES if f"{MARK}<" in sample.marked], ids=title_of)
def test_a_fix_leaves_the_template_syntax_whole(sample):
    def syntax(document):
        return [document.text[token.start : token.end] for token in tokens(document.tree) if token.kind == "template"]

    document = Document(sample.marked.replace(MARK, ""), "", Options(sample.dialect))
    before = syntax(document)
    after = iter(syntax(fix_all(document, guess=True).document))
    assert all(piece in after for piece in before)


@pytest.mark.parametrize("dialect", TEMPLATE_DIALECTS)
def test_a_comment_of_the_dialect_turns_a_problem_off(dialect):
    opener, closer = dialect_named(dialect).comment
    marked = f"{opener} html-nesting: ignore {closer}\n{MISTAKE.replace(MARK, '')}{MISTAKE}"
    assert marked_by_checker(marked, dialect) == marked
