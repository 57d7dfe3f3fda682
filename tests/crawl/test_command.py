import json
import os
import signal
import ssl
import subprocess
import sys
import threading
from xml.etree import ElementTree

import pytest
import trustme


def test_the_report_lists_pages_and_then_problems(serve, cli):
    site = serve({"/": "<a href=old>x</a>", "/old": (301, {"Location": "a"}), "/a": "<p>\n<img src='\x1b[2Jgone'>"})
    result = cli("crawl", site.url)
    lines = result.stdout.replace(site.url, "").splitlines()
    assert lines[:4] == ["/", "/a", "/old redirects to /a", ""]
    assert lines[4].startswith("/a:2:") and lines[4].endswith("[broken-link]")
    assert (lines[-1], result.returncode) == ("Found 1 problem in 1 of 2 pages.", 1)
    assert "\x1b" not in result.stdout


def test_formats_for_machines(serve, cli, crawl_json):
    site = serve({"/": "<a href=wall>x</a><ul><li>x</ul>", "/wall": (403,)})
    result, report = crawl_json(site.url)
    assert (result.returncode, report["pages"]) == (0, [site.url + "/"])
    assert [(each["path"], each["severity"]) for each in report["diagnostics"]] == [(site.url + "/", "info")]
    junit = cli("crawl", site.url, "--format", "junit", "--strict", "--ignore", "broken-link")
    assert len(ElementTree.fromstring(junit.stdout).findall(".//failure")) == 1


def test_a_limit_fails_the_run_unless_it_was_chosen(serve, crawl_json):
    site = serve({"*": "<a href=x/>x</a>"})
    for words, status in (((), 2), (("--max-depth", "1"), 0)):
        result, report = crawl_json(site.url, *words)
        assert result.returncode == status
        assert "--max-depth" in result.stderr and "--max-depth" in report["notes"][0]


def test_the_start_may_move_up_to_https(serve, crawl_json, tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    secure = serve({"/": "<a href=a>x</a>", "/a": ""}, context)
    plain = serve({"/": (301, {"Location": secure.url})})
    result, report = crawl_json(plain.url, env={"SSL_CERT_FILE": str(tmp_path / "ca.pem")})
    assert (result.returncode, report["pages"]) == (0, [secure.url + "/", secure.url + "/a"])
    result, report = crawl_json(plain.url)
    assert (result.returncode, report["pages"]) == (2, [])
    assert "certificate is not trusted" in result.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [((), "http://"), (("--max-pages", "0"), "max-pages"), (("--header", "secret"), "Name: value")],
)
def test_bad_usage(cli, words, message):
    result = cli("crawl", "index.html", *words)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="needs SIGINT")
def test_ctrl_c_prints_what_was_found(serve):
    stalled = threading.Event()
    site = serve(
        {"/": "<div><a href=slow>x</a>", "/slow": lambda handler: (stalled.set(), handler.server.closing.wait())}
    )
    command = [sys.executable, "-m", "html_nesting_ls", "crawl", site.url, "--format", "json"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits a signal that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert stalled.wait(60)
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (130, "note: interrupted; this is what was found so far\n")
    assert [each["code"] for each in json.loads(output)["diagnostics"]] == ["unclosed-tag"]
