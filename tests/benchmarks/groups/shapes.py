"""Hostile shapes under a memory cap of 2 GB: the time at 10 MB over the time at 1 MB."""

import random
import subprocess
from itertools import count

from editor import Buffer, Editor
from harness import Row, against

MEMORY_CAP = 2_000_000_000
SMALL, LARGE = 1_000_000, 10_000_000
MOST_GROWTH = 15
PATIENCE = 60


def filled(size, unit, start=""):
    return start + unit * (size // len(unit))


def numbered(size, unit):
    """`unit` over and over, each time with another number in place of its N."""
    units = (unit.replace("N", f"{number:07}") for number in count())
    return "".join(next(units) for _ in range(size // (len(unit) + 6)))


def nested_branches(size):
    opening = numbered(size * 3 // 5, "{% if aN %}<div>")
    return opening + "</div>{% endif %}" * opening.count("<div>")


SHAPES = {
    "openers.html": lambda size: filled(size, "<div>"),
    "stray-closers.html": lambda size: filled(size, "</div>"),
    "crossed-tags.html": lambda size: filled(size, "<b><i></b></i>"),
    "one-tag-ends-all.html": lambda size: "<li>" + "<div>" * (size // 200) + filled(size, "<i>a</i>", "<li>"),
    "endless-attribute.html": lambda size: filled(size, "word ", '<a href="'),
    "endless-attributes.html": lambda size: "<a" + numbered(size, ' aN="b"'),
    "endless-comment.html": lambda size: filled(size, "word > word -- ", "<!--"),
    "less-than-signs.html": lambda size: filled(size, "<"),
    "nested-branches.jinja": nested_branches,
    "unterminated-blocks.jinja": lambda size: numbered(size, "{% if aN %}<p>text"),
    "unterminated-delimiters.jinja": lambda size: filled(size, "{% if a <b>{{ c "),
    "random-bytes.html": lambda size: random.Random(0).randbytes(size),
}


def rows(bench):
    ways = {"`check`": check, "`fix --guess`": fix, "the server": serve}
    for name, make in bench.chosen(SHAPES).items():
        contents = [make(size // 10 if bench.quick else size) for size in (SMALL, LARGE)]
        for way, measure in ways.items():
            what = f"{name} through {way}"
            try:
                short, long = (measure(bench, bench.write(name, content)) for content in contents)
                yield Row(what, long / short, at_most=MOST_GROWTH, detail=against(long, short))
            except subprocess.TimeoutExpired:
                yield Row(what, float("inf"), at_most=MOST_GROWTH, detail=f"not done in {PATIENCE} s")
            except RuntimeError as error:
                yield Row(what, float("inf"), at_most=MOST_GROWTH, detail=" ".join(str(error).split()))


def check(bench, page):
    return bench.run([*bench.command, "check", page], memory_cap=MEMORY_CAP, timeout=PATIENCE)


def fix(bench, page):
    return bench.run([*bench.command, "fix", "--guess", page], memory_cap=MEMORY_CAP, timeout=PATIENCE)


def serve(bench, page):
    """Opening the page, and a keystroke at its start, in its middle and at its end."""
    with Editor([*bench.command, "serve"], bench.scratch, memory_cap=MEMORY_CAP, patience=PATIENCE) as editor:
        buffer = Buffer(editor, page, page.read_text("utf-8", "replace"))
        offsets = (len(buffer.text), len(buffer.text) // 2, 0)
        return buffer.open_seconds + sum(buffer.replace(offset, offset, "x") for offset in offsets)
