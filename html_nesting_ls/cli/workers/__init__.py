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
BATCHES_PER_WORKER = 48
# The numbers of so many fit in the smallest pipe.
MOST_BATCHES = 1000
# Windows can wait for no more.
MOST_WORKERS = 61


def run_job(job: Job, files: Sequence[Found], most_workers: int = 0) -> Iterator[Report]:
    """The reports, in the order of `files`. `job` must be picklable, and safe to repeat."""
    most = min(most_workers or os.process_cpu_count() or 1, len(files), MOST_WORKERS)
    work = [WORK_PER_FILE + _size(file) for file in files] if most > 1 else []
    workers = min(most, sum(work) // WORK_PER_WORKER)
    if workers < 2:
        return map(job, files)
    if CAN_FORK:
        from html_nesting_ls.cli.workers.forked import run_batches
    else:
        from html_nesting_ls.cli.workers.spawned import run_batches
    return run_in_pool(run_batches, job, files, work, workers)


def run_in_pool(pool: Pool, job: Job, files: Sequence[Found], work: list[int], workers: int) -> Iterator[Report]:
    plan = _plan(work, min(workers * BATCHES_PER_WORKER, MOST_BATCHES))
    batches = [[files[index] for index in indexes] for indexes in plan]
    early: dict[int, Report] = {}
    due = 0
    for indexes, batch, reports in zip(plan, batches, pool(job, batches, workers), strict=True):
        early.update(zip(indexes, reports or _one_by_one(pool, job, batch), strict=True))
        while due in early:
            yield early.pop(due)
            due += 1


def _plan(work: list[int], most_batches: int) -> list[list[int]]:
    """The files' indexes in batches. A large file goes first and alone, or it could keep one worker busy to the end."""
    large = sum(work) // most_batches * 2
    rest = [index for index, amount in enumerate(work) if amount <= large]
    alone = [[index] for index, amount in enumerate(work) if amount > large]
    size = len(rest) // (most_batches - len(alone)) + 1
    return alone + [rest[start : start + size] for start in range(0, len(rest), size)]


def _one_by_one(pool: Pool, job: Job, batch: Sequence[Found]) -> Iterator[Report]:
    """One file took its process down, most likely for its memory. The others deserve their check."""
    for file in batch:
        (alone,) = pool(job, [[file]], 1)
        yield from alone or [Report(shown_path(file.path), "the process that worked on it was killed")]


def _size(file: Found) -> int:
    try:
        return os.stat(file.path).st_size
    except OSError, ValueError:
        return 0
