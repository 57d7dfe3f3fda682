"""Tags that are printed in some passes of a loop only, and so may find their partner in another pass."""

from typing import Final

from html_nesting_ls.nesting.conditions import guard_of
from html_nesting_ls.nesting.doubt import Doubt
from html_nesting_ls.nesting.guards import UNKNOWN, Guard, atom
from html_nesting_ls.syntax.patterns import Pattern

_LOOP: Final = "loop "
_NAMES_PASS: Final = Pattern(r"(?ai)first|last|loop|index|counter|iteration")
_MAY_COUNT_PASSES: Final = Pattern(
    r"(?ai)count|number|odd|even|divisible|prev|next|open|close|start|chang|\b[ijn]\b"
    r'|(?:[%=<]|(?<!-)>|\beq\b)(?![^"]*")'  # a comparison, but not with a string
)
_COLLECTION: Final = Pattern(r"(?:[\w$, ]+ (?:in|of|:=) )?((?:[\w$@.]|->)++)(?: as .*)?")
_FIRST: Final = Pattern(r"(?ai)(?:@|\$?(?:for)?loop(?:\.| -> ))first")
_LAST: Final = Pattern(r"(?ai)(?:@|\$?(?:for)?loop(?:\.| -> ))last")


def loop_guard(header: str) -> Guard:
    """Where the loop runs at least once: the same as a test of the variable that it goes through."""
    found = _COLLECTION.re.fullmatch(header)
    return guard_of(found[1]) if found else atom(_LOOP + " ".join(header.split()))


def counts_passes(condition: str, in_loop: bool = True) -> bool:
    """Outside any loop, only a plain sign counts: the loop may be in the file that includes this one."""
    if condition.startswith(_LOOP):
        return False
    return bool(_NAMES_PASS.re.search(condition) or (in_loop and _MAY_COUNT_PASSES.re.search(condition)))


def are_first_and_last(opened: Guard, closed: Guard) -> bool:
    return _is_just(opened, _FIRST) and _is_just(closed, _LAST)


def allow_for_passes(closers: list[Doubt], openers: list[Doubt]) -> None:
    """For what the body of a loop leaves unpaired."""
    opened = {opener.tag for opener in openers}
    closed = {closer.tag for closer in closers}
    met = {opener.tag for opener in openers if opener.closers}
    for opener in openers:
        opener.tolerant = opener.tolerant or depends_on_pass(opener.guard)
        if opener.tag in closed or (opener.tolerant and opener.tag in met):
            opener.guard = UNKNOWN
    for closer in closers:
        closer.tolerant = closer.tolerant or depends_on_pass(closer.guard)
        if closer.tag in opened or (closer.tolerant and closer.openers):
            closer.guard = UNKNOWN


def depends_on_pass(guard: Guard) -> bool:
    return any(counts_passes(condition) for condition in guard.atoms())


def _is_just(guard: Guard, pattern: Pattern) -> bool:
    conditions = list(guard.atoms())
    return len(conditions) == 1 and bool(pattern.re.fullmatch(conditions[0])) and guard.equals(atom(conditions[0]))
