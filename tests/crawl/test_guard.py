"""With a mock resolver and transport: whatever address a socket is meant for, it reaches only the test's server."""

import socket
from contextlib import closing

import pytest
from aiohttp.abc import AbstractResolver

from html_nesting_ls import CrawlOptions
from html_nesting_ls.crawl import report
from html_nesting_ls.crawl.addresses import is_same_site
from html_nesting_ls.crawl.crawler import Crawl
from html_nesting_ls.crawl.guard import Network
from html_nesting_ls.crawl.pages import PageStore
from html_nesting_ls.workspace.settings import Settings

START, PUBLIC = "10.0.0.1", "93.184.216.34"
PRIVATE = [
    *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1"),
    *("::1", "::", "fe80::1", "fc00::1", "fec0::1", "::ffff:10.1.2.3", "64:ff9b::a01:203", "2002:a01:203::"),
]


class MockResolver(AbstractResolver):
    def __init__(self, names):
        self.names = {"start.test": [START], "www.start.test": [START], "public.test": [PUBLIC], **names}

    async def resolve(self, host, port=0, family=0):
        if host not in self.names:
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        return [
            {"hostname": host, "host": each, "port": port, "family": _family(each), "proto": 0, "flags": 0}
            for each in self.names[host]
        ]

    async def close(self):
        pass


def _family(address):
    return socket.AF_INET6 if ":" in address else socket.AF_INET


@pytest.fixture
def crawl(serve):
    """Gives the pages, the messages, and the addresses that sockets were opened for."""

    def run(routes, names=None):
        site, dialled = serve(routes), set()

        class MockSocket(socket.socket):
            def connect(self, _):
                super().connect(site.server_address)

        def open_socket(address):
            dialled.add(address[4][0])
            return MockSocket()

        with closing(PageStore(Settings())) as store:
            walk = Crawl("http://start.test/", CrawlOptions(external=True), store)
            walk.run(network=Network(MockResolver(names or {}), open_socket))
            problems = filter(None, (report.problems_of(walk, visit) for visit in walk.pages()))
            messages = [each["message"] for found in problems for each in found.diagnostics("")]
        return [visit.url for visit in walk.pages()], messages, dialled

    return run


@pytest.mark.parametrize("address", PRIVATE)
def test_no_socket_is_opened_for_a_private_address(crawl, address):
    literal = f"http://[{address}]/" if ":" in address else f"http://{address}/"
    page = f"<img src={literal}><img src=http://inner.test/><img src=http://public.test/bounce>"
    routes = {"/": page, "/bounce": (302, {"Location": literal + "x"})}
    _, messages, dialled = crawl(routes, {"inner.test": [address, "10.9.9.9"]})
    assert dialled == {START, PUBLIC}
    assert ["Could not verify" in each and "private" in each for each in messages] == [True] * 3


def test_other_spellings_of_an_address(crawl):
    page = "<img src=http://167838211/><img src=http://10.1.515/><img src=http://0xa.1.2.3/>"
    _, messages, dialled = crawl({"/": page}, {"0xa.1.2.3": ["10.1.2.3"]})
    assert (dialled, len(messages)) == ({START}, 3)


def test_the_start_host_and_public_hosts_are_reached(crawl):
    page = "<img src=http://start.test:81/ok><img src=http://mixed.test/ok><img src=http://unknown.test/>"
    _, messages, dialled = crawl({"/": page, "/ok": ""}, {"mixed.test": ["10.1.2.3", PUBLIC]})
    assert dialled == {START, PUBLIC}
    assert messages == ["The link to `http://unknown.test/` is broken: there is no such host."]


def test_the_start_may_redirect_to_www(crawl):
    def home(handler):
        if handler.headers["Host"] == "start.test":
            handler.reply(301, {"Location": "http://www.start.test/"})
        else:
            handler.reply(200, {}, b"<a href=a>x</a>")

    assert crawl({"/": home, "/a": ""})[0] == ["http://www.start.test/", "http://www.start.test/a"]


@pytest.mark.parametrize(
    "target", ["http://a.test/", "https://b.a.test/", "https://a.test.b.test/", "https://a.test:1/"]
)
def test_other_redirects_leave_the_site(target):
    assert not is_same_site("https://a.test/", target)
