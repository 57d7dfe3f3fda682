"""Where a link leads. A local page is given a URL, so that its links resolve as they do in a browser."""

import os
from typing import Final

from html_nesting_ls.links.extract import Page
from html_nesting_ls.links.link import Link
from html_nesting_ls.links.urls import (
    WEB_SCHEMES,
    decode,
    encode,
    join,
    leading_slashes,
    origin_of,
    path_of,
    scheme_of,
    split_fragment,
)

SAME_PAGE: Final = 0  # only a fragment, or nothing at all
LOCAL: Final = 1
REMOTE: Final = 2
UNROOTED: Final = 3  # a path on the site's own host that no folder is known to serve
MALFORMED: Final = 4
OPAQUE: Final = 5  # `mailto:` and other schemes; anything relative to a base that is not known

INDEX_FILES: Final = ("index.html", "index.htm", "index.xhtml", "index.shtml", "index.php", "index.md")

_NO_HOST: Final = "https://site.invalid"
_FILE: Final = "file://"
_TEMPLATE_FOLDERS: Final = frozenset(
    ("components", "includes", "layout", "layouts", "partials", "template", "templates", "theme", "themes", "views")
)


class Target:
    """`url` has no fragment. `path` is set for LOCAL, and ends with a separator where the URL does."""

    def __init__(self, kind: int, url: str = "", path: str = "") -> None:
        self.kind = kind
        self.url = url
        self.path = path


class Site:
    """The folder `root` is served at `url`, which may be a bare path. Both are optional.

    A root that is only `assumed` places the links that start with `/`, and does not fence in the relative ones.
    With `clean_urls`, `about` may stand for `about.html`.
    """

    def __init__(
        self,
        root: str = "",
        url: str = "",
        index_files: tuple[str, ...] = INDEX_FILES,
        clean_urls: bool = True,
        assumed: bool = False,
    ) -> None:
        self.root = os.path.join(root, "") if root else ""
        self.url = (join(_NO_HOST + "/", url.partition("?")[0].rstrip("/") + "/") or _NO_HOST + "/").partition("#")[0]
        self.index_files = index_files
        self.clean_urls = clean_urls
        self.assumed = assumed
        self._host = origin_of(self.url).partition("://")[2]
        self._prefix = decode(path_of(self.url))
        self._by_folder: dict[str, dict[str, Target]] = {}

    def with_root(self, root: str) -> Site:
        if os.path.join(root, "") == self.root or not self.root:
            return self
        return Site(root, self.url, self.index_files, self.clean_urls, self.assumed)

    def page_url(self, path: str) -> str:
        """The URL against which the links of the file at this absolute path resolve."""
        return (None if self.assumed else self.served_url(path)) or file_url(path)

    def served_url(self, path: str) -> str | None:
        if not (self.root and path.startswith(self.root)):
            return None
        return self.url + encode(path[len(self.root) :].replace(os.sep, "/"), "/")

    def target(self, url: str) -> Target:
        """What stands behind a URL that `join` returned."""
        path = decode(path_of(url))
        if url.startswith(_FILE):
            # Windows would go to the network for a host or a second slash.
            is_local = url.startswith(_FILE + "/") and leading_slashes(path) == 1
            return Target(LOCAL, url, _native(path)) if is_local else Target(OPAQUE)
        if self.root and origin_of(url).partition("://")[2] == self._host and (path + "/").startswith(self._prefix):
            return Target(LOCAL, url, self.root + path[len(self._prefix) :].lstrip("/").replace("/", os.sep))
        return Target(UNROOTED, url) if url.startswith(_NO_HOST + "/") else Target(REMOTE, url)

    def known_targets(self, folder_url: str) -> dict[str, Target]:
        """The pages of one folder have most of their links in common, so each is resolved once."""
        known = self._by_folder.get(folder_url)
        if known is None:
            known = self._by_folder[folder_url] = {}
        return known


class Resolver:
    """Resolves the links of `page`, which lies at `url`: "" for a text that has no place yet."""

    def __init__(self, site: Site, url: str, page: Page) -> None:
        self._site = site
        self._url = url
        self.base = url if page.base_known else ""
        self._has_base = page.base is not None or not page.base_known
        if page.base is not None:
            address = split_fragment(page.base.url)[0]
            # Browsers ignore a base that is malformed, or that is a data: or javascript: URL.
            self.base = self._look_up(address, url).url or url
        folder = self.base.partition("?")[0]
        self._known = site.known_targets(folder[: folder.rfind("/") + 1])

    def resolve(self, link: Link) -> Target:
        address = split_fragment(link.url)[0]
        if link.tag == "base" and link.attribute == "href":
            return self._look_up(address, self._url)
        if not address:
            # To `<use href="#icon">` and its like, a base makes no difference.
            if not self._has_base or (link.url and link.tag not in ("a", "area", "link") and "href" in link.attribute):
                return _SAME_PAGE
            return self._look_up(address, self.base)
        target = self._known.get(address)
        if target is None:
            target = self._look_up(address, self.base)
            if not address.partition("?")[0].endswith(":") and not address.startswith("?"):
                self._known[address] = target
        return target

    def _look_up(self, address: str, base: str) -> Target:
        scheme = scheme_of(address)
        if scheme and scheme not in WEB_SCHEMES and scheme != "file":
            return Target(OPAQUE)
        slashes = 0 if scheme else leading_slashes(address)
        if slashes == 1 and not base.startswith("http"):
            base = self._site.url
        elif not base and not scheme and not slashes:
            return Target(OPAQUE)
        # A page on disk has no scheme that `https:page.html` could be relative to.
        url = join(_FILE + "/" if not base or (scheme and base.startswith(_NO_HOST)) else base, address)
        return Target(MALFORMED) if url is None else self._site.target(url)


def is_served_elsewhere(page: Page, path: str) -> bool:
    """Whether the page is a component or a part of other pages, so that its relative links may start anywhere."""
    if page.dialect.name in ("html", "xml", "markdown"):
        return False
    return page.dialect.builds_dom or not _TEMPLATE_FOLDERS.isdisjoint(path.lower().replace("_", "").split(os.sep))


def file_url(path: str) -> str:
    return _FILE + encode(path if os.sep == "/" else "/" + path.replace(os.sep, "/"), "/:")


def _native(path: str) -> str:
    return path if os.sep == "/" else path[1:].replace("/", os.sep)


_SAME_PAGE: Final = Target(SAME_PAGE)
