"""Highlights the tags that pair with the one under the cursor."""

from lsprotocol import types

from html_nesting_ls.document.pairs import pair_at
from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.replies import Json
from html_nesting_ls.server.state import Server


def pair(server: Server, buffer: Buffer, params: types.DocumentHighlightParams) -> list[Json] | None:
    found = pair_at(buffer.document, buffer.offset(params.position))
    if found is None:
        return None
    kind = types.DocumentHighlightKind.Text.value
    return [{"range": buffer.range(*span), "kind": kind} for span in (*found.openers, *found.closers)]
