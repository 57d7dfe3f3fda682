"""Times html-nesting-ls beside its peers, and prints each figure with its target as a Markdown table.

    python3 tests/benchmarks [GROUP...]

It builds the checkout, and installs its peers and inputs, under --work. It needs Debian, npm and micromamba.
Exit status: 0 every target holds, 1 one is missed, 2 a group could not be measured.
"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import time
import traceback
from importlib import import_module
from pathlib import Path

import installing
from harness import Bench

HERE = Path(__file__).resolve().parent
GROUPS = sorted(path.stem for path in (HERE / "groups").glob("[a-z]*.py"))


def parse_arguments():
    parser = argparse.ArgumentParser("tests/benchmarks", None, __doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)} (default: all)")
    parser.add_argument("--work", type=Path, default=Path.home() / ".cache" / "html-nesting-ls-benchmarks")
    parser.add_argument("--inputs", type=Path, help="a folder with site/ and pages/ (default: unpacked from Debian)")
    parser.add_argument(
        "--templates", type=Path, action="append", help="a folder of Django or Jinja templates (default: from PyPI)"
    )
    parser.add_argument("--only", default="", metavar="WORD", help="of a group's inputs, those whose name holds WORD")
    parser.add_argument("--quick", action="store_true", help="fewer runs, for a rough figure")
    parser.add_argument("--no-build", action="store_true", help="time the package that this Python imports")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(sorted(unknown))}")
    return arguments


def print_group(name, arguments):
    """The exit status for this group."""
    started = time.monotonic()
    status = 0
    try:
        group = import_module(f"groups.{name}")
        print(
            f"\n## {name}\n\n{group.__doc__.strip()}\n\n| what | figure | target | detail |\n| --- | --- | --- | --- |"
        )
        with tempfile.TemporaryDirectory() as scratch:
            for row in group.rows(Bench(arguments, Path(scratch))):
                print(row, flush=True)
                status = max(status, int(row.missed))
    except Exception:
        traceback.print_exc()
        status = 2
    print(f"({name} took {time.monotonic() - started:.0f} s)", file=sys.stderr)
    return status


def main():
    arguments = parse_arguments()
    if not arguments.no_build:
        python = installing.compiled_checkout(arguments.work.resolve())
        os.execv(python, [python, HERE, *sys.argv[1:], "--no-build"])
    version = subprocess.check_output([*Bench.command, "--version"], text=True).strip()
    print(f"# {version}, Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
    return max([print_group(name, arguments) for name in arguments.groups or GROUPS])


sys.exit(main())
