"""Control flow, which is the same in every dialect. `[…]` is short for Jinja's `{% … %}`."""

import re
import sys
from pathlib import Path

import pytest
from template_samples import MARK, marked_by_checker

from html_nesting_ls.document.document import Document
from html_nesting_ls.document.fixing import fix_all


def jinja(short):
    return short.replace("[", "{% ").replace("]", " %}")


def only_problem(short, name="page.jinja"):
    document = Document(jinja(short), name)
    (problem,) = document.problems()
    return document, problem


SILENT = {
    "an opener in every branch": "[if a]<div>[elif b]<div>[else]<div>[endif]x</div>",
    "a closer in every branch": "<div>x[if a]</div>[else]</div>[endif]",
    "the same condition": "[if a]<div><b>[endif]x[if a]</b></div>[endif]",
    "the negated condition": "[if a == 1]x[else]<div>[endif][if a != 1]</div>[endif]",
    "conditions in another order": "[if a and b]<div>[endif][if not (not b or not a)]</div>[endif]",
    "one element or another": "[if a]<a>[else]<span>[endif]x[if not a]</span>[else]</a>[endif]",
    "first and last": "[for a in b][if loop.first]<div>[endif]x[if loop.last]</div>[endif][endfor]",
    "first, and a closer after the loop": "[for a in b][if loop.first]<div>[endif][endfor][if b]</div>[endif]",
    "a row closed and reopened": "<div>[for a in b]x[if loop.index is even]</div><div>[endif][endfor]</div>",
    "groups": "[for a in b][if a.day != last][if last]</ul>[endif]<ul>[endif]<li>x[if loop.last]</ul>[endif][endfor]",
    "a path that ends": "[for a in b]<div>[if a]</div>[continue][endif]x</div>[endfor]",
    "cases that may be all there are": "[if a == 1]<div>[elif a == 2]<div>[endif]</div>",
    "conditions on one thing": "[if a]<div>[endif][if a|length > 0]</div>[endif]",
    "a condition that the template sets": "[set b = a][if a]<div>[endif][if b]</div>[endif]",
    "a condition that the block around settles": "[if a]<p><b>[if a]</b>[endif]</p>[endif]",
    "a branch that is never taken": "[if false]<div>[endif]",
    "rows in a loop": "<table>[for a in b]<tr><td>x[endfor]</table>",
    "a start tag that ends in each branch": '<div [if a]class="a">[else]class="b">[endif]x</div>',
    "an svg opened in every branch": "[if a]<svg>[else]<svg>[endif]<text/></svg>",
    "first and last of a loop elsewhere": "[if is_first]<div>[endif]x[if is_last]</div>[endif]",
    "a printed opener": '<p>{{ "<b>" if a }}x</b></p>',
}
REPORTED = {
    "a closer missing in one branch": "<p>[if a]<b>x</b>[else]‸<b>y[endif]</p>",
    "opened under a condition, closed always": "<p>[if a]<b>[endif]x‸</b></p>",
    "opened always, closed under a condition": "<p>‸<b>x[if a]</b>[endif]</p>",
    "different conditions": "<p>[if a.new]‸<b>[endif]x[if a.cheap]</b>[endif]</p>",
    "a loop that leaves a tag open": "<main>[for a in b]‸<div>[endfor]</main>",
    "a loop that closes": "<main>‸<div>[for a in b]</div>[endfor]</main>",
    "the inner of two twins": "<div>[if a]‸<div>[endif]</div>",
    "a first with no last": "<main>[for a in b][if loop.first]‸<div>[endif][endfor]</main>",
    "a stray closer in some passes": "<main>[for a in b][if a > 1]‸</div>[endif][endfor]</main>",
    "a macro": "<div>[macro card()]‸<div>x[endmacro]</div>",
    "a path that ends with its own tag open": "[for a in b][if a]‸<div>[continue][endif][endfor]",
    "beside what cannot be known": '<main>{{ "<div>" }}<p>‸<b></p></main>',
    "far down a chain": "<p>[if a]" + "".join(f"[elif a{n}]" for n in range(40)) + "‸<b>[endif]</p>",
    "deep in blocks": "<p>" + "".join(f"[if a{n}]" for n in range(40)) + "‸<b>" + "[endif]" * 40 + "</p>",
}


@pytest.mark.parametrize("short", [*SILENT.values(), *REPORTED.values()], ids=[*SILENT, *REPORTED])
def test_problems_stand_at_the_marks(short):
    assert marked_by_checker(jinja(short), "jinja") == jinja(short)


@pytest.mark.parametrize(
    ("short", "code", "branch"),
    [
        ("<p>[if a]x[else]<b>[endif]</p>", "unclosed-tag", "[else]"),
        ("<p>[for a in b]<b>[endfor]</p>", "unclosed-tag", "[for a in b]"),
        ("<p>[if a]<b>[endif]</b></p>", "unbalanced-branch", "[if a]"),
        ("[block b][if a]<b>[endif]</b>[endblock]", "unbalanced-branch", "[if a]"),
        ("<p><b>[if a]x[elif c]</b>[endif]</p>", "unbalanced-branch", "[elif c]"),
    ],
)
def test_the_message_names_the_branch(short, code, branch):
    _, problem = only_problem(short)
    assert problem.code == code
    assert jinja(branch) in problem.message


def test_in_long_code_the_message_names_the_line_of_the_branch():
    _, problem = only_problem(
        "<p><?php\n$greeting = 'Good morning to all of you';\nif ($a) { ?><b><?php } ?></p>", "a.php"
    )
    assert " in if ($a) { ?>" in problem.message


def test_a_closer_goes_into_its_branch():
    right = "<div>\n  [if a]\n    <div>\n      x\n    </div>\n  [else]\n    y\n  [endif]\n</div>\n"
    document, _ = only_problem(right.replace("    </div>\n", ""))
    assert fix_all(document, guess=True).document.text == jinja(right)


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("header.jinja", "<div>\n  <p>‸<b>x</p>\n  <main>\n"),
        ("sitefooter.jinja", "  </main>\n  <p>x‸</b></p>\n</div>\n"),
        ("cardStart.jinja", "<div>\n"),
        ("a.jinja", "<html>\n<body>\n<div>\n"),
        ("a.jinja", "</div>\n</body>\n"),
        ("a.jinja", "{# html-nesting: partial #}\n</div>\n<div>\n"),
        ("a.jinja", "[macro panel_begin()]\n<div>\n[endmacro][macro panel_end()]\n</div>\n[endmacro]"),
        ("a.jinja", "<main>\n[block header]\n‸<div>\n[endblock]\n</main>"),
        ("footer.jinja", "‸<div>\n"),
        ("header.jinja", "‸</div>\n"),
        ("back-to-top.jinja", "‸<div>\n"),
        ("ModalHeader.svelte", "‸<div>\n"),
    ],
)
def test_a_half_of_a_page_needs_evidence_of_its_own(name, short):
    assert marked_by_checker(jinja(short), name=name) == jinja(short)


def test_any_other_open_wrapper_may_be_declared_a_partial():
    document, problem = only_problem("<div>\n  {{ a }}\n")
    closing, declaring = document.fixes(problem)[:2]
    assert not closing.certain
    assert [edit.text for edit in declaring.edits] == ["{# html-nesting: partial #}\n"]


def calls_to_check(text):
    """A measure of work that no clock disturbs."""
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += 1

    Document(text[:200], "page.jinja").problems()
    sys.setprofile(count)
    try:
        Document(text, "page.jinja").problems()
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "short",
    [
        "[if a#]<div>[endif]x[if a#]</div>[endif]",
        "[if a#]<div>[else]<div>[endif]x</div>",
        "<p>[if a#]<b>[endif]x[if b#]</b>[endif]</p>",
    ],
)
@pytest.mark.usefixtures("uncompiled")
def test_conditions_in_a_row_cost_no_more_than_each_alone(short):
    row = [jinja(short).replace("#", str(number)) for number in range(200)]
    assert calls_to_check("".join(row)) <= 200 * calls_to_check(row[0])


@pytest.mark.parametrize(("opening", "ending"), [("[if a#]<p>", ""), ("[if a#]<div>", ""), ("[if a#]<div>", "[endif]")])
@pytest.mark.usefixtures("uncompiled")
def test_nested_blocks_cost_in_proportion_to_their_number(opening, ending):
    def nested(count):
        return jinja("".join(opening.replace("#", str(number)) for number in range(count)) + ending * count)

    assert calls_to_check(nested(300)) < 2.4 * calls_to_check(nested(150))


def test_wrappers_under_200_different_conditions_are_followed():
    openers = [f"[if a{number}]<div>[endif]" for number in range(200)]
    closers = [f"[if a{number}]</div>[endif]" for number in reversed(range(200))]
    openers[100] = openers[100].replace("<", MARK + "<")
    del closers[99]
    marked = jinja("".join(openers + closers))
    assert marked_by_checker(marked, "jinja") == marked


def test_the_examples_in_the_manual_give_their_results():
    manual = (Path(__file__).parents[2] / "docs" / "templates.md").read_text("utf-8")
    section = manual.partition("## Branches and loops")[2].partition("\n## ")[0]
    rows = re.findall(r"(?m)\| `(.*)` \| `?([a-z-]+)`? \|$", section)
    assert len(rows) == section.count("\n|") - 2
    for example, result in rows:
        codes = [problem.code for problem in Document(example, "page.jinja").problems()]
        assert (codes or ["silent"]) == [result], example
