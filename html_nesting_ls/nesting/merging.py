"""Applies what the arms of a finished block leave unpaired to the elements around the block."""

from typing import Final

from html_nesting_ls.nesting import paths
from html_nesting_ls.nesting.conditions import guard_of
from html_nesting_ls.nesting.doubt import Doubt
from html_nesting_ls.nesting.guards import ALWAYS, NEVER, UNKNOWN, Guard, atom
from html_nesting_ls.nesting.state import DEEPEST_SEARCH, Arm, Block, State
from html_nesting_ls.nesting.vocabulary import OPTIONAL_END, UNCERTAIN, VOID
from html_nesting_ls.syntax import dialect as d
from html_nesting_ls.syntax.dialect import Step
from html_nesting_ls.syntax.patterns import Pattern

_COUNTS_PASSES: Final = Pattern(
    r"(?i)first|last|loop|index|count|odd|even|prev|next|open|chang|[%=<>]|\b(?:eq|ne|is|[ijn])\b"
)
_PRINTED_TAG: Final = Pattern(r"<(/?)([a-zA-Z][\w:.-]*)")
# An arm passes on no more than this, so that deeply nested blocks stay linear.
_MOST_UNPAIRED: Final = 64


def merge(state: State, block: Block) -> None:
    for arm in block.arms:
        _label(arm, block)
        _cancel_reopened(state, arm)
        if block.step.role == d.APART or arm.exits:
            _report_apart(state, arm, block)
        elif block.step.role == d.LOOP and arm is block.arms[0]:
            _allow_for_passes(arm)
        _report_beyond_limit(state, arm, block)
    for arm, guard in zip(block.arms, _arm_guards(block), strict=True):
        for tag in arm.closers + arm.openers:
            tag.guard = tag.guard.both(guard)
        for closer in arm.closers:
            if not closer.guard.is_never():
                paths.close_where(state, closer)
    for arm in block.arms:
        paths.open_where(state, [opener for opener in arm.openers if not opener.guard.is_never()])
    state.drop_closed()


def allow_for_printed(state: State, markup: str) -> None:
    """Excuse the partners of the tags that code may print."""
    vocabulary = state.vocabulary
    opened: list[Doubt] = []
    for slash, name in _PRINTED_TAG.re.findall(markup)[: 4 * _MOST_UNPAIRED]:
        tag = vocabulary.named(vocabulary.dialect.element_name(name))
        if not slash:
            if not tag.flags & VOID:
                opened.append(Doubt(tag, UNKNOWN))
        elif twins := [doubt for doubt in opened if doubt.tag is tag]:
            opened.remove(twins[-1])
        else:
            state.stack.consult(0)
            paths.close_where(state, Doubt(tag, UNKNOWN))
    for doubt in opened:
        paths.carry(state, doubt)


def _label(arm: Arm, block: Block) -> None:
    for tag in arm.closers + arm.openers:
        for start, _ in tag.openers + tag.closers:
            tag.branches.setdefault(start, arm.syntax)
        tag.block_name = f"{tag.block_name} {block.step.name}".strip()[:200]
        tag.shared = tag.shared and block.step.role in (d.SCOPE, d.VERBATIM, d.APART)


def _cancel_reopened(state: State, arm: Arm) -> None:
    """`</tr><tr>` changes nothing, however often it is printed."""
    count = 0
    while count < min(len(arm.closers), len(arm.openers)):
        closer, opener = arm.closers[-1 - count], arm.openers[count]
        if closer.tag is not opener.tag or not closer.guard.equals(opener.guard):
            break
        count += 1
    if count == 0:
        return
    if count == len(arm.closers) == len(arm.openers):
        _join_pairs(state, arm)
    del arm.closers[-count:]
    del arm.openers[:count]


def _join_pairs(state: State, arm: Arm) -> None:
    """Tell the reopened elements about these tags, so that renaming one renames them all."""
    stack = state.stack
    index = 0
    for depth in range(stack.depth, max(stack.depth - DEEPEST_SEARCH, 0), -1):
        stack.consult(depth - 1)
        if stack.frames[depth].tag is arm.closers[index].tag:
            doubt = state.doubt_at(depth)
            doubt.closers += arm.closers[index].closers
            doubt.openers += arm.openers[-1 - index].openers
            index += 1
            if index == len(arm.closers):
                return


def _report_apart(state: State, arm: Arm, block: Block) -> None:
    """Nothing outside can close what a macro, or a path that ends, leaves open."""
    for opener in arm.openers:
        _report_unclosed(state, opener, block)
        opener.guard = NEVER if arm.exits else UNKNOWN
    for closer in arm.closers:
        if not arm.exits and not block.obscure:
            paths.report_stray(state, closer, False)
        closer.guard = NEVER if arm.exits else UNKNOWN


def _report_beyond_limit(state: State, arm: Arm, block: Block) -> None:
    for opener in arm.openers[_MOST_UNPAIRED:]:
        _report_unclosed(state, opener, block)
    for closer in arm.closers[_MOST_UNPAIRED:]:
        if not block.obscure:
            paths.report_stray(state, closer, False)
    del arm.openers[_MOST_UNPAIRED:]
    del arm.closers[_MOST_UNPAIRED:]


def _report_unclosed(state: State, opener: Doubt, block: Block) -> None:
    if not (block.obscure or opener.is_quiet() or opener.flags & (OPTIONAL_END | UNCERTAIN)):
        opener.shared = False
        state.report_unclosed(opener, 0, False)


def _allow_for_passes(body: Arm) -> None:
    """A tag that depends on the pass of a loop may find its partner in another pass, or outside."""
    opened = {opener.tag for opener in body.openers}
    closed = {closer.tag for closer in body.closers}
    for opener in body.openers:
        if opener.tag in closed:
            opener.guard = UNKNOWN
        opener.tolerant = opener.tolerant or _counts_passes(opener.guard)
    for closer in body.closers:
        if closer.tag in opened or _counts_passes(closer.guard):
            closer.guard = UNKNOWN


def _counts_passes(guard: Guard) -> bool:
    return any(_COUNTS_PASSES.re.search(text) for text in guard.atoms() if not text.startswith("loop "))


def _arm_guards(block: Block) -> list[Guard]:
    role = block.step.role
    if block.obscure or (role not in (d.IF, d.SWITCH, d.LOOP) and len(block.arms) > 1):
        return [UNKNOWN] * len(block.arms)
    guards: list[Guard] = []
    untaken = ALWAYS
    for arm in block.arms:
        condition = NEVER if arm.exits else _condition(arm.step, block.step)
        guards.append(untaken.both(condition))
        untaken = untaken.without(condition)
    if block.arms[-1].exits and block.arms[-1].step.role == d.ELSE:
        # The paths that go on have all taken one of the other arms.
        for index in range(len(guards) - 1, -1, -1):
            if not guards[index].is_never():
                guards[index] = guards[index].either(untaken)
                break
    return guards


def _condition(step: Step, opening: Step) -> Guard:
    if step.role == d.SWITCH:
        return NEVER
    if step.role == d.LOOP:
        return atom("loop " + " ".join(step.condition.split()))
    if step.role not in (d.IF, d.ELSE_IF):
        return ALWAYS
    if opening.role == d.SWITCH and opening.condition:
        return atom(" ".join(f"{opening.condition} == {step.condition}".replace("'", '"').split()))
    guard = guard_of(step.condition)
    return guard.negated() if step.negated else guard
