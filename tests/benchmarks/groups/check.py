"""`check` and `fix` on plain HTML, as whole processes."""

import random
import shutil
import sys

import pages
from harness import Row, against, duration

FORMATS = ("concise", "json", "github", "gitlab", "sarif", "junit")
SMALL_PAGE = "<!doctype html>\n<title>Hello</title>\n<main>\n" + "  <p>Some <b>words</b>.</p>\n" * 50 + "</main>\n"


def rows(bench):
    parts = {"start": start_up, "site": whole_sites, "broken": broken_site, "pages": single_pages}
    for part in bench.chosen(parts).values():
        yield from part(bench)


def start_up(bench):
    valid = bench.write("small.html", SMALL_PAGE)
    broken = bench.write("small-broken.html", SMALL_PAGE.replace("</b>", "", 1))
    template = bench.write("small.jinja", SMALL_PAGE.replace("words", "{% if a %}{{ b }}{% endif %}"))
    ours = {
        "`check` on a small page": ["check", valid],
        "the same with a mistake": ["check", broken],
        "the same on a small template": ["check", template],
        "`fix --guess --diff` on the page with a mistake": ["fix", "--guess", "--diff", broken],
    }
    commands = ([*bench.command, *words] for words in ours.values())
    python, *times = bench.race([sys.executable, "-c", "pass"], *commands, runs=30)
    for what, seconds in zip(ours, times, strict=True):
        yield Row(f"{what}, over `python -c pass`", seconds / python, at_most=5, detail=against(seconds, python))


def whole_sites(bench):
    check = [*bench.command, "check"]
    files = sorted(bench.site.rglob("*.html"))
    ours, alone, tidy = race_tidy(bench, files, [*check, bench.site], [*check, "--jobs", "1", bench.site])
    yield Row("`check` on the site, as fast as tidy", tidy / ours, at_least=14, detail=against(ours, tidy))
    yield Row("the same on one core", tidy / alone, detail=against(alone, tidy))
    yield Row("its largest process", bench.peak_megabytes([*check, bench.site]), "MB", at_most=100)

    sample = files[::10]
    ours, hint = bench.race([*check, *sample], [bench.peer("htmlhint"), "--rules", "tag-pair", *sample], runs=3)
    yield Row("a tenth of the site, as fast as HTMLHint's tag-pair", hint / ours, detail=against(ours, hint))

    files = sorted(bench.other_site.rglob("*.html"))
    ours, tidy = race_tidy(bench, files, [*check, *files])
    yield Row("`check` on SQLite's manual, mistakes and all, as fast as tidy", tidy / ours, detail=against(ours, tidy))


def broken_site(bench):
    broken = shutil.copytree(bench.site, bench.scratch / "broken", ignore_dangling_symlinks=True)
    chance = random.Random(0)
    for page in sorted(broken.rglob("*.html")):
        page.write_text(pages.without_a_closer(page.read_text("utf-8"), chance), "utf-8")
    check = [*bench.command, "check"]
    valid, ours = bench.race([*check, bench.site], [*check, broken])
    yield Row("a closer dropped from every page, over the valid site", ours / valid, "×", 2, None, against(ours, valid))

    others = {f"`--format {name}`": [*check, "--format", name, broken] for name in FORMATS}
    others["`fix --guess --diff`"] = [*bench.command, "fix", "--guess", "--diff", broken]
    for what, seconds in zip(others, bench.race(*others.values(), runs=3), strict=True):
        yield Row(f"the same with {what}", seconds / valid, detail=duration(seconds))
    seconds = bench.run([*bench.command, "fix", "--guess", broken])
    yield Row("the same with `fix --guess`, which writes every page", seconds / valid, detail=duration(seconds))


def single_pages(bench):
    text = bench.pages["5900k"].read_text("utf-8")
    kinds = {
        "": text,
        ", broken": pages.without_a_closer(text, random.Random(0)),
        ", minified": pages.minified(text),
        ", not ASCII": pages.not_ascii(text),
        ", as a template": pages.as_template(text),
    }
    for kind, content in kinds.items():
        page = bench.write("large.html", content)
        ours, tidy = race_tidy(bench, [page], [*bench.command, "check", page])
        yield Row(f"`check` on the 5.9 MB page{kind}, as fast as tidy", tidy / ours, detail=against(ours, tidy))


def race_tidy(bench, files, *commands):
    def tidy():
        # Its status 2 means that a page has errors.
        bench.run([bench.peer("tidy"), "-q", "-e", *files], statuses=(0, 1, 2))

    bench.peer("tidy")
    return bench.race(*commands, tidy)
