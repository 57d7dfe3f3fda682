"""A tag that is still being typed is one problem, whatever follows it."""

import pytest
from marked import assert_reports

FOLLOWING = [
    '\n<p>text</p>\n<p class="a">x</p></dd></dl>',
    '</dd><dt id="a">b</dt></dl>',
    '\n<p>a "quoted" b</p></dd></dl>',
    '\n</dd></dl>\n<p>He said " hi</p>',
    '\n<p>It\'s <a href="x">a</a></p></dd></dl>',
]
TYPED = [
    "<d",
    "<div cl",
    "<div class=",
    '<div class="',
    '<div class="x',
    '<div class="x"',
    "<div title='a b",
    "</",
    "<!-",
]


@pytest.mark.parametrize("following", FOLLOWING)
@pytest.mark.parametrize("typed", TYPED)
def test_an_unfinished_tag_is_one_problem(typed, following):
    assert_reports(f"<dl><dd>‸{typed}{following}", "unterminated")


@pytest.mark.parametrize(
    "tag", ['<a title="a > b"">', '<a title="<b>x</b> y"">', '<a title="a"href="b>c">', "<a b=c<d>"]
)
def test_odd_attributes_are_no_nesting_problem(tag):
    assert_reports(f"<p>{tag}x</a></p>")
