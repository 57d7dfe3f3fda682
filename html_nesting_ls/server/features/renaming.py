"""Renames the tags of a pair together: on request, or while one of them is typed in."""

import re

from lsprotocol import types

from html_nesting_ls.document.pairs import pair_at
from html_nesting_ls.repair.problem import Edit
from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.replies import Json, failed
from html_nesting_ls.server.state import Server

_NAME_CHARACTERS = r"""[^\s<>/="'{}]+"""
_HTML_NAME = re.compile(f"(?=[A-Za-z]){_NAME_CHARACTERS}")
_XML_NAME = re.compile(rf"(?=[^\W\d]){_NAME_CHARACTERS}")


def linked_ranges(server: Server, buffer: Buffer, params: types.LinkedEditingRangeParams) -> Json | None:
    names = _names(buffer, params.position)
    # The protocol links only ranges that hold the same text.
    if len(names) < 2 or len({buffer.document.source.slice(*name) for name in names}) > 1:
        return None
    return {"ranges": [buffer.range(*name) for name in sorted(names)], "wordPattern": _NAME_CHARACTERS}


def prepare(server: Server, buffer: Buffer, params: types.PrepareRenameParams) -> Json | None:
    names = _names(buffer, params.position)
    if not names:
        return None
    return {"range": buffer.range(*names[0]), "placeholder": buffer.document.source.slice(*names[0])}


def rename(server: Server, buffer: Buffer, params: types.RenameParams) -> Json | None:
    names = _names(buffer, params.position)
    if not names:
        return None
    if not (_XML_NAME if buffer.document.dialect.xml else _HTML_NAME).fullmatch(params.new_name):
        raise failed(f"{params.new_name!r} cannot be the name of a tag.")
    edits = buffer.text_edits(Edit(start, end, params.new_name) for start, end in sorted(names))
    return server.workspace_edit([(buffer.uri, buffer.version, edits)])


def _names(buffer: Buffer, position: types.Position) -> list[tuple[int, int]]:
    """The names in the pair, that at the position first; none if the position is on no tag's name."""
    offset = buffer.offset(position)
    pair = pair_at(buffer.document, offset)
    names = [*pair.openers, *pair.closers] if pair else []
    here = [(start, end) for start, end in names if start <= offset <= end]
    return here + [name for name in names if name not in here] if here else []
