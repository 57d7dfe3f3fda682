"""Comments addressed to the checker: `html-nesting: ignore`, `off`, `on`, `ignore-file` and `partial`."""

from bisect import bisect_right
from typing import Final

from html_nesting_ls.document.rope import CODE_POINTS, Rope
from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.checker import DIRECTIVE_PREFIX
from html_nesting_ls.nesting.fault import Fault
from html_nesting_ls.nesting.tree import ELEMENT, Node
from html_nesting_ls.repair import edits, layout
from html_nesting_ls.repair.problem import Edit, Fix, Problem
from html_nesting_ls.syntax.dialect import Dialect
from html_nesting_ls.syntax.patterns import Pattern
from html_nesting_ls.syntax.source import NOT_LEADING

_DIRECTIVE: Final = Pattern(
    DIRECTIVE_PREFIX
    + r"\s*(ignore-file|ignore|off|on|partial)(?![a-z]|-[a-z])((?:[\s,\[]+(?:[a-z]+(?:-[a-z]+)+|unterminated))*)"
)
_CODE: Final = Pattern(r"[a-z-]+")
_EVERY_CODE: Final = "*"


class Directives:
    def __init__(self, notes: list[Fault], rope: Rope) -> None:
        self._rope = rope
        self.is_partial = False
        self.hides_any = False
        self._in_file: set[str] = set()
        self._by_line: dict[int, set[str]] = {}
        # Checking is off after an odd number of these offsets.
        self._switches: list[int] = []
        for note in notes:
            match = _DIRECTIVE.re.search(note.detail) if note.code == f.DIRECTIVE else None
            if match:
                self._follow(note, match.group(1), set(_CODE.re.findall(match.group(2))) or {_EVERY_CODE})

    def hide(self, problem: Problem) -> bool:
        if not self.hides_any:
            return False
        codes = self._in_file | self._by_line.get(self._line(problem.start), set())
        return _EVERY_CODE in codes or problem.code in codes or bisect_right(self._switches, problem.start) % 2 == 1

    def _follow(self, note: Fault, word: str, codes: set[str]) -> None:
        if word == "partial":
            self.is_partial = True
            return
        self.hides_any = True
        if word == "ignore-file":
            self._in_file |= codes
        elif word == "ignore":
            is_alone = (
                self._rope.indent_at(note.start) != NOT_LEADING and layout.next_line_start(self._rope, note.end) >= 0
            )
            line = self._line(note.end) + 1 if is_alone else self._line(note.start)
            # A stack of such comments speaks for the line below them all.
            above = self._by_line.get(self._line(note.start), set()) if is_alone else set()
            self._by_line.setdefault(line, set()).update(codes | above)
        elif (word == "off") == (len(self._switches) % 2 == 0):
            self._switches.append(note.start)

    def _line(self, offset: int) -> int:
        return self._rope.position(offset, CODE_POINTS)[0]


def ignoring(problem: Problem, holder: Node) -> Fix:
    """`holder` is the innermost node at the problem. The comment goes above its line, or else beside its tag."""
    source, dialect = holder.tree.source, holder.tree.vocabulary.dialect
    comment = _comment(dialect, f"ignore {problem.code}")
    title = f"Ignore {problem.code} on this line"
    line_start = layout.line_start(source, problem.start)
    if line_start >= 0 and _is_between_tokens(holder, line_start):
        return Fix(title, (edits.line_before(source, problem.start, layout.margin(source, problem.start), comment),))
    if not holder.start < problem.start < holder.open_end:
        return Fix(title, (edits.insertion(problem.start, comment),))
    around = (
        edits.insertion(holder.start, _comment(dialect, "off")),
        edits.insertion(holder.end if holder.is_raw_text else holder.open_end, _comment(dialect, "on")),
    )
    return Fix("Ignore the problems in this tag", around)


def declaring_partial(root: Node) -> Fix:
    """At the end, as front matter, a doctype or `extends` must come first."""
    source = root.tree.source
    comment = _comment(root.tree.vocabulary.dialect, "partial")
    ending = layout.line_ending(source, source.length)
    ends_line = source.slice(source.length - 1, source.length) in ("\n", "\r")
    edit = Edit(source.length, source.length, comment + ending if ends_line else ending + comment)
    return Fix("Mark this file as a partial, whose other half is elsewhere", (edit,))


def _comment(dialect: Dialect, directive: str) -> str:
    return f"{dialect.comment[0].rstrip()} {DIRECTIVE_PREFIX} {directive} {dialect.comment[1].lstrip()}"


def _is_between_tokens(near: Node, offset: int) -> bool:
    node = near.tree.node_at(offset)
    if node.start == offset:
        return True
    is_verbatim = node.kind == ELEMENT and (node.is_raw_text or node.name == "pre")
    return node.open_end <= offset <= node.close_start and not is_verbatim
