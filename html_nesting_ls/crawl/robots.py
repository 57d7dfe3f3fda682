"""Each host's robots.txt, read as RFC 9309 says."""

import asyncio

from protego import Protego

from html_nesting_ls.crawl.addresses import is_same_site, redirect_target
from html_nesting_ls.crawl.client import Client
from html_nesting_ls.crawl.options import USER_AGENT
from html_nesting_ls.crawl.outcome import Outcome, State
from html_nesting_ls.links.urls import origin_of

_MOST_BYTES = 512_000
_MOST_REDIRECTS = 5


class Robots:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._rules: dict[str, asyncio.Task[Protego | Outcome]] = {}
        # The seconds that the start site wants between two requests.
        self.own_delay = 0.0

    async def refusal(self, url: str, is_own: bool) -> Outcome | None:
        """Why `url` must not be requested, if it must not."""
        origin = origin_of(url)
        if origin not in self._rules:
            self._rules[origin] = asyncio.create_task(self._read(origin, is_own))
        rules = await self._rules[origin]
        if isinstance(rules, Outcome):
            return rules
        if rules.can_fetch(url, USER_AGENT):
            return None
        return Outcome(State.DISALLOWED if is_own else State.UNVERIFIED, "robots.txt disallows it")

    async def _read(self, origin: str, is_own: bool) -> Protego | Outcome:
        url = origin + "/robots.txt"
        for _ in range(_MOST_REDIRECTS + 1):
            reply = await self._client.get(url, is_own, lambda _: True, _MOST_BYTES)
            target = None if reply.location is None else redirect_target(url, reply.location)
            if target is None or (is_own and not is_same_site(url, target)):
                break
            url = target
        if not reply.status:
            return reply.outcome
        if reply.status == 429 or 500 <= reply.status < 600:
            reason = f"robots.txt cannot be read, as {reply.outcome.reason}"
            return Outcome(State.DISALLOWED if is_own else State.UNVERIFIED, reason)
        rules = Protego.parse((reply.body or b"").decode("utf-8-sig", "replace"))
        delay = rules.crawl_delay(USER_AGENT) or 0
        if delay > 0:
            self._client.slow_down(origin, delay)
            self.own_delay = delay if is_own else self.own_delay
        return rules
