"""What the server offers, and which function answers each message."""

from collections.abc import Callable
from typing import Any

from lsprotocol import types

from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.client import Client
from html_nesting_ls.server.features import (
    closing,
    code_actions,
    definition,
    diagnostics,
    document_links,
    file_renames,
    folding,
    highlight,
    inlay_hints,
    outline,
    reloading,
    renaming,
    selection,
    sync,
)
from html_nesting_ls.server.replies import Json
from html_nesting_ls.server.state import Server

NOTIFICATIONS: dict[str, Callable[[Server, Any], None]] = {
    types.CANCEL_REQUEST: lambda server, params: server.jobs.cancel(params.id),
    types.TEXT_DOCUMENT_DID_CHANGE: sync.did_change,
    types.TEXT_DOCUMENT_DID_CLOSE: sync.did_close,
    types.TEXT_DOCUMENT_DID_OPEN: sync.did_open,
    types.TEXT_DOCUMENT_DID_SAVE: reloading.files_changed,
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: reloading.did_change_configuration,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: reloading.files_changed,
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: reloading.did_change_folders,
}

# The answer is null for a document that is not open, or is refused.
DOCUMENT_REQUESTS: dict[str, Callable[[Server, Buffer, Any], object]] = {
    types.TEXT_DOCUMENT_CODE_ACTION: code_actions.actions,
    types.TEXT_DOCUMENT_COMPLETION: closing.complete_end_tag,
    types.TEXT_DOCUMENT_DEFINITION: definition.other_end,
    types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT: highlight.pair,
    types.TEXT_DOCUMENT_DOCUMENT_LINK: document_links.links,
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: outline.symbols,
    types.TEXT_DOCUMENT_FOLDING_RANGE: folding.ranges,
    types.TEXT_DOCUMENT_INLAY_HINT: inlay_hints.hints,
    types.TEXT_DOCUMENT_LINKED_EDITING_RANGE: renaming.linked_ranges,
    types.TEXT_DOCUMENT_ON_TYPE_FORMATTING: closing.write_end_tag,
    types.TEXT_DOCUMENT_PREPARE_RENAME: renaming.prepare,
    types.TEXT_DOCUMENT_RENAME: renaming.rename,
    types.TEXT_DOCUMENT_SELECTION_RANGE: selection.ranges,
}

REQUESTS: dict[str, Callable[[Server, Any], object]] = {
    types.CODE_ACTION_RESOLVE: code_actions.resolve,
    types.DOCUMENT_LINK_RESOLVE: document_links.resolve,
    types.TEXT_DOCUMENT_DIAGNOSTIC: diagnostics.pull,
    types.WORKSPACE_WILL_RENAME_FILES: file_renames.will_rename,
}


def capabilities(client: Client) -> Json:
    """Plain data: preparing the converter for these types would take a fifth of the start."""
    offered = {
        "positionEncoding": client.encoding,
        "textDocumentSync": {"openClose": True, "change": types.TextDocumentSyncKind.Incremental, "save": True},
        "codeActionProvider": {"codeActionKinds": code_actions.KINDS, "resolveProvider": True},
        "completionProvider": {"triggerCharacters": ["/"]},
        "definitionProvider": True,
        "documentHighlightProvider": True,
        "documentLinkProvider": {"resolveProvider": True},
        "documentOnTypeFormattingProvider": {"firstTriggerCharacter": ">"},
        "documentSymbolProvider": True,
        "foldingRangeProvider": True,
        "inlayHintProvider": True,
        "linkedEditingRangeProvider": True,
        "renameProvider": {"prepareProvider": True},
        "selectionRangeProvider": True,
        "workspace": {
            "workspaceFolders": {"supported": True, "changeNotifications": True},
            "fileOperations": {"willRename": {"filters": [{"scheme": "file", "pattern": {"glob": "**"}}]}},
        },
    }
    if client.pulls:
        offered["diagnosticProvider"] = {"interFileDependencies": False, "workspaceDiagnostics": False}
    return offered
