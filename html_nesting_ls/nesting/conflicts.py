"""A start tag that cannot stand inside an open element: was a closer forgotten, or is the tag misplaced?"""

from typing import Final

from html_nesting_ls.nesting import context as c
from html_nesting_ls.nesting import elements
from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.fault import Fault
from html_nesting_ls.nesting.lookahead import FAR, NEAR, TOO_FAR
from html_nesting_ls.nesting.pieces import BLOCK, ROOT
from html_nesting_ls.nesting.stack import OPEN_ENDED
from html_nesting_ls.nesting.state import DEEPEST_SEARCH, State, needs_closer, opener_of
from html_nesting_ls.nesting.vocabulary import OPTIONAL_END

# These belong to elements whose closer is required, so a start tag never ends them in valid HTML.
_NEVER_IMPLIED: Final = (
    c.A_OPEN | c.BUTTON_OPEN | c.NOBR_OPEN | c.FORM_OPEN | c.SELECT_OPEN | c.HEADING_ON_TOP | c.AT_FOREIGN
)
_ODD_PLACES: Final = c.AT_FOREIGN | c.AT_ROOT | c.AT_HTML | c.AT_HEAD | c.AT_FRAMESET | c.STRAYED


def end_open(state: State, ends: int) -> bool:
    """End the open elements that `ends` names. False if the subject turns out to be a closer."""
    stack = state.stack
    while stack.top.context & ends:
        if stack.top.kind in (BLOCK, ROOT):
            # Whether it ends something outside its branch depends on the path.
            stack.change_context(stack.depth, c.loosened(stack.top.context & ~ends), state.at)
        elif stack.top.context & ends & ~_NEVER_IMPLIED and not needs_closer(stack.top):
            # Skipping it after an edit would have the subject meet its parent first, which matters in an odd one.
            in_odd_parent = stack.frames[stack.depth - 1].context & _ODD_PLACES != 0
            stack.ask(state.subject.watch | c.STRAYED)
            is_token = state.subject_start == state.token.start
            state.end_top(state.subject_end if is_token and not in_odd_parent else OPEN_ENDED)
        else:
            implied = stack.top.context & ends & ~_NEVER_IMPLIED
            outermost, cut_off = _outermost_with(state, implied or ends)
            if not cut_off and closes_without_slash(state, outermost):
                return False
            if not _settle(state, implied or ends, outermost, cut_off):
                ends &= ~(implied or ends)
    return True


def closes_without_slash(state: State, depth: int) -> bool:
    """Take the subject as the closer of the element at `depth`, if it can only be that."""
    stack, token = state.stack, state.token
    frame = stack.frames[depth]
    is_bare = token.slice(token.name_end, min(token.end, token.name_end + 4)).lstrip() in (">", "/>")
    if frame.tag is not state.subject or not is_bare or frame.open_end == frame.start:
        return False
    stack.consult(depth)
    if any(needs_closer(inner) or inner.kind == BLOCK for inner in stack.frames[depth + 1 : stack.depth + 1]):
        return False
    is_phrasing = frame.tag.name in elements.PHRASING
    lookahead = state.look_ahead(token.end, NEAR if is_phrasing else FAR)
    following = state.next_closer(lookahead, frame.tag.name == "table")
    if following is frame.tag or (lookahead.found_opener and stack.frames[depth - 1].context & c.CELL_OPEN == 0):
        return False
    if following is TOO_FAR and frame.tag.name in ("body", "html"):
        return False
    state.end_down_to(depth)
    state.report(
        Fault(f.MISSING_SLASH, frame.tag.name, *opener_of(frame)).against(frame.tag.name, token.start, token.end)
    )
    state.close_top()
    return True


def has_slash_last(state: State) -> bool:
    """Take the subject, such as `<b/>`, as the closer of the innermost element, if it can only be that."""
    state.stack.consult(state.stack.depth)
    return state.subject.name not in ("html", "head", "body") and closes_without_slash(state, state.stack.depth)


def _outermost_with(state: State, bits: int) -> tuple[int, bool]:
    """The depth of the element that sets `bits`, and whether a branch starts before it is reached."""
    frames = state.stack.frames
    depth = state.stack.depth
    while frames[depth - 1].context & bits and state.stack.depth - depth < DEEPEST_SEARCH:
        if frames[depth - 1].kind in (BLOCK, ROOT):
            state.stack.consult(depth - 1)
            return depth, True
        depth -= 1
    state.stack.consult(depth - 1)
    return depth, False


def _settle(state: State, ends: int, outermost: int, cut_off: bool) -> bool:
    """End what the author does not close later. False if the subject is to stand inside it after all."""
    stack = state.stack
    required = [depth for depth in range(stack.depth, outermost - 1, -1) if needs_closer(stack.frames[depth])]
    if not required:
        state.end_down_to(outermost - 1)
        return True
    closed_later, goes_on = (len(required), True) if state.token.missing else _closed_later(state, required, outermost)
    if not goes_on:
        state.end_down_to(required[0] - 1)
        return True
    if closed_later == len(required) and not cut_off and not stack.top.context & c.STRAYED:
        state.report_misplaced(f.NESTED, outermost)
    # Otherwise an outer element lacks its closer, and is reported when its parent ends.
    if not ends & c.AT_FOREIGN:
        for depth in range(outermost, stack.depth + 1):
            stack.change_context(depth, (stack.frames[depth].context & ~ends) | c.STRAYED, state.at)
    return False


def _closed_later(state: State, required: list[int], outermost: int) -> tuple[int, bool]:
    """How many of the required closers follow, and whether any closer does for what is open in there."""
    frames = state.stack.frames
    is_phrasing = frames[required[0]].tag.name in elements.PHRASING
    lookahead = state.look_ahead(state.token.start, NEAR if is_phrasing else FAR)
    count = 0
    inner_closes = False
    closer = lookahead.first_closer()
    while True:
        state.stack.depend(lookahead.reach, lookahead.asked)
        if closer is frames[required[count]].tag:
            count += 1
        elif not closer.flags & OPTIONAL_END or not any(
            frame.tag is closer for frame in frames[max(required[count], outermost) : state.stack.depth + 1]
        ):
            break
        else:
            inner_closes = inner_closes or closer is state.stack.top.tag is not state.subject
        if count == len(required):
            break
        closer = lookahead.next_closer()
    return count, count > 0 or inner_closes
