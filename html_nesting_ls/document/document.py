"""An edited text. Each question is answered by rechecking only what the edits since the last one touched."""

from typing import Final

from html_nesting_ls.document.analysis import Analysis
from html_nesting_ls.document.directives import Directives, ignoring
from html_nesting_ls.document.history import History
from html_nesting_ls.document.rope import CODE_POINTS, Rope
from html_nesting_ls.nesting.checker import check, innermost_open
from html_nesting_ls.nesting.fault import Fault
from html_nesting_ls.nesting.listener import TagListener
from html_nesting_ls.nesting.options import Options
from html_nesting_ls.nesting.pieces import Piece, faults_in
from html_nesting_ls.nesting.reuse import Reuse
from html_nesting_ls.nesting.tree import Tree
from html_nesting_ls.nesting.vocabulary import Vocabulary, vocabulary_for
from html_nesting_ls.repair import layout
from html_nesting_ls.repair.problem import Fix, Problem
from html_nesting_ls.syntax.dialect import Dialect
from html_nesting_ls.syntax.dialects import dialect_named
from html_nesting_ls.syntax.dialects.detection import HEAD_LENGTH, declared_dialect, detect_dialect

# Edits further apart than this are checked one by one, so that the text between them is not read again.
_FARTHEST_MERGED_EDIT: Final = 20_000
# Up to this many faults, all are looked into whatever the limit.
_ALWAYS_READ: Final = 300


class Document:
    """Offsets count code points. The `listener` hears the first check only."""

    def __init__(
        self, text: str, name: str = "", options: Options | None = None, listener: TagListener | None = None
    ) -> None:
        self.name = name
        self.options = options or Options()
        self.source = Rope(text)
        self._listener = listener
        self._history = History()
        self._vocabulary: Vocabulary | None = None
        self._root: Piece | None = None
        self._checked_with: Vocabulary | None = None
        # Since `_root` was made, the text from the first offset to the second became that up to the third.
        self._damage: tuple[int, int, int] | None = None
        self._notes: list[Fault] | None = None
        self._directives: Directives | None = None
        self._analysis: Analysis | None = None

    @property
    def text(self) -> str:
        return self.source.slice(0, self.source.length)

    @property
    def dialect(self) -> Dialect:
        return self._current_vocabulary().dialect

    @property
    def line_ending(self) -> str:
        return layout.line_ending(self.source, 0)

    @property
    def tree(self) -> Tree:
        """The tree that the author meant, valid until the next edit."""
        return self._analysed(0).tree()

    def edit(self, start: int, end: int, text: str) -> None:
        start = max(0, min(start, self.source.length))
        end = max(start, min(end, self.source.length))
        damage = self._damage
        if damage is not None and max(damage[0] - end, start - damage[2]) > _FARTHEST_MERGED_EDIT:
            self._checked()
        self._history.record(self.source, start, end, text)
        self.source.replace(start, end, text)
        if self._root is not None:
            first, old_end, new_end = self._damage or (start, start, start)
            beyond = max(end - new_end, 0)
            self._damage = (min(first, start), old_end + beyond, new_end + beyond + len(text) - (end - start))
        if start < HEAD_LENGTH:
            self._vocabulary = None
        self._notes = self._directives = self._analysis = None

    def problems(self, limit: int = -1) -> list[Problem]:
        """In the order of the text. A limit bounds the work too."""
        if not self._has_faults():
            return []
        problems = self._analysed(limit).problems
        return problems[:] if limit < 0 else problems[:limit]

    def problem_count(self) -> int:
        if not self._has_faults():
            return 0
        analysis = self._analysed(0)
        return len(analysis.problems) + analysis.unread

    def problems_between(self, start: int, end: int) -> list[Problem]:
        return [problem for problem in self._analysed(0).problems if problem.start <= end and start <= problem.end]

    def fixes(self, problem: Problem) -> list[Fix]:
        """Best first, each rechecked."""
        return self._analysed(0).fixes(problem, self._history)

    def best_fix(self, problem: Problem) -> Fix | None:
        """The first of `fixes`, without the cost of rechecking the others."""
        repairs = self._analysed(0).repairs(problem, self._history, 1)
        return repairs[0] if repairs else None

    def ignore_fix(self, problem: Problem) -> Fix:
        return ignoring(problem, self.tree.node_at(problem.start))

    def is_ignored(self, problem: Problem) -> bool:
        return self._current_directives().hide(problem)

    def notes(self) -> list[Fault]:
        if self._notes is None:
            self._notes = faults_in(self._checked(), True)
        return self._notes

    def open_element_at(self, offset: int) -> str:
        """The name of the innermost element that the text before `offset` leaves open."""
        root = self._checked()
        return innermost_open(
            self.source, self._current_vocabulary(), offset, Reuse(root, offset, root.length, root.length)
        )

    def fault_count(self) -> int:
        """Before blame and ignore comments: what a fix has to bring down."""
        return self._checked().fault_count

    def position(self, offset: int, encoding: str = CODE_POINTS) -> tuple[int, int]:
        """The line and column, from 0."""
        return self.source.position(offset, encoding)

    def offset(self, line: int, column: int, encoding: str = CODE_POINTS) -> int:
        return self.source.offset(line, column, encoding)

    def _has_faults(self) -> bool:
        return self.dialect.is_supported and self._checked().fault_count > 0

    def _current_vocabulary(self) -> Vocabulary:
        if self._vocabulary is None:
            options, head = self.options, self.source.slice(0, HEAD_LENGTH)
            if options.dialect:
                name = declared_dialect(head) or options.dialect
            else:
                name = detect_dialect(self.name, head, options.language_id)
            self._vocabulary = vocabulary_for(dialect_named(name), options.void, options.self_closing)
        return self._vocabulary

    def _checked(self) -> Piece:
        root, damage, vocabulary = self._root, self._damage, self._current_vocabulary()
        if root is None or damage is not None:
            reuse = None
            if root is not None and damage is not None and vocabulary is self._checked_with:
                reuse = Reuse(root, damage[0], damage[1], damage[2])
            root = self._root = check(self.source, vocabulary, self.options.strict, reuse, self._listener)
            self._checked_with = vocabulary
            self._damage = self._listener = None
        return root

    def _current_directives(self) -> Directives:
        if self._directives is None:
            self._directives = Directives(self.notes(), self.source)
        return self._directives

    def _analysed(self, limit: int) -> Analysis:
        analysis = self._analysis
        if analysis is None or (analysis.unread and not 0 <= limit <= len(analysis.problems)):
            root, directives = self._checked(), self._current_directives()
            most = -1 if limit < 0 or directives.hides_any else max(limit + limit // 2, _ALWAYS_READ)
            analysis = self._analysis = Analysis(
                root, self.source, self._current_vocabulary(), self.name, self.options.strict, directives, most
            )
        return analysis
