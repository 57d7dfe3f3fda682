"""Link checking over many files, which may be spread over processes.

A page's anchors are noted while the page is checked, so a link to another page's fragment is judged afterwards.
Only the pages that then turn out to have a broken fragment are checked a second time, to report it.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from html_nesting_ls.document.document import Document
from html_nesting_ls.links.check import LinkChecker
from html_nesting_ls.links.extract import Page
from html_nesting_ls.links.findings import Finding
from html_nesting_ls.links.fragments import find_anchor
from html_nesting_ls.links.resolve import Site
from html_nesting_ls.repair.problem import Fix, Problem
from html_nesting_ls.workspace.diagnostic import Diagnostic, describe
from html_nesting_ls.workspace.settings import Settings, SettingsFinder
from html_nesting_ls.workspace.site import Disk, Sites

KnownAnchors = dict[str, Mapping[str, int] | None]


class Survey(NamedTuple):
    """What a page offers to other pages, and what it asks of them. Plain data, so it can leave its process."""

    anchors: dict[str, int] | None
    awaited: dict[str, set[str]]
    unrooted: int


class LinkPass:
    """One for each process of a run, or for each look at an editor's page."""

    def __init__(self, settings: SettingsFinder | None = None) -> None:
        self.disk = Disk(settings)
        self._sites = Sites()
        self._checkers: dict[Site, LinkChecker] = {}

    def check(
        self, document: Document, page: Page, path: str, settings: Settings, known: KnownAnchors | None = None
    ) -> tuple[list[Finding], Survey]:
        """The findings, with ignore comments and the settings applied.

        With `known` anchors, be it none, every fragment is judged now, and a page that they lack is read.
        """
        for target, anchors in (known or {}).items():
            self.disk.remember(target, anchors)
        site = self._sites.of(settings)
        if site not in self._checkers:
            self._checkers[site] = LinkChecker(site, self.disk)
        verdict = self._checkers[site].check(page, path, await_fragments=known is None)
        survey = Survey(page.anchors if page.anchors_known else None, verdict.awaited, verdict.unrooted)
        return wanted_findings(document, verdict.findings, settings), survey


class PageProblems:
    """The first `limit` of a page's nesting problems and link findings, in the order of the text."""

    def __init__(self, document: Document, findings: list[Finding], settings: Settings, limit: int = -1) -> None:
        nesting, hidden = settings.problems(document, limit)
        problems = sorted((*nesting, *(finding.problem for finding in findings)), key=lambda problem: problem.start)
        self.document = document
        self._shown = problems if limit < 0 else problems[:limit]
        self.hidden = hidden + len(problems) - len(self._shown)
        self._link_fixes = {finding.problem: finding.fixes for finding in findings}

    def diagnostics(self, path: str, with_fixes: bool = True) -> list[Diagnostic]:
        return [describe(path, self.document, each, self._fixes(each) if with_fixes else ()) for each in self._shown]

    def _fixes(self, problem: Problem) -> Iterable[Fix]:
        return self._link_fixes[problem] if problem in self._link_fixes else self.document.fixes(problem)


def pages_to_recheck(surveys: Mapping[str, Survey], settings: SettingsFinder | None = None) -> dict[str, KnownAnchors]:
    """The pages that await a fragment in vain, each with the anchors of all the pages that it links into."""
    disk = Disk(settings)
    for path, survey in surveys.items():
        disk.remember(path, survey.anchors)
    return {
        path: {target: disk.anchors(target) for target in survey.awaited}
        for path, survey in surveys.items()
        if any(_lacks_any(disk.anchors(target), fragments) for target, fragments in survey.awaited.items())
    }


def unrooted_remark(count: int) -> str:
    links = "1 link that starts with / was" if count == 1 else f"{count:,} links that start with / were"
    return f"{links} not checked: no folder is known to serve that path (see site-root and site-url)"


def wanted_findings(document: Document, findings: list[Finding], settings: Settings) -> list[Finding]:
    return [
        Finding(problem, finding.fixes)
        for finding in findings
        if not document.is_ignored(finding.problem)
        for problem in settings.apply((finding.problem,))
    ]


def _lacks_any(anchors: Mapping[str, int] | None, fragments: set[str]) -> bool:
    return anchors is not None and any(find_anchor(name, anchors) is None for name in fragments.difference(anchors))
