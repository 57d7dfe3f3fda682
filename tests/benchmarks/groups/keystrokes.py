"""The server while someone types, from a change to its diagnostics. The floor is a pygls server that does nothing."""

import os
import random
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

import pages
from editor import Buffer, Editor
from harness import Row, against, duration
from installing import CHECKOUT

FLOOR = (sys.executable, Path(__file__).parent.parent / "floor_server.py")
ELEMENT = '<div class="new"><em>ok</em></div>'
WORDS = "a few more words "
MOST_FOR_MARKUP = {"100k": 1.5, "750k": 3, "1700k": 3, "5900k": 3}


class Typing:
    """At random spots: deletes a closer, puts it back, types an element after it, and prose into that."""

    def __init__(self, buffer):
        self.buffer = buffer
        self.prose = []
        self.markup = []
        self.faults = 0

    def at(self, start, end):
        buffer = self.buffer
        closer, before = buffer.text[start:end], places(buffer)
        self.markup.append(buffer.replace(start, end, ""))
        self.faults += places(buffer) == before
        self.markup.append(buffer.replace(start, start, closer))
        self.markup += buffer.type(end, ELEMENT)
        self.prose += buffer.type(end + ELEMENT.index("ok"), WORDS)

    def compare_with_fresh(self, start, end):
        self.buffer.replace(start, end, "")
        fresh = Buffer(self.buffer.editor, self.buffer.path.with_stem("fresh"), self.buffer.text)
        self.faults += places(fresh) != places(self.buffer)


def places(buffer):
    return [(diagnostic["range"], diagnostic["code"]) for diagnostic in buffer.diagnostics]


def type_into(bench, *paths, command=None, env=None):
    """A Typing for each page and one for the floor. They take turns at each spot, so that drift hits all alike."""
    with ExitStack() as stack:
        editors = [stack.enter_context(Editor(command or serve(bench), bench.scratch, env=env)) for _ in paths]
        editors.append(stack.enter_context(Editor(FLOOR, bench.scratch)))
        typings = [Typing(Buffer(*each)) for each in zip(editors, (*paths, bench.pages["100k"]), strict=True)]
        spots = 4 if bench.quick else 12
        # Later spots go first, so that typing moves none of those to come.
        closers = [
            sorted(random.Random(0).sample(pages.block_closers(each.buffer.text), spots + 1), reverse=True)
            for each in typings
        ]
        for spot in range(spots):
            for typing, spans in zip(typings, closers, strict=True):
                typing.at(*spans[spot])
        for typing, spans in zip(typings[:-1], closers, strict=False):
            typing.compare_with_fresh(*spans[-1])
    return typings


def serve(bench):
    return [*bench.command, "serve"]


def rows(bench):
    parts = {"sizes": page_sizes, "kinds": page_kinds, "open": opening, "uncompiled": uncompiled}
    for part in bench.chosen(parts).values():
        yield from part(bench)


def ratio(what, seconds, yardstick, at_most=None):
    return Row(what, seconds / yardstick, at_most=at_most, detail=against(seconds, yardstick))


def p95(times):
    return quantiles(times, n=20)[-1]


def faults(typings):
    return Row("deletions unnoticed, or unlike a fresh check", sum(each.faults for each in typings), "", at_most=0)


def page_sizes(bench):
    *typings, floor = type_into(bench, *bench.pages.values())
    least = median(floor.prose + floor.markup)
    for size, typing in zip(bench.pages, typings, strict=True):
        yield ratio(f"prose keystroke at {size}, over the floor", median(typing.prose), least, 1.5)
        yield ratio(f"markup keystroke at {size}, over the floor", median(typing.markup), least, MOST_FOR_MARKUP[size])
        yield ratio(f"its p95 at {size}", p95(typing.markup), least, 15)
    yield ratio("prose keystroke at 5900k, over 100k", median(typings[-1].prose), median(typings[0].prose), 2)
    yield faults(typings)


def page_kinds(bench):
    kinds = {
        "the 5.9 MB page minified": ("5900k", pages.minified),
        "the 5.9 MB page with text that is not ASCII": ("5900k", pages.not_ascii),
        "the 750 kB page as a template of 1 MB": ("750k", pages.as_template),
    }
    checked = []
    for kind, (size, convert) in kinds.items():
        page = bench.write("converted.html", convert(bench.pages[size].read_text("utf-8")))
        ours, plain, _ = type_into(bench, page, bench.pages[size])
        yield ratio(f"prose keystroke on {kind}, over the plain page", median(ours.prose), median(plain.prose), 2)
        yield ratio("markup keystroke on the same", median(ours.markup), median(plain.markup), 2)
        yield ratio("its p95", p95(ours.markup), p95(plain.markup))
        checked.append(ours)
    yield faults(checked)


def opening(bench):
    page = bench.pages["5900k"]
    tidy = [bench.peer("tidy"), "-q", "-e", page]
    laps = []
    for _ in range(3 if bench.quick else 7):
        with Editor(serve(bench), bench.scratch) as ours:
            opened, megabytes = Buffer(ours, page).open_seconds, ours.megabytes()
        with Editor(FLOOR, bench.scratch) as floor:
            floor_opened = Buffer(floor, page).open_seconds
        tidied = bench.run(tidy, statuses=(0, 1, 2))
        laps.append((ours.start_seconds, floor.start_seconds, opened, floor_opened, tidied, megabytes))
    start, floor_start, opened, floor_opened, tidied, megabytes = map(median, zip(*laps, strict=True))
    yield ratio("start, to the `initialize` reply, over the floor", start, floor_start, 1.2)
    detail = f"{against(opened, tidied)}; the floor takes {duration(floor_opened)}"
    yield Row("opening the 5.9 MB page, over tidy's time on it", opened / tidied, at_most=1 / 3, detail=detail)
    yield Row("the server's peak memory with that page open", megabytes, "MB", at_most=150)


def uncompiled(bench):
    source = [sys.executable, "-m", "html_nesting_ls", "serve"]
    environment = os.environ | {"PYTHONPATH": str(CHECKOUT)}
    ours, floor = type_into(bench, bench.pages["750k"], command=source, env=environment)
    least = median(floor.prose + floor.markup)
    yield ratio("uncompiled, keystroke p95 at 750k, over the floor", p95(ours.prose + ours.markup), least, 25)
    yield ratio("the same for markup alone", p95(ours.markup), least, 25)
    yield Row("uncompiled, opening that page", ours.buffer.open_seconds * 1000, "ms")
