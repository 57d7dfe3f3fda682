"""Turns what a crawl found into each page's problems, and into notes on what it left out."""

from collections import Counter
from collections.abc import Iterator

from html_nesting_ls.crawl.crawler import Crawl
from html_nesting_ls.crawl.outcome import Outcome, State
from html_nesting_ls.crawl.pages import Visit
from html_nesting_ls.links.extract import Page
from html_nesting_ls.links.findings import (
    MAX_SUGGESTIONS,
    Finding,
    broken_link,
    malformed_link,
    missing_anchor,
    shortened,
)
from html_nesting_ls.links.fragments import find_anchor, wanted_anchor
from html_nesting_ls.links.link import Link
from html_nesting_ls.workspace.link_check import PageProblems, wanted_findings

_MALFORMED = Outcome(State.BROKEN)
_NAMED_IN_A_NOTE = 3


def problems_of(crawl: Crawl, visit: Visit, limit: int = -1) -> PageProblems | None:
    """None for a page that has none, which then need not be read again."""
    suspects = {url for url, fragments in visit.targets.items() if _is_suspect(crawl, visit, url, fragments)}
    if not (suspects or visit.has_problems):
        return None
    document, page, links = crawl.store.reread(visit)
    findings: list[Finding] = []
    for link, url in links:
        if url in suspects and (finding := _finding(crawl, visit, page, link, url, len(findings))):
            findings.append(finding)
    settings = crawl.store.settings
    return PageProblems(document, wanted_findings(document, findings, settings), settings, limit)


def redirects(crawl: Crawl) -> dict[str, str]:
    return {url: outcome.url for url, outcome in crawl.outcomes.items() if outcome and outcome.url != url}


def failure(crawl: Crawl) -> str:
    """Why the crawl did not get going, if it did not."""
    outcome = crawl.outcomes[crawl.start]
    if outcome is None:
        return "" if crawl.visits else "the crawl was stopped before the first reply"
    visit = crawl.visits.get(outcome.url)
    if visit is not None:
        is_stuck = visit.nofollow and not crawl.options.ignore_robots
        return 'its <meta name="robots"> forbids following links; --ignore-robots overrides that' if is_stuck else ""
    if outcome.state is State.OUTSIDE:
        return f"it redirects to another site; crawl {shortened(outcome.url)} if that is the one you mean"
    if outcome.state is State.DISALLOWED:
        return f"{outcome.reason}; --ignore-robots overrides that"
    if outcome.url in crawl.oversized:
        return f"it is larger than {crawl.options.max_size:,} bytes (--max-size)"
    return "it is not an HTML page" if outcome.state is State.WORKS else outcome.reason


def notes(crawl: Crawl) -> Iterator[str]:
    """Everything that was not checked, and why."""
    options = crawl.options
    states = Counter(outcome.state if outcome else None for outcome in crawl.outcomes.values())
    if crawl.limit:
        value = getattr(options, crawl.limit.replace("-", "_"))
        yield f"stopped at the limit --{crawl.limit} {value:g}; URLs left unchecked: {states[None]:,}"
    if crawl.oversized:
        yield f"larger than {options.max_size:,} bytes (--max-size), so not read: {_some(sorted(crawl.oversized))}"
    if states[State.DISALLOWED]:
        urls = [each.url for each in crawl.outcomes.values() if each and each.state is State.DISALLOWED]
        yield f"skipped because of robots.txt (--ignore-robots overrides it): {_some(urls)}"
    if crawl.delay:
        yield f"robots.txt asks for {crawl.delay:g} s between requests"
    pages = crawl.pages()
    if not options.ignore_robots and (closed := [visit.url for visit in pages if visit.nofollow]):
        yield f'links not followed because of <meta name="robots"> (--ignore-robots overrides it): {_some(closed)}'
    doubtful: dict[str, list[str]] = {}
    for visit in pages:
        if visit.charset_doubt:
            doubtful.setdefault(visit.charset_doubt, []).append(visit.url)
    for doubt, urls in doubtful.items():
        yield f"wrong charset ({doubt}): {_some(urls)}"
    if states[State.EXCLUDED]:
        yield f"URLs skipped by --exclude: {states[State.EXCLUDED]:,}"
    if states[State.OUTSIDE] and not failure(crawl):
        yield f"URLs outside the site, not requested (--external verifies them): {states[State.OUTSIDE]:,}"


def _outcome(crawl: Crawl, visit: Visit, url: str) -> Outcome | None:
    if url == visit.url:
        return Outcome(State.WORKS, url=url)
    return crawl.outcomes.get(url) if url else _MALFORMED


def _anchors(crawl: Crawl, outcome: Outcome) -> frozenset[str] | None:
    return crawl.store.anchors.get(outcome.url) if outcome.keeps_fragment else None


def _is_suspect(crawl: Crawl, visit: Visit, url: str, fragments: set[str]) -> bool:
    outcome = _outcome(crawl, visit, url)
    if outcome is None:
        return False
    anchors = _anchors(crawl, outcome)
    if outcome.state is State.WORKS and anchors is not None:
        return any(find_anchor(fragment, anchors) is None for fragment in fragments - anchors)
    return outcome.state in (State.BROKEN, State.UNVERIFIED)


def _finding(crawl: Crawl, visit: Visit, page: Page, link: Link, url: str, found: int) -> Finding | None:
    outcome = _outcome(crawl, visit, url)
    if outcome is None or outcome is _MALFORMED:
        return malformed_link(page, link)
    if outcome.state is State.WORKS:
        anchors, fragment = _anchors(crawl, outcome), wanted_anchor(link.url)
        if anchors is None or find_anchor(fragment, anchors) is not None:
            return None
        where = "this page" if outcome.url == visit.url else f"`{shortened(outcome.url)}`"
        return missing_anchor(page, link, fragment, where, anchors if found < MAX_SUGGESTIONS else ())
    subject = f"`{shortened(link.url)}`" + (f" (by way of `{shortened(outcome.url)}`)" if outcome.url != url else "")
    if outcome.state is State.BROKEN:
        return broken_link(page, link, f"The link to {subject} is broken: {outcome.reason}.")
    return broken_link(page, link, f"Could not verify {subject}: {outcome.reason}.", "info")


def _some(urls: list[str]) -> str:
    rest = len(urls) - _NAMED_IN_A_NOTE
    return ", ".join(map(shortened, urls[:_NAMED_IN_A_NOTE])) + (f" and {rest:,} more" if rest > 0 else "")
