"""A changed setting, settings file or link target takes effect without a restart."""

from lsprotocol import types

from html_nesting_ls.server.configuration import Configuration, EditorSettings
from html_nesting_ls.server.features import diagnostics
from html_nesting_ls.server.state import Server
from html_nesting_ls.server.uris import path_of
from html_nesting_ls.server.watching import WatchedDisk


def did_change_configuration(server: Server, params: types.DidChangeConfigurationParams) -> None:
    if params.settings:
        take_editor_settings(server, params.settings)


def take_editor_settings(server: Server, sent: object) -> None:
    try:
        editor = EditorSettings(sent)
    except ValueError as error:
        server.complain(str(error))
        return
    if vars(editor) != vars(server.configuration.editor):
        _reconfigure(server, editor)


def did_change_folders(server: Server, params: types.DidChangeWorkspaceFoldersParams) -> None:
    removed = {path_of(folder.uri) for folder in params.event.removed}
    added = [path for folder in params.event.added if (path := path_of(folder.uri))]
    server.client.folders = [path for path in server.client.folders if path not in removed] + added


def files_changed(server: Server, params: object) -> None:
    look_for_changes(server)


def look_for_changes(server: Server) -> None:
    if server.configuration.watch.has_changed():
        _reconfigure(server, server.configuration.editor)
    elif server.disk.watch.has_changed():
        server.disk = WatchedDisk(server.configuration.finder)
        for buffer in server.buffers.values():
            if buffer.settings.links:
                buffer.links_are_checked = False
                diagnostics.announce(server, buffer)


def _reconfigure(server: Server, editor: EditorSettings) -> None:
    server.configuration = Configuration(editor, server.complain)
    server.disk = WatchedDisk(server.configuration.finder)
    for buffer in server.buffers.values():
        server.jobs.outdate(buffer.uri)
        buffer.configure(server.configuration.settings_for(buffer.path), buffer.document.text)
        diagnostics.announce(server, buffer)
    if server.buffers and server.client.refreshes_hints:
        server.connection.request(types.WORKSPACE_INLAY_HINT_REFRESH)
