"""Does a job on many files: on every core where that pays, and in this process where it does not."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence

from html_nesting_ls.cli.report import Report
from html_nesting_ls.workspace.finding import Found, shown_path

Job = Callable[[Found], Report]
# Runs each batch in one of so many processes, and yields its reports in order: None if the process died.
Pool = Callable[[Job, Sequence[Sequence[Found]], int], Iterator[list[Report] | None]]

# Forking is unsafe on macOS and missing on Windows.
CAN_FORK = sys.platform == "linux"
# The bytes that a worker must have to check to repay its start.
WORK_PER_WORKER = 400_000 if CAN_FORK else 10_000_000
# What opening a file costs, in the same unit.
WORK_PER_FILE = 10_000
BATCHES_PER_WORKER = 32
# Windows can wait for no more.
MOST_WORKERS = 61


def run_job(job: Job, files: Sequence[Found], most_workers: int = 0) -> Iterator[Report]:
    """The reports, in the order of `files`. `job` must be picklable, and safe to repeat."""
    workers = _workers_worth_starting(files, min(most_workers or _cores(), len(files), MOST_WORKERS))
    if workers < 2:
        return map(job, files)
    if CAN_FORK:
        from html_nesting_ls.cli.workers.forked import run_batches
    else:
        from html_nesting_ls.cli.workers.spawned import run_batches
    return run_in_pool(run_batches, job, files, workers)


def run_in_pool(pool: Pool, job: Job, files: Sequence[Found], workers: int) -> Iterator[Report]:
    size = len(files) // min(workers * BATCHES_PER_WORKER, 1000) + 1
    batches = [files[start : start + size] for start in range(0, len(files), size)]
    for batch, reports in zip(batches, pool(job, batches, workers), strict=True):
        if reports is not None:
            yield from reports
            continue
        # One file took the process down, most likely for its memory. The others deserve their check.
        for file in batch:
            (alone,) = pool(job, [[file]], 1)
            yield from alone or [Report(shown_path(file.path), "the process that worked on it was killed")]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _workers_worth_starting(files: Sequence[Found], most: int) -> int:
    work = len(files) * WORK_PER_FILE
    for file in files:
        if most < 2 or work >= most * WORK_PER_WORKER:
            return most
        try:
            work += os.path.getsize(file.path)
        except (OSError, ValueError):
            continue
    return min(most, work // WORK_PER_WORKER)
