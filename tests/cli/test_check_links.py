import json

import pytest


@pytest.mark.parametrize("jobs", [1, 2])
def test_fragments_are_judged_across_files_and_processes(write, cli, jobs):
    pages = {f"p{n:03}.html": f"<p id=i{n}><a href=p{(n + 1) % 100:03}.html#i{(n + 1) % 100}>x</a>" for n in range(100)}
    pages["p050.html"] = "<div>\n<a href=gone.txt>x</a>"
    pages["p099.html"] += "<a href=skipped.html#there>x</a>\n<a href=skipped.html#not>x</a>"
    write(pages | {"skipped.html": "<p id=there>"})
    result = cli("check", "--links", "--format", "json", "--jobs", jobs, "--exclude", "skipped.html")
    assert [(each["path"], each["line"], each["code"]) for each in json.loads(result.stdout)] == [
        ("p049.html", 1, "broken-fragment"),
        ("p050.html", 1, "unclosed-tag"),
        ("p050.html", 2, "broken-link"),
        ("p099.html", 2, "broken-fragment"),
    ]


def test_links_from_the_root_are_counted_until_there_is_one(write, cli):
    write({"public/a.html": "<a href=/a.html>x</a><a href=/gone.txt>x</a>"})
    unrooted = cli("check", "--links")
    assert (unrooted.returncode, "2 links that start with / were not checked" in unrooted.stderr) == (0, True)
    write({"html-nesting.toml": 'links = true\nsite-root = "public"'})
    rooted = cli("check", "--format", "concise")
    assert (rooted.returncode, rooted.stdout.count("[broken-link]"), rooted.stderr) == (1, 1, "")


def test_standard_input_stands_for_its_file(write, cli):
    write({"docs/b.html": "<p id=b>"})
    page = "<p id=a><a href=a.html#a>x</a><a href=b.html#b>x</a>\n<a href=b.html#c>x</a>"
    result = cli("check", "--links", "--format", "json", "--stdin-filename", "docs/a.html", stdin=page)
    assert [each["line"] for each in json.loads(result.stdout)] == [2]
