"""The paths through a template on which something holds, as a formula over its conditions."""

from typing import Final

Literal = tuple[str, bool]
Clause = frozenset[Literal]

# Beyond these a guard is unknown, which bounds the work for any number of conditions.
_MOST_CLAUSES: Final = 24
_MOST_LITERALS: Final = 12


class Guard:
    """True where all the literals of some clause hold. Nothing is reported on an unknown guard."""

    def __init__(self, clauses: frozenset[Clause], unknown: bool = False) -> None:
        self.clauses = clauses
        self.unknown = unknown

    def is_never(self) -> bool:
        return not self.unknown and not self.clauses

    def is_always(self) -> bool:
        return self is ALWAYS or self.negated().is_never()

    def both(self, other: Guard) -> Guard:
        if self.is_never() or other is ALWAYS:
            return self
        if other.is_never() or self is ALWAYS:
            return other
        if self.unknown or other.unknown:
            return UNKNOWN
        return _bounded(
            {
                mine | theirs
                for mine in self.clauses
                for theirs in other.clauses
                if not any((atom, not holds) in theirs for atom, holds in mine)
            }
        )

    def either(self, other: Guard) -> Guard:
        if self.unknown or other.unknown:
            return UNKNOWN
        union = _bounded(set(self.clauses | other.clauses))
        return ALWAYS if union.is_always() else union

    def negated(self) -> Guard:
        if self.unknown:
            return UNKNOWN
        result = ALWAYS
        for clause in sorted(self.clauses, key=sorted):
            result = result.both(Guard(frozenset([frozenset([(atom, not holds)]) for atom, holds in clause])))
        return result

    def without(self, other: Guard) -> Guard:
        return self.both(other.negated())

    def excludes(self, other: Guard) -> bool:
        return self.both(other).is_never()

    def equals(self, other: Guard) -> bool:
        return self.without(other).is_never() and other.without(self).is_never()

    def atoms(self) -> set[str]:
        return {atom for clause in self.clauses for atom, _ in clause}


ALWAYS: Final = Guard(frozenset([frozenset()]))
NEVER: Final = Guard(frozenset())
UNKNOWN: Final = Guard(frozenset(), True)


def atom(text: str) -> Guard:
    return Guard(frozenset([frozenset([(text, True)])]))


def _bounded(clauses: set[Clause]) -> Guard:
    shortest = frozenset([clause for clause in clauses if not any(other < clause for other in clauses)])
    if len(shortest) > _MOST_CLAUSES or any(len(clause) > _MOST_LITERALS for clause in shortest):
        return UNKNOWN
    return Guard(shortest)
