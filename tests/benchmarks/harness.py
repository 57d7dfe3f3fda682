"""What a group is given, and what it gives back.

A group is a module of `groups/` with a docstring and `rows(bench)`, which yields a Row for each figure.
"""

import resource
import statistics
import subprocess
import sys
import sysconfig
import time
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import installing

# A process inherits the peak memory of its parent, so a small one stands in between.
PEAK_PROBE = (
    "import os, sys; child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ)\n"
    "print(os.wait4(child, 0)[2].ru_maxrss, file=sys.stderr)"
)


@dataclass
class Row:
    what: str
    value: float
    unit: str = "×"
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @property
    def missed(self):
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)

    def __str__(self):
        unit = self.unit if self.unit in ("×", "%", "") else " " + self.unit
        bounds = (("≤", self.at_most), ("≥", self.at_least))
        target = ", ".join(f"{sign} {rounded(bound)}{unit}" for sign, bound in bounds if bound is not None)
        verdict = " **missed**" if self.missed else ""
        return f"| {self.what} | {rounded(self.value)}{unit} | {target}{verdict} | {self.detail} |"


class Bench:
    command = (str(Path(sysconfig.get_path("scripts"), "html-nesting-ls")),)

    def __init__(self, arguments, scratch):
        self.scratch = scratch
        self.quick = arguments.quick
        self._arguments = arguments
        self._work = arguments.work.resolve()

    @cached_property
    def _inputs(self):
        return (self._arguments.inputs or installing.debian_inputs(self._work)).resolve()

    @property
    def site(self):
        """The Python manual: 531 pages, 55 MB. A group that changes files works on a copy in `scratch`."""
        return self._inputs / "site"

    @cached_property
    def other_site(self):
        """SQLite's manual, which has real mistakes. Nothing is tuned to it."""
        return installing.other_site(self._work)

    @property
    def pages(self):
        return {size: self._inputs / "pages" / f"{size}.html" for size in installing.PAGES}

    @cached_property
    def templates(self):
        """Django and Jinja files."""
        folders = self._arguments.templates or [installing.pypi_templates(self._work)]
        return sorted(path.resolve() for folder in folders for path in folder.rglob("*.html"))

    def peer(self, name):
        """The executable of one of `installing.PEERS`, installed at its first use."""
        return installing.peer(self._work, name)

    def chosen(self, inputs):
        """The entries of a dictionary that --only asks for."""
        return {name: each for name, each in inputs.items() if self._arguments.only in name}

    def write(self, name, content):
        path = self.scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def run(self, command, statuses=(0, 1), memory_cap=None, timeout=None):
        """The seconds that a command takes. Its output is dropped; another exit status is an error."""
        started = time.perf_counter()
        with subprocess.Popen(
            command,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            cwd=self.scratch,
            preexec_fn=capping(memory_cap),
        ) as process:
            try:
                complaints = process.communicate(timeout=timeout)[1]
            finally:
                process.kill()
        seconds = time.perf_counter() - started
        if process.returncode not in statuses:
            raise RuntimeError(f"exit status {process.returncode}: {complaints.decode()[-300:].strip()}")
        return seconds

    def race(self, *entrants, runs=5, statuses=(0, 1)):
        """The median seconds of each entrant: a command or a function. They take turns, so drift hits all alike."""
        timers = [partial(timed, each) if callable(each) else partial(self.run, each, statuses) for each in entrants]
        laps = [[timer() for timer in timers] for _ in range(max(runs // 3, 1) if self.quick else runs)]
        return [statistics.median(times) for times in zip(*laps, strict=True)]

    def peak_megabytes(self, command):
        """Of the largest process that the command starts."""
        probe = [sys.executable, "-S", "-c", PEAK_PROBE, *command]
        run = subprocess.run(probe, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, cwd=self.scratch, check=True)
        return int(run.stderr.split()[-1]) * 1024 / 1e6


def timed(function):
    started = time.perf_counter()
    function()
    return time.perf_counter() - started


def capping(memory):
    """A `preexec_fn` that limits the address space to so many bytes."""
    return memory and partial(resource.setrlimit, resource.RLIMIT_AS, (memory, memory))


def rounded(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def duration(seconds):
    return f"{rounded(seconds)} s" if seconds >= 1 else f"{rounded(seconds * 1000)} ms"


def against(seconds, yardstick):
    return f"{duration(seconds)} against {duration(yardstick)}"
