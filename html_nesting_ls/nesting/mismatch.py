"""A closer that does not match the innermost element: which one mistake explains it best?

Each explanation leaves a different stack, and so predicts different closers to come.
"""

from typing import Final

from html_nesting_ls.nesting import elements
from html_nesting_ls.nesting.lookahead import FILE_ENDS, NEAR, TOO_FAR
from html_nesting_ls.nesting.pieces import ROOT
from html_nesting_ls.nesting.spelling import is_slip_for, stands_in_sentence
from html_nesting_ls.nesting.state import DEEPEST_SEARCH, State, is_certain, needs_closer, opener_of
from html_nesting_ls.nesting.vocabulary import OPTIONAL_END, Tag
from html_nesting_ls.syntax.source import NOT_LEADING

INNER_UNCLOSED: Final = 0
CLOSER_STRAY: Final = 1
CROSSED: Final = 2
MISNAMED: Final = 3

_MOST_CLOSERS_READ: Final = 8
# Every keystroke pays for this while a new element is still open.
_FARTHEST: Final = 40_000


class Explanation:
    def __init__(self, kind: int, depth: int, skipped: int = -1) -> None:
        self.kind = kind
        # The frame that the next closer should be for, and one that will get none.
        self.depth = depth
        self.skipped = skipped
        # After the closer that the author wrote for the element that was crossed.
        self.point = 0


def explain(state: State, inner: int, partner: int) -> Explanation:
    """`inner` is the depth of the element in the way; `partner` that of one of the closer's name, or -1."""
    alive = _by_likelihood(state, inner, partner)
    lookahead = state.look_ahead(state.token.end, NEAR)
    lookahead.open_names = state.stack.top.context
    extended = False
    closers_read = 0
    while len(alive) > 1 and closers_read < _MOST_CLOSERS_READ:
        closer = state.next_closer(lookahead)
        if closer is TOO_FAR:
            if extended or not _worth_reading_far(state, inner, alive):
                break
            lookahead.extend(_FARTHEST)
            extended = True
            continue
        closers_read += 1
        right = [explanation for explanation in alive if _predicts(state, explanation, closer, lookahead.position)]
        if not right:
            break
        alive = right
        if closer is FILE_ENDS:
            break
    for explanation in alive:
        if explanation.kind != CROSSED or explanation.point:
            return explanation
    return Explanation(INNER_UNCLOSED, partner - 1)


def is_mentioned(state: State, depth: int) -> bool:
    """`<p>Use the <div> element.</p>`"""
    frame = state.stack.frames[depth]
    if frame.tag.name not in elements.ENDS_PARAGRAPH or not stands_in_sentence(
        state.source, opener_of(frame), frame.tag.name
    ):
        return False
    state.stack.consult(0)
    return _follows_paragraph(state, 0)


def _by_likelihood(state: State, inner: int, partner: int) -> list[Explanation]:
    stack, name = state.stack, state.subject.name
    inner_name = stack.frames[inner].tag.name
    content_start = opener_of(stack.frames[inner])[1]
    stray, misnamed = Explanation(CLOSER_STRAY, stack.depth), Explanation(MISNAMED, inner - 1)
    if partner < 0 and name == "p" and inner_name in elements.BLOCKS and _follows_paragraph(state, content_start):
        return [stray]
    stack.consult(max((inner if partner < 0 else partner) - 1, 0))
    indent = state.source.indent_at(state.token.start)
    inner_indent = state.source.indent_at(opener_of(stack.frames[inner])[0])
    if partner < 0:
        if is_slip_for(name, inner_name) and (name not in elements.KNOWN or name in elements.HEADINGS):
            return [misnamed, stray]
        is_far = state.token.start - content_start > NEAR and (indent == NOT_LEADING or indent != inner_indent)
        return [stray] if is_far and name in elements.KNOWN else [stray, misnamed]
    unclosed, crossed = Explanation(INNER_UNCLOSED, partner - 1), Explanation(CROSSED, stack.depth, partner)
    if inner_name not in elements.BLOCKS and name not in elements.BLOCKS:
        return [unclosed, crossed, stray, misnamed]
    if NOT_LEADING < indent < inner_indent:
        return [unclosed, stray, crossed]
    if NOT_LEADING < inner_indent < indent:
        return [stray, unclosed, crossed, misnamed]
    return [unclosed, stray, crossed, misnamed]


def _follows_paragraph(state: State, earliest: int) -> bool:
    """Whether a `<p>` stands shortly before the closer, which is then left over from it and no slip."""
    before = state.source.slice(max(earliest, state.token.start - NEAR), state.token.start).lower()
    return before.count("<p>") + before.count("<p ") > before.count("</p>")


def _worth_reading_far(state: State, inner: int, alive: list[Explanation]) -> bool:
    """Only a long element can hide its closer far away, and layout may have told already."""
    frame = state.stack.frames[inner]
    if frame.tag.name in elements.PHRASING or all(explanation.kind != CLOSER_STRAY for explanation in alive):
        return False
    if state.subject.flags & OPTIONAL_END:
        return False
    indent = state.source.indent_at(state.token.start)
    return not NOT_LEADING < indent < state.source.indent_at(opener_of(frame)[0])


def _predicts(state: State, explanation: Explanation, closer: Tag, after_closer: int) -> bool:
    stack = state.stack
    for depth in range(explanation.depth, max(explanation.depth - DEEPEST_SEARCH, -1), -1):
        frame = stack.frames[depth]
        stack.consult(depth)
        if frame.kind == ROOT:
            return closer is FILE_ENDS
        if depth == explanation.skipped:
            continue
        if frame.tag is closer:
            explanation.depth = depth - 1
            if depth > explanation.skipped:
                explanation.point = after_closer
            return True
        if needs_closer(frame) and is_certain(frame):
            return False
    return False
