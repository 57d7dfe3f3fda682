"""What the features share."""

import logging
from collections.abc import Iterable

from lsprotocol import types

from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.client import Client
from html_nesting_ls.server.configuration import Configuration, EditorSettings
from html_nesting_ls.server.connection import Connection
from html_nesting_ls.server.jobs import Jobs
from html_nesting_ls.server.replies import Json
from html_nesting_ls.server.watching import WatchedDisk
from html_nesting_ls.workspace.settings import TOOL_NAME

# A URI, the version that its edits are for, and the edits.
type Change = tuple[str, int | None, list[Json]]

logger = logging.getLogger(__name__)


class Server:
    def __init__(self, connection: Connection, jobs: Jobs, client: Client) -> None:
        self.connection = connection
        self.jobs = jobs
        self.client = client
        self.buffers: dict[str, Buffer] = {}
        # The buffers whose diagnostics have changed since the editor last heard, by URI.
        self.unpublished: dict[str, Buffer] = {}
        self.configuration = Configuration(EditorSettings(), self.complain)
        self.disk = WatchedDisk(self.configuration.finder)

    def buffer_at(self, path: str) -> Buffer | None:
        return next((buffer for buffer in self.buffers.values() if buffer.path == path), None)

    def workspace_edit(self, changes: Iterable[Change]) -> Json:
        if not self.client.checks_versions:
            return {"changes": {uri: edits for uri, _, edits in changes}}
        return {
            "documentChanges": [
                {"textDocument": {"uri": uri, "version": version}, "edits": edits} for uri, version, edits in changes
            ]
        }

    def complain(self, message: str) -> None:
        logger.error("%s", message)
        shown = types.ShowMessageParams(types.MessageType.Error, f"{TOOL_NAME}: {message}")
        self.connection.notify(types.WINDOW_SHOW_MESSAGE, shown)
