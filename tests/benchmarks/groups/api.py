"""Each call of the Python API, on a small and a large page and on the site."""

from functools import partial

from harness import Row, duration

import html_nesting_ls as api


def rows(bench):
    rewriter = api.Rewriter().on("a[href^='https:']", lambda link: link.set_attribute("rel", "noopener"))
    calls = {
        "`check()`": api.check,
        "`fix()` with a closer dropped": lambda text: api.fix(text.replace("</div>", "", 1), guess=True),
        "`tokens()`": api.tokens,
        "`parse()`": api.parse,
        "`parse().select()`": lambda text: api.parse(text).select("div a[href]"),
        "`find_links()`": api.find_links,
        "`Rewriter.rewrite()`": rewriter.rewrite,
    }
    small, large = (bench.pages[size].read_text("utf-8") for size in ("100k", "5900k"))
    for name, call in bench.chosen(calls).items():
        call(small)
        short, long = bench.race(partial(call, small), partial(call, large), runs=3)
        yield Row(f"{name}, 5.9 MB page", long * 1000, "ms", detail=f"{duration(short)} at 100 kB")
    (seconds,) = bench.race(partial(api.check_links, bench.site, site_root=bench.site), runs=3)
    yield Row("`check_links()` on the site", seconds, "s")
    pages = [path.read_bytes() for path in bench.site.rglob("*.html")]
    changed = sum(api.Rewriter().rewrite_bytes(page) != page for page in pages)
    yield Row("pages that a rewrite with no handlers changes", changed, "", at_most=0, detail=f"of {len(pages)}")
