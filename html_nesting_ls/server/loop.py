"""The life of the server. Messages come first, then diagnostics, then slow work."""

import logging
from queue import Empty
from time import monotonic
from types import GeneratorType

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcServerNotInitialized,
)

from html_nesting_ls.server import routes
from html_nesting_ls.server.client import Client
from html_nesting_ls.server.connection import END_OF_INPUT, Connection
from html_nesting_ls.server.features import diagnostics, reloading
from html_nesting_ls.server.jobs import Job, Jobs, as_refusal
from html_nesting_ls.server.replies import Json
from html_nesting_ls.server.state import Server
from html_nesting_ls.version import VERSION
from html_nesting_ls.workspace.settings import TOOL_NAME

# How often to look whether the editor lives, and whether files have changed.
_LOOK_SECONDS = 1.0

logger = logging.getLogger(__name__)


class Loop:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._jobs = Jobs(connection)
        self._server: Server | None = None
        self._running = True
        self._is_shut_down = False
        self._next_look = 0.0

    def run(self) -> int:
        """Returns the exit status."""
        while self._running:
            try:
                self._step()
            except BrokenPipeError:
                break
            except Exception as error:
                as_refusal(error)
        return 0 if self._is_shut_down else 1

    def _step(self) -> None:
        inbox, server = self._connection.inbox, self._server
        if server is None or not inbox.empty():
            self._receive(inbox.get())
        elif server.unpublished:
            diagnostics.publish_next(server)
        elif monotonic() >= self._next_look:
            self._next_look = monotonic() + _LOOK_SECONDS
            self._running = not server.client.has_died()
            reloading.look_for_changes(server)
        elif self._jobs:
            self._jobs.take_turn()
        else:
            try:
                self._receive(inbox.get(timeout=_LOOK_SECONDS))
            except Empty:
                pass

    def _receive(self, message: object) -> None:
        if message is END_OF_INPUT:
            self._running = False
        elif isinstance(message, JsonRpcException):
            self._connection.refuse(None, message)
        elif not isinstance(message, dict) or not isinstance(message.get("id"), int | str | None):
            self._connection.refuse(None, JsonRpcInvalidRequest())
        elif not isinstance(message.get("method"), str):
            if "result" not in message and "error" not in message:
                self._connection.refuse(message.get("id"), JsonRpcInvalidRequest())
        elif message.get("id") is None:
            self._notification(message["method"], message.get("params"))
        else:
            try:
                self._request(message["id"], message["method"], message.get("params"))
            except Exception as error:
                self._connection.refuse(message["id"], as_refusal(error))

    def _request(self, request_id: object, method: str, params: object) -> None:
        server = self._server
        result: object = None
        uri = ""
        if self._is_shut_down:
            raise JsonRpcInvalidRequest("The server is shut down.")
        if method == types.INITIALIZE:
            result = self._initialize(params)
        elif server is None:
            raise JsonRpcServerNotInitialized()
        elif method == types.SHUTDOWN:
            self._shut_down(server)
        elif method in routes.DOCUMENT_REQUESTS:
            typed = self._connection.typed_params(method, params)
            uri = typed.text_document.uri
            buffer = server.buffers.get(uri)
            if buffer is not None and not buffer.refusal:
                result = routes.DOCUMENT_REQUESTS[method](server, buffer, typed)
        elif method in routes.REQUESTS:
            result = routes.REQUESTS[method](server, self._connection.typed_params(method, params))
        else:
            raise JsonRpcMethodNotFound.of(method)
        if isinstance(result, GeneratorType):
            self._jobs.start(Job(result, uri, request_id))
        else:
            self._connection.respond(request_id, result)

    def _notification(self, method: str, params: object) -> None:
        if method == types.EXIT:
            self._running = False
        elif self._server is not None and not self._is_shut_down and method in routes.NOTIFICATIONS:
            try:
                routes.NOTIFICATIONS[method](self._server, self._connection.typed_params(method, params))
            except JsonRpcInvalidParams as error:
                logger.error("Passed over a faulty notification: %s", error.message)

    def _initialize(self, params: object) -> Json:
        if self._server is not None:
            raise JsonRpcInvalidRequest("The server is initialized already.")
        if not isinstance(params, dict):
            raise JsonRpcInvalidParams("initialize: the params must be an object")
        self._server = Server(self._connection, self._jobs, Client(params))
        reloading.take_editor_settings(self._server, params.get("initializationOptions"))
        capabilities = routes.capabilities(self._server.client)
        return {"capabilities": capabilities, "serverInfo": {"name": TOOL_NAME, "version": VERSION}}

    def _shut_down(self, server: Server) -> None:
        self._is_shut_down = True
        while server.unpublished:
            diagnostics.publish_next(server)
        self._jobs.cancel_all()
        server.buffers.clear()
