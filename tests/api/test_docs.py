"""The examples in docs/python-api.md and docs/links.md, run on a small site."""

import doctest
import os
import re
import shlex
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import html_nesting_ls

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.M | re.S)


@pytest.fixture
def site_url(write, tmp_path, monkeypatch):
    """Writes the files that docs/links.md shows, and serves them."""
    monkeypatch.chdir(tmp_path)
    write({re.search(r"<!-- (\S+) -->", page)[1]: page for page in blocks("links.md", "html")})
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory="site")) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_python_examples(site_url):
    examples = "\n".join(blocks("python-api.md", "pycon")).replace("localhost:8000", site_url)
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, "python-api.md", None, 0))
    assert result.attempted and not result.failed


def test_the_command_examples(site_url, cli):
    sessions = "".join(blocks("links.md", "console")).replace("localhost:8000", site_url)
    examples = re.findall(r"^\$ (.*)\n((?:[^$].*\n|\n)*)", sessions, re.M)
    assert examples
    for command, expected in examples:
        program, *words = shlex.split(command)
        if program == "mv":
            os.rename(*words)
        else:
            result = cli(*words)
            assert (result.stdout + result.stderr).split() == expected.split(), command


def test_every_public_name_is_documented_and_imports():
    manual = (DOCS / "python-api.md").read_text("utf-8")
    for name in html_nesting_ls.__all__:
        assert getattr(html_nesting_ls, name).__name__ == name
        assert re.search(rf"`{name}\b", manual), name
    imported = re.findall(r"^lazy from \S+ import (.+)$", Path(html_nesting_ls.__file__).read_text(), re.M)
    assert sorted(", ".join(imported).split(", ")) == sorted(html_nesting_ls.__all__)


def test_importing_the_package_loads_nothing_else():
    script = "import sys, html_nesting_ls; print([name for name in sys.modules if 'html_nesting_ls.' in name])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
