"""The stack checker's loop. It drives the tokenizer, and hands whatever is not plain to the rules."""

from typing import TYPE_CHECKING, Final

from html_nesting_ls.nesting import branches, closers, conflicts, merging, openers, page, paths, pieces
from html_nesting_ls.nesting import context as c
from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.doubt import Doubt
from html_nesting_ls.nesting.fault import Fault
from html_nesting_ls.nesting.guards import UNKNOWN
from html_nesting_ls.nesting.listener import TagListener
from html_nesting_ls.nesting.pieces import Piece
from html_nesting_ls.nesting.reuse import Reuse
from html_nesting_ls.nesting.stack import Stack
from html_nesting_ls.nesting.state import MOST_FAULTS, State
from html_nesting_ls.nesting.vocabulary import (
    MATH,
    NO_TAG,
    OPTIONAL_END,
    RAW_TEXT,
    SELF_CLOSES,
    SVG,
    UNCERTAIN,
    VOID,
    Tag,
    Vocabulary,
)
from html_nesting_ls.syntax import tokenizer as t
from html_nesting_ls.syntax.attributes import attribute_value
from html_nesting_ls.syntax.characters import WHITESPACE, ascii_lower
from html_nesting_ls.syntax.dialect import REMARK, Step
from html_nesting_ls.syntax.source import Source

if TYPE_CHECKING:
    from mypy_extensions import i64

DIRECTIVE_PREFIX: Final = "html-nesting:"

_GRAIN: Final = 768
_MOST_DEPTH: Final = 100_000


def check(
    source: Source,
    vocabulary: Vocabulary,
    strict: bool = False,
    reuse: Reuse | None = None,
    listener: TagListener | None = None,
) -> Piece:
    """Check a whole source, skipping what `reuse` has of an earlier version."""
    stack = Stack(0, page.root_context(vocabulary), _GRAIN)
    checker = _Checker(State(source, vocabulary, stack, strict), reuse, listener)
    checker.read(0, source.length + 1)
    checker.finish(source.length)
    return stack.finish(source.length)


def innermost_open(source: Source, vocabulary: Vocabulary, offset: int, reuse: Reuse) -> str:
    """The name of the innermost written element that is open at `offset`; empty if there is none."""
    stack = Stack(0, page.root_context(vocabulary), _GRAIN)
    _Checker(State(source, vocabulary, stack, False), reuse, None).read(0, offset)
    for frame in stack.frames[stack.depth : 0 : -1]:
        is_written = frame.open_end > frame.start if frame.doubt is None else not frame.doubt.is_quiet()
        if is_written and frame.tag is not NO_TAG:
            return frame.tag.name
    return ""


def unfold_run(run: Piece, start: int, source: Source, vocabulary: Vocabulary) -> None:
    """Give a run its parts, by reading its text again."""
    end = start + run.length
    stack = Stack(start, run.context, 0)
    state = State(source, vocabulary, stack, False)
    _Checker(state, None, None).read(start, end)
    state.at = end
    state.end_down_to(0)
    unfolded = stack.finish(end)
    run.parts = unfolded.parts
    run.offsets = unfolded.offsets


class _Checker:
    def __init__(self, state: State, reuse: Reuse | None, listener: TagListener | None) -> None:
        self.state = state
        self.stack = state.stack
        self.token = state.token
        self.reuse = reuse
        self.listener = listener
        self.dialect = state.vocabulary.dialect
        self.has_verbatim_attribute = bool(self.dialect.verbatim_attribute)

    def read(self, position: i64, limit: i64) -> None:
        state, stack, token = self.state, self.stack, self.token
        vocabulary = state.vocabulary
        xml = self.dialect.xml
        while position < limit:
            context = stack.top.context
            token.allows_cdata = xml or context & c.FOREIGN_ON_TOP != 0
            token.verbatim = context & c.VERBATIM != 0
            kind = token.advance(position)
            if context & c.TEXT_MATTERS and token.start > position:
                self._text(position, min(token.start, limit))
            if kind == t.END_OF_FILE or token.start >= limit:
                return
            if kind == t.START_TAG:
                position = self._start_tag(vocabulary.of_token(token, token.start + 1))
            elif kind == t.END_TAG:
                tag = vocabulary.of_token(token, token.start + 2)
                top = stack.top
                is_plain = top.plain or (top.doubt is None and top.open_end > top.start)
                if top.tag is tag and is_plain and not token.unusual and not context & c.AT_HTML:
                    stack.pop(token.start, token.end, token.end)
                    if stack.top.doubt is not None:
                        self._begin(tag)
                        state.at = token.end
                        state.drop_closed()
                else:
                    self._begin(tag)
                    closers.close(state)
                    self._follow_hidden(token.steps, token.end)
                position = token.end
            else:
                position = self._other(kind)
            if stack.fault_count >= MOST_FAULTS or stack.depth >= _MOST_DEPTH:
                stack.consult(0)
                stack.mark(position, Fault(f.GAVE_UP, "", position, position))
                # What is open now may well be closed later.
                stack.fault_count = MOST_FAULTS
                return

    def finish(self, end: int) -> None:
        state, stack = self.state, self.stack
        state.subject = NO_TAG
        state.at = state.subject_start = state.subject_end = end
        stack.consult(0)
        while state.blocks:
            branches.abandon(state)
        page.imply_at_end(state)
        while stack.depth:
            top = stack.top
            if top.tag.name in ("html", "body") and self.token.templated:
                stack.mark(end, Fault(f.OPENED_ALONE, top.tag.name, top.start, top.open_end))
            page.imply_at_end(state)
            state.end_top(at_edge=True)

    def _begin(self, tag: Tag) -> None:
        state = self.state
        state.subject = tag
        state.at = state.subject_start = self.token.start
        state.subject_end = self.token.end

    def _text(self, start: int, end: int) -> None:
        text = self.token.slice(start, end)
        words = text.lstrip(WHITESPACE + "\ufeff")
        if words:
            state = self.state
            state.subject = NO_TAG
            state.at = state.subject_start = end - len(words)
            state.subject_end = state.at + len(words.splitlines()[0].rstrip() or words[0])
            openers.make_room(state)

    def _start_tag(self, tag: Tag) -> i64:
        stack, token = self.stack, self.token
        flags = tag.flags
        context = stack.top.context
        if token.self_closing and stack.top.tag is tag and not (flags | stack.top.flags) & SELF_CLOSES:
            self._begin(tag)
            if conflicts.has_slash_last(self.state):
                return token.end
        if context & tag.watch:
            self._begin(tag)
            flags = openers.make_room(self.state)
            if flags == openers.WAS_CLOSER:
                return token.end
            context = openers.inner_context(self.state, tag, flags)
            if context & c.AT_FOREIGN and not flags & (SVG | MATH):
                flags |= _foreign_root_flags(context)
        else:
            context = (context & tag.keeps) | tag.sets
            if context & c.AT_FOREIGN:
                flags |= _foreign_root_flags(context)
        if self.listener is not None and token.end > token.name_end + 1:
            self.listener.start_tag(tag.name, token.start, token.end, flags & (SVG | MATH) != 0)
        if token.unusual or (token.self_closing and not flags & (VOID | SELF_CLOSES)):
            return self._unusual_start_tag(tag, flags, context)
        if self.reuse is not None and (end := self._skip_reusable()):
            return end
        if flags & VOID or token.self_closing:
            stack.leaf(pieces.ELEMENT, tag, flags | VOID, token.start, token.end, True)
            return token.end
        return self._open(tag, flags, context)

    def _open(self, tag: Tag, flags: i64, context: i64) -> i64:
        stack, token = self.stack, self.token
        is_top_level_block = self.dialect.has_top_level_blocks and stack.top.context & c.ROOT_ON_TOP != 0
        if is_top_level_block and self.dialect.holds_other_language(token.slice(token.start, token.end)):
            flags |= RAW_TEXT
        if self.has_verbatim_attribute and self._turns_syntax_off():
            context |= c.VERBATIM
        stack.push(tag, token.start, token.end, context).flags = flags
        if not flags & RAW_TEXT:
            return token.end
        end = token.skip_raw_text(token.end, ascii_lower(tag.name))
        if token.unusual:
            stack.depend(token.reach)
            self._follow_hidden(token.steps, end)
        return end

    def _turns_syntax_off(self) -> bool:
        start_tag, name = self.token.slice(self.token.start, self.token.end), self.dialect.verbatim_attribute
        return name in start_tag and attribute_value(start_tag, name, self.dialect) is not None

    def _unusual_start_tag(self, tag: Tag, flags: int, context: int) -> int:
        state, stack, token = self.state, self.stack, self.token
        self._begin(tag)
        stack.depend(token.reach)
        steps = list(token.steps)
        is_broken = bool(token.missing)
        stays_open = not flags & VOID and not token.self_closing
        if is_broken:
            if not (flags & UNCERTAIN and self.dialect.unknown_tags_are_prose):
                state.report_missing()
        elif token.self_closing and not flags & (VOID | SELF_CLOSES):
            state.report(state.fault(f.SELF_CLOSING))
            stays_open = flags & OPTIONAL_END != 0 or (flags & RAW_TEXT != 0 and self._raw_text_is_closed(tag))
            if not stays_open:
                stack.leaf(pieces.ELEMENT, tag, flags | VOID, token.start, token.end, False)
                state.at = token.end
                # A browser keeps it open, and so may the author.
                paths.carry(state, Doubt(tag, UNKNOWN), stack.top.context)
                self._follow_hidden(steps, token.end)
                return token.end
        if not stays_open:
            stack.leaf(pieces.ELEMENT, tag, flags | VOID, token.start, token.end, False)
            self._follow_hidden(steps, token.end)
            return token.end
        depth = stack.depth
        stack.mark(token.start)
        end = self._open(tag, flags, context)
        stack.consult(depth)
        if is_broken and stack.depth > depth:
            state.doubt_at(depth + 1).guard = UNKNOWN
        self._follow_hidden(steps, end)
        return end

    def _raw_text_is_closed(self, tag: Tag) -> bool:
        end = self.token.skip_raw_text(self.token.end, tag.name)
        self.stack.depend(max(self.token.reach, end))
        return ascii_lower(self.token.slice(end, end + len(tag.name) + 2)) == "</" + tag.name

    def _other(self, kind: i64) -> i64:
        state, stack, token = self.state, self.stack, self.token
        construct = token.construct if kind == t.TEMPLATE else None
        regular = not token.unusual and kind != t.DOCTYPE
        if regular and self.reuse is not None and (end := self._skip_reusable()):
            return end
        self._begin(NO_TAG)
        if token.unusual:
            stack.depend(token.reach)
            if token.missing:
                state.report_missing()
        if kind == t.DOCTYPE:
            page.see_doctype(state)
        is_remark = kind == t.COMMENT or (construct is not None and construct.kind == REMARK)
        if is_remark and DIRECTIVE_PREFIX in token.slice(token.start, token.end):
            stack.mark(token.start, state.fault(f.DIRECTIVE, token.slice(token.start, token.end)))
            regular = False
        if construct is None:
            leaf = pieces.COMMENT if kind == t.COMMENT else pieces.CDATA if kind == t.CDATA else pieces.DOCTYPE
            stack.leaf(leaf, NO_TAG, 0, token.start, token.end, regular)
            self._follow_hidden(token.steps, token.end)
            return token.end
        prints = "<" in construct.prints
        if construct.steps:
            branches.follow(state, construct.steps, regular and not prints)
        else:
            stack.leaf(pieces.SYNTAX, NO_TAG, 0, token.start, token.end, regular and not prints)
        if prints:
            state.at = token.end
            merging.allow_for_printed(state, construct.prints)
        return token.end

    def _follow_hidden(self, steps: list[Step], at: int) -> None:
        if steps and not branches.leaves_flow_alone(steps):
            self.state.at = at
            self.stack.mark(at)
            branches.follow_hidden(self.state, steps)

    def _skip_reusable(self) -> i64:
        """The end of the old piece that starts with the token, now added; 0 if there is none."""
        assert self.reuse is not None
        stack = self.stack
        piece = self.reuse.piece_at(self.token.start, stack.top.context)
        if piece is None or stack.fault_count + piece.fault_count >= MOST_FAULTS:
            return 0
        stack.add(piece, self.token.start)
        stack.fault_count += piece.fault_count
        return self.token.start + piece.length


def _foreign_root_flags(context: i64) -> i64:
    return SELF_CLOSES | (SVG if context & c.AT_SVG else MATH)
