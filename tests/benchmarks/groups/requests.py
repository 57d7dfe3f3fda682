"""Each request of the server on a small and a large page, what a slow one costs a keystroke, and growth over time."""

import random
import select
import time
from functools import partial
from statistics import median

import pages
from editor import Buffer, Editor
from harness import Row, against

CAPABILITIES = {
    "textDocument": {
        "codeAction": {"resolveSupport": {"properties": ["edit"]}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    },
    "workspace": {"workspaceEdit": {"documentChanges": True}},
}
SIZES = ("100k", "5900k")
WHOLE_PAGE = ("documentLink", "documentSymbol", "foldingRange", "inlayHint")
HELD_TO_TWICE = ("documentHighlight", "linkedEditingRange", "completion", "codeAction")


class PacedEditor(Editor):
    def request(self, method, params):
        # Finding a position in a large page uses up this process's time slice; on a busy machine the reply would wait.
        time.sleep(0.01)
        return super().request(method, params)

    def wait_a_while_for(self, seconds, method, params):
        self._send({"id": "impatient", "method": method, "params": params})
        if select.select([self._server.stdout], [], [], seconds)[0]:
            self._await(lambda message: True)


def rows(bench):
    parts = {"position": at_a_position, "page": on_the_whole_page, "waits": waits, "growth": growth, "move": moving}
    for part in bench.chosen(parts).values():
        yield from part(bench)


def started(bench):
    return PacedEditor([*bench.command, "serve"], bench.scratch, CAPABILITIES)


def params(buffer, start, end=None, **more):
    """What any request about this place may need."""
    position = buffer.position(start)
    span = {"start": position, "end": position if end is None else buffer.position(end)}
    place = {"textDocument": {"uri": buffer.uri}, "position": position, "positions": [position], "range": span}
    return place | {"context": {"diagnostics": [], "triggerKind": 1}} | more


def answered(buffer, feature, asked):
    """The seconds to an answer that is not empty."""
    result, seconds = buffer.editor.request(f"textDocument/{feature}", asked)
    if not result:
        raise RuntimeError(f"{feature} gave nothing for {asked}")
    return seconds


def around_a_closer(buffer, start, end):
    """Each request follows an edit, so that none finds its work done. The text ends as it began."""
    closer = buffer.text[start:end]
    for feature in (
        "documentHighlight",
        "linkedEditingRange",
        "definition",
        "prepareRename",
        "rename",
        "selectionRange",
    ):
        buffer.replace(start, end, closer)
        yield feature, answered(buffer, feature, params(buffer, start + 3, newName="nav"))
    buffer.replace(start, end, "</")
    yield "completion", answered(buffer, "completion", params(buffer, start + 2))
    buffer.replace(start, start + 2, "")
    unclosed = buffer.diagnostics[0]["range"]
    yield "codeAction", answered(buffer, "codeAction", params(buffer, start, range=unclosed))
    buffer.replace(start, start, closer + "<div>")
    options = {"tabSize": 2, "insertSpaces": True}
    yield "onTypeFormatting", answered(buffer, "onTypeFormatting", params(buffer, end + 5, ch=">", options=options))
    buffer.replace(end, end + 5, "")
    view = params(buffer, max(start - 2000, 0), end + 2000)
    yield "inlayHint for one screen", buffer.editor.request("textDocument/inlayHint", view)[1]


def at_a_position(bench):
    times = {}
    with started(bench) as first, started(bench) as second:
        buffers = [Buffer(editor, bench.pages[size]) for editor, size in zip((first, second), SIZES, strict=True)]
        spots = [random.Random(0).sample(pages.block_closers(each.text), 7 if bench.quick else 25) for each in buffers]
        for spans in zip(*spots, strict=True):
            for index, span in enumerate(spans):
                for feature, seconds in around_a_closer(buffers[index], *span):
                    times.setdefault(feature, ([], []))[index].append(seconds)
    for feature, laps in times.items():
        small, large = map(median, laps)
        most = 2 if feature in HELD_TO_TWICE else None
        yield Row(f"`{feature}` at 5900k, over 100k", large / small, at_most=most, detail=against(large, small))


def on_the_whole_page(bench):
    for size in SIZES:
        with started(bench) as editor:
            buffer = Buffer(editor, bench.pages[size])
            end = pages.block_closers(buffer.text)[0][1]
            buffer.replace(end, end, "</img>")
            everything = params(buffer, 0, len(buffer.text))
            fix_all = everything | {"context": {"diagnostics": [], "only": ["source.fixAll"]}}
            asks = {f"`{feature}`": partial(answered, buffer, feature, everything) for feature in WHOLE_PAGE}
            for name, ask in (asks | {"fix all": partial(answered, buffer, "codeAction", fix_all)}).items():
                laps = []
                for _ in range(3):
                    buffer.replace(0, 0, "")
                    laps.append(ask())
                yield Row(f"{name} at {size}", median(laps) * 1000, "ms")
            yield Row(f"the server's peak memory after those at {size}", editor.megabytes(), "MB")


def waits(bench):
    for feature in WHOLE_PAGE:
        with started(bench) as editor:
            buffer = Buffer(editor, bench.pages["5900k"])
            everything, middle = params(buffer, 0, len(buffer.text)), pages.block_closers(buffer.text)[100][1]
            laps = []
            for pause in (0, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5)[:: 3 if bench.quick else 1]:
                editor.wait_a_while_for(pause, f"textDocument/{feature}", everything)
                laps += buffer.type(middle, "x")
        yield Row(f"the longest wait of a keystroke behind `{feature}` at 5900k", max(laps) * 1000, "ms", at_most=100)


def growth(bench):
    with started(bench) as editor:
        buffer = Buffer(editor, bench.pages["100k"])
        closers, chance = pages.block_closers(buffer.text), random.Random(0)

        def megabytes_after(edits):
            for start, end in chance.choices(closers, k=edits // 2):
                closer = buffer.text[start:end]
                buffer.replace(start, end, "")
                buffer.replace(start, start, closer)
            return editor.megabytes("VmRSS")

        before, edits = megabytes_after(2), 1000 if bench.quick else 10_000
        yield Row(f"the server's growth over {edits:,} edits", megabytes_after(edits) - before, "MB", at_most=5)


def moving(bench):
    site = bench.site
    move = {"oldUri": (site / "library").as_uri(), "newUri": (site / "modules").as_uri()}
    with Editor([*bench.command, "serve"], site, CAPABILITIES) as editor:
        edit, seconds = editor.request("workspace/willRenameFiles", {"files": [move]})
    changed = f"{len(edit['documentChanges'])} pages change"
    yield Row("`willRenameFiles` for a folder of the site", seconds, "s", detail=changed)
