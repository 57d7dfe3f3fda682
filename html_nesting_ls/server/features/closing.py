"""Writes end tags: after `</`, and after the `>` of a start tag."""

import re

from lsprotocol import types

from html_nesting_ls.document.pairs import closer_after, element_to_close
from html_nesting_ls.repair.problem import Edit
from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.replies import Json
from html_nesting_ls.server.state import Server

_LONGEST_NAME = 200
_TYPED = re.compile(r"</([\w:.-]*)\Z")
# What follows the cursor belongs to the tag only if a `>` ends it.
_REST = re.compile(r"(?:[\w:.-]*>)?")


def complete_end_tag(server: Server, buffer: Buffer, params: types.CompletionParams) -> list[Json]:
    offset, source = buffer.offset(params.position), buffer.document.source
    typed = _TYPED.search(source.slice(max(offset - _LONGEST_NAME, 0), offset))
    if typed is None:
        return []
    start = offset - len(typed[0])
    around = buffer.document.tree.node_at(start)
    is_in_comment_or_tag = around.start < start < around.open_end
    name = None if is_in_comment_or_tag else element_to_close(buffer.document, start)
    if name is None:
        return []
    rest = _REST.match(source.slice(offset, offset + _LONGEST_NAME))
    edit = Edit(offset - len(typed[1]), offset + (rest.end() if rest else 0), name + ">")
    item = {"label": f"</{name}>", "filterText": name, "kind": types.CompletionItemKind.Property.value}
    return [item | {"preselect": True, "textEdit": buffer.text_edits([edit])[0]}]


def write_end_tag(server: Server, buffer: Buffer, params: types.DocumentOnTypeFormattingParams) -> list[Json] | None:
    offset = buffer.offset(params.position)
    closer = closer_after(buffer.document, offset) if params.ch == ">" else None
    return buffer.text_edits([Edit(offset, offset, closer)]) if closer else None
