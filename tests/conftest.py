import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from html_nesting_ls.syntax import source

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Hundreds of processes would each compile the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

COMMAND = [sys.executable, "-m", "html_nesting_ls"]
COMPILED = not source.__file__.endswith(".py")


def pytest_addoption(parser):
    parser.addoption("--expect-build", choices=("compiled", "uncompiled"), help="stop if the other build is installed")


def pytest_report_header():
    return subprocess.check_output([*COMMAND, "--version"], text=True).strip()


def pytest_sessionstart(session):
    expected = session.config.getoption("--expect-build")
    if expected and (expected == "compiled") != COMPILED:
        pytest.exit(f"expected the {expected} build, but found {source.__file__}", 2)


@pytest.fixture
def uncompiled():
    """For a test that counts calls or replaces a function: it can do neither in compiled code."""
    if COMPILED:
        pytest.skip("looks inside code that this build compiles")


@pytest.fixture
def write(tmp_path):
    """`write({"a/b.html": text or bytes})` makes files under tmp_path, byte for byte."""

    def write_files(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    return write_files


@pytest.fixture
def cli(tmp_path):
    """`cli("check", "a.html")` runs the real command in tmp_path. Its output is text, unless `stdin` is bytes."""

    def run(*words, stdin="", env=None, cwd=tmp_path, **options):
        environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | (env or {})
        encoding = None if isinstance(stdin, bytes) else "utf-8"
        result = subprocess.run(
            [*COMMAND, *map(str, words)],
            input=stdin,
            capture_output=True,
            encoding=encoding,
            env=environment,
            cwd=Path(cwd),
            timeout=120,
            **options,
        )
        assert "Traceback" not in str(result.stderr), result.stderr
        return result

    return run
