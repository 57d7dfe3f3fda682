"""Keeps each open document the same as the editor's."""

from lsprotocol import types

from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.features import diagnostics
from html_nesting_ls.server.state import Server
from html_nesting_ls.server.uris import path_of


def did_open(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    server.jobs.outdate(item.uri)
    settings = server.configuration.settings_for(path_of(item.uri))
    buffer = Buffer(server.client, settings, item.uri, item.text, item.language_id, item.version)
    server.buffers[item.uri] = server.unpublished[item.uri] = buffer


def did_change(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    buffer = server.buffers.get(params.text_document.uri)
    if buffer is None:
        return
    server.jobs.outdate(buffer.uri)
    for change in params.content_changes:
        buffer.change(change.range if isinstance(change, types.TextDocumentContentChangePartial) else None, change.text)
    buffer.version = params.text_document.version
    server.unpublished[buffer.uri] = buffer


def did_close(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    server.jobs.outdate(uri)
    server.unpublished.pop(uri, None)
    if server.buffers.pop(uri, None) is not None:
        diagnostics.clear(server, uri)
