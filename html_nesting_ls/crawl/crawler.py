"""Walks the start site a level at a time, and then verifies the links that leave it.

Credentials are sent only during the walk, and the walk never leaves the site.
"""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from fnmatch import fnmatchcase

from html_nesting_ls.crawl.addresses import is_same_site, redirect_target, start_of
from html_nesting_ls.crawl.client import Client, Reply
from html_nesting_ls.crawl.guard import Network
from html_nesting_ls.crawl.options import CrawlOptions
from html_nesting_ls.crawl.outcome import Outcome, State
from html_nesting_ls.crawl.pages import PageStore, Visit, has_anchors, is_page
from html_nesting_ls.crawl.robots import Robots
from html_nesting_ls.links.urls import origin_of, path_of


class Crawl:
    """What has been found so far. It stays usable when the walk is cut short. Raises ValueError for a bad URL."""

    def __init__(self, url: str, options: CrawlOptions, store: PageStore) -> None:
        self.start, login = start_of(url)
        self.credentials = {**login, **options.headers}
        self.options = options
        self.store = store
        self.visits: dict[str, Visit] = {}
        # Each URL that a page links to, in the order of discovery; None until it has been followed.
        self.outcomes: dict[str, Outcome | None] = {self.start: None}
        # The option whose limit ended the walk.
        self.limit = ""
        self.oversized: list[str] = []
        self.delay = 0.0

    def run(self, on_progress: Callable[[], object] = lambda: None, network: Network | None = None) -> None:
        # Pages are read beside the event loop, or a large one would use up the time of the requests under way.
        with ThreadPoolExecutor(1) as reader:
            asyncio.run(self._run(reader, on_progress, network or Network()))

    def pages(self) -> list[Visit]:
        """Breadth first, whatever the order in which the replies came."""
        reached = dict.fromkeys(outcome.url for outcome in self.outcomes.values() if outcome is not None)
        return [self.visits[url] for url in reached | self.visits if url in self.visits]

    async def _run(self, reader: ThreadPoolExecutor, on_progress: Callable[[], object], network: Network) -> None:
        async with aclosing(Client(self.start, self.credentials, self.options, network)) as client:
            try:
                async with asyncio.timeout(self.options.max_time):
                    await _Walk(self, client, reader, on_progress).run()
            except TimeoutError:
                self.limit = "max-time"


class _Walk:
    def __init__(
        self, crawl: Crawl, client: Client, reader: ThreadPoolExecutor, on_progress: Callable[[], object]
    ) -> None:
        self._crawl = crawl
        self._options = crawl.options
        self._client = client
        self._robots = Robots(client)
        self._reader = reader
        self._on_progress = on_progress
        self._origins = {origin_of(crawl.start)}
        self._replies: dict[str, asyncio.Task[Reply]] = {}
        self._is_inside = True

    async def run(self) -> None:
        await self._walk_site()
        if self._options.external or self._options.external_fragments:
            self._is_inside = False
            outcomes = self._crawl.outcomes
            outside = [url for url, outcome in outcomes.items() if outcome and outcome.state is State.OUTSIDE]
            outcomes.update(dict.fromkeys(outside))
            await self._follow_all(outside, len(outside))

    async def _walk_site(self) -> None:
        crawl = self._crawl
        level = [crawl.start]
        for _ in range(self._options.max_depth + 1):
            following: list[str] = []
            done = 0
            while done < len(level):
                # Any URL may turn out to be a page.
                batch = level[done : done + self._options.max_pages - len(crawl.visits)]
                if not batch:
                    crawl.limit = "max-pages"
                    return
                await self._follow_all(batch, self._options.concurrency)
                following += (found for url in batch for found in self._discover(url))
                done += len(batch)
            level = following
            if not level:
                return
        crawl.limit = "max-depth"

    def _discover(self, url: str) -> list[str]:
        """The URLs of the site that the page behind `url` is the first to name."""
        outcomes = self._crawl.outcomes
        outcome = outcomes[url]
        visit = self._crawl.visits.get(outcome.url) if outcome else None
        if visit is None or (visit.nofollow and not self._options.ignore_robots):
            return []
        new = [target for target in visit.targets if target and target not in outcomes]
        for target in new:
            outcomes[target] = Outcome(State.WORKS, url=target) if target in self._crawl.visits else self._bar(target)
        return [target for target in new if outcomes[target] is None]

    async def _follow_all(self, urls: Sequence[str], workers: int) -> None:
        waiting = iter(urls)

        async def work() -> None:
            for url in waiting:
                self._crawl.outcomes[url] = await self._follow(url)
                self._on_progress()

        await asyncio.gather(*(work() for _ in range(min(workers, len(urls)))))

    async def _follow(self, url: str) -> Outcome:
        is_start = url == self._crawl.start and self._is_inside
        passed: list[str] = []
        keeps_fragment, saw_cookie = True, False
        while (barred := self._bar(url)) is None:
            if url not in self._replies:
                self._replies[url] = asyncio.create_task(self._fetch(url))
            reply = await self._replies[url]
            if reply.location is None:
                return reply.outcome._replace(url=url, keeps_fragment=keeps_fragment)
            passed.append(url)
            target = redirect_target(url, reply.location)
            keeps_fragment &= "#" not in reply.location
            saw_cookie |= reply.sets_cookie
            if target is None:
                return Outcome(State.UNVERIFIED, "it redirects to something that is not a web address", url)
            if target in passed and saw_cookie:
                return Outcome(State.UNVERIFIED, "it redirects in a loop, perhaps until a cookie is kept", url)
            if target in passed:
                return Outcome(State.BROKEN, "it redirects in a loop", url)
            if len(passed) > self._options.max_redirects:
                reason = f"it redirects more than {self._options.max_redirects} times (--max-redirects)"
                return Outcome(State.UNVERIFIED, reason, url)
            if is_start and is_same_site(url, target):
                self._origins.add(origin_of(target))
            url = target
        return barred

    def _bar(self, url: str) -> Outcome | None:
        """What keeps `url` from being requested, and needs no request to tell."""
        for pattern in self._options.exclude:
            if fnmatchcase(url, pattern) or fnmatchcase(url.removeprefix(origin_of(url)), pattern):
                return Outcome(State.EXCLUDED, "--exclude covers it", url)
        if self._is_inside and origin_of(url) not in self._origins:
            return Outcome(State.OUTSIDE, "it is outside the site", url)
        return None

    async def _fetch(self, url: str) -> Reply:
        crawl, options = self._crawl, self._options
        is_of_site = origin_of(url) in self._origins
        if not (options.ignore_robots and is_of_site):
            refusal = await self._robots.refusal(url, self._is_inside)
            crawl.delay = self._robots.own_delay
            if refusal is not None:
                return Reply(refusal)
        # Browsers sniff a reply that names no type.
        assumed_type = "text/html" if path_of(url).endswith(("/", ".html", ".htm")) else ""
        reads = self._is_inside or options.external_fragments
        reply = await self._client.get(
            url, self._is_inside, lambda given: reads and has_anchors(given or assumed_type), options.max_size
        )
        body, reply.body = reply.body, None
        content_type = reply.content_type or assumed_type
        in_thread = asyncio.get_running_loop().run_in_executor
        if reply.is_cut:
            crawl.oversized.append(url)
        elif body is not None and self._is_inside and is_page(content_type):
            crawl.visits[url] = await in_thread(self._reader, crawl.store.add, url, content_type, body)
        elif body is not None:
            await in_thread(self._reader, crawl.store.note_anchors, url, content_type, body)
        return reply
