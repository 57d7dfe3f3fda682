"""What the editor said of itself. It is read as plain data: an oddity in a part that we never use must do no harm."""

import os
from typing import Any

from html_nesting_ls.server.replies import Json
from html_nesting_ls.server.uris import path_of

_ENCODINGS = ("utf-8", "utf-16", "utf-32")


class Client:
    def __init__(self, params: Json) -> None:
        documents = _at(params, "capabilities.textDocument", dict)
        workspace = _at(params, "capabilities.workspace", dict)
        offered = _at(params, "capabilities.general.positionEncodings", list)
        self.encoding: str = next((each for each in offered if each in _ENCODINGS), "utf-16")
        # An empty table may arrive from Lua as a list.
        self.pulls = documents.get("diagnostic") is not None
        self.refreshes_diagnostics: bool = _at(workspace, "diagnostics.refreshSupport", bool)
        self.refreshes_hints: bool = _at(workspace, "inlayHint.refreshSupport", bool)
        self.checks_versions: bool = _at(workspace, "workspaceEdit.documentChanges", bool)
        self.resolves_edits = "edit" in _at(documents, "codeAction.resolveSupport.properties", list)
        self.nests_symbols: bool = _at(documents, "documentSymbol.hierarchicalDocumentSymbolSupport", bool)
        self.most_folds: int = _at(documents, "foldingRange.rangeLimit", int)
        # Against the protocol, these count no line at a CR on its own.
        self.ignores_lone_cr = _at(params, "clientInfo.name", str) in ("Neovim", "helix")
        self.process_id: int = _at(params, "processId", int)
        folders = [_at(folder, "uri", str) for folder in _at(params, "workspaceFolders", list)]
        self.folders = [path for uri in folders or [_at(params, "rootUri", str)] if (path := path_of(uri))]
        # An id that is unknown from the start belongs to another machine or container.
        self._watched = os.name == "posix" and self.process_id > 0 and _is_alive(self.process_id)

    def has_died(self) -> bool:
        """On Windows, the end of the input is the only sign."""
        return self._watched and not _is_alive(self.process_id)

    def folder_of(self, path: str) -> str:
        """The innermost workspace folder that holds `path`, or ""."""
        return max((each for each in self.folders if path.startswith(os.path.join(each, ""))), key=len, default="")


def _at(data: object, keys: str, kind: type) -> Any:
    """The value, or an empty one if it is absent or of another type."""
    for key in keys.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, kind) else kind()


def _is_alive(process_id: int) -> bool:
    try:
        os.kill(process_id, 0)
    except ProcessLookupError, OverflowError:
        return False
    except PermissionError:
        pass
    return True
