import json
import os
import re
from urllib.parse import unquote

import pytest
from junitparser import Error, Failure, JUnitXml

from html_nesting_ls.cli.formats import NAMES

BROKEN = "<main>\n  <div>\n    <p>Text</p>\n</main>\n"
ODD_NAME = '::error::a,b%0A\x1b[31m\n::stop-commands::x ##[error] <&]]>"\u202e.html'

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows allows no such name")


@pytest.fixture
def report(cli, write):
    write({"a b.html": BROKEN, "clean.html": "", "twice.html": "</br>\n</br>\n"})
    return lambda name, *more: cli("check", "--format", name, ".", *more).stdout


def test_concise_is_a_line_a_problem(report):
    *lines, summary = report("concise").splitlines()
    assert [re.fullmatch(r"(.+):(\d+):(\d+): (\w+): .+ \[(.+)]", line).groups() for line in lines] == [
        ("a b.html", "2", "3", "error", "unclosed-tag"),
        ("twice.html", "1", "1", "error", "void-end-tag"),
        ("twice.html", "2", "1", "error", "void-end-tag"),
    ]
    assert summary == "Found 3 problems in 2 of 3 files."


def test_github_annotations(report):
    first = report("github").splitlines()[0]
    assert first.startswith(
        "::error file=a b.html,line=2,endLine=2,col=3,endColumn=8,title=html-nesting-ls (unclosed-tag)::a b.html:2:3: "
    )
    assert "%0Aline 4, column 1: " in first


def test_gitlab_fingerprints_are_distinct_and_outlast_new_lines(report, write):
    issues = json.loads(report("gitlab"))
    assert (issues[0]["check_name"], issues[0]["severity"]) == ("unclosed-tag", "major")
    assert issues[0]["location"] == {"path": "a b.html", "lines": {"begin": 2, "end": 2}}
    assert issues[0]["description"]
    fingerprints = [issue["fingerprint"] for issue in issues]
    assert len(set(fingerprints)) == 3
    write({"a b.html": "\n\n" + BROKEN})
    assert [issue["fingerprint"] for issue in json.loads(report("gitlab"))] == fingerprints


def test_sarif_places_the_result_and_its_fix(report):
    (run,) = json.loads(report("sarif"))["runs"]
    result = run["results"][0]
    assert result["ruleId"] in [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20b.html"},
        "region": {"startLine": 2, "startColumn": 3, "endLine": 2, "endColumn": 8},
    }
    assert result["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 4
    assert "</div>" in result["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"]["text"]


def test_junit_tells_passed_failed_and_unread_files_apart(report):
    suites = JUnitXml.fromstring(report("junit", "missing.html").encode())
    assert [(suite.name, suite.tests, [type(each) for case in suite for each in case.result]) for suite in suites] == [
        ("a b.html", 1, [Failure]),
        ("clean.html", 1, []),
        ("missing.html", 1, [Error]),
        ("twice.html", 2, [Failure, Failure]),
    ]


@pytest.mark.parametrize("name", ["json", "gitlab", "sarif"])
def test_a_clean_run_is_still_a_report(cli, name):
    parsed = json.loads(cli("check", "-", "--format", name).stdout)
    assert (parsed["runs"][0]["results"] if name == "sarif" else parsed) == []


@posix_only
@pytest.mark.parametrize("name", NAMES)
def test_names_and_page_text_stay_text(cli, write, name):
    write({ODD_NAME: "<div>\x1b]0;title\x07\x9b ##[error]\x00\x0c\u2028<x\x1b[2J\uffff>\r::error::boo</div>"})
    result = cli("check", "--format", name, ".", ODD_NAME + "-missing")
    output = result.stdout + result.stderr
    assert output.replace("\n", "").isprintable()
    assert "##[" not in output
    commands = [line for line in output.splitlines() if line.lstrip().startswith("::")]
    assert len(commands) == (2 if name == "github" else 0)
    if name == "github":
        assert unquote(re.match(r"::error file=([^,:]*),", commands[0])[1]).startswith("::error::a,b%0A")
    elif name == "json":
        assert json.loads(result.stdout)[0]["path"] == ODD_NAME
    elif name == "junit":
        assert len(list(JUnitXml.fromstring(result.stdout.encode()))) == 2


@pytest.mark.parametrize("name", NAMES)
def test_output_is_utf8_under_any_locale(cli, write, name):
    write({"é.html": "<x-日本>"})
    result = cli("check", "--format", name, env={"PYTHONIOENCODING": "ascii"})
    assert (result.returncode, result.stderr) == (1, "")
    assert "日本" in result.stdout or "\\u65e5\\u672c" in result.stdout
