"""Follows a template's blocks. Each arm is checked alone; what it leaves unpaired is merged under its condition."""

from typing import Final

from html_nesting_ls.nesting import context as c
from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting import merging
from html_nesting_ls.nesting.blocks import Arm, Block
from html_nesting_ls.nesting.doubt import Doubt
from html_nesting_ls.nesting.fault import Fault, Span
from html_nesting_ls.nesting.pieces import BLOCK, GROUP, SYNTAX
from html_nesting_ls.nesting.stack import OPEN_ENDED
from html_nesting_ls.nesting.state import State
from html_nesting_ls.nesting.vocabulary import NO_TAG, OPTIONAL_END
from html_nesting_ls.syntax import dialect as d
from html_nesting_ls.syntax.dialect import Step

_DEEPEST_BLOCK_SEARCH: Final = 32
_LONGEST_WHOLE_SYNTAX: Final = 48
_LONGEST_SEARCH: Final = 2000
_MOST_OPTIONAL_TWINS: Final = 2


def follow(state: State, steps: tuple[Step, ...], regular: bool) -> None:
    """Take the steps of the token, which becomes the opener or closer of an arm if it can."""
    regular = regular and len(steps) == 1 and "<" not in steps[0].prints
    for step in steps:
        if "<" in step.prints:
            state.stack.mark(state.at)
            merging.allow_for_printed(state, step.prints)
        _take(state, step, regular)
    if state.at < state.token.end:
        state.stack.leaf(SYNTAX, NO_TAG, 0, state.token.start, state.token.end, False)


def follow_hidden(state: State, steps: list[Step]) -> None:
    """Take those steps inside a tag, a comment or raw text whose blocks start or end outside it."""
    for step in _unpaired(steps):
        state.stack.consult(0)
        if step.role <= d.VERBATIM:
            _open(state, step, False)
            state.blocks[-1].obscure = True
        elif state.blocks and (step.role < d.END or (step.role == d.END and _block_ended_by(state, step) >= 0)):
            state.blocks[-1].obscure = True
            _take(state, step, False)
    # Each branch may start the tag under another name.
    merging.allow_for_printed(state, state.token.slice(state.token.start + 1, state.token.end))


def leaves_flow_alone(steps: list[Step]) -> bool:
    """Whether every block among the steps starts and ends there."""
    return not _unpaired(steps)


def _unpaired(steps: list[Step]) -> list[Step]:
    kept: list[Step] = []
    for step in steps:
        if step.role <= d.VERBATIM or not kept or kept[-1].role > d.VERBATIM:
            kept.append(step)
        elif step.role == d.END and _ends(step, kept[-1]):
            kept.pop()
    return kept


def abandon(state: State) -> None:
    """End the innermost block, whose END never came."""
    block = state.blocks[-1]
    if block.step.terminator and not block.obscure:
        fault = Fault(f.UNTERMINATED_BLOCK, block.step.word, *block.arms[0].syntax, block.step.terminator)
        fault.point = state.at
        state.report(fault)
    block.obscure = True
    _end(state, state.at, False)


def _take(state: State, step: Step, regular: bool) -> None:
    stack = state.stack
    if step.role <= d.VERBATIM:
        _open(state, step, regular)
        return
    if not state.blocks:
        stack.consult(0)
        if step.role in (d.ELSE_IF, d.ELSE):  # of a block that the dialect does not know
            _open(state, Step(d.IF), False)
            state.blocks[-1].obscure = True
        return
    block = state.blocks[-1]
    stack.consult(block.depth)
    if step.role == d.END:
        _end_matching(state, step, regular)
    elif step.role in (d.ELSE_IF, d.ELSE):
        _end_arm(state, block, state.at)
        if not regular:
            stack.consult(block.depth - 2)
        block.arms.append(Arm(step, _syntax_of(state, step)))
        _open_arm(state, block)
    elif block.step.role == d.IF or (block.step.role == d.SWITCH and step.role == d.EXIT):
        block.arms[-1].exits = True


def _open(state: State, step: Step, regular: bool) -> None:
    stack = state.stack
    stack.push(NO_TAG, state.at, state.at, stack.top.context).kind = GROUP
    stack.depend(0)
    if not regular:
        stack.consult(stack.depth - 1)
    block = Block(Arm(step, _syntax_of(state, step)), stack.depth + 1)
    state.blocks.append(block)
    _open_arm(state, block)


def _syntax_of(state: State, step: Step) -> Span:
    """In long code, from the line on which the step stands."""
    start, end = state.token.start, state.token.end
    if end - start > _LONGEST_WHOLE_SYNTAX:
        code = state.token.slice(max(start, end - _LONGEST_SEARCH), end)
        found = code.lower().rfind(f"function {step.name}") if step.name else -1
        if found < 0:
            found = code.rfind("else" if step.role == d.ELSE else step.condition or step.name or "{")
        line_break = code.rfind("\n", 0, max(found, 0))
        if line_break >= 0:
            start = end - len(code[line_break:].lstrip())
    return start, end


def _open_arm(state: State, block: Block) -> None:
    stack = state.stack
    context = stack.top.context
    if block.step.role == d.APART:
        context = c.loosened(context) & ~c.ANY_NAME
    elif block.step.role == d.VERBATIM:
        context |= c.VERBATIM
    stack.push(NO_TAG, state.at, max(state.at, state.token.end), context).kind = BLOCK
    stack.consult(stack.depth - 1)
    state.at = stack.top.open_end


def _end_matching(state: State, step: Step, regular: bool) -> None:
    blocks = state.blocks
    index = _block_ended_by(state, step)
    if index < 0:
        state.stack.consult(0)
        blocks[-1].arms[-1].has_unknown_end = True
        return
    state.stack.consult(blocks[index].depth)
    while len(blocks) > index + 1:
        abandon(state)
    _end(state, max(state.at, state.token.end), regular)


def _block_ended_by(state: State, step: Step) -> int:
    blocks = state.blocks
    for index in range(len(blocks) - 1, max(len(blocks) - _DEEPEST_BLOCK_SEARCH, 0) - 1, -1):
        if _ends(step, blocks[index].step):
            return index
    return -1


def _ends(end: Step, opening: Step) -> bool:
    return not end.word or not opening.word or end.word == opening.word


def _end(state: State, end: int, regular: bool) -> None:
    stack = state.stack
    block = state.blocks[-1]
    _end_arm(state, block, end)
    state.blocks.pop()
    if state.at == state.source.length and block.obscure:
        block.arms[-1].openers.clear()  # nothing is left to close them, and none would be reported
    balanced = not any(arm.openers or arm.closers for arm in block.arms)
    if not (balanced and regular):
        stack.consult(stack.depth - 1)
    stack.pop(end, end, end)
    state.at = end
    if not balanced:
        merging.merge(state, block)


def _end_arm(state: State, block: Block, end: int) -> None:
    stack = state.stack
    arm = block.arms[-1]
    while stack.depth > block.depth:
        doubt = state.doubt_at(stack.depth)
        if doubt.guard.is_never() or not (doubt.openers or doubt.carried):
            state.end_top()
        else:
            if _may_be_closed_later(doubt, arm):
                arm.openers.append(doubt)
            stack.pop(state.at, state.at, OPEN_ENDED)
    arm.openers.reverse()
    stack.pop(state.at, end, OPEN_ENDED)


def _may_be_closed_later(doubt: Doubt, arm: Arm) -> bool:
    """Of a row of `<p>`s, each has ended the one before on most paths."""
    inner = arm.openers[-_MOST_OPTIONAL_TWINS:]
    is_one_of_many = len(inner) == _MOST_OPTIONAL_TWINS and all(twin.tag is doubt.tag for twin in inner)
    return not (doubt.flags & OPTIONAL_END and is_one_of_many)
