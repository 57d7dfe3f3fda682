"""Lists links, each with where it leads."""

import os
from typing import TypedDict

from html_nesting_ls.api.parsing import build_tree
from html_nesting_ls.api.texts import options_with
from html_nesting_ls.document.document import Document
from html_nesting_ls.links.extract import Page
from html_nesting_ls.links.link import Link
from html_nesting_ls.links.resolve import LOCAL, REMOTE, SAME_PAGE, Resolver, Site
from html_nesting_ls.links.urls import WEB_SCHEMES, join, scheme_of, split_fragment
from html_nesting_ls.workspace.finding import shown_path
from html_nesting_ls.workspace.site import read_page


class LinkRecord(TypedDict):
    """`target` is a URL, or a path from the current folder, with the link's fragment; None if it cannot be known."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    tag: str
    attribute: str
    url: str
    target: str | None


def find_links(text: str, *, name: str = "", dialect: str = "", select: str = "") -> list[LinkRecord]:
    """`name` is the page's path or its URL. `select` keeps the links on or inside the elements that match."""
    document, page = read_page(text, name, options_with(dialect))
    if scheme_of(name) in WEB_SCHEMES:
        url = join("", split_fragment(name)[0]) or ""
    else:
        url = Site().page_url(os.path.abspath(name)) if name else ""
    return LinkLister(select).records(name, document, page, Site(), url)


class LinkLister:
    def __init__(self, select: str = "") -> None:
        self._select = select
        self._shown: dict[str, str] = {}

    def records(self, name: str, document: Document, page: Page, site: Site, url: str) -> list[LinkRecord]:
        """Of the page that is shown as `name` and lies at `url`."""
        resolver = Resolver(site, url, page)
        records: list[LinkRecord] = []
        for link in _selected(document, page.links, self._select) if self._select else page.links:
            line, column = document.position(link.start)
            end_line, end_column = document.position(link.end)
            records.append(
                {
                    "path": name,
                    "line": line + 1,
                    "column": column + 1,
                    "end_line": end_line + 1,
                    "end_column": end_column + 1,
                    "tag": link.tag,
                    "attribute": link.attribute,
                    "url": link.url,
                    "target": self._target(resolver, link, name),
                }
            )
        return records

    def _target(self, resolver: Resolver, link: Link, name: str) -> str | None:
        target = resolver.resolve(link)
        fragment = split_fragment(link.url)[1]
        suffix = "#" + fragment if fragment else ""
        if target.kind == LOCAL:
            if target.path not in self._shown:
                shown = shown_path(target.path).rstrip("/") or "."
                self._shown[target.path] = shown + "/" if target.path.endswith(os.sep) else shown
            return self._shown[target.path] + suffix
        if target.kind == SAME_PAGE:
            return name.partition("#")[0] + suffix if scheme_of(name) in WEB_SCHEMES else name + suffix
        return target.url + suffix if target.kind == REMOTE else None


def _selected(document: Document, links: list[Link], selector: str) -> list[Link]:
    kept: list[Link] = []
    index = 0
    for element in build_tree(document).select(selector):
        while index < len(links) and links[index].start < element.end:
            if links[index].start >= element.start:
                kept.append(links[index])
            index += 1
    return kept
