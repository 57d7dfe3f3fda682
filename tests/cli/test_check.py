import json
import os

import pytest

VALID = "<main>\n  <p>Fine.</p>\n</main>\n"
BROKEN = "<main>\n  <div>\n    <p>Text</p>\n</main>\n"


def places(result):
    return [(each["path"], each["line"], each["column"], each["code"]) for each in json.loads(result.stdout)]


def test_valid_pages_exit_0(cli, write):
    write({"a.html": VALID, "b/empty.html": ""})
    result = cli("check")
    assert (result.returncode, result.stdout, result.stderr) == (0, "No problems in 2 files.\n", "")


def test_json_holds_the_problem_its_other_end_and_its_fix(cli, write):
    write({"sub/page.html": BROKEN})
    result = cli("check", "--format", "json")
    assert (result.returncode, places(result)) == (1, [("sub/page.html", 2, 3, "unclosed-tag")])
    (found,) = json.loads(result.stdout)
    assert (found["end_line"], found["end_column"], found["severity"], found["tag"]) == (2, 8, "error", "div")
    assert found["related"][0]["line"] == 4
    assert found["fixes"][0]["edits"][0]["text"].strip() == "</div>"


def test_columns_count_code_points(cli):
    assert places(cli("check", "-", "--format", "json", stdin="😀é</br>")) == [("-", 1, 3, "void-end-tag")]


def test_standard_input_takes_its_dialect_and_settings_from_its_name(cli, write):
    write({"strict/html-nesting.toml": "strict = true"})
    assert cli("check", "-", stdin="<p>a<br>").returncode == 0
    assert cli("check", "--stdin-filename", "a.svg", stdin="<p>a<br></p>").returncode == 1
    result = cli("check", "-", "--stdin-filename", "strict/new.html", "--format", "json", stdin="<p>a")
    assert (result.returncode, places(result)) == (1, [("strict/new.html", 1, 1, "omitted-end-tag")])


def test_options_outrank_the_settings(cli, write):
    write({"html-nesting.toml": '[dialects]\n"*.html" = "xml"', "a.html": "<p>a<br>", "other.toml": ""})
    assert cli("check").returncode == 1
    assert cli("check", "--dialect", "html").returncode == 0
    assert cli("check", "--config", "other.toml").returncode == 0
    assert cli("check", "--config", "other.toml", "--strict").returncode == 1
    assert cli("check", "--ignore", "unclosed-tag,stray-end-tag").returncode == 0


def test_a_remark_does_not_fail_the_run(cli, write):
    write({"html-nesting.toml": 'severity.unclosed-tag = "info"', "a.html": BROKEN})
    result = cli("check")
    assert result.returncode == 0
    assert "a.html:2:3: info:" in result.stdout


def test_a_bad_file_gets_one_line_and_the_others_are_checked(cli, write, tmp_path):
    write({"a.html": BROKEN, "bad/html-nesting.toml": "strct = true", "bad/b.html": "", "z.html": BROKEN})
    with open(tmp_path / "huge.html", "wb") as file:
        file.truncate(100_000_001)
    result = cli("check", ".", "missing.html", "bad/b.html", "--format", "json")
    assert (result.returncode, [place[0] for place in places(result)]) == (2, ["a.html", "z.html"])
    assert result.stderr.splitlines() == [
        "error: bad/html-nesting.toml: unknown key 'strct'; the nearest valid one is 'strict'",
        "error: huge.html: larger than 100 MB, so it is not checked",
        "error: missing.html: No such file or directory",
    ]


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_a_pipe_that_is_named_does_not_hang(cli, tmp_path):
    os.mkfifo(tmp_path / "pipe.html")
    result = cli("check", "pipe.html")
    assert (result.returncode, result.stderr) == (2, "error: pipe.html: not a regular file\n")


def test_no_file_to_check_exits_2(cli):
    result = cli("check", "--format", "json")
    assert (result.returncode, json.loads(result.stdout)) == (2, [])
    assert "no file to check" in result.stderr


def test_a_hook_may_pass_only_files_that_are_skipped(cli, write):
    write({"html-nesting.toml": 'exclude = ["vendor"]', "vendor/a.html": BROKEN, "a.js.erb": BROKEN})
    assert cli("check", "vendor/a.html").returncode == cli("check", "a.js.erb").returncode == 1
    assert cli("check", "--force-exclude", "--ignore-unknown", "vendor/a.html", "a.js.erb").returncode == 0


def test_an_unknown_language_is_named_and_not_checked(cli, write):
    write({"a.html": VALID, "b.jsx": "const b = <div/>;", "c.astro": "<div/>", "d.js": ""})
    walked = cli("check")
    assert walked.returncode == 0
    assert [line.split(" file")[0] for line in walked.stderr.splitlines()] == [
        "note: skipped 1 Astro",
        "note: skipped 1 JSX",
    ]
    named = cli("check", "b.jsx")
    assert (named.returncode, named.stdout) == (2, "")
    assert "JSX is not supported" in named.stderr
    assert cli("check", "c.astro", "--dialect", "html").returncode == 1


def test_wildcards_that_no_shell_expanded(cli, write):
    write({"a/b/c.html": BROKEN, "a/d.md": BROKEN})
    assert [place[0] for place in places(cli("check", "**/*.html", "--format", "json"))] == ["a/b/c.html"]


def test_problems_over_the_limit_are_counted_and_not_shown(cli):
    result = cli("check", "-", "--max-problems", "2", "--format", "concise", stdin="</br>\n" * 5)
    assert result.stdout.count("[void-end-tag]") == 2
    assert "Found 5 problems" in result.stdout
    assert "3 more not shown" in result.stderr
    assert len(places(cli("check", "-", "--max-problems", "0", "--format", "json", stdin="</br>\n" * 5))) == 5


def test_links_are_checked_on_request_and_merged_in_order(cli, write):
    write({"a.html": '<a href="z.html#gone">a</a>\n</br>\n<a href="/no.html">b</a>', "z.html": '<p id="here">'})
    assert len(places(cli("check", "--format", "json"))) == 1
    result = cli("check", "--links", "--site-root", ".", "--format", "json")
    assert [place[3] for place in places(result)] == ["broken-fragment", "void-end-tag", "broken-link"]
    assert "site-root" in cli("check", "--links").stderr


def test_workers_give_the_output_of_one_process(cli, write):
    write({f"{number:03}.html": BROKEN if number % 3 else VALID for number in range(200)})
    alone = cli("check", "--jobs", "1")
    assert "Found 133 problems in 133 of 200 files." in alone.stdout
    assert cli("check", "--jobs", "3").stdout == alone.stdout


@pytest.mark.parametrize("command", [["check"], ["check", "--links"], ["fix", "--guess"]])
def test_an_unknown_language_is_told_by_its_content_too(cli, write, tmp_path, command):
    smarty = '{if $a}<div class=a>{else}<div>{/if}<a href="{$url}">x</a></div>'
    write({"a.html": VALID, "b.html": smarty})
    result = cli(*command)
    assert (result.returncode, result.stdout) == (0, "No problems in 1 file.\n")
    assert result.stderr == "note: skipped 1 Smarty file: that language is not supported\n"
    assert (tmp_path / "b.html").read_text() == smarty
    assert cli("check", "--dialect", "html").returncode == 1
