"""Applies what the arms of a finished block leave unpaired to the elements around the block."""

from typing import Final

from html_nesting_ls.nesting import paths
from html_nesting_ls.nesting.blocks import Arm, Block
from html_nesting_ls.nesting.doubt import Doubt
from html_nesting_ls.nesting.guards import NEVER, UNKNOWN, atom
from html_nesting_ls.nesting.passes import allow_for_passes
from html_nesting_ls.nesting.state import DEEPEST_SEARCH, State
from html_nesting_ls.nesting.vocabulary import OPTIONAL_END, UNCERTAIN, VOID, Tag
from html_nesting_ls.syntax import dialect as d
from html_nesting_ls.syntax.patterns import Pattern

_SOMETIMES: Final = atom("")
_PRINTED_TAG: Final = Pattern(r"<(/?)([a-zA-Z][\w:.-]*)")
# An arm passes on no more than this, so that deeply nested blocks stay linear.
_MOST_UNPAIRED: Final = 32


def merge(state: State, block: Block) -> None:
    if any(arm.has_unknown_end and arm.closers for arm in block.arms[1:]):
        block.obscure = True
    _excuse_supplied_tags(state, block)
    for arm in block.arms:
        _label(arm, block)
        _cancel_reopened(state, arm)
        if block.may_repeat() and arm is block.arms[0]:
            allow_for_passes(arm.closers, arm.openers)
        if block.step.role == d.APART or arm.exits:
            _report_apart(state, arm, block)
        _report_beyond_limit(state, arm, block)
    is_one_sided = not block.obscure and sum([bool(arm.closers or arm.openers) for arm in block.arms]) == 1
    for arm, guard in zip(block.arms, block.guards(), strict=True):
        for tag in arm.closers + arm.openers:
            was_known = not tag.guard.unknown
            tag.guard = tag.guard.both(guard)
            if tag.guard.unknown and was_known and is_one_sided:
                # Whenever it is printed, it needs a partner.
                tag.guard = _SOMETIMES
                tag.tolerant = True
        for closer in arm.closers:
            if not closer.guard.is_never():
                paths.close_where(state, closer)
    for arm in block.arms:
        paths.open_where(state, [opener for opener in arm.openers if not opener.guard.is_never()])
    state.drop_closed()


def allow_for_printed(state: State, markup: str) -> None:
    """Excuse the partners of the tags that code may print."""
    vocabulary = state.vocabulary
    opened: list[Tag] = []
    for slash, name in _PRINTED_TAG.re.findall(markup):
        tag = vocabulary.named(vocabulary.dialect.element_name(name))
        if not slash:
            if not tag.flags & VOID:
                opened.insert(0, tag)
                del opened[_MOST_UNPAIRED:]
        elif tag in opened:
            opened.remove(tag)
        else:
            state.stack.consult(0)
            paths.close_where(state, Doubt(tag, UNKNOWN))
    for tag in reversed(opened):
        paths.carry(state, Doubt(tag, UNKNOWN))


def _excuse_supplied_tags(state: State, block: Block) -> None:
    """`{% block main %}<div>{% endblock %}` is there to supply that tag, whose partner is elsewhere."""
    arm = block.arms[0]
    tags = arm.closers + arm.openers
    if not block.step.name or len(tags) > _MOST_UNPAIRED:
        return
    is_capture = block.step.word in ("capture", "set")
    at = arm.syntax[1]
    for start, end in [*sorted([span for tag in tags for span in tag.openers + tag.closers]), (state.token.start, 0)]:
        if start > at and not (is_capture and state.source.slice(at, min(start, at + 200)).isspace()):
            return
        at = end
    for tag in tags:
        tag.guard = UNKNOWN


def _label(arm: Arm, block: Block) -> None:
    for tag in arm.closers + arm.openers:
        if not (tag.openers and tag.closers):  # else the branch that matters is further in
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
        if not (opener.tolerant and block.may_repeat()):
            _report_unclosed(state, opener, block)
        opener.guard = NEVER if arm.exits else UNKNOWN
    for closer in arm.closers:
        if not (arm.exits or block.obscure or (closer.tolerant and block.may_repeat())):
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
