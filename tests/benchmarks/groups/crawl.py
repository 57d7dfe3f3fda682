"""`crawl` against `wget -r -l inf`, on the site served from memory."""

import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from harness import Row, against

import html_nesting_ls


def rows(bench):
    # wget writes what it fetches, so it is given a folder in memory.
    with tempfile.TemporaryDirectory(dir="/dev/shm") as downloads:
        wget = [bench.peer("wget"), "-q", "--no-proxy", "-r", "-l", "inf", "-nH", "-P", downloads]
        crawl = [*bench.command, "crawl"]
        with serving(bench.site, 0) as (root, start):
            bench.run([*wget, start], statuses=(0, 8))
            theirs = {f"{root}/{path.relative_to(downloads)}" for path in Path(downloads).rglob("*.html")}
            listed = subprocess.run([*crawl, start, "--format", "json"], stdout=subprocess.PIPE, cwd=bench.scratch)
            ours = set(json.loads(listed.stdout)["pages"])
            detail = f"{len(ours)} pages against {len(theirs)}"
            yield Row("pages that only one of `crawl` and wget reaches", len(ours ^ theirs), "", 0, detail=detail)
            yield Row("`crawl`, memory", bench.peak_megabytes([*crawl, start]), "MB")
            command, peer, call = bench.race(
                [*crawl, start], [*wget, start], lambda: html_nesting_ls.crawl_site(start), runs=3, statuses=(0, 1, 8)
            )
            yield Row("`crawl` with no delay, of wget's time", command / peer, detail=against(command, peer))
            yield Row("`crawl_site()` with no delay, of wget's time", call / peer, detail=against(call, peer))
        with serving(bench.site, 0.02) as (_, start):
            command, peer = bench.race([*crawl, start], [*wget, start], runs=2, statuses=(0, 1, 8))
            what = "`crawl` with replies delayed by 20 ms, of wget's time"
            yield Row(what, command / peer, at_most=0.5, detail=against(command, peer))


@contextmanager
def serving(folder, delay):
    command = [sys.executable, Path(__file__).parents[1] / "site_server.py", folder, str(delay)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        root = f"http://127.0.0.1:{int(server.stdout.readline())}"
        yield root, root + "/index.html"
