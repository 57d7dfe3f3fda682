import os
import re
import subprocess
import sys

import pytest

from html_nesting_ls.cli.main import COMMANDS


def test_the_version_says_which_build_runs(cli):
    assert re.fullmatch(r"html-nesting-ls [\d.]+ \((un)?compiled\)\n", cli("--version").stdout)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_listed_and_has_help(cli, command):
    assert f"\n    {command} " in cli("--help").stdout
    assert cli(command, "--help").stdout.startswith(f"usage: html-nesting-ls {command} ")


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ([], "COMMAND"),
        (["page.html"], "check"),
        (["check", "--format", "xml"], "junit"),
        (["check", "--dialect", "jinja2"], "the nearest valid one is 'jinja'"),
        (["check", "--ignore", "unclosed"], "the nearest valid one is 'unclosed-tag'"),
        (["check", "--max-problems", "-1"], "whole number"),
        (["check", "--exclude", "[a"], "--exclude"),
        (["check", "--config", "missing.toml"], "missing.toml: No such file"),
    ],
)
def test_bad_usage_exits_2_with_a_hint(cli, words, hint):
    result = cli(*words)
    assert (result.returncode, result.stdout) == (2, "")
    assert hint in result.stderr


def test_a_closed_pipe_ends_quietly(write, tmp_path):
    write({f"{number}.html": "<p>a</p></br>\n" * 30 for number in range(100)})
    command = [sys.executable, "-m", "html_nesting_ls", "check"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"0.html:1:9:")
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 2


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_a_terminal_gets_colour(write, tmp_path, environment, coloured):
    write({"page.html": "</br>"})
    screen, terminal = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    subprocess.run([sys.executable, "-m", "html_nesting_ls", "check"], cwd=tmp_path, stdout=terminal, env=environment)
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"void-end-tag" in shown
    assert (b"\x1b[" in shown) == coloured
