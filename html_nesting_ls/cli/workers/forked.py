"""Workers by `fork`. Importing multiprocessing alone would take a tenth of the time of checking a large site."""

import os
import pickle
import select
import signal
from collections.abc import Iterator, Sequence
from typing import NoReturn

from html_nesting_ls.cli.report import Report
from html_nesting_ls.cli.workers import Job
from html_nesting_ls.workspace.finding import Found

TICKET_SIZE = 2
LENGTH_SIZE = 8


def run_batches(job: Job, batches: Sequence[Sequence[Found]], workers: int) -> Iterator[list[Report] | None]:
    # A worker that is free takes the number of its next batch from this pipe.
    tickets, ticket_inlet = os.pipe()
    os.write(ticket_inlet, b"".join(index.to_bytes(TICKET_SIZE) for index in range(len(batches))))
    os.close(ticket_inlet)
    running: dict[int, int] = {}
    done: dict[int, list[Report]] = {}
    try:
        for _ in range(workers):
            outlet, inlet = os.pipe()
            if (process := os.fork()) == 0:
                # With no reader left, a worker whose parent has died ends at its next write.
                for descriptor in (outlet, *running):
                    os.close(descriptor)
                _work(job, batches, tickets, inlet)
            os.close(inlet)
            running[outlet] = process
        for index in range(len(batches)):
            while index not in done and running:
                for outlet in select.select(list(running), [], [])[0]:
                    if message := _receive(outlet):
                        done.update(pickle.loads(message))
                    else:
                        _reap(outlet, running.pop(outlet))
            yield done.pop(index, None)
    finally:
        os.close(tickets)
        for process in running.values():
            os.kill(process, signal.SIGTERM)
        for outlet, process in running.items():
            _reap(outlet, process)


def _work(job: Job, batches: Sequence[Sequence[Found]], tickets: int, inlet: int) -> NoReturn:
    try:
        # An exception lets a write that is under way remove its draft.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with open(inlet, "wb") as parent:
            while ticket := os.read(tickets, TICKET_SIZE):
                index = int.from_bytes(ticket)
                message = pickle.dumps({index: [job(file) for file in batches[index]]})
                parent.write(len(message).to_bytes(LENGTH_SIZE) + message)
                parent.flush()
    finally:
        os._exit(0)


def _receive(outlet: int) -> bytes:
    """The next message; nothing once the worker has ended."""
    return _read_exactly(outlet, int.from_bytes(_read_exactly(outlet, LENGTH_SIZE)))


def _read_exactly(outlet: int, length: int) -> bytes:
    parts = []
    while length:
        if not (part := os.read(outlet, min(length, 1 << 16))):
            return b""
        parts.append(part)
        length -= len(part)
    return b"".join(parts)


def _reap(outlet: int, process: int) -> None:
    os.close(outlet)
    os.waitpid(process, 0)
