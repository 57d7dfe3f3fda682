"""An end tag that does not simply end the innermost element."""

from html_nesting_ls.nesting import context as c
from html_nesting_ls.nesting import elements, mismatch, page, paths
from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.doubt import Doubt
from html_nesting_ls.nesting.guards import ALWAYS, NEVER, UNKNOWN
from html_nesting_ls.nesting.lookahead import NEAR
from html_nesting_ls.nesting.pieces import BLOCK, ELEMENT, END_TAG
from html_nesting_ls.nesting.spelling import is_slip_for
from html_nesting_ls.nesting.stack import Frame
from html_nesting_ls.nesting.state import DEEPEST_SEARCH, State, is_certain, needs_closer, opener_of
from html_nesting_ls.nesting.vocabulary import (
    DYNAMIC,
    ENDS_OPTIONAL_CHILDREN,
    NO_TAG,
    OPTIONAL_END,
    UNCERTAIN,
    VOID,
    Tag,
)


def close(state: State) -> None:
    stack = state.stack
    if state.token.unusual:
        stack.depend(state.token.reach)
    if state.token.steps:
        # They are taken after the element has ended, so skipping it would lose them.
        stack.consult(0)
    if state.token.missing and not _mend_name(state):
        return
    tag = state.subject
    if tag.flags & VOID and stack.top.tag is not tag:
        stack.consult(stack.depth)
        if not _ends_link_of_feed(state):
            state.report(state.fault(f.VOID_END))
        _leave_loose(state)
        return
    if tag.name in page.FRAME_NAMES and state.vocabulary.implies_page:
        page.imply_for_closer(state)
    top = stack.top
    if top.tag.name in elements.COUNTERPARTS.get(tag.name, ()) and top.open_end > top.start:
        stack.consult(stack.depth)
        _misnamed(state, stack.depth)
        return
    arm = state.blocks[-1].depth if state.blocks else 0
    partner = _find_partner(state, tag)
    inner = _find_obstacle(state, max(partner, arm))
    if partner < 0 and _closes_by_another_name(state):
        return
    if inner < 0:
        _close_or_stray(state, partner, arm)
        return
    if partner < 0 and tag.name == "p" and mismatch.is_mentioned(state, inner):
        # The start tag ended the paragraph, and is the one mistake.
        state.end_down_to(inner - 1)
        _leave_loose(state)
        return
    explanation = mismatch.explain(state, inner, partner)
    if explanation.kind == mismatch.INNER_UNCLOSED:
        for frame in stack.frames[max(partner, arm) + 1 : stack.depth + 1]:
            if partner > arm and _is_left_open_by(frame, stack.frames[partner], tag):
                frame.flags &= ~OPTIONAL_END
        state.end_down_to(max(partner, arm))
        _close_or_stray(state, partner, arm)
    elif explanation.kind == mismatch.MISNAMED:
        _misnamed(state, inner)
    elif explanation.kind == mismatch.CROSSED:
        fault = state.fault(f.CROSSED).against(stack.frames[inner].tag.name, *opener_of(stack.frames[inner]))
        fault.point = explanation.point
        state.report(fault)
        _end_when_uncovered(state, partner, arm)
    else:
        state.report(state.fault(f.STRAY))
        _leave_loose(state)


def _ends_link_of_feed(state: State) -> bool:
    """A template may print RSS, whose `<link>` has content and no attributes."""
    if state.subject.name != "link" or state.vocabulary.implies_page:
        return False
    state.stack.consult(0)
    before = state.source.slice(max(state.token.start - NEAR, 0), state.token.start)
    return before.rpartition("<link")[2].startswith(">")


def _find_partner(state: State, tag: Tag) -> int:
    stack = state.stack
    stack.depend(0, tag.name_bit)
    if not stack.top.context & tag.name_bit:
        return -1
    lowest = max(stack.depth - DEEPEST_SEARCH, 0)
    for depth in range(stack.depth, lowest, -1):
        frame = stack.frames[depth]
        if frame.tag is tag and not (frame.doubt is not None and frame.doubt.guard.is_never()):
            stack.consult(depth)
            return depth
    stack.consult(lowest)
    return -1


def _find_obstacle(state: State, above: int) -> int:
    """The depth of the innermost element above `above` that the subject may not end; -1 if there is none."""
    stack = state.stack
    lowest = max(above, stack.depth - DEEPEST_SEARCH)
    for depth in range(stack.depth, lowest, -1):
        frame = stack.frames[depth]
        if is_certain(frame) and (needs_closer(frame) or _is_left_open_by(frame, stack.frames[above], state.subject)):
            stack.consult(depth)
            return depth
    stack.consult(lowest)
    return -1


def _is_left_open_by(frame: Frame, partner: Frame, closer: Tag) -> bool:
    """`<a><p>text</a>`: a browser does not end the paragraph there."""
    return (
        partner.tag is closer
        and frame.tag.name in elements.NEEDS_END_IN_PHRASING
        and not partner.flags & (ENDS_OPTIONAL_CHILDREN | UNCERTAIN)
        and partner.doubt is None
        and not frame.context & c.STRAYED
    )


def _close_or_stray(state: State, partner: int, arm: int) -> None:
    stack = state.stack
    if partner > arm:
        state.end_down_to(partner)
        paths.close_here(state)
        if state.subject.name == "html":
            page.finish_frame(state)
        state.drop_closed()
    elif arm:
        # Whether it has a partner outside is settled when the block ends.
        stack.consult(arm - 1)
        _leave_loose(state)
        paths.close_where(state, _as_doubt(state))
    else:
        paths.report_stray(state, _as_doubt(state), not page.starts_here(state))
        _leave_loose(state)


def _as_doubt(state: State) -> Doubt:
    closer = Doubt(state.subject, UNKNOWN if state.token.missing else ALWAYS)
    closer.closers.append((state.token.start, state.token.end))
    return closer


def _closes_by_another_name(state: State) -> bool:
    """Handle a closer that has no opener of its name, where a name is computed or an optional one misspelt."""
    stack, tag = state.stack, state.subject
    top = stack.top
    stack.consult(stack.depth)
    if top.flags & DYNAMIC and top.kind == ELEMENT:
        state.close_top()
    elif tag.flags & UNCERTAIN:
        _leave_loose(state)
        if tag.flags & DYNAMIC:
            _excuse_innermost(state)
    elif tag.name not in elements.KNOWN and not needs_closer(top) and _misspells_top(state):
        _misnamed(state, stack.depth)
    else:
        return False
    return True


def _misspells_top(state: State) -> bool:
    top = state.stack.top
    state.stack.consult(state.stack.depth)
    name = state.subject.name
    is_written = top.kind == ELEMENT and top.open_end > top.start
    return is_written and len(top.tag.name) > 1 and is_slip_for(name, top.tag.name)


def _misnamed(state: State, depth: int) -> None:
    frame = state.stack.frames[depth]
    state.end_down_to(depth)
    if not state.token.missing:
        state.report(state.fault(f.MISMATCHED).against(frame.tag.name, *opener_of(frame)))
    state.close_top()
    state.drop_closed()


def _end_when_uncovered(state: State, partner: int, arm: int) -> None:
    closer = _as_doubt(state)
    _leave_loose(state)
    if partner > arm:
        doubt = state.doubt_at(partner)
        doubt.guard = NEVER
        doubt.closers += closer.closers
    else:
        closer.guard = UNKNOWN
        paths.close_where(state, closer)


def _mend_name(state: State) -> bool:
    """For a closer that lacks its `>`: the name may run on into the text, or be unfinished.

    False if it fits no open element, and has been dealt with.
    """
    stack, token = state.stack, state.token
    typed = state.vocabulary.dialect.element_name(token.slice(token.start + 2, token.name_end))
    best: Frame | None = None
    for depth in range(stack.depth, max(stack.depth - 8, 0), -1):
        frame = stack.frames[depth]
        stack.consult(depth - 1)
        name = frame.tag.name
        if frame.kind == BLOCK:
            break
        if name and (typed.startswith(name) or name.startswith(typed)) and (best is None or name == typed):
            best = frame
        if needs_closer(frame) or (best is not None and best.tag.name == typed):
            break
    if best is not None and best.tag.name != typed:
        state.subject = best.tag
        token.missing = best.tag.name[len(typed) :] + token.missing
        token.end = token.missing_at = state.subject_end = min(token.end, token.start + 2 + len(best.tag.name))
    state.report_missing()
    if best is not None and len(typed) < len(best.tag.name):
        # It is still being typed, and may become any closer.
        _leave_loose(state)
        paths.close_where(state, Doubt(best.tag, UNKNOWN))
        return False
    if best is not None or (stack.top.context & state.subject.name_bit and _find_partner(state, state.subject) > 0):
        return True
    stack.depend(0, state.subject.name_bit)
    _leave_loose(state)
    _excuse_innermost(state)
    return False


def _excuse_innermost(state: State) -> None:
    stack = state.stack
    for depth in range(stack.depth, max(stack.depth - DEEPEST_SEARCH, 0), -1):
        stack.consult(depth - 1)
        if stack.frames[depth].tag is not NO_TAG and needs_closer(stack.frames[depth]):
            paths.close_where(state, Doubt(stack.frames[depth].tag, UNKNOWN))
            return


def _leave_loose(state: State) -> None:
    state.stack.leaf(END_TAG, state.subject, 0, state.token.start, state.token.end, False)
    state.at = state.token.end
