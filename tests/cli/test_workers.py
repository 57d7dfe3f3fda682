import importlib
import os
import sys
import textwrap

import pytest

from html_nesting_ls.cli.workers import run_in_pool, run_job
from html_nesting_ls.workspace.finding import FileFinder

POOLS = ["spawned", pytest.param("forked", marks=pytest.mark.skipif(sys.platform != "linux", reason="Linux only"))]


@pytest.fixture
def job(write, tmp_path, monkeypatch):
    """A job in a module that a spawned process can import."""
    source = """
        import os
        from html_nesting_ls.cli.report import Report

        def work(found):
            if "fatal" in os.path.basename(found.path):
                os._exit(1)
            report = Report(os.path.basename(found.path))
            report.text = str(os.getpid())
            report.payload = b"more than a pipe holds" * 4000
            return report
    """
    write({"reporting_job.py": textwrap.dedent(source)})
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delitem(sys.modules, "reporting_job", raising=False)
    return importlib.import_module("reporting_job").work


@pytest.mark.parametrize("pool", POOLS)
def test_reports_come_in_order_even_when_workers_die(job, write, pool):
    names = [f"{number:03}{'-fatal' if number in (3, 40) else ''}.html" for number in range(130)]
    write({"html-nesting.toml": 'exclude = ["x"]\ndialects = {"*.y" = "go"}', **dict.fromkeys(names, "")})
    run_batches = importlib.import_module(f"html_nesting_ls.cli.workers.{pool}").run_batches
    work = [5000 if number % 60 == 59 else 100 for number in range(len(names))]
    reports = list(run_in_pool(run_batches, job, FileFinder().find(["."]), work, 2))
    assert [report.path for report in reports] == names
    assert [report.path for report in reports if report.failure] == ["003-fatal.html", "040-fatal.html"]


@pytest.mark.parametrize(("size", "in_this_process"), [(100, True), (12_000_000, False)])
def test_workers_start_only_where_they_pay(job, write, size, in_this_process):
    write({"a.html": "x" * size, "b.html": "x" * size})
    reports = run_job(job, FileFinder().find(["."]), most_workers=2)
    assert [report.text == str(os.getpid()) for report in reports] == [in_this_process] * 2
