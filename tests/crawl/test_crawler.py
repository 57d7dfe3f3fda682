import gzip
import socket
import threading
import time
import zlib

import pytest

from html_nesting_ls import CrawlOptions, FileError, crawl_site


def links(*urls):
    return "".join(f'<a href="{url}">x</a>\n' for url in urls)


def redirect(location, status=302):
    return (status, {"Location": location})


def crawl(site, path="/", **options):
    return crawl_site(site.url + path, CrawlOptions(**options))


def verdicts(result):
    return [(each["line"], each["severity"]) for each in result.diagnostics]


def stall(handler):
    handler.server.closing.wait()


@pytest.fixture
def refusing_url():
    """A port that we hold and do not listen on."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{holder.getsockname()[1]}/"


def test_breadth_first_and_each_url_once(serve):
    site = serve(
        {
            "/": links("a", "b", "a#top", "./x/../b", "moved", "c d", "c%20d"),
            "/a": links("deep", "/", "b"),
            "/b": links("a", "deep"),
            "/moved": redirect("/b"),
            "*": "",
        }
    )
    result = crawl(site)
    assert result.pages == [site.url + path for path in ("/", "/a", "/b", "/c%20d", "/deep")]
    assert sorted(site.paths) == ["/", "/a", "/b", "/c%20d", "/deep", "/moved"]
    assert result.redirects == {site.url + "/moved": site.url + "/b"}
    assert (result.diagnostics, result.notes, result.complete) == ([], [], True)


def test_requests_run_at_once(serve):
    together = threading.Barrier(4, timeout=10)
    site = serve({"/": links(*"abcd"), "*": lambda handler: (together.wait(), handler.reply(200))})
    assert len(crawl(site, concurrency=4).pages) == 5


def test_problems_stand_on_their_page_and_line(serve):
    site = serve(
        {
            "/": links("page#intro", "page#Intro", "gone", "#nowhere", "http://a b/", "i.svg#no", "f.pdf#page=2"),
            "/page": "<p id=intro>\n<div>\n<img src=gone>",
            "/i.svg": (200, {"Content-Type": "image/svg+xml"}, b"<svg id='yes'/>"),
            "/f.pdf": (200, {"Content-Type": "application/pdf"}, b"<a href=never>"),
        }
    )
    result = crawl(site)
    assert [(each["path"].removeprefix(site.url), each["line"], each["code"]) for each in result.diagnostics] == [
        ("/", 2, "broken-fragment"),
        ("/", 3, "broken-link"),
        ("/", 4, "broken-fragment"),
        ("/", 5, "broken-link"),
        ("/", 6, "broken-fragment"),
        ("/page", 2, "unclosed-tag"),
        ("/page", 3, "broken-link"),
    ]
    assert "404 Not Found" in result.diagnostics[1]["message"]
    assert result.pages == [site.url + "/", site.url + "/page"]


def test_links_resolve_against_the_final_url_and_the_base(serve):
    site = serve(
        {
            "/": links("old#kept", "jump#dropped"),
            "/old": redirect("/new/"),
            "/jump": redirect("/new/#kept"),
            "/new/": "<p id=kept>" + links("next"),
            "/new/next": "<base href=/base/><meta http-equiv=refresh content='0;url=last'>",
            "/base/last": "",
        }
    )
    result = crawl(site)
    assert (result.diagnostics, result.pages[-1]) == ([], site.url + "/base/last")


def test_escapes_are_sent_as_a_browser_sends_them(serve):
    page = links("a%2Fb%25?x=%2F", "é?q=é&#8594;", "%ff").encode("cp1252")
    site = serve({"/": (200, {"Content-Type": "text/html; charset=windows-1252"}, page), "*": ""})
    crawl(site)
    assert set(site.paths) == {"/", "/a%2Fb%25?x=%2F", "/%C3%A9?q=%E9%26%238594%3B", "/%ff"}


def test_nothing_outside_is_requested_and_no_form_is_sent(serve):
    other = serve({"*": ""})
    form = "<form action=send><button formaction=delete></button></form><a ping=ping href=mailto:a></a>"
    site = serve({"/": links(other.url, "away", "file:///no/such/file") + form, "/away": redirect(other.url + "/b")})
    site.routes["/robots.txt"] = redirect(other.url + "/robots.txt")
    result = crawl(site)
    assert (site.paths, other.requests, result.diagnostics) == (["/", "/away"], [], [])
    assert result.notes == ["URLs outside the site, not requested (--external verifies them): 2"]
    with pytest.raises(FileError, match="redirects to another site"):
        crawl(site, "/away")
    assert other.requests == []


def test_outside_links_are_verified_without_credentials_and_not_crawled(serve):
    other = serve({"/ok": links("never"), "/wall": (403,), "/odd": (999,), "/down": (500,), "/secret": ""})
    urls = [other.url + path for path in ("/ok#any", "/gone", "/wall", "/odd", "/down", "/secret", "/back")]
    site = serve({"/": links(*urls, "away"), "/away": redirect(other.url + "/gone"), "/private": ""})
    other.routes |= {"/back": redirect(site.url + "/private"), "/robots.txt": "User-agent: *\nDisallow: /secret"}
    options = CrawlOptions(external=True, headers={"Cookie": "id=1"})
    result = crawl_site(site.url.replace("//", "//me:p%40ss@"), options)
    assert verdicts(result) == [(2, "error"), (3, "info"), (4, "info"), (5, "info"), (6, "info"), (8, "error")]
    assert sorted(other.paths) == ["/back", "/down", "/gone", "/odd", "/ok", "/wall"]
    sent = {path: (headers["Authorization"], headers["Cookie"]) for path, headers in site.requests}
    assert (sent["/"], sent["/private"]) == (("Basic bWU6cEBzcw==", "id=1"), (None, None))
    assert {(headers["Authorization"], headers["Cookie"]) for _, headers in other.requests} == {(None, None)}
    assert "p%40ss" not in repr(result) and result.pages == [site.url + "/"]


def test_outside_fragments_are_checked_on_request_in_the_whole_page(serve):
    other = serve({"/": "text " * 100_000 + "<p id=last>"})
    site = serve({"/": links(other.url + "#last", other.url + "#gone")})
    assert verdicts(crawl(site, external_fragments=True)) == [(2, "error")]


def test_robots_txt_is_obeyed_and_said(serve):
    rules = (
        "User-agent: *\nDisallow: /\n\nUser-agent: html-nesting-ls\nDisallow: /*.php$\nDisallow: /a/\nAllow: /a/open"
    )
    site = serve(
        {"/robots.txt": rules, "/": links("a/shut", "a/open", "x.php", "via"), "/via": redirect("a/"), "*": ""}
    )
    result = crawl(site)
    assert sorted(site.paths) == ["/", "/a/open", "/via"]
    assert "robots.txt" in result.notes[0] and "/a/shut" in result.notes[0]
    assert len(crawl(site, ignore_robots=True).pages) == 5


@pytest.mark.parametrize(
    "routes",
    [
        {"/robots.txt": "User-agent: *\nDisallow: /"},
        {"/robots.txt": (500,)},
        {"/": "<meta name=robots content='noindex, nofollow'>" + links("a")},
    ],
)
def test_an_empty_crawl_is_no_success(serve, routes):
    site = serve({"/": links("a"), "/a": "", **routes})
    with pytest.raises(FileError, match="--ignore-robots"):
        crawl(site)
    assert "/a" not in site.paths
    assert len(crawl(site, ignore_robots=True).pages) == 2


def test_a_crawl_delay_is_kept(serve):
    site = serve({"/robots.txt": "User-agent: *\nCrawl-delay: 3600", "/": links("a"), "/a": ""})
    result = crawl(site, max_time=0.5)
    assert site.paths == ["/"]
    assert "3600 s between requests" in result.notes[1]


def test_exclude_keeps_a_url_from_being_requested(serve):
    site = serve({"/": links("logout?now", "tags/a", "via"), "/via": redirect("tags/b")})
    assert crawl(site, exclude=["/logout*", "*/tags/*"]).notes == ["URLs skipped by --exclude: 3"]
    assert site.paths == ["/", "/via"]


def test_429_is_retried_and_is_never_called_broken(serve):
    answers = iter([(429, {"Retry-After": "0"}), (404,)])
    site = serve(
        {
            "/": links("hides-404", "busy", "much-later"),
            "/hides-404": lambda handler: handler.reply(*next(answers)),
            "/busy": (429, {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}),
            "/much-later": (429, {"Retry-After": "86400"}),
        }
    )
    assert verdicts(crawl(site, concurrency=1)) == [(1, "error"), (2, "info"), (3, "info")]
    assert [site.paths.count(path) for path in ("/hides-404", "/busy", "/much-later")] == [2, 3, 1]


def test_redirects_that_never_end(serve):
    site = serve(
        {
            "/": links("a", "1", "consent", "odd"),
            "/a": redirect("b"),
            "/b": redirect("a"),
            "/consent": (302, {"Location": "consent", "Set-Cookie": "seen=1"}),
            "/odd": redirect("file:///no/such/file"),
            "*": lambda handler: handler.reply(*redirect(str(int(handler.path[1:]) + 1))),
        }
    )
    result = crawl(site, max_redirects=5)
    assert verdicts(result) == [(1, "error"), (2, "info"), (3, "info"), (4, "info")]
    assert "in a loop" in result.diagnostics[0]["message"] and "--max-redirects" in result.diagnostics[1]["message"]
    assert "/6" in site.paths and "/7" not in site.paths


@pytest.mark.parametrize(("limit", "pages"), [({"max_pages": 10}, 10), ({"max_depth": 3}, 7), ({}, 201)])
def test_an_endless_calendar(serve, limit, pages):
    def month(handler):
        number = int(handler.path[1:])
        handler.reply(200, {}, links(number - 1, number + 1).encode())

    site = serve({"*": month})
    result = crawl(site, "/0", **limit)
    assert (len(result.pages), len(site.paths), result.complete) == (pages, pages, False)
    assert result.notes[0].startswith("stopped at the limit --max-" + ("pages" if pages == 10 else "depth"))


def test_replies_that_stall_drip_or_break_off(serve):
    def drip(handler):
        handler.reply(200, {"Content-Length": 10**6})
        while not handler.server.closing.is_set():
            handler.wfile.write(b" ")
            time.sleep(0.02)

    site = serve(
        {
            "/": links("stall", "drip", "short", "noise", "not-gzip", "fine"),
            "/stall": stall,
            "/drip": drip,
            "/short": (200, {"Content-Length": 99, "Connection": "close"}, b"<div>"),
            "/noise": lambda handler: handler.wfile.write(b"\x00 no HTTP\r\n\r\n"),
            "/not-gzip": (200, {"Content-Encoding": "gzip"}, b"plain"),
            "/fine": (200, {"Content-Encoding": "gzip"}, gzip.compress(b"<p>Fine")),
        }
    )
    result = crawl(site, timeout=1)
    assert verdicts(result) == [(line, "info") for line in range(1, 6)]
    assert "--timeout" in result.diagnostics[0]["message"]
    assert result.pages == [site.url + "/", site.url + "/fine"]


def test_the_time_limit_keeps_what_was_found(serve):
    result = crawl(serve({"/": links("stall", "gone"), "/stall": stall}), max_time=1)
    assert (verdicts(result), result.complete) == ([(2, "error")], False)
    assert result.notes == ["stopped at the limit --max-time 1; URLs left unchecked: 1"]


@pytest.mark.parametrize("encoding", [None, "gzip"])
def test_an_endless_body(serve, encoding):
    def endless(handler):
        kind = "video/mp4" if handler.path == "/film" else "text/html"
        handler.reply(200, {"Content-Length": None, "Content-Encoding": encoding, "Content-Type": kind})
        packer, block = zlib.compressobj(wbits=31), b"<div>" * 100_000
        while not handler.server.closing.is_set():
            handler.wfile.write(packer.compress(block) + packer.flush(zlib.Z_SYNC_FLUSH) if encoding else block)

    site = serve({"/": links("page#any", "film"), "*": endless})
    result = crawl(site, max_size=1_000_000)
    assert (result.diagnostics, result.complete) == ([], False)
    assert result.notes == [f"larger than 1,000,000 bytes (--max-size), so not read: {site.url}/page"]


@pytest.mark.parametrize(
    ("charset", "body", "note"),
    [
        ("utf-8", "<p>é".encode("cp1252"), "not valid utf-8"),
        ("iso-8859-1", "<meta charset=utf-8><p>é".encode(), "reads as utf-8"),
        ("utf-16", b"<p>plain", "reads as"),
        ("shift_jis", b"<p>\x81 ", "not valid"),
        ("no-such-charset", "<p>é".encode(), None),
        ("shift_jis", "<p>日本語".encode("shift_jis"), None),
        ("iso-8859-2", "<p>żółć".encode("iso-8859-2"), None),
        ("utf-8", "<p>é".encode("utf-16"), None),
    ],
)
def test_a_wrong_charset(serve, charset, body, note):
    result = crawl(serve({"/": (200, {"Content-Type": f"text/html; charset={charset}"}, body)}))
    assert (len(result.pages), result.diagnostics) == (1, [])
    assert [note in each for each in result.notes] == ([True] if note else [])


def test_a_refused_connection(serve, refusing_url):
    with pytest.raises(FileError, match="the connection was refused"):
        crawl_site(refusing_url)
    result = crawl(serve({"/": links(refusing_url)}), external=True)
    assert verdicts(result) == [(1, "error")]
    assert "refused" in result.diagnostics[0]["message"]
