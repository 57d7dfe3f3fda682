"""One pass of the checker: what its rules share, and the moves that they all make."""

from typing import TYPE_CHECKING, Final

from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.blocks import Block
from html_nesting_ls.nesting.context import STRAYED, loosened
from html_nesting_ls.nesting.doubt import Doubt
from html_nesting_ls.nesting.fault import Fault, Span
from html_nesting_ls.nesting.feasibility import Feasibility
from html_nesting_ls.nesting.guards import ALWAYS, Guard
from html_nesting_ls.nesting.lookahead import Lookahead
from html_nesting_ls.nesting.pieces import ELEMENT, GROUP
from html_nesting_ls.nesting.spelling import is_placeholder
from html_nesting_ls.nesting.stack import OPEN_ENDED, Frame, Stack
from html_nesting_ls.nesting.vocabulary import NO_TAG, OPTIONAL_END, UNCERTAIN, Tag, Vocabulary
from html_nesting_ls.syntax.source import Source
from html_nesting_ls.syntax.tokenizer import Tokenizer

if TYPE_CHECKING:
    from mypy_extensions import i64

# No search goes further down the stack, so that deep input stays linear.
DEEPEST_SEARCH: Final = 256
# Past this many faults the rest of the file goes unchecked, which bounds memory.
MOST_FAULTS: Final = 200_000


class State:
    def __init__(self, source: Source, vocabulary: Vocabulary, stack: Stack, strict: bool) -> None:
        self.source = source
        self.vocabulary = vocabulary
        self.stack = stack
        self.strict = strict
        self.token = Tokenizer(source, vocabulary.dialect)
        self.blocks: list[Block] = []
        # The text up to here has its place in the tree; what is implied or reported goes here.
        self.at: i64 = 0
        # The tag or text being placed.
        self.subject: Tag = NO_TAG
        self.subject_start: i64 = 0
        self.subject_end: i64 = 0
        self._lookahead: Lookahead | None = None
        self._feasibility = Feasibility(source)

    def fault(self, code: int, detail: str = "") -> Fault:
        """A fault that stands on the subject."""
        return Fault(code, self.subject.name, self.subject_start, self.subject_end, detail)

    def report(self, fault: Fault) -> None:
        if self.stack.fault_count < MOST_FAULTS:
            self.stack.mark(self.at, fault)

    def report_missing(self) -> None:
        """Report the token that the tokenizer had to cut short."""
        fault = Fault(f.UNTERMINATED, self.subject.name, self.token.start, self.token.end, self.token.missing)
        fault.point = self.token.missing_at
        self.report(fault)

    def is_at_placeholder(self) -> bool:
        return self.subject is NO_TAG and is_placeholder(self.source.slice(self.subject_start, self.subject_end))

    def report_misplaced(self, reason: str, depth: int = -1) -> None:
        # A tag that is still being typed has been reported already.
        if self.token.missing and self.subject_start == self.token.start:
            return
        fault = self.fault(f.MISPLACED, reason)
        if depth > 0:
            frame = self.stack.frames[depth]
            self.stack.consult(depth)
            fault.against(frame.tag.name, *opener_of(frame))
        self.report(fault)

    def stray_into(self, tag: Tag = NO_TAG) -> None:
        """Wrap misplaced content, so that all of it is one fault. A closer of `tag` ends the wrapper."""
        self.stack.depend(0, self.subject.watch | STRAYED)
        context = loosened(self.stack.top.context) | STRAYED | tag.name_bit
        self.stack.push_unwritten(tag, self.at, context, GROUP).flags = OPTIONAL_END

    def imply(self, name: str) -> Frame:
        tag = self.vocabulary.named(name)
        return self.stack.push_unwritten(tag, self.at, (self.stack.top.context & tag.keeps) | tag.sets)

    def look_ahead(self, position: int, distance: int) -> Lookahead:
        if self._lookahead is None:
            self._lookahead = Lookahead(self.source, self.vocabulary)
        self._lookahead.start(position, distance)
        return self._lookahead

    def next_closer(self, lookahead: Lookahead, landmarks: bool = False) -> Tag:
        tag = lookahead.next_closer(landmarks)
        self.stack.depend(lookahead.reach, lookahead.asked)
        return tag

    def doubt_at(self, depth: int) -> Doubt:
        frame = self.stack.frames[depth]
        self.stack.consult(depth)
        frame.plain = False
        if frame.doubt is None:
            frame.doubt = Doubt(frame.tag, ALWAYS)
            frame.doubt.flags = frame.flags
            if frame.open_end > frame.start:
                frame.doubt.openers.append((frame.start, frame.open_end))
        return frame.doubt

    def end_top(self, reach: i64 = OPEN_ENDED, at_edge: bool = False) -> None:
        """End the innermost element, whose closer is not written here."""
        frame = self.stack.top
        if needs_closer(frame):
            doubt = self.doubt_at(self.stack.depth)
            if not at_edge or doubt.passed_over:
                doubt.block_name = ""  # its parent ends in this file, so no other half can close it
            self.report_unclosed(doubt, frame.start, at_edge)
        elif self.strict and frame.doubt is None and frame.flags & OPTIONAL_END and frame.open_end > frame.start:
            fault = Fault(f.OMITTED, frame.tag.name, frame.start, frame.open_end)
            fault.point = self.at
            self.report(fault)
        self.note_pair(frame.doubt)
        self.stack.pop(self.at, self.at, reach)

    def end_down_to(self, depth: int) -> None:
        while self.stack.depth > depth:
            self.end_top()

    def close_top(self) -> None:
        """End the innermost element with the token."""
        frame = self.stack.top
        if frame.doubt is not None:
            frame.doubt.closers.append((self.token.start, self.token.end))
            self.note_pair(frame.doubt)
        frame.kind = ELEMENT
        self.stack.pop(self.token.start, self.token.end, self.token.end)
        self.at = self.token.end

    def drop_closed(self) -> None:
        """Take off the elements that closers elsewhere have ended on every path."""
        while self.stack.top.doubt is not None and self.stack.top.doubt.guard.is_never():
            self.stack.mark(self.at)
            self.end_top()

    def note_pair(self, doubt: Doubt | None) -> None:
        if doubt is not None and doubt.openers and doubt.closers:
            note = Fault(f.PAIR, doubt.tag.name, *doubt.openers[0])
            note.openers = tuple(doubt.openers)
            note.closers = tuple(doubt.closers)
            self.stack.mark(self.at, note)

    def can_happen(self, guard: Guard) -> bool:
        self.stack.consult(0)
        return self._feasibility.can_happen(guard, self.blocks)

    def report_unclosed(self, doubt: Doubt, content_start: int, at_edge: bool) -> None:
        always = doubt.guard.is_always()
        if doubt.closers and not always:
            if self.can_happen(doubt.guard):
                opener, closer = doubt.inner_opener or doubt.openers[0], doubt.inner_closer or doubt.closers[0]
                fault = Fault(f.OPEN_ON_SOME_PATH, doubt.tag.name, *opener)
                fault.branch = doubt.branches.get(closer[0], fault.branch)
                fault.at_edge = at_edge
                self.report(fault.against(doubt.tag.name, *closer))
            return
        for opener in doubt.openers[:1] if always else doubt.openers:
            fault = Fault(f.UNCLOSED, doubt.tag.name, *opener)
            if doubt.shared:
                fault.openers = tuple(doubt.openers)
                fault.point = content_start
            else:
                fault.branch = doubt.branches.get(opener[0], fault.branch)
            fault.at_edge = at_edge
            fault.block_name = doubt.block_name
            self.report(fault.against(self.subject.name, self.subject_start, self.subject_end))


def needs_closer(frame: Frame) -> bool:
    if frame.flags & (OPTIONAL_END | UNCERTAIN) or frame.tag is NO_TAG:
        return False
    return frame.doubt is None or not frame.doubt.is_quiet()


def is_certain(frame: Frame) -> bool:
    """Whether the element is open on every path, and meant to be."""
    doubt = frame.doubt
    return doubt is None or ((doubt.shared or not doubt.carried) and doubt.guard.is_always())


def opener_of(frame: Frame) -> Span:
    if frame.doubt is not None and frame.doubt.openers:
        return frame.doubt.openers[0]
    return frame.start, frame.open_end
