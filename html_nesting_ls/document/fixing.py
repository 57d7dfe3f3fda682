"""Applies fixes, round after round, until none is left."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import Final

from html_nesting_ls.document.analysis import MOST_RECHECKED_ALONE, compatible
from html_nesting_ls.document.document import Document
from html_nesting_ls.repair.edits import apply
from html_nesting_ls.repair.problem import Edit, Fix, Problem

# Every round removes a fault, and real files need two or three.
_MOST_ROUNDS: Final = 24


class Outcome:
    """`edits` and the problems in `applied` have offsets of the original text; `document` holds the fixed one."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.edits: list[Edit] = []
        self.applied: list[tuple[Problem, Fix]] = []


def fix_all(document: Document, guess: bool = False, wanted: Callable[[Problem], bool] | None = None) -> Outcome:
    """Apply the certain fixes or, with `guess`, the best one for each problem. `document` is not changed."""
    outcome = Outcome(document)
    for _ in fix_in_steps(outcome, guess, wanted):
        pass
    return outcome


def fix_in_steps(outcome: Outcome, guess: bool, wanted: Callable[[Problem], bool] | None) -> Iterator[None]:
    """As `fix_all`, into a new `outcome`, pausing after each problem."""
    for _ in range(_MOST_ROUNDS):
        current = outcome.document
        best: list[tuple[Problem, Fix]] = []
        for problem in current.problems():
            fix = current.best_fix(problem) if wanted is None or wanted(problem) else None
            if fix is not None and (guess or fix.certain):
                best.append((problem, fix))
            yield
        # Fixes that are each right may clash when made together. Guesses in a ruined file are not worth sorting out.
        is_all_or_none = guess and current.fault_count() > MOST_RECHECKED_ALONE
        while best and not _try_round(outcome, best, is_all_or_none):
            best = [] if is_all_or_none else best[: len(best) // 2]
        if not best:
            break
    outcome.applied.sort(key=_problem_start)


def _try_round(outcome: Outcome, best: list[tuple[Problem, Fix]], any_gain_will_do: bool) -> bool:
    current = outcome.document
    chosen, edits = compatible([fix for _, fix in best])
    fixed = Document(apply(current.text, edits), current.name, current.options)
    if fixed.fault_count() > current.fault_count() - (1 if any_gain_will_do else len(chosen)):
        return False
    earlier = _Changes(outcome.edits)
    for index in chosen:
        problem, fix = best[index]
        start, end = earlier.original(problem.start), earlier.original(problem.end)
        outcome.applied.append(
            (Problem(problem.code, start, end, problem.message, problem.tag, (), problem.severity), fix)
        )
    outcome.edits = earlier.followed_by(edits, current.text)
    outcome.document = fixed
    return True


class _Changes:
    """The edits so far, and where each stands in the edited text."""

    def __init__(self, edits: list[Edit]) -> None:
        self._edits = edits
        self._starts: list[int] = []
        growth = 0
        for edit in edits:
            self._starts.append(edit.start + growth)
            growth += len(edit.text) - (edit.end - edit.start)

    def original(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        if index < 0:
            return offset
        edit = self._edits[index]
        return edit.end + max(offset - self._starts[index] - len(edit.text), 0)

    def followed_by(self, later: list[Edit], text: str) -> list[Edit]:
        """One list for both. `later` are edits of `text`, which these edits made."""
        if not self._edits:
            return later
        # Stretches of `text` that either list touches, each with the growth that the earlier edits gave it.
        stretches = [
            (start, start + len(edit.text), len(edit.text) - (edit.end - edit.start), -1)
            for start, edit in zip(self._starts, self._edits, strict=True)
        ]
        stretches += [(edit.start, edit.end, 0, index) for index, edit in enumerate(later)]
        stretches.sort()
        merged: list[Edit] = []
        growth = first = 0
        while first < len(stretches):
            start, end = stretches[first][0], stretches[first][1]
            original_start = start - growth
            inside: list[Edit] = []
            while first < len(stretches) and stretches[first][0] <= end:
                _, stretch_end, grown, index = stretches[first]
                end = max(end, stretch_end)
                growth += grown
                if index >= 0:
                    inside.append(later[index])
                first += 1
            merged.append(Edit(original_start, end - growth, apply(text[start:end], inside, start)))
        return merged


def _problem_start(applied: tuple[Problem, Fix]) -> int:
    return applied[0].start
