"""A template's blocks, and the condition under which each of their arms is printed."""

from html_nesting_ls.nesting.conditions import guard_of
from html_nesting_ls.nesting.doubt import Doubt
from html_nesting_ls.nesting.fault import Span
from html_nesting_ls.nesting.guards import ALWAYS, NEVER, UNKNOWN, Guard, atom
from html_nesting_ls.nesting.passes import loop_guard
from html_nesting_ls.syntax import dialect as d
from html_nesting_ls.syntax.dialect import Step


class Arm:
    """One branch of a template block, and the tags in it that have no partner in it."""

    def __init__(self, step: Step, syntax: Span) -> None:
        self.step = step
        self.syntax = syntax
        self.closers: list[Doubt] = []
        self.openers: list[Doubt] = []
        self.exits = False
        # It holds the end of a block that the dialect does not know, whose `else` may have started it.
        self.has_unknown_end = False


class Block:
    def __init__(self, first: Arm, depth: int) -> None:
        self.step = first.step
        self.arms = [first]
        self.depth = depth  # of the frame of its current arm
        self.obscure = False  # its arms start or end where we cannot follow

    def may_repeat(self) -> bool:
        """A loop, or a block that is handed to a helper."""
        return self.step.role == d.LOOP or (self.step.role == d.APART and not self.step.name)

    def guards(self) -> list[Guard]:
        """For each arm, the paths that print it and go on after the block."""
        if self.obscure or (self.step.role not in (d.IF, d.SWITCH, d.LOOP) and len(self.arms) > 1):
            return [UNKNOWN] * len(self.arms)
        guards: list[Guard] = []
        untaken = ALWAYS
        for arm in self.arms:
            condition = NEVER if arm.exits else self._condition(arm.step)
            guards.append(untaken.both(condition))
            untaken = untaken.without(condition)
        if self.arms[-1].exits and self.arms[-1].step.role == d.ELSE:
            # The paths that go on have all taken one of the other arms.
            for index in range(len(guards) - 1, -1, -1):
                if not guards[index].is_never():
                    guards[index] = guards[index].either(untaken)
                    break
        return guards

    def _condition(self, step: Step) -> Guard:
        if step.role == d.SWITCH:
            return NEVER
        if step.role == d.LOOP:
            return loop_guard(step.condition)
        if step.role not in (d.IF, d.ELSE_IF):
            return ALWAYS
        if self.step.role == d.SWITCH and self.step.condition:
            return atom(" ".join(f"{self.step.condition} == {step.condition}".replace("'", '"').split()))
        guard = guard_of(step.condition)
        return guard.negated() if step.negated else guard
