"""The calls that work on a whole site: on disk, under the settings files that govern it, or over HTTP."""

import os
from collections.abc import Iterable
from contextlib import closing
from typing import NamedTuple

from html_nesting_ls.crawl.options import CrawlOptions
from html_nesting_ls.workspace.diagnostic import Diagnostic, describe
from html_nesting_ls.workspace.errors import FileError
from html_nesting_ls.workspace.files import read_file, write_file
from html_nesting_ls.workspace.finding import FileFinder, Found, shown_path, without_aliases
from html_nesting_ls.workspace.link_check import LinkPass
from html_nesting_ls.workspace.moving import move_on_disk
from html_nesting_ls.workspace.settings import Settings, SettingsFinder
from html_nesting_ls.workspace.settings_file import valid_site_url
from html_nesting_ls.workspace.site import read_page
lazy from html_nesting_ls.crawl import report
lazy from html_nesting_ls.crawl.crawler import Crawl
lazy from html_nesting_ls.crawl.pages import PageStore

Path = str | os.PathLike[str]


class CrawlResult(NamedTuple):
    """`notes` say what was left unchecked, and why. `complete` is off when a limit was hit."""

    pages: list[str]
    diagnostics: list[Diagnostic]
    redirects: dict[str, str]
    notes: list[str]
    complete: bool


def check_links(*paths: Path, site_root: Path | None = None, site_url: str | None = None) -> list[Diagnostic]:
    """The broken local links and fragments in these files and folders. Raises FileError."""
    settings = _settings(site_root, site_url)
    links = LinkPass(settings)
    diagnostics: list[Diagnostic] = []
    for found in _files(paths, settings):
        document, page = read_page(read_file(found.path).text, found.path, found.settings.options_for(found.path))
        links.disk.remember(found.path, page.anchors if page.anchors_known else None)
        findings, _ = links.check(document, page, found.path, found.settings, {})
        diagnostics += (describe(shown_path(found.path), document, each.problem, each.fixes) for each in findings)
    return diagnostics


def relink(
    old: Path, new: Path, *paths: Path, site_root: Path | None = None, site_url: str | None = None
) -> dict[str, int]:
    """Mends the links in `paths` for a move, and returns how many changed in each file. Raises FileError.

    Nothing is written until every file has been read and its changes are known to be writable in its encoding.
    """
    move = move_on_disk(os.fspath(old), os.fspath(new), [os.fspath(path) for path in paths])
    changes = []
    for found in without_aliases(_files(paths, _settings(site_root, site_url))):
        file = read_file(found.path)
        if edits := move.mend(file.text, found.path, found.settings).edits:
            changes.append((file, file.edited(edits), len(edits)))
    for file, data, _ in changes:
        write_file(file, data)
    return {shown_path(file.path): count for file, _, count in changes}


def crawl_site(url: str, options: CrawlOptions | None = None, *, strict: bool = False) -> CrawlResult:
    """Runs its own event loop. Raises ValueError for a bad URL, and FileError if the crawl cannot get going."""
    settings = Settings()
    settings.strict = strict
    with closing(PageStore(settings)) as store:
        crawl = Crawl(url, options or CrawlOptions(), store)
        crawl.run()
        if reason := report.failure(crawl):
            raise FileError(crawl.start, reason)
        pages = crawl.pages()
        problems = ((visit.url, report.problems_of(crawl, visit)) for visit in pages)
        return CrawlResult(
            [visit.url for visit in pages],
            [diagnostic for page, found in problems if found for diagnostic in found.diagnostics(page)],
            report.redirects(crawl),
            list(report.notes(crawl)),
            not (crawl.limit or crawl.oversized),
        )


def _settings(site_root: Path | None, site_url: str | None) -> SettingsFinder:
    if site_root is not None and not os.path.isdir(site_root):
        raise FileError(os.fspath(site_root), "is not a folder")

    def override(settings: Settings) -> None:
        settings.site_root = settings.site_root if site_root is None else os.path.abspath(site_root)
        settings.site_url = settings.site_url if site_url is None else valid_site_url(site_url)

    return SettingsFinder(override=override)


def _files(paths: Iterable[Path], settings: SettingsFinder) -> list[Found]:
    finder = FileFinder(settings)
    files = finder.find([os.fspath(path) for path in paths] or [os.curdir])
    if finder.errors:
        raise finder.errors[0]
    return files
