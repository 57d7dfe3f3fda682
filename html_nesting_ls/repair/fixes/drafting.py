"""What all fixes need: the text, its line numbers, and the ways to put a closer in."""

from collections.abc import Callable

from html_nesting_ls.nesting.fault import Span
from html_nesting_ls.nesting.tree import Node, Tree
from html_nesting_ls.repair import edits, layout
from html_nesting_ls.repair.cuts import Cut
from html_nesting_ls.repair.messages import quote
from html_nesting_ls.repair.problem import Edit, Fix


class Draft:
    def __init__(self, tree: Tree, position: Callable[[int], tuple[int, int]]) -> None:
        self.tree = tree
        self.source = tree.source
        self._position = position

    def line(self, offset: int) -> int:
        return self._position(offset)[0] + 1

    def closer_for(self, opener_start: int, name: str) -> str:
        return f"</{edits.written_name(self.source, opener_start, name)}>"

    def removing(self, span: Span, certain: bool = False) -> Fix:
        return Fix(f"Remove {quote(self.source, span)}", (edits.removal(self.source, span),), certain)

    def replacing(self, span: Span, text: str, certain: bool = False) -> Fix:
        title = f"Change {quote(self.source, span)} to {text} on line {self.line(span[0])}"
        return Fix(title, (edits.replacement(self.source, span, text),), certain)

    def escaping(self, tag_start: int) -> Fix:
        return Fix("Write &lt; to show it as text", (Edit(tag_start, tag_start + 1, "&lt;"),))

    def at_cut(self, node: Node, cut: Cut, closer: str, certain: bool = False) -> Fix:
        if cut.on_own_line:
            edit = edits.line_after(self.source, cut.offset, layout.margin(self.source, node.start), closer)
            return Fix(f"Insert {closer} after line {self.line(cut.offset)}", (edit,), certain)
        where = "the start tag" if cut.offset == node.open_end else f"“{self._last_word(cut.offset)}”"
        title = f"Insert {closer} after {where} on line {self.line(cut.offset)}"
        return Fix(title, (edits.insertion(cut.offset, closer),), certain)

    def at_end(self, name: str, opener: Span, end: int, certain: bool = False) -> Fix:
        """Close an element after all that it holds."""
        source, closer = self.source, self.closer_for(opener[0], name)
        offset = layout.trimmed_end(source, opener[1], end)
        if offset > opener[1] and min(layout.next_line_start(source, at) for at in (opener[1], offset)) >= 0:
            edit = edits.line_after(source, offset, layout.margin(source, opener[0]), closer)
            return Fix(f"Insert {closer} after line {self.line(offset)}", (edit,), certain)
        return Fix(f"Insert {closer} on line {self.line(offset)}", (edits.insertion(offset, closer),), certain)

    def _last_word(self, offset: int) -> str:
        before = self.source.slice(offset - 24, offset)
        start = before.rfind("<") if before.endswith(">") else before.rfind(">") + 1
        return "".join(before[max(start, 0) :].split()[-1:])
