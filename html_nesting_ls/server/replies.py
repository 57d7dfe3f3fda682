"""What a handler returns: a result, or the steps that lead to one."""

import json
from collections.abc import Generator
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

type Json = dict[str, Any]

# Work that grows with the page yields often. At each yield a keystroke may be served, which ends the work.
type Steps[Result] = Generator[None, None, Result]

_BATCH = 500


class LongList:
    """A result that is encoded while it grows, since encoding it in one go would hold up a keystroke."""

    def __init__(self) -> None:
        self._encoded: list[str] = []
        self._batch: list[Json] = []

    def append(self, item: Json) -> None:
        self._batch.append(item)
        if len(self._batch) == _BATCH:
            self._encode_batch()

    def encoded(self) -> str:
        if self._batch:
            self._encode_batch()
        return f"[{','.join(self._encoded)}]"

    def _encode_batch(self) -> None:
        self._encoded.append(json.dumps(self._batch, separators=(",", ":"))[1:-1])
        self._batch.clear()


def outdated() -> JsonRpcException:
    return JsonRpcException("The document has changed since.", types.LSPErrorCodes.ContentModified.value)


def failed(reason: str) -> JsonRpcException:
    return JsonRpcException(reason, types.LSPErrorCodes.RequestFailed.value)
