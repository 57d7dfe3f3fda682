"""Slow work, done in turns between the messages."""

import logging
from collections import deque
from collections.abc import Callable
from time import perf_counter

from pygls.exceptions import JsonRpcException, JsonRpcInternalError, JsonRpcRequestCancelled

from html_nesting_ls.server.connection import Connection
from html_nesting_ls.server.replies import Steps, outdated

_TURN_SECONDS = 0.003

logger = logging.getLogger(__name__)


class Job:
    """It reads the buffer at `uri`, if any, and answers `request_id`, if any."""

    def __init__(self, steps: Steps[object], uri: str = "", request_id: object = None) -> None:
        self.steps = steps
        self.uri = uri
        self.request_id = request_id


class Jobs:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._waiting: deque[Job] = deque()

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def start(self, job: Job) -> None:
        """Its first turn is now, and is all that most jobs need."""
        self._waiting.appendleft(job)
        self.take_turn()

    def take_turn(self) -> None:
        job = self._waiting.popleft()
        deadline = perf_counter() + _TURN_SECONDS
        try:
            while perf_counter() < deadline:
                next(job.steps)
        except StopIteration as done:
            if job.request_id is not None:
                self._connection.respond(job.request_id, done.value)
        except Exception as error:
            self._refuse(job, as_refusal(error))
        else:
            self._waiting.append(job)

    def cancel(self, request_id: object) -> None:
        self._end(lambda job: job.request_id == request_id, JsonRpcRequestCancelled)

    def cancel_all(self) -> None:
        self._end(lambda job: True, JsonRpcRequestCancelled)

    def outdate(self, uri: str) -> None:
        """End the jobs that read this buffer: it is about to change."""
        self._end(lambda job: job.uri == uri, outdated)

    def _end(self, chosen: Callable[[Job], bool], reason: Callable[[], JsonRpcException]) -> None:
        for job in [job for job in self._waiting if chosen(job)]:
            self._waiting.remove(job)
            self._refuse(job, reason())

    def _refuse(self, job: Job, error: JsonRpcException) -> None:
        if job.request_id is not None:
            self._connection.refuse(job.request_id, error)


def as_refusal(error: Exception) -> JsonRpcException:
    if isinstance(error, JsonRpcException):
        return error
    logger.error("A bug in html-nesting-ls; please report it", exc_info=error)
    return JsonRpcInternalError(f"A bug in html-nesting-ls; please report it: {error!r}")
