"""Reads fetched pages. Their bytes wait in a temporary file, so that a large site does not fill the memory."""

import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass

from w3lib.encoding import html_to_unicode

from html_nesting_ls.crawl.addresses import request_url
from html_nesting_ls.document.document import Document
from html_nesting_ls.links.extract import Page
from html_nesting_ls.links.fragments import wanted_anchor
from html_nesting_ls.links.link import Link
from html_nesting_ls.links.resolve import MALFORMED, REMOTE, SAME_PAGE, Resolver, Site
from html_nesting_ls.nesting.options import Options
from html_nesting_ls.workspace.settings import Settings
from html_nesting_ls.workspace.site import read_page

_PAGE_TYPES = {"text/html": "html", "application/xhtml+xml": "xml"}
_IMAGE_WITH_ANCHORS = "image/svg+xml"


@dataclass
class Visit:
    """What the rest of the crawl needs to know of a page."""

    url: str
    content_type: str
    offset: int
    size: int
    # Each URL that it links to, with the fragments that must be there. "" stands for the malformed ones.
    targets: dict[str, set[str]]
    has_problems: bool
    nofollow: bool
    charset_doubt: str


class PageStore:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.anchors: dict[str, frozenset[str]] = {}
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115
        self._site = Site()
        self._requests: dict[tuple[str, str], str] = {}

    def close(self) -> None:
        self._spool.close()

    def note_anchors(self, url: str, content_type: str, body: bytes) -> None:
        """Of what is linked to, and is not itself checked."""
        self._keep_anchors(url, self._parse(content_type, body)[1])

    def add(self, url: str, content_type: str, body: bytes) -> Visit:
        document, page, encoding = self._parse(content_type, body)
        self._keep_anchors(url, page)
        targets: dict[str, set[str]] = {}
        for link, target in self._links(url, page, encoding):
            if target not in targets:
                targets[target] = set()
            if fragment := wanted_anchor(link.url):
                targets[target].add(sys.intern(fragment))
        offset = self._spool.seek(0, os.SEEK_END)
        self._spool.write(body)
        doubt = _charset_doubt(body, encoding, document.text)
        return Visit(url, content_type, offset, len(body), targets, document.problem_count() > 0, page.nofollow, doubt)

    def reread(self, visit: Visit) -> tuple[Document, Page, Iterator[tuple[Link, str]]]:
        """The page, and each of its links with its key in `visit.targets`."""
        self._spool.seek(visit.offset)
        document, page, encoding = self._parse(visit.content_type, self._spool.read(visit.size))
        return document, page, self._links(visit.url, page, encoding)

    def _keep_anchors(self, url: str, page: Page) -> None:
        if page.anchors_known:
            self.anchors[url] = frozenset(map(sys.intern, page.anchors))

    def _parse(self, content_type: str, body: bytes) -> tuple[Document, Page, str]:
        encoding, text = html_to_unicode(content_type, body)
        # What a server sends is what a browser gets, so it is never a template.
        dialect = _PAGE_TYPES.get(_media_type(content_type), "xml")
        options = Options(dialect, self.settings.strict, self.settings.void, self.settings.self_closing)
        return *read_page(text, "", options), encoding

    def _links(self, url: str, page: Page, encoding: str) -> Iterator[tuple[Link, str]]:
        resolver = Resolver(self._site, url, page)
        for link in page.links:
            if not link.checked:
                continue
            target = resolver.resolve(link)
            if target.kind == SAME_PAGE:
                yield link, url
            elif target.kind == MALFORMED:
                yield link, ""
            elif target.kind == REMOTE:
                key = (target.url, encoding)
                if key not in self._requests:
                    self._requests[key] = request_url(*key) or ""
                yield link, self._requests[key]


def is_page(content_type: str) -> bool:
    return _media_type(content_type) in _PAGE_TYPES


def has_anchors(content_type: str) -> bool:
    return is_page(content_type) or _media_type(content_type) == _IMAGE_WITH_ANCHORS


def _media_type(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()


def _charset_doubt(body: bytes, encoding: str, text: str) -> str:
    """Why the text may not be what its author wrote, if there is a reason to think so."""
    if "\ufffd" in text and not (encoding.startswith("utf") and "\ufffd".encode(encoding) in body):
        return f"it is not valid {encoding}"
    if encoding != "utf-8":
        own_encoding, own_text = html_to_unicode(None, body)
        if own_text != text and (own_encoding == "utf-8" or b"charset" in body[:1024].lower() or "<" not in text):
            return f"the server says that it is in {encoding}, but it reads as {own_encoding}"
    return ""
