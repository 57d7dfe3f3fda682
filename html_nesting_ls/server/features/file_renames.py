"""Mends the links to a file or folder that is about to move, and the moved pages' own."""

from lsprotocol import types

from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.replies import Json, Steps, outdated
from html_nesting_ls.server.state import Server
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
    changes: list[tuple[str, int | None, list[Json]]] = []
    errors = finder.errors
    for page in pages:
        yield
        try:
            if change := _change(server, page, move_in):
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


def _change(server: Server, page: Found, move_in: dict[str, Move]) -> tuple[str, int | None, list[Json]] | None:
    """An open page counts as the editor has it. Raises FileError."""
    move = move_in.get(server.client.folder_of(page.path))
    buffer = server.buffer_at(page.path)
    if move is None or (buffer is not None and buffer.refusal):
        return None
    if buffer is not None:
        edits = move.mend(buffer.document.text, page.path, page.settings).edits
        return (buffer.uri, buffer.version, buffer.text_edits(edits)) if edits else None
    file = read_file(page.path)
    edits = move.mend(file.text, page.path, page.settings).edits
    if not edits:
        return None
    if not _editors_read_alike(file):
        raise FileError(page.path, "is not UTF-8, so an editor could damage it; `html-nesting-ls relink` is safe")
    buffer = Buffer(server.client, page.settings, uri_of(page.path), file.text)
    return buffer.uri, None, buffer.text_edits(edits)


def _editors_read_alike(file: TextFile) -> bool:
    """They heed a BOM, but no `<meta charset>`."""
    return file.encoding.startswith("utf-16") or file.data.removeprefix(b"\xef\xbb\xbf") == file.text.encode()
