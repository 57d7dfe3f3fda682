"""Whether a path can plainly happen. Two conditions that depend on each other may never hold together."""

from typing import Final

from html_nesting_ls.nesting.blocks import Block
from html_nesting_ls.nesting.guards import Clause, Guard
from html_nesting_ls.nesting.passes import counts_passes
from html_nesting_ls.syntax.patterns import Pattern
from html_nesting_ls.syntax.source import Source

_MOST_BLOCKS: Final = 8
_MOST_ARMS: Final = 24

_STRING_OR_VARIABLE: Final = Pattern(r""""[^"]*+"|([^\W\d]\w*+(?:\??\.\w++| -> \w++)*+)""")
_NOT_VARIABLES: Final = frozenset(
    "and or not is in eq ne gt lt true false null none nil len length empty blank defined isset loop".split()  # noqa: SIM905
)
_SIZE: Final = Pattern(r"\.(?:length|size|count|len|any|all|empty|blank|present|nil|exists|is_?empty)$")
_ASSIGNMENT: Final = Pattern(
    r"\b(?:set|assign|capture|as)\s++(\w++)|\b(\w++)(?:\s*+(?:\+\+|[-+.:|]=)|\s++=(?![=>~]))|\$(\w++)=(?![=>])"
)


class Feasibility:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._assigned: set[str] | None = None

    def can_happen(self, guard: Guard, blocks: list[Block]) -> bool:
        """`blocks` are those around the place, outermost first."""
        around = [block for block in blocks[-_MOST_BLOCKS:] if len(block.arms) <= _MOST_ARMS]
        in_loop = any(block.may_repeat() for block in around)
        arms = [block.guards()[-1] for block in around if not block.arms[-1].exits]
        for clause in guard.clauses:
            path = Guard(frozenset([clause]))
            for arm in arms:
                path = path if arm.unknown else path.both(arm)
            if not path.is_never() and (len(clause) < 2 or self._are_independent(clause, in_loop)):
                return True
        return False

    def _are_independent(self, clause: Clause, in_loop: bool) -> bool:
        seen: set[str] = set()
        for condition, _ in clause:
            variables = _variables(condition)
            if variables & seen or counts_passes(condition, in_loop):
                return False
            seen |= variables
        if any(variable.rpartition(".")[0] in seen for variable in seen):
            return False
        # What the template sets itself, it may have worked out from the other condition.
        return not any(variable.partition(".")[0] in self._assigned_names() for variable in seen)

    def _assigned_names(self) -> set[str]:
        if self._assigned is None:
            found = _ASSIGNMENT.re.findall(self._source.slice(0, self._source.length))
            self._assigned = {"".join(groups).lower() for groups in found}
        return self._assigned


def _variables(condition: str) -> set[str]:
    names: list[str] = _STRING_OR_VARIABLE.re.findall(condition.lower())
    return {_SIZE.re.sub("", name.replace(" -> ", ".").replace("?", "")) for name in names if name} - _NOT_VARIABLES
