"""Pairs tags that are there on some paths through a template only."""

from typing import Final

from html_nesting_ls.nesting import context as c
from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.doubt import Doubt
from html_nesting_ls.nesting.fault import Fault
from html_nesting_ls.nesting.guards import ALWAYS, NEVER, UNKNOWN, Guard
from html_nesting_ls.nesting.page import FRAME_NAMES
from html_nesting_ls.nesting.passes import are_first_and_last, depends_on_pass
from html_nesting_ls.nesting.pieces import BLOCK, ELEMENT, GROUP
from html_nesting_ls.nesting.stack import OPEN_ENDED, Frame
from html_nesting_ls.nesting.state import DEEPEST_SEARCH, State, is_certain, needs_closer
from html_nesting_ls.nesting.vocabulary import MATH, OPTIONAL_END, SVG, TABLE_PART

_MOST_PASSED_OVER: Final = 16


def open_where(state: State, openers: list[Doubt]) -> None:
    """Open elements that a block has left open, outermost first."""
    stack = state.stack
    floor = max(stack.depth - DEEPEST_SEARCH, 0)
    for opener in openers:
        depth = _alternative_to(state, opener, floor)
        if depth < 0:
            carry(state, opener)
            floor = stack.depth
            continue
        floor = depth
        doubt = state.doubt_at(depth)
        doubt.guard = doubt.guard.either(opener.guard)
        doubt.openers += opener.openers
        doubt.closers += opener.closers
        doubt.branches.update(opener.branches)
        if doubt.carried and doubt.guard.is_always():
            doubt.shared = True
            _make_certain(state, depth)


def carry(state: State, doubt: Doubt, context: int = 0) -> None:
    """Open a frame for an element whose start tag stands in a block that has ended, or may be no start tag."""
    stack = state.stack
    outer = stack.top.context
    if not context:
        context = _inside(doubt, outer) if doubt.guard.is_always() else c.loosened(outer)
    doubt.carried = True
    stack.mark(state.at)
    frame = stack.push_unwritten(doubt.tag, state.at, context | doubt.tag.name_bit, GROUP)
    frame.flags = doubt.flags
    frame.doubt = doubt
    if doubt.shared:
        frame.kind = ELEMENT


def close_here(state: State) -> None:
    """End the innermost element with the token, which is printed on every path."""
    stack = state.stack
    doubt = stack.top.doubt
    if doubt is None:
        if stack.top.tag.name == "body" and stack.top.context & c.AT_UNKNOWN and stack.top.open_end == stack.top.start:
            state.stack.mark(state.at, state.fault(f.CLOSED_ALONE))
        state.close_top()
        return
    stack.consult(stack.depth - 1)
    if doubt.carried and not is_certain(stack.top) and _close_outer_twin(state):
        return
    earlier_closers = list(doubt.closers)
    state.close_top()
    if doubt.guard.unknown or doubt.tolerant:
        _spill(state, doubt, stack.depth)
    elif not doubt.guard.is_always():
        rest = Doubt(doubt.tag, doubt.guard.negated())
        rest.openers = doubt.openers[:1]
        rest.closers = [doubt.passed_over or doubt.closers[-1]]
        rest.branches = doubt.branches
        if earlier_closers:
            rest.inner_opener = doubt.inner_opener or (doubt.openers[0] if doubt.openers else None)
            rest.inner_closer = doubt.inner_closer or earlier_closers[0]
        close_where(state, rest)


def close_where(state: State, closer: Doubt) -> None:
    """End an element on the paths on which `closer` is printed."""
    stack = state.stack
    if closer.spilled:
        _spill(state, closer, stack.depth)
        return
    obstructed = False
    for depth in range(stack.depth, max(stack.depth - DEEPEST_SEARCH, 0), -1):
        frame = stack.frames[depth]
        stack.consult(depth - 1)
        if frame.kind == BLOCK:
            if obstructed and not closer.guard.unknown:
                break
            state.blocks[-1].arms[-1].closers.append(closer)
            _loosen(state, closer)
            return
        if _is_absent(frame, closer.guard):
            continue
        if frame.tag is not closer.tag:
            obstructed = obstructed or (needs_closer(frame) and is_certain(frame))
        elif obstructed and not closer.guard.unknown and is_certain(frame):
            break
        else:
            _loosen(state, closer)
            if _meet(state, _best_twin(state, depth, closer.guard), closer):
                return
    report_stray(state, closer, not obstructed)


def report_stray(state: State, closer: Doubt, at_edge: bool) -> None:
    if closer.is_quiet() or not closer.closers:
        return
    span = closer.inner_closer or closer.closers[0]
    name = closer.tag.name
    if closer.flags & TABLE_PART and closer.branches and (at_edge or closer.block_name):
        return  # the table is elsewhere, and a helper may have started the row
    if not closer.openers:
        is_alone = name in FRAME_NAMES and state.token.templated
        fault = Fault(f.CLOSED_ALONE if is_alone else f.STRAY, name, *span)
        fault.branch = closer.branches.get(span[0], fault.branch)
    elif not closer.flags & OPTIONAL_END and state.can_happen(closer.guard):
        opener = closer.inner_opener or closer.openers[0]
        fault = Fault(f.STRAY_ON_SOME_PATH, name, *span).against(name, *opener)
        fault.branch = closer.branches.get(span[0]) or closer.branches.get(opener[0], fault.branch)
    else:
        return
    fault.at_edge = at_edge
    fault.block_name = closer.block_name
    state.report(fault)


def _meet(state: State, depth: int, closer: Doubt) -> bool:
    """Let the closer end the element at `depth` where both are there. False if it is left over on some path."""
    doubt = state.doubt_at(depth)
    doubt.closers += closer.closers
    doubt.branches.update(closer.branches)
    doubt.inner_opener = doubt.inner_opener or closer.inner_opener
    doubt.inner_closer = doubt.inner_closer or closer.inner_closer
    doubt.may_be_closed = doubt.may_be_closed or closer.tolerant or closer.guard.unknown
    still_open, left_over = doubt.guard.without(closer.guard), closer.guard.without(doubt.guard)
    if doubt.tolerant or still_open.unknown or left_over.unknown:
        doubt.guard = UNKNOWN
        if not closer.guard.unknown and (doubt.tolerant or not left_over.is_never()):
            _spill(state, closer, depth - 1)
    elif (still_open.is_never() and left_over.is_never()) or are_first_and_last(doubt.guard, closer.guard):
        doubt.guard = NEVER
    elif left_over.is_never():
        doubt.guard = still_open
    elif still_open.is_never():
        doubt.guard = NEVER
        closer.guard = left_over
        closer.openers = closer.openers or doubt.openers[:1]
        closer.branches.update(doubt.branches)
        return False
    else:
        # It is one mistake, which is reported where the element stays open.
        doubt.guard = still_open
        if not (doubt.carried and depends_on_pass(closer.guard) and _is_in_loop(state)):
            _spill(state, closer, depth - 1)
    return True


def _spill(state: State, closer: Doubt, top: int) -> None:
    """The element that took a closer may not be there: then the closer ends one at or below `top`."""
    stack = state.stack
    for depth in range(top, max(top - DEEPEST_SEARCH, 0), -1):
        frame = stack.frames[depth]
        stack.consult(depth - 1)
        if frame.kind == BLOCK:
            spilled = Doubt(closer.tag, UNKNOWN)
            spilled.spilled = True
            state.blocks[-1].arms[-1].closers.append(spilled)
            return
        is_open = _guard_of(frame).is_always()
        if frame.tag is closer.tag and not _guard_of(frame).is_never():
            state.doubt_at(depth).guard = UNKNOWN
            if is_open:
                return
        elif needs_closer(frame) and is_certain(frame):
            return


def _best_twin(state: State, depth: int, guard: Guard) -> int:
    """Of the same-named elements straight inside each other, the one opened under this very condition."""
    frames = state.stack.frames
    passed_over = 0
    for twin in range(depth, max(depth - DEEPEST_SEARCH, 0), -1):
        state.stack.consult(twin - 1)
        doubt = frames[twin].doubt
        if doubt is not None and doubt.guard.is_never():
            continue
        if doubt is None or doubt.tag is not frames[depth].tag or passed_over == _MOST_PASSED_OVER:
            break
        if doubt.guard.equals(guard):
            return twin
        passed_over += 1
    return depth


def _close_outer_twin(state: State) -> bool:
    """Give the closer to an element of the same name that is surely open, and carry the others past it.

    Every path ends up with as many open as if the innermost had been closed, and the pairs stay as meant.
    """
    stack = state.stack
    tag = stack.top.tag
    depth = stack.depth
    while stack.depth - depth < _MOST_PASSED_OVER and _is_carried(stack.frames[depth]):
        if stack.frames[depth].tag is not tag and needs_closer(stack.frames[depth]):
            break
        depth -= 1
    stack.consult(depth)
    if stack.frames[depth].tag is not tag or _is_carried(stack.frames[depth]):
        return False
    lifted: list[Doubt] = []
    while stack.depth > depth:
        doubt = stack.top.doubt
        if doubt is not None and doubt.tag is tag and not doubt.guard.is_never():
            lifted.insert(0, doubt)
            stack.pop(state.at, state.at, OPEN_ENDED)
        else:
            state.end_top()
    for doubt in lifted[::-1]:
        if doubt.passed_over is None:
            doubt.passed_over = (state.token.start, state.token.end)
            break
    stack.consult(depth - 1)
    close_here(state)
    for doubt in lifted:
        carry(state, doubt, stack.top.context)
    return True


def _alternative_to(state: State, opener: Doubt, floor: int) -> int:
    """The depth of an element of the same name that is open on other paths only; -1 if there is none."""
    stack = state.stack
    for depth in range(stack.depth, floor, -1):
        frame = stack.frames[depth]
        stack.consult(depth)
        if frame.doubt is None or not frame.doubt.guard.excludes(opener.guard):
            break
        if frame.tag is opener.tag:
            return depth
    return -1


def _make_certain(state: State, depth: int) -> None:
    stack = state.stack
    frame = stack.frames[depth]
    frame.kind = ELEMENT
    if depth == stack.depth and frame.doubt is not None:
        stack.change_context(depth, _inside(frame.doubt, stack.frames[depth - 1].context), state.at)


def _inside(doubt: Doubt, outer: int) -> int:
    if doubt.flags & (SVG | MATH) and not (doubt.tag.sets & c.AT_FOREIGN and doubt.guard.is_always()):
        return c.loosened(outer) | doubt.tag.name_bit
    return (outer & doubt.tag.keeps) | doubt.tag.sets


def _loosen(state: State, closer: Doubt) -> None:
    context = state.stack.top.context
    if closer.tag.name in ("svg", "math"):
        context &= ~c.AT_FOREIGN
    state.stack.change_context(state.stack.depth, c.loosened(context), state.at)


def _is_in_loop(state: State) -> bool:
    state.stack.consult(0)
    return any(block.may_repeat() for block in state.blocks[-_MOST_PASSED_OVER:])


def _is_absent(frame: Frame, guard: Guard) -> bool:
    """Whether the element is open on none of these paths, as far as we can tell."""
    doubt = frame.doubt
    if doubt is None:
        return False
    if guard.unknown and doubt.may_be_closed:
        return True
    return doubt.guard.is_never() or (not doubt.tolerant and doubt.guard.excludes(guard))


def _is_carried(frame: Frame) -> bool:
    return frame.doubt is not None and frame.doubt.carried and not is_certain(frame)


def _guard_of(frame: Frame) -> Guard:
    return ALWAYS if frame.doubt is None else frame.doubt.guard
