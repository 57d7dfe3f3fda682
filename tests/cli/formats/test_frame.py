import re
from pathlib import Path


def frame(cli, page):
    """The rows under the first headline, without their captions, which the core words."""
    rows = cli("check", "-", stdin=page).stdout.split("\n\n")[0].splitlines()[1:]
    return [re.sub(r"(\| +-+) .*|(= [a-z ]+:) .*", r"\1\2", row) for row in rows]


def test_it_shows_both_ends_and_the_fix(cli):
    assert frame(cli, "<main>\n  <div>\n    <p>Text</p>\n</main>\n") == [
        " 2 |   <div>",
        "   |   ^^^^^",
        "   :",
        " 4 | </main>",
        "   | -------",
        "   = fix:",
        " 4 +   </div>",
    ]


def test_marks_line_up_after_tabs_and_wide_characters(cli):
    assert frame(cli, "\t日本e\u0301<h1>a</h2>\r\n")[:6] == [
        " 1 |     日本e\u0301<h1>a</h2>",
        "   |          ----",
        "   |               ^^^^^",
        "   = likely fix:",
        " 1 -     日本e\u0301<h1>a</h2>",
        " 1 +     日本e\u0301<h1>a</h1>",
    ]


def test_a_minified_line_is_cut_to_a_window_at_each_end(cli):
    padding = "<i>word</i>" * 2000
    rows = frame(cli, f"{padding}<span>{padding}</sapn>{padding}")
    assert max(map(len, rows)) < 110
    for source, marks, tag in ((rows[0], rows[1], "<span>"), (rows[2], rows[3], "</sapn>")):
        assert source.startswith(" 1 | …")
        assert source.endswith("…")
        assert source[len(marks) - len(tag) : len(marks)] == tag


def test_the_manual_shows_the_real_output(cli):
    checkout = Path(__file__).parents[3]
    manual = (checkout / "docs" / "command-line.md").read_text(encoding="utf-8")
    command, shown = re.search(r"```console\n\$ html-nesting-ls (.*?)\n(.*?)```", manual, re.DOTALL).groups()
    assert cli(*command.split(), cwd=checkout).stdout == shown
