"""Changes the elements that match CSS selectors, and copies everything else byte for byte."""

import os
from collections.abc import Callable, Iterator

from html_nesting_ls.api.changes import EditableElement, written_name
from html_nesting_ls.api.elements import Container, Element
from html_nesting_ls.api.parsing import DROPS_FIRST_NEWLINE, build_tree
from html_nesting_ls.api.selection import Selector
from html_nesting_ls.api.texts import options_with
from html_nesting_ls.document.document import Document
from html_nesting_ls.nesting.options import Options
from html_nesting_ls.repair.problem import Edit
from html_nesting_ls.workspace.files import TextFile, read_file, write_file
from html_nesting_ls.workspace.settings import settings_for

Handler = Callable[[EditableElement], object]


class Rewriter:
    """Selectors see the page as it was. An element's handlers run in the order in which they were added."""

    def __init__(self) -> None:
        self._handlers: list[tuple[Selector, Handler]] = []

    def on(self, selector: str, handler: Handler) -> Rewriter:
        """Calls `handler` for each element that matches. Raises ValueError for a bad selector."""
        self._handlers.append((Selector(selector), handler))
        return self

    def rewrite(self, text: str, *, name: str = "", dialect: str = "") -> str:
        pieces: list[str] = []
        done = 0
        for edit in self._edits(text, name, options_with(dialect), "utf-8"):
            pieces += (text[done : edit.start], edit.text)
            done = edit.end
        return "".join(pieces) + text[done:]

    def rewrite_bytes(self, data: bytes, *, name: str = "", dialect: str = "") -> bytes:
        """Keeps the encoding, a BOM, and bytes that do not decode. Raises FileError."""
        return self._rewritten(TextFile(name, data), options_with(dialect))

    def rewrite_file(self, path: str | os.PathLike[str]) -> bool:
        """Replaces the file in one step, and says whether it changed. Raises FileError."""
        file = read_file(os.fspath(path))
        data = self._rewritten(file, settings_for(file.path).options_for(file.path))
        if data != file.data:
            write_file(file, data)
        return data != file.data

    def _rewritten(self, file: TextFile, options: Options) -> bytes:
        edits = self._edits(file.text, file.path, options, file.encoding)
        return file.edited(edits) if edits else file.data

    def _edits(self, text: str, name: str, options: Options, encoding: str) -> list[Edit]:
        root = build_tree(Document(text, name, options))
        matched = [(set(selector.matches(root)), handler) for selector, handler in self._handlers]
        changes: dict[Element, EditableElement] = {}
        for element, _ in root.walk():
            for elements, handler in matched:
                if isinstance(element, Element) and element in elements:
                    if element not in changes:
                        changes[element] = EditableElement(element, text, encoding)
                    handler(changes[element])
        return [edit for edit in _in_order(root, changes, text) if text[edit.start : edit.end] != edit.text]


def _in_order(root: Container, changes: dict[Element, EditableElement], text: str) -> Iterator[Edit]:
    # The outermost element that has just ended with no closer: what is inserted here would fall into it.
    unclosed: Element | None = None

    def insert(offset: int, markup: str) -> Edit:
        nonlocal unclosed
        if markup and unclosed is not None and unclosed.end == offset:
            markup = f"</{written_name(unclosed, text)}>{markup}"
            unclosed = None
        return Edit(offset, offset, markup)

    pending = _entries(root)
    while pending:
        element, leaving = pending.pop()
        node = element.node
        change = changes.get(element)
        if not leaving:
            pending.append((element, True))
            if change is None or not change.drops_content:
                pending += _entries(element)
            if change is not None:
                yield insert(node.start, change.markup_before)
                yield from change.opener_edits()
                yield _first_content(element, change, text)
            unclosed = None
            continue
        if change is not None:
            yield insert(node.close_start, change.markup_last)
        if change is not None and change.drops_tags:
            yield Edit(node.close_start, node.end, "")
        else:
            unclosed = element if element.implied_end else None
        if change is not None:
            yield insert(node.end, change.markup_after)


def _entries(container: Container) -> list[tuple[Element, bool]]:
    return [(child, False) for child in reversed(container.children) if isinstance(child, Element)]


def _first_content(element: Element, change: EditableElement, text: str) -> Edit:
    start, markup = element.node.open_end, change.markup_first
    if markup and element.namespace == "html" and element.name in DROPS_FIRST_NEWLINE and not change.drops_tags:
        if not change.drops_content and text.startswith(("\r", "\n"), start):
            start += 2 if text.startswith("\r\n", start) else 1
        elif markup.startswith("\n"):
            markup = "\n" + markup
    return Edit(start, element.node.close_start if change.drops_content else start, markup)
