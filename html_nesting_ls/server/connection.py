"""The wire. This is the only file that reaches into pygls's private parts.

pygls frames, types and serialises the messages. The dispatching is ours: its own leaves some requests unanswered,
keeps something of every edit, and cannot pause a slow request.
"""

import json
from collections.abc import Callable
from itertools import count
from logging import CRITICAL, Logger
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, BinaryIO

from cattrs import Converter, transform_error
from lsprotocol import types
from pygls import io_
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcParseError
from pygls.protocol import JsonRPCProtocol, default_converter
from pygls.server import JsonRPCServer

from html_nesting_ls.server.replies import Json, LongList

END_OF_INPUT = object()

_LARGEST_INTEGER = 2**31 - 1


class Connection:
    """`inbox` receives each message as plain data, an exception for one that is not JSON, and END_OF_INPUT."""

    def __init__(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        self.inbox: SimpleQueue[object] = SimpleQueue()
        self._request_ids = count(1)
        self._converter = _converter()
        self._writer = io_.StdoutWriter(outgoing)
        self._protocol = _Protocol(self._converter, self.inbox.put)
        self._protocol.set_writer(self._writer)
        Thread(target=self._read, args=(incoming,), daemon=True).start()

    def typed_params(self, method: str, params: object) -> Any:
        """Raises JsonRpcInvalidParams."""
        kind: Any = types.METHOD_TO_TYPES[method][2]
        try:
            return self._converter.structure(params, kind)
        except Exception as error:
            raise JsonRpcInvalidParams(f"{method}: {'; '.join(transform_error(error, 'params'))}") from None

    def notify(self, method: str, params: object) -> None:
        self._protocol._send_data({"jsonrpc": "2.0", "method": method, "params": params})

    def request(self, method: str) -> None:
        """For a request that has no parameters, and whose answer does not matter."""
        self._protocol._send_data({"jsonrpc": "2.0", "id": next(self._request_ids), "method": method})

    def respond(self, request_id: object, result: object) -> None:
        if isinstance(result, LongList):
            body = f'{{"jsonrpc":"2.0","id":{json.dumps(request_id)},"result":{result.encoded()}}}'.encode()
            self._writer.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        else:
            self._protocol._send_data({"jsonrpc": "2.0", "id": request_id, "result": result})

    def refuse(self, request_id: object, error: JsonRpcException) -> None:
        self._protocol._send_data({"jsonrpc": "2.0", "id": request_id, "error": error.to_response_error()})

    def _read(self, incoming: BinaryIO) -> None:
        # pygls would log a traceback for each message that is not JSON.
        silent = Logger(__name__, CRITICAL)
        try:
            io_.run(Event(), incoming, self._protocol, silent, self._not_json)
        finally:
            self.inbox.put(END_OF_INPUT)

    def _not_json(self, error: Exception, source: object) -> None:
        self.inbox.put(JsonRpcParseError(f"The message is not JSON: {error}"))


class _Protocol(JsonRPCProtocol):
    """Hands on what is read, as it is."""

    def __init__(self, converter: Converter, deliver: Callable[[object], None]) -> None:
        super().__init__(JsonRPCServer(JsonRPCProtocol, lambda: converter), converter)
        self._deliver = deliver

    def structure_message(self, data: Json) -> Json:
        return data

    def handle_message(self, message: object) -> None:
        self._deliver(message)


def _converter() -> Converter:
    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    # These two also get the enums, and leave them plain: a value from a later protocol must be let through.
    converter.register_structure_hook(int, lambda value, kind: value if isinstance(value, int) else int(value))
    converter.register_structure_hook(str, _string)
    converter.register_structure_hook(types.Position, _position)
    return converter


def _string(value: object, kind: object) -> str:
    """cattrs would turn null into the text "None"."""
    if not isinstance(value, str):
        raise TypeError("expected a string")
    return value


def _position(value: Json, kind: object) -> types.Position:
    """Some editors mean the end of a line by the largest number that they know."""
    line, character = (min(max(int(value[key]), 0), _LARGEST_INTEGER) for key in ("line", "character"))
    return types.Position(line, character)
