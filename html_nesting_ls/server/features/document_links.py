"""Makes the URLs of a page clickable."""

from lsprotocol import types

from html_nesting_ls.links.extract import Page
from html_nesting_ls.links.fragments import find_anchor, has_anchors, wanted_anchor
from html_nesting_ls.links.link import Link
from html_nesting_ls.links.resolve import LOCAL, OPAQUE, REMOTE, SAME_PAGE, Resolver
from html_nesting_ls.links.urls import scheme_of, split_fragment
from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.elements import page_of
from html_nesting_ls.server.replies import Json, LongList, Steps
from html_nesting_ls.server.state import Server
from html_nesting_ls.server.uris import path_of, uri_of
from html_nesting_ls.workspace.errors import FileError
from html_nesting_ls.workspace.files import read_file
from html_nesting_ls.workspace.site import Disk, site_for

# An editor would obey some other schemes, such as `command:`.
_HARMLESS_SCHEMES = ("ftp", "mailto", "tel")


class Destinations:
    """Where the links of one page lead."""

    def __init__(self, server: Server, buffer: Buffer, page: Page) -> None:
        self._buffer = buffer
        self._disk = Disk()
        self._site = site_for(buffer.settings, server.client.folder_of(buffer.path))
        self._resolver = Resolver(self._site, self._site.page_url(buffer.path) if buffer.path else "", page)
        self._by_path = {buffer.path: buffer.uri}

    def uri(self, link: Link) -> str:
        """Without the fragment; "" if there is nothing to open."""
        target = self._resolver.resolve(link)
        if target.kind == SAME_PAGE:
            return self._buffer.uri if link.url.strip("#") else ""
        if target.kind == LOCAL:
            if target.path not in self._by_path:
                file = self._disk.file_behind(self._site, target, self._buffer.path)
                self._by_path[target.path] = uri_of(file or target.path)
            return self._by_path[target.path]
        if target.kind == OPAQUE and scheme_of(link.url) in _HARMLESS_SCHEMES:
            return split_fragment(link.url)[0]
        return target.url if target.kind == REMOTE else ""


def links(server: Server, buffer: Buffer, params: types.DocumentLinkParams) -> Steps[LongList]:
    page = yield from page_of(buffer)
    destinations = Destinations(server, buffer, page)
    found = LongList()
    for link in page.links:
        if uri := destinations.uri(link):
            fragment = split_fragment(link.url)[1]
            item = {"range": buffer.range(link.start, link.end), "target": f"{uri}#{fragment}" if fragment else uri}
            if fragment and (uri == buffer.uri or uri.startswith("file:")):
                # Finding the element means reading that page, which can wait until the link is followed.
                item["data"] = item["target"]
            found.append(item)
        yield
    return found


def resolve(server: Server, link: types.DocumentLink) -> Steps[types.DocumentLink]:
    """Turns `#id` into `#Lline,column`, which editors understand."""
    if isinstance(link.data, str):
        uri = split_fragment(link.data)[0]
        position = yield from anchor_in(server, uri, link.data)
        link.target = f"{uri}#L{position['line'] + 1},{position['character'] + 1}" if position else uri
    return link


def anchor_in(server: Server, uri: str, url: str) -> Steps[Json | None]:
    """The position, in the document at `uri`, of the element that the fragment of `url` names."""
    fragment = wanted_anchor(url)
    buffer = _buffer_for(server, uri) if fragment else None
    if buffer is None or buffer.refusal:
        return None
    page = yield from buffer.while_unchanged(page_of(buffer))
    offset = page.anchors.get(find_anchor(fragment, page.anchors) or "")
    return None if offset is None else buffer.position(offset)


def _buffer_for(server: Server, uri: str) -> Buffer | None:
    path = path_of(uri)
    buffer = server.buffer_at(path) if path else server.buffers.get(uri)
    if buffer is not None or not has_anchors(path):
        return buffer
    try:
        return Buffer(server.client, server.configuration.settings_for(path), uri, read_file(path).text)
    except FileError:
        return None
