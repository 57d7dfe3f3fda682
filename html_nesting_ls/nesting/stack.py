"""The stack of open elements, which turns what it closes into pieces.

A short, faultless element allocates nothing: it only lengthens its parent's current run.
"""

from typing import TYPE_CHECKING, Final

from html_nesting_ls.nesting.context import ALWAYS_ASKED
from html_nesting_ls.nesting.doubt import Doubt
from html_nesting_ls.nesting.fault import PAIR, Fault
from html_nesting_ls.nesting.pieces import ELEMENT, MARK, ROOT, RUN, Piece, bundle
from html_nesting_ls.nesting.vocabulary import NO_TAG, Tag

if TYPE_CHECKING:
    from mypy_extensions import i64

_UNCONSULTED: Final = 1 << 40
# The reach of an element that ends only because its parent does.
OPEN_ENDED: Final = 1 << 40


class Frame:
    """An open element or template block. Frames are pooled: `Stack.pop` clears what `push` does not set."""

    def __init__(self) -> None:
        self.kind: i64 = ELEMENT
        self.tag: Tag = NO_TAG
        self.flags: i64 = 0
        self.start: i64 = 0
        self.open_end: i64 = 0
        self.context: i64 = 0
        self.run_start: i64 = -1
        self.run_end: i64 = 0
        self.run_asks: i64 = 0
        self.run_reach: i64 = 0
        # True while all the fields below are as they are here.
        self.plain = True
        self.parts: list[Piece] = []
        self.starts: list[int] = []
        self.asks: i64 = 0
        self.reach: i64 = 0
        # The depth of the outermost frame that a decision inside this one looked at or changed.
        self.consulted: i64 = _UNCONSULTED
        self.doubt: Doubt | None = None


class Stack:
    """Runs grow to `grain` characters; at 0, every token gets a piece."""

    def __init__(self, start: int, context: int, grain: int) -> None:
        self.grain: i64 = grain
        self.top = Frame()
        self.top.kind = ROOT
        self.top.plain = False
        self.top.start = self.top.open_end = start
        self.top.context = context
        self.frames = [self.top]
        self.depth: i64 = 0
        self.fault_count: i64 = 0

    def push(self, tag: Tag, start: i64, open_end: i64, context: i64) -> Frame:
        self.depth += 1
        if self.depth == len(self.frames):
            self.frames.append(Frame())
        frame = self.top = self.frames[self.depth]
        frame.tag = tag
        frame.flags = tag.flags
        frame.start = start
        frame.open_end = open_end
        frame.context = context
        frame.run_start = -1
        frame.run_asks = frame.run_reach = 0
        return frame

    def push_unwritten(self, tag: Tag, at: int, context: int, kind: int = ELEMENT) -> Frame:
        """Open a frame that has no start tag of its own."""
        frame = self.push(tag, at, at, context)
        frame.kind = kind
        self.consult(self.depth - 1)
        return frame

    def pop(self, close_start: i64, end: i64, reach: i64) -> None:
        """Close the top frame. `reach` is how far the text that ended it goes."""
        frame = self.top
        self.depth -= 1
        parent = self.top = self.frames[self.depth]
        if frame.plain and end - frame.start < self.grain:
            self._lengthen_run(frame.start, end, (frame.run_asks & frame.tag.keeps) | frame.tag.watch, reach)
            return
        piece = self._finish(frame, close_start, end)
        piece.context = parent.context
        piece.reach = max(frame.reach, end if reach == OPEN_ENDED else reach) - frame.start
        piece.reusable = reach != OPEN_ENDED and frame.consulted > self.depth
        parent.consulted = min(parent.consulted, frame.consulted)
        self.add(piece, frame.start)
        frame.kind = ELEMENT
        frame.plain = True
        frame.parts = []
        frame.starts = []
        frame.asks = frame.reach = 0
        frame.consulted = _UNCONSULTED
        frame.doubt = None

    def finish(self, end: int) -> Piece:
        return self._finish(self.top, end, end)

    def leaf(self, kind: i64, tag: Tag, flags: i64, start: i64, end: i64, regular: bool) -> None:
        """Add a token with no content. A `regular` one depends on nothing but its text and context."""
        if regular and self.grain:
            self._lengthen_run(start, end, tag.watch, end)
            return
        piece = Piece(kind, end - start)
        piece.tag = tag
        piece.flags = flags
        piece.context = self.top.context
        piece.asks = tag.watch | ALWAYS_ASKED
        piece.reusable = regular
        self.add(piece, start)

    def add(self, piece: Piece, start: i64) -> None:
        frame = self.top
        self._end_run(frame)
        frame.plain = False
        frame.parts.append(piece)
        frame.starts.append(start)
        frame.asks |= piece.asks
        frame.reach = max(frame.reach, start + piece.reach)

    def mark(self, at: int, fault: Fault | None = None) -> None:
        piece = Piece(MARK, 0)
        if fault is not None:
            piece.fault = fault.shifted(-at)
            if fault.code >= PAIR:
                piece.note_count = 1
            else:
                piece.fault_count = 1
                self.fault_count += 1
        self.add(piece, at)

    def consult(self, depth: int) -> None:
        """Record that what happens here depends on, or changes, the frames from `depth` up."""
        self.top.plain = False
        self.top.consulted = min(self.top.consulted, depth)

    def depend(self, reach: int, asks: int = 0) -> None:
        """Record that what happens here depends on the text up to `reach`, and on the context."""
        self.top.plain = False
        self.top.reach = max(self.top.reach, reach)
        self.top.asks |= asks

    def ask(self, bits: i64) -> None:
        """As `depend` for the context alone, which a run can record too."""
        self.top.run_asks |= bits

    def change_context(self, depth: int, context: int, at: int) -> None:
        frame = self.frames[depth]
        self._end_run(frame)
        frame.context = context
        self.consult(depth)
        self.mark(at)

    def _lengthen_run(self, start: i64, end: i64, asks: i64, reach: i64) -> None:
        frame = self.top
        if frame.run_start < 0:
            frame.run_start = start
        frame.run_end = end
        frame.run_asks |= asks
        frame.run_reach = reach
        if end - frame.run_start >= self.grain:
            self._end_run(frame)

    def _end_run(self, frame: Frame) -> None:
        if frame.run_start < 0:
            return
        run = Piece(RUN, frame.run_end - frame.run_start)
        run.open_length = 0
        run.context = frame.context
        run.asks = frame.run_asks | ALWAYS_ASKED
        run.reusable = frame.run_reach != OPEN_ENDED
        if run.reusable:
            run.reach = frame.run_reach - frame.run_start
            frame.reach = max(frame.reach, frame.run_reach)
        frame.plain = False
        frame.parts.append(run)
        frame.starts.append(frame.run_start)
        frame.asks |= run.asks
        frame.run_start = -1
        frame.run_asks = 0

    def _finish(self, frame: Frame, close_start: int, end: int) -> Piece:
        self._end_run(frame)
        piece = Piece(frame.kind, end - frame.start)
        piece.tag = frame.tag
        piece.flags = frame.flags
        piece.open_length = frame.open_end - frame.start
        piece.close_length = end - close_start
        piece.asks = ((frame.asks | frame.run_asks) & frame.tag.keeps) | frame.tag.watch | ALWAYS_ASKED
        if frame.parts:
            parts, starts = bundle(frame.parts, frame.starts)
            piece.adopt(parts, starts, frame.start)
        return piece
