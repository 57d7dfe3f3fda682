"""A problem as plain data, in the shape of `--format json`.

Lines and columns are 1-based and count code points; ends are exclusive.
"""

from collections.abc import Iterable
from typing import TypedDict

from html_nesting_ls.document.document import Document
from html_nesting_ls.repair.problem import Edit, Fix, Problem, Related


class RelatedRecord(TypedDict):
    line: int
    column: int
    end_line: int
    end_column: int
    message: str


class EditRecord(TypedDict):
    line: int
    column: int
    end_line: int
    end_column: int
    text: str


class FixRecord(TypedDict):
    title: str
    certain: bool
    edits: list[EditRecord]


class Diagnostic(TypedDict):
    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    code: str
    severity: str
    message: str
    tag: str
    related: list[RelatedRecord]
    fixes: list[FixRecord]


def describe(path: str, document: Document, problem: Problem, fixes: Iterable[Fix] = ()) -> Diagnostic:
    """`path` is what the user is shown: a relative path, or a page's URL."""
    line, column, end_line, end_column = _span(document, problem.start, problem.end)
    return {
        "path": path,
        "line": line,
        "column": column,
        "end_line": end_line,
        "end_column": end_column,
        "code": problem.code,
        "severity": problem.severity,
        "message": problem.message,
        "tag": problem.tag,
        "related": [_related(document, related) for related in problem.related],
        "fixes": [
            {"title": fix.title, "certain": fix.certain, "edits": [_edit(document, edit) for edit in fix.edits]}
            for fix in fixes
        ],
    }


def _related(document: Document, related: Related) -> RelatedRecord:
    line, column, end_line, end_column = _span(document, related.start, related.end)
    return {"line": line, "column": column, "end_line": end_line, "end_column": end_column, "message": related.message}


def _edit(document: Document, edit: Edit) -> EditRecord:
    line, column, end_line, end_column = _span(document, edit.start, edit.end)
    return {"line": line, "column": column, "end_line": end_line, "end_column": end_column, "text": edit.text}


def _span(document: Document, start: int, end: int) -> tuple[int, int, int, int]:
    line, column = document.position(start)
    end_line, end_column = document.position(end)
    return line + 1, column + 1, end_line + 1, end_column + 1
