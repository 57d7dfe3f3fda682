import random

import pytest
from random_markup import assert_as_if_fresh, assert_tokens_cover, random_edit, soup, valid_page

from html_nesting_ls.document.document import Document
from html_nesting_ls.links.extract import LinkCollector
from html_nesting_ls.nesting.options import Options
from html_nesting_ls.repair.edits import apply


@pytest.mark.parametrize("seed", range(40))
def test_tokens_cover_any_text(seed):
    chance = random.Random(seed)
    assert_tokens_cover(Document(soup(chance, 60), options=Options(dialect=chance.choice(["html", "html", "xml"]))))


@pytest.mark.parametrize("seed", range(16))
def test_after_any_edits_the_result_is_that_of_a_fresh_check(seed):
    chance = random.Random(seed)
    text = valid_page(chance, chance.choice([3, 30, 120]), newline=chance.choice(["\n", "\r\n", ""]))
    document = Document(text, options=Options(strict=seed % 8 == 0))
    for _ in range(8):
        document.problems()
        for _ in range(chance.choice([1, 1, 3])):
            start, end, new = random_edit(chance, text)
            document.edit(start, end, new)
            text = text[:start] + new + text[end:]
        assert document.text == text
        assert_as_if_fresh(document)


def test_an_edit_can_change_the_dialect():
    document = Document("<p>{% if a %}<b>{% else %}<b>{% endif %}</b></p>", options=Options(dialect="html"))
    assert document.problems()
    document.edit(0, 0, "<!-- html-nesting: dialect jinja -->")
    assert (document.dialect.name, document.problems()) == ("jinja", [])


def test_a_listener_hears_each_tag_once():
    text = "<p><a href=a><svg><use href=b /></svg>"
    collector = LinkCollector(text)
    document = Document(text, listener=collector)
    assert len(document.problems()) == 1
    list(document.tree.walk())
    assert [(link.tag, link.url) for link in collector.page(document.dialect).links] == [("a", "a"), ("use", "b")]


@pytest.mark.parametrize("by_character", [False, True])
def test_a_deleted_closer_goes_back_where_it_stood(by_character):
    text = "<p>Some <b>very ripe yellow</b> plums today</p>"
    document, start = Document(text), text.index("</b>")
    if by_character:
        for end in range(start + 4, start, -1):
            document.edit(end - 1, end, "")
    else:
        document.edit(start, start + 4, "")
    document.edit(3, 3, "Yes. ")
    assert_as_if_fresh(document)
    best = document.fixes(document.problems()[0])[0]
    assert apply(document.text, list(best.edits)) == text.replace("Some", "Yes. Some")


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("<table><form>_<div><tbody></div>_</form></table>", "<form>", "<caption>"),
        ("<table><caption>_<div><p>_<tbody>_</table>", "<table><caption>", "<main>"),
        ("</h1><style>_<head><script></h1>_<head><head>_<head>_", "</h1><st", "a"),
        ("{{ range .A }}{{ end }}<main><form></form{{ if .A }} x>_</div>_tail", "tail", "more"),
        ("<math><tr>_<tr>_<tr>_</math>_end", "end", "more"),
    ],
)
def test_broken_markup_is_reused_only_where_it_reads_the_same(text, old, new):
    text = text.replace("_", " " * 800)
    document = Document(text)
    document.problems()
    document.edit(text.index(old), text.index(old) + len(old), new)
    assert_as_if_fresh(document)
