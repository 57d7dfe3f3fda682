"""Each call of the Python API, on a small and a large page and on the site."""

from functools import partial
from html.parser import HTMLParser

from bs4 import BeautifulSoup
from harness import Row, against

import html_nesting_ls as api

LINKS = "div a[href]"
SECURE_LINKS = "a[href^='https:']"


def rows(bench):
    rewriter = api.Rewriter().on(SECURE_LINKS, lambda link: link.set_attribute("rel", "noopener"))
    # Each call, and the nearest job in Python's usual libraries.
    calls = {
        "`check()`": (api.check, tokenize),
        "`fix()` with a closer dropped": (lambda text: api.fix(text.replace("</div>", "", 1), guess=True), tokenize),
        "`tokens()`": (api.tokens, tokenize),
        "`parse()`": (api.parse, soup),
        "`parse().select()`": (lambda text: api.parse(text).select(LINKS), lambda text: soup(text).select(LINKS)),
        "`find_links()`": (api.find_links, tokenize),
        "`Rewriter.rewrite()`": (rewriter.rewrite, rewrite_with_soup),
    }
    small, large = (bench.pages[size].read_text("utf-8") for size in ("100k", "5900k"))
    for name, pair in bench.chosen(calls).items():
        peer = "html.parser" if pair[1] is tokenize else "Beautiful Soup"
        for size, text, runs in (("100 kB", small, 9), ("5.9 MB", large, 3)):
            ours, theirs = bench.race(*(partial(call, text) for call in pair), runs=runs)
            yield Row(f"{name}, {size}, as fast as {peer}", theirs / ours, detail=against(ours, theirs))
    (seconds,) = bench.race(partial(api.check_links, bench.site, site_root=bench.site), runs=3)
    yield Row("`check_links()` on the site", seconds, "s")
    pages = [path.read_bytes() for path in bench.site.rglob("*.html")]
    changed = sum(api.Rewriter().rewrite_bytes(page) != page for page in pages)
    yield Row("pages that a rewrite with no handlers changes", changed, "", at_most=0, detail=f"of {len(pages)}")


def tokenize(text):
    HTMLParser().feed(text)


def soup(text):
    return BeautifulSoup(text, "html.parser")


def rewrite_with_soup(text):
    page = soup(text)
    for link in page.select(SECURE_LINKS):
        link["rel"] = "noopener"
    return str(page)
