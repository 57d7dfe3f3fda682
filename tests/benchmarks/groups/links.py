"""`check --links` against lychee, and the commands `links`, `tree` and `relink`."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from harness import Row, against, duration

from html_nesting_ls.links.urls import decode


def rows(bench):
    yield from against_lychee(bench)
    yield from there_and_back(bench)
    (seconds,) = bench.race([*bench.command, "links", "--format", "json", bench.site], runs=3)
    yield Row("`links --format json` on the site", seconds, "s")
    for words in (["links"], ["tree"], ["tree", "--format", "json"], ["tree", "--select", "div a[href]"]):
        short, long = bench.race(*([*bench.command, *words, bench.pages[size]] for size in ("100k", "5900k")), runs=3)
        yield Row(f"`{' '.join(words)}`, 5.9 MB page", long, "s", detail=f"{duration(short)} at 100 kB")


def against_lychee(bench):
    site = bench.site
    check = [*bench.command, "check", "--links", "--site-root", site, site]
    lychee = [bench.peer("lychee"), "--offline", "--include-fragments", "--no-progress", "--root-dir", site]
    lychee += ["--", f"{site}/**/*.html"]
    report = output([lychee[0], "--format", "json", *lychee[1:]], site)["error_map"]
    theirs = {(site / page, decode(each["url"]).removeprefix("file://")) for page in report for each in report[page]}
    broken = broken_links(bench, site)
    ours = {link for link, tag in broken.items() if tag != "script"}
    detail = f"{len(ours):,} pairs of page and target against {len(theirs):,}"
    yield Row("broken links of lychee's that `check --links` misses", len(theirs - ours), "", 0, detail=detail)
    yield Row("broken links that only `check --links` reports, scripts aside", len(ours - theirs), "", 0)
    yield Row("broken `<script src>`, which lychee does not read by default", len(broken) - len(ours), "")
    command, peer = bench.race(check, lychee, runs=3, statuses=(0, 1, 2))
    yield Row(
        "`check --links` on the site, of lychee's time", command / peer, at_most=0.2, detail=against(command, peer)
    )


def there_and_back(bench):
    site = Path(shutil.copytree(bench.site, bench.scratch / "moved", symlinks=True))
    old, new = site / "library", site / "reference/standard/library"
    before = {path: path.read_bytes() for path in site.rglob("*.html")}
    broken = len(broken_links(bench, site))
    new.parent.mkdir()
    old.rename(new)
    seconds = bench.run([*bench.command, "relink", old, new, site], statuses=(0,))
    yield Row("`relink` of the site's largest folder", seconds, "s")
    yield Row("links that the move broke", len(broken_links(bench, site)) - broken, "", at_most=0)
    new.rename(old)
    bench.run([*bench.command, "relink", new, old, site], statuses=(0,))
    changed = sum(path.read_bytes() != data for path, data in before.items())
    yield Row("pages that differ after `relink` there and back", changed, "", at_most=0, detail=f"of {len(before)}")


def broken_links(bench, site):
    """The tag of each broken link, by its page and the absolute path that it leads to."""
    options = ["--format", "json", "--site-root", site]
    links = {place(link): link for link in output([*bench.command, "links", *options], site)}
    found = output([*bench.command, "check", "--links", *options], site)
    broken = {}
    for link in (links[place(each)] for each in found if each["code"].startswith("broken-")):
        page = site / link["path"]
        # lychee takes a malformed URL for a path.
        target = site / link["target"] if link["target"] else page.parent / link["url"]
        broken[page, os.path.normpath(target)] = link["tag"]
    return broken


def place(record):
    return record["path"], record["line"], record["column"]


def output(command, folder):
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, cwd=folder).stdout)
