"""Walk a site from URL, list its pages, and report their nesting problems and broken links."""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing

from html_nesting_ls.cli import formats
from html_nesting_ls.cli.console import FAILED, complain, inert, remark, wants_colour
from html_nesting_ls.cli.formats.base import Format
from html_nesting_ls.cli.formats.json import to_json
from html_nesting_ls.cli.progress import Progress
from html_nesting_ls.cli.report import Printer, Report
from html_nesting_ls.cli.selection import add_problem_arguments
from html_nesting_ls.crawl import report
from html_nesting_ls.crawl.crawler import Crawl
from html_nesting_ls.crawl.options import CrawlOptions
from html_nesting_ls.crawl.pages import PageStore
from html_nesting_ls.workspace.errors import FileError
from html_nesting_ls.workspace.settings import SettingsFinder

INTERRUPTED = 130

_SWITCHES = {
    "external": "also verify the links that leave the site",
    "external_fragments": "as --external, and look for their #fragments too",
    "ignore_robots": "disregard the start site's robots.txt and nofollow",
}
_LIMITS = {
    "max_pages": ("N", int, "read at most N pages"),
    "max_depth": ("N", int, "go at most N links from the start"),
    "max_time": ("SECONDS", float, "stop the crawl after this long"),
    "max_redirects": ("N", int, "follow at most N redirects in a row"),
    "max_size": ("BYTES", int, "leave out a page that is larger, decompressed"),
    "timeout": ("SECONDS", float, "give up a request after this long"),
    "concurrency": ("N", int, "send the site at most N requests at once"),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="the first page; it may hold user:password@")
    parser.add_argument(
        "--format", choices=formats.NAMES, default="full", metavar="F", help="%(choices)s (default: %(default)s)"
    )
    for name, summary in _SWITCHES.items():
        parser.add_argument("--" + name.replace("_", "-"), action="store_true", help=summary)
    parser.add_argument(
        "--exclude", action="append", default=[], metavar="PATTERN", help="skip the URLs or paths that match: '/tags/*'"
    )
    parser.add_argument(
        "--header", action="append", default=[], metavar="'NAME: VALUE'", help="send it to the start site, and no other"
    )
    parser.add_argument("--config", metavar="FILE", help="use this settings file in place of the nearest one")
    add_problem_arguments(parser)
    group = parser.add_argument_group("limits")
    for name, (unit, kind, summary) in _LIMITS.items():
        default = getattr(CrawlOptions, name)
        group.add_argument(
            "--" + name.replace("_", "-"), type=kind, metavar=unit, help=f"{summary} (default: {default})"
        )


def run(arguments: Namespace) -> int:
    settings = SettingsFinder(arguments.config).for_folder(os.getcwd())
    settings.strict |= arguments.strict
    settings.disabled |= set(arguments.ignore)
    with closing(PageStore(settings)) as store:
        try:
            crawl = Crawl(arguments.url, _options(arguments), store)
        except ValueError as error:
            complain(str(error))
            return FAILED
        interrupted = _walk(crawl)
        # A size that the user chose says how much is wanted; any other limit leaves the job undone.
        was_asked = (
            crawl.limit in ("max-pages", "max-depth") and vars(arguments)[crawl.limit.replace("-", "_")] is not None
        )
        status = _print(crawl, arguments, interrupted)
    return INTERRUPTED if interrupted else FAILED if (crawl.limit and not was_asked) or crawl.oversized else status


def _options(arguments: Namespace) -> CrawlOptions:
    headers = [header.partition(":") for header in arguments.header]
    return CrawlOptions(
        exclude=arguments.exclude,
        headers={name if colon else "": value.strip() for name, colon, value in headers},
        **{name: value for name in (*_SWITCHES, *_LIMITS) if (value := getattr(arguments, name)) is not None},
    )


def _walk(crawl: Crawl) -> bool:
    """Whether Ctrl-C ended it."""
    progress = Progress(None)
    try:
        crawl.run(progress.advance)
    except KeyboardInterrupt:
        return True
    finally:
        progress.hide()
    return False


def _print(crawl: Crawl, arguments: Namespace, interrupted: bool) -> int:
    pages = crawl.pages()
    notes = [*(["interrupted; this is what was found so far"] if interrupted else []), *report.notes(crawl)]
    style = _style(arguments, [visit.url for visit in pages], report.redirects(crawl), notes)
    with Printer(style, len(pages)) as printer:
        for visit in pages:
            found = report.problems_of(crawl, visit, arguments.max_problems or -1)
            if found is None:
                printer.add(Report.of(visit.url, style, []))
            else:
                diagnostics = found.diagnostics(visit.url, style.shows_fixes)
                printer.add(Report.of(visit.url, style, diagnostics, found.document, found.hidden))
        if reason := report.failure(crawl):
            printer.fail(FileError(crawl.start, reason))
    if not reason or printer.total.problems:
        printer.summarise(printer.findings("page"))
    sys.stdout.flush()
    for note in notes:
        remark(note)
    return printer.status()


def _style(arguments: Namespace, pages: list[str], redirects: dict[str, str], notes: list[str]) -> Format:
    """The format that was asked for, opening with the pages where it has room for them."""
    style = formats.format_named(arguments.format, wants_colour(arguments.color))
    if arguments.format == "json":
        fields = {"pages": pages, "redirects": redirects, "notes": notes}
        style.opening = "{" + "".join(f'"{name}": {to_json(value)},\n' for name, value in fields.items())
        style.opening += '"diagnostics": ['
        style.closing = "\n]}\n"
    elif style.has_summary and pages:
        lines = [*pages, *(f"{url} redirects to {target}" for url, target in redirects.items()), ""]
        style.opening = "".join(inert(line) + "\n" for line in lines)
    return style
