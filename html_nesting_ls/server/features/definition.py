"""Goes from a tag to its partner, and from a link to its file."""

from lsprotocol import types

from html_nesting_ls.document.pairs import pair_at
from html_nesting_ls.links.extract import Page
from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.elements import page_of
from html_nesting_ls.server.features.document_links import Destinations, anchor_in
from html_nesting_ls.server.replies import Json, Steps
from html_nesting_ls.server.state import Server
from html_nesting_ls.server.uris import path_of


def other_end(server: Server, buffer: Buffer, params: types.DefinitionParams) -> Steps[list[Json] | None]:
    offset = buffer.offset(params.position)
    if _is_in_link(buffer, offset):
        return (yield from _link_target(server, buffer, offset))
    pair = pair_at(buffer.document, offset)
    if pair is None:
        return None
    # A closer's name follows its `</`.
    in_closer = any(start - 2 <= offset <= end for start, end in pair.closers)
    return [{"uri": buffer.uri, "range": buffer.range(*span)} for span in (pair.openers if in_closer else pair.closers)]


def _is_in_link(buffer: Buffer, offset: int) -> bool:
    node = buffer.document.tree.node_at(offset)
    if offset >= node.open_end or not node.name:
        return False
    tag = buffer.document.source.slice(node.start, node.open_end)
    page = Page(buffer.document.dialect)
    page.add_tag(tag, node.name, 0, len(tag), node.namespace in ("svg", "math"))
    return any(link.start <= offset - node.start <= link.end for link in page.links)


def _link_target(server: Server, buffer: Buffer, offset: int) -> Steps[list[Json] | None]:
    page = yield from page_of(buffer)
    link = next((link for link in page.links if link.start <= offset <= link.end), None)
    uri = link and Destinations(server, buffer, page).uri(link)
    if not link or not uri or not (uri == buffer.uri or path_of(uri)):
        return None
    position = (yield from anchor_in(server, uri, link.url)) or {"line": 0, "character": 0}
    return [{"uri": uri, "range": {"start": position, "end": position}}]
