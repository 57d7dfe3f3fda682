import pytest
from marked import MARK, document_of

from html_nesting_ls.document.pairs import closer_after, element_to_close, pair_at


def ask(question, marked, name="page.html"):
    return question(document_of(marked, name), marked.index(MARK))


@pytest.mark.parametrize(
    "marked",
    [
        "<p><[b]‸ id=a>x</[b]></p>",
        "<[div]>\n  <div>\n    a\n  <p>b</p>\n</‸[div]>",
        "<[span]>a</‸[sapn]>",
        "<b><‸[i]>a</b></[i]>",
        "<‸[b]><i>a</[b]></i>",
        "{% if a %}<[nav] id=a>{% else %}<‸[nav]>{% endif %}x</[nav]>",
        "{% if a %}<[b]>{% endif %}x{% if a %}</‸[b]>{% endif %}",
        "<ul><‸[li]>a<li>b</ul>",
    ],
)
def test_the_names_of_a_pair(marked):
    text = marked.replace("[", "").replace("]", "")
    pair = ask(pair_at, text)
    text = text.replace(MARK, "")
    for start, end in sorted(pair.openers + pair.closers, reverse=True):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    assert text == marked.replace(MARK, "")


def test_text_has_no_pair():
    assert ask(pair_at, "<p>a‸b</p>") is None


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("<div><SPAN>a<br>‸</\n</div>", "SPAN"),
        ("<ul><li>a‸</</ul>", "li"),
        ("{% if a %}<nav id=a>{% else %}<nav>{% endif %}x‸</", "nav"),
        ("<p>a</p>‸</", None),
    ],
)
def test_the_element_that_a_new_closer_ends(marked, name):
    assert ask(element_to_close, marked) == name


@pytest.mark.parametrize(
    ("marked", "closer"),
    [("<div><div>‸</div>", "</div>"), ("<div>‸</div>", None), ("<br>‸", None), ("<ul><li>‸</ul>", "</li>")],
)
def test_the_closer_for_a_new_start_tag(marked, closer):
    assert ask(closer_after, marked) == closer
