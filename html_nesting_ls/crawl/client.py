"""One GET at a time for each URL: paced by host, bounded in time and size, and never redirected.

HEAD is not used, as many servers answer it wrongly. A body that nobody wants is left unread.
"""

import asyncio
import socket
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from http.client import responses

import aiohttp
from yarl import URL

from html_nesting_ls.crawl.addresses import host_of
from html_nesting_ls.crawl.guard import Network, PrivateAddressError
from html_nesting_ls.crawl.options import USER_AGENT, CrawlOptions
from html_nesting_ls.crawl.outcome import Outcome, State
from html_nesting_ls.links.urls import origin_of
from html_nesting_ls.version import VERSION

OUTSIDE_REQUESTS = 32
OUTSIDE_REQUESTS_PER_HOST = 2
RETRIES = 2
LONGEST_RETRY_WAIT = 30

_HEADERS = {"User-Agent": f"{USER_AGENT}/{VERSION}", "Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
_REDIRECTS = (301, 302, 303, 307, 308)
# These tell of the client or of the moment, and nothing of the link.
_NO_VERDICT = (401, 402, 403, 405, 406, 407, 408, 412, 418, 425, 429, 451)
# Reading this much is cheaper than a new connection.
_WORTH_DRAINING = 65_536
# Some sites send a Content-Security-Policy far longer than the library's limit.
_LONGEST_HEADER = 262_144


@dataclass
class Reply:
    outcome: Outcome
    status: int = 0
    location: str | None = None
    sets_cookie: bool = False
    content_type: str = ""
    body: bytes | None = None
    is_cut: bool = False
    retry_after: float | None = None


class _Host:
    def __init__(self, requests: int) -> None:
        self.slots = asyncio.Semaphore(requests)
        self.delay = 0.0
        self.not_before = 0.0
        # Waiting again for each of its URLs would take hours.
        self.keeps_refusing = False

    async def take_turn(self) -> None:
        while (wait := self.not_before - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        self.not_before = time.monotonic() + self.delay


class Client:
    def __init__(self, start: str, credentials: Mapping[str, str], options: CrawlOptions, network: Network) -> None:
        self._start_host = host_of(start)
        self._credentials = credentials
        self._options = options
        self._hosts: dict[str, _Host] = {}
        self._slots = asyncio.Semaphore(max(options.concurrency, OUTSIDE_REQUESTS))
        self._direct = _session(network, network.open_socket)
        self._guarded = _session(network, network.open_public_socket)

    async def aclose(self) -> None:
        await self._direct.close()
        await self._guarded.close()

    def slow_down(self, url: str, delay: float) -> None:
        self._hosts[origin_of(url)].delay = delay

    async def get(self, url: str, is_own: bool, wants_body: Callable[[str], bool], max_size: int) -> Reply:
        """`is_own` requests are the start site's, and carry its credentials. `wants_body` is given the Content-Type."""
        requests = self._options.concurrency if is_own else OUTSIDE_REQUESTS_PER_HOST
        host = self._hosts.setdefault(origin_of(url), _Host(requests))
        async with host.slots:
            for attempt in range(RETRIES + 1):
                await host.take_turn()
                async with self._slots:
                    reply = await self._get(url, is_own, wants_body, max_size)
                wait = reply.retry_after
                if wait is None or wait > LONGEST_RETRY_WAIT or host.keeps_refusing or attempt == RETRIES:
                    break
                host.not_before = max(host.not_before, time.monotonic() + wait)
            host.keeps_refusing = wait is not None
        return reply

    async def _get(self, url: str, is_own: bool, wants_body: Callable[[str], bool], max_size: int) -> Reply:
        session = self._direct if is_own or host_of(url) == self._start_host else self._guarded
        headers = self._credentials if is_own else None
        try:
            async with (
                asyncio.timeout(self._options.timeout),
                session.get(URL(url, encoded=True), headers=headers, allow_redirects=False) as response,
            ):
                reply = _reply_to(response, is_own)
                if response.status < 300 and wants_body(reply.content_type):
                    body = await _read(response, max_size)
                    reply.body, reply.is_cut = body[:max_size], len(body) > max_size
                elif response.content_length and response.content_length <= _WORTH_DRAINING:
                    await _drain(response)
                return reply
        except TimeoutError:
            return Reply(Outcome(State.UNVERIFIED, f"no full reply came in {self._options.timeout:g} s (--timeout)"))
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError, ValueError) as error:
            return Reply(_failure(error))


def _session(network: Network, open_socket: aiohttp.SocketFactoryType) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, resolver=network.resolver, socket_factory=open_socket),
        headers=_HEADERS,
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(),
        max_line_size=_LONGEST_HEADER,
        max_field_size=_LONGEST_HEADER,
    )


async def _read(response: aiohttp.ClientResponse, max_size: int) -> bytes:
    """Stops just past `max_size`, which counts decompressed bytes."""
    body = bytearray()
    while len(body) <= max_size and (chunk := await response.content.readany()):
        body += chunk
    return bytes(body)


async def _drain(response: aiohttp.ClientResponse) -> None:
    try:
        async with asyncio.timeout(1):
            await _read(response, _WORTH_DRAINING)
    except TimeoutError, aiohttp.ClientError, aiohttp.http.HttpProcessingError:
        response.close()


def _reply_to(response: aiohttp.ClientResponse, is_own: bool) -> Reply:
    status, headers = response.status, response.headers
    if status < 400:
        state = State.WORKS
    elif (status < 500 and status not in _NO_VERDICT) or (status == 500 and is_own):
        state = State.BROKEN
    else:
        state = State.UNVERIFIED
    is_busy = status == 429 or (status == 503 and "Retry-After" in headers)
    return Reply(
        Outcome(state, f"the server answers {status} {responses.get(status, '')}".rstrip()),
        status,
        headers.get("Location") if status in _REDIRECTS else None,
        "Set-Cookie" in headers,
        headers.get("Content-Type", ""),
        retry_after=_seconds(headers.get("Retry-After", "")) if is_busy else None,
    )


def _seconds(retry_after: str) -> float:
    try:
        return (
            float(retry_after)
            if retry_after.isdecimal()
            else parsedate_to_datetime(retry_after).timestamp() - time.time()
        )
    except ValueError, OverflowError:
        return 1


def _failure(error: Exception) -> Outcome:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        # Browsers fetch a missing intermediate certificate, so they may get through.
        problem = getattr(error.certificate_error, "verify_message", "invalid")
        return Outcome(State.UNVERIFIED, f"the server's certificate is not trusted ({problem})")
    if isinstance(error, aiohttp.ClientSSLError):
        return Outcome(State.UNVERIFIED, "no TLS connection could be made")
    if isinstance(error, aiohttp.ClientConnectorError):
        cause = error.os_error
        if isinstance(cause, PrivateAddressError):
            return Outcome(
                State.UNVERIFIED, "it leads to a loopback, private or link-local address, which is left alone"
            )
        if isinstance(cause, ConnectionRefusedError):
            return Outcome(State.BROKEN, "the connection was refused")
        if isinstance(cause, socket.gaierror) and cause.errno == socket.EAI_NONAME:
            return Outcome(State.BROKEN, "there is no such host")
        return Outcome(State.UNVERIFIED, f"the host cannot be reached ({cause.strerror or cause})")
    if isinstance(error, ValueError):
        return Outcome(State.UNVERIFIED, "its host is written in a way that is not requested")
    return Outcome(State.UNVERIFIED, "the reply is malformed or breaks off")
