"""What the user is told. All positions are offsets in code points; ends are exclusive."""

from typing import Final

from html_nesting_ls.nesting.fault import Fault

CODES: Final = (
    "unclosed-tag",
    "stray-end-tag",
    "mismatched-tag",
    "crossed-tags",
    "closed-early",
    "self-closing-tag",
    "void-end-tag",
    "misplaced-tag",
    "unterminated",
    "unbalanced-branch",
    "omitted-end-tag",
    "broken-link",
    "broken-fragment",
)


class Related:
    """The other end of a problem."""

    def __init__(self, start: int, end: int, message: str) -> None:
        self.start = start
        self.end = end
        self.message = message


class Problem:
    def __init__(
        self,
        code: str,
        start: int,
        end: int,
        message: str,
        tag: str = "",
        related: tuple[Related, ...] = (),
        severity: str = "error",
        fault: Fault | None = None,
    ) -> None:
        self.code = code
        self.start = start
        self.end = end
        self.message = message
        self.tag = tag
        self.related = related
        self.severity = severity
        self.fault = fault


class Edit:
    def __init__(self, start: int, end: int, text: str) -> None:
        self.start = start
        self.end = end
        self.text = text


class Fix:
    """Edits in order, none overlapping. `certain` when the evidence leaves no rival."""

    def __init__(self, title: str, edits: tuple[Edit, ...], certain: bool = False) -> None:
        self.title = title
        self.edits = edits
        self.certain = certain
