"""Mends the links to a file or folder that is about to move, and the moved pages' own."""

import os
import re

from lsprotocol import types

from html_nesting_ls.repair.problem import Edit
from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.replies import Json, Steps, outdated
from html_nesting_ls.server.state import Change, Server
from html_nesting_ls.server.uris import path_of, uri_of
from html_nesting_ls.workspace.errors import FileError
from html_nesting_ls.workspace.files import TextFile, read_file
from html_nesting_ls.workspace.finding import FileFinder, Found, without_aliases
from html_nesting_ls.workspace.moving import Move


def will_rename(server: Server, params: types.RenameFilesParams) -> Steps[Json | None]:
    paths = [(path_of(file.old_uri), path_of(file.new_uri)) for file in params.files]
    moves = [(old, new) for old, new in paths if old and new]
    finder = FileFinder(server.configuration.finder)
    pages = without_aliases(finder.find(server.client.folders)) if moves else []
    move_in = {folder: Move(moves, False, folder) for folder in server.client.folders}
    changes: list[Change] = []
    errors = finder.errors
    for page in pages:
        yield
        try:
            if change := _change(server, page, moves, move_in):
                changes.append(change)
        except FileError as error:
            errors.append(error)
    versions = {buffer.uri: buffer.version for buffer in server.buffers.values()}
    if any(version not in (None, versions.get(uri)) for uri, version, _ in changes):
        raise outdated()
    if errors:
        others = f" (and {len(errors) - 1} more)" if len(errors) > 1 else ""
        server.complain(f"Some links may not have been mended. {errors[0]}{others}")
    return server.workspace_edit(changes) if changes else None


def _change(server: Server, page: Found, moves: list[tuple[str, str]], move_in: dict[str, Move]) -> Change | None:
    """An open page counts as the editor has it. Raises FileError."""
    move = move_in.get(server.client.folder_of(page.path))
    buffer = server.buffer_at(page.path)
    if move is None or (buffer is not None and buffer.refusal):
        return None

    def edits_to(text: str) -> list[Edit]:
        is_concerned = any(_may_concern(page, text, old) for old, _ in moves)
        return move.mend(text, page.path, page.settings).edits if is_concerned else []

    if buffer is not None:
        edits = edits_to(buffer.document.text)
        return (buffer.uri, buffer.version, buffer.text_edits(edits)) if edits else None
    file = read_file(page.path)
    if not (edits := edits_to(file.text)):
        return None
    if not _editors_read_alike(file):
        raise FileError(page.path, "is not UTF-8, so an editor could damage it; `html-nesting-ls relink` is safe")
    buffer = Buffer(server.client, page.settings, uri_of(page.path), file.text)
    return buffer.uri, None, buffer.text_edits(edits)


def _may_concern(page: Found, text: str, moved: str) -> bool:
    """The editor waits on every rename, so most pages must go unparsed: a link spells out its file's plain letters."""
    name = os.path.basename(moved)
    if page.path.startswith(moved) or name in page.settings.index_files:
        return True
    return all(word in text for word in re.findall("[A-Za-z0-9]+", name.removesuffix(".html")))


def _editors_read_alike(file: TextFile) -> bool:
    """They heed a BOM, but no `<meta charset>`."""
    return file.encoding.startswith("utf-16") or file.data.removeprefix(b"\xef\xbb\xbf") == file.text.encode()
