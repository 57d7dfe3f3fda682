"""Checks a page's links against the files beside it."""

import os
from collections.abc import Iterator, Mapping

from html_nesting_ls.links.extract import Page
from html_nesting_ls.links.findings import (
    MAX_SUGGESTIONS,
    Finding,
    broken_link,
    malformed_link,
    missing_anchor,
    missing_file,
    shortened,
    slash_after_file,
)
from html_nesting_ls.links.fragments import find_anchor, has_anchors, wanted_anchor
from html_nesting_ls.links.link import Link
from html_nesting_ls.links.locate import (
    FOUND,
    MISSING,
    NO_INDEX,
    NOT_A_FOLDER,
    FileSystem,
    Location,
    locate,
    respellings,
)
from html_nesting_ls.links.resolve import LOCAL, MALFORMED, SAME_PAGE, UNROOTED, Resolver, Site, is_served_elsewhere
from html_nesting_ls.links.urls import is_relative


class Verdict:
    def __init__(self) -> None:
        self.findings: list[Finding] = []
        # How many links start with `/` and lead to no folder that we know.
        self.unrooted = 0
        # The fragments that were left for later, by the path of the file that must hold them.
        self.awaited: dict[str, set[str]] = {}


class LinkChecker:
    """Checks any number of pages, and remembers what it saw: make a new one when the files have changed."""

    def __init__(self, site: Site, files: FileSystem) -> None:
        self._site = site
        self._files = files
        self._locations: dict[str, Location] = {}
        self._respellings: dict[str, dict[str, str]] = {}

    def check(self, page: Page, path: str, await_fragments: bool = False) -> Verdict:
        """`path` is absolute, or "". With `await_fragments`, no other page is read."""
        verdict = Verdict()
        for _ in self.steps(page, path, verdict, await_fragments):
            pass
        return verdict

    def steps(self, page: Page, path: str, verdict: Verdict, await_fragments: bool = False) -> Iterator[None]:
        """Fills in `verdict`, and pauses before each link."""
        resolver = Resolver(self._site, self._site.page_url(path) if path else "", page)
        is_placeless = is_served_elsewhere(page, path)
        for link in page.links:
            yield
            if not link.checked:
                continue
            target = resolver.resolve(link)
            if target.kind == SAME_PAGE:
                self._check_fragment(verdict, page, link, "", False)
            elif target.kind == LOCAL:
                location = self._locations.get(target.path)
                if location is None:
                    location = self._locations[target.path] = locate(self._files, self._site, target.path, path)
                if location.status == FOUND or target.path == path:
                    elsewhere = "" if location.path == path else location.path
                    self._check_fragment(verdict, page, link, elsewhere, await_fragments)
                elif not (is_placeless and is_relative(link.url)):
                    self._report(verdict, page, link, location, path)
            elif target.kind == UNROOTED:
                verdict.unrooted += 1
            elif target.kind == MALFORMED:
                verdict.findings.append(malformed_link(page, link))

    def _check_fragment(self, verdict: Verdict, page: Page, link: Link, elsewhere: str, later: bool) -> None:
        fragment = wanted_anchor(link.url)
        if not fragment:
            return
        anchors: Mapping[str, int] | None
        if not elsewhere:
            anchors = page.anchors if page.anchors_known else None
        elif later:
            awaited = verdict.awaited.get(elsewhere)
            if awaited is not None:
                awaited.add(fragment)
            elif has_anchors(elsewhere):
                verdict.awaited[elsewhere] = {fragment}
            return
        else:
            anchors = self._files.anchors(elsewhere) if has_anchors(elsewhere) else None
        if anchors is not None and find_anchor(fragment, anchors) is None:
            where = f"`{os.path.basename(elsewhere)}`" if elsewhere else "this page"
            candidates = anchors if len(verdict.findings) < MAX_SUGGESTIONS else {}
            verdict.findings.append(missing_anchor(page, link, fragment, where, candidates))

    def _report(self, verdict: Verdict, page: Page, link: Link, location: Location, path: str) -> None:
        if location.status == MISSING:
            if location.path not in self._respellings and len(verdict.findings) < MAX_SUGGESTIONS:
                self._respellings[location.path] = respellings(self._files, self._site, location.path, path)
            verdict.findings.append(missing_file(page, link, self._respellings.get(location.path, {})))
        elif location.status == NOT_A_FOLDER:
            verdict.findings.append(slash_after_file(page, link))
        # Markdown is mostly read on a code host, which lists a folder that has no index.
        elif location.status == NO_INDEX and page.dialect.name != "markdown":
            index = self._site.index_files[0] if self._site.index_files else "index file"
            message = f"`{shortened(link.url)}` leads to a folder with no `{index}`."
            verdict.findings.append(broken_link(page, link, message))
