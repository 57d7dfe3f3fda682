"""A progress bar, on a terminal and only once a run has proved long."""

import sys
import time

lazy from rich.console import Console
lazy from rich.progress import BarColumn, MofNCompleteColumn, TimeRemainingColumn
lazy from rich.progress import Progress as Bar

from html_nesting_ls.cli.console import is_terminal

PATIENCE = 0.5
REDRAW_INTERVAL = 0.1


class Progress:
    def __init__(self, total: int | None) -> None:
        self._total = total
        self._done = 0
        self._due = time.monotonic() + PATIENCE if is_terminal(sys.stderr) else float("inf")
        self._bar: Bar | None = None

    def advance(self) -> None:
        self._done += 1
        if time.monotonic() < self._due or (self._total is not None and self._done >= self._total):
            return
        self._due = time.monotonic() + REDRAW_INTERVAL
        self._bar = self._bar or _new_bar(self._total)
        self._bar.update(self._bar.task_ids[0], completed=self._done)
        self._bar.start()
        self._bar.refresh()

    def hide(self) -> None:
        """Make room for other output; the next `advance` may draw again."""
        if self._bar is not None and self._bar.live.is_started:
            self._bar.stop()


def _new_bar(total: int | None) -> Bar:
    bar = Bar(
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        # A drawing thread would make it unsafe to fork.
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", total=total)
    return bar
