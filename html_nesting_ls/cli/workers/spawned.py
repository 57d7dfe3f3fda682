"""Workers where there is no safe `fork`."""

from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from html_nesting_ls.cli.report import Report
from html_nesting_ls.cli.workers import Job
from html_nesting_ls.workspace.finding import Found


def run_batches(job: Job, batches: Sequence[Sequence[Found]], workers: int) -> Iterator[list[Report] | None]:
    done = 0
    while done < len(batches):
        pool = ProcessPoolExecutor(workers, get_context("spawn"))
        try:
            for reports in pool.map(partial(_work, job), batches[done:]):
                done += 1
                yield reports
        except BrokenExecutor:
            # The death of one worker ends them all.
            done += 1
            yield None
        finally:
            pool.shutdown(cancel_futures=True)


def _work(job: Job, batch: Sequence[Found]) -> list[Report]:
    return [job(file) for file in batch]
