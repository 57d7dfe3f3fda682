"""The calls that take a text. `name` is the file's name, which tells the dialect unless `dialect` does."""

from typing import NamedTuple

from html_nesting_ls.api.collector import collector_paused
from html_nesting_ls.api.elements import Container
from html_nesting_ls.api.parsing import build_tree
from html_nesting_ls.document.document import Document
from html_nesting_ls.document.fixing import fix_all
from html_nesting_ls.nesting import tokens as core
from html_nesting_ls.nesting.options import Options
from html_nesting_ls.syntax.dialects import NAMES
from html_nesting_ls.workspace.diagnostic import Diagnostic, describe


class Token(NamedTuple):
    """`kind` is "text", "start-tag", "end-tag", "comment", "doctype", "cdata" or "template"; only tags have a name."""

    kind: str
    name: str
    text: str
    start: int
    end: int


def check(text: str, *, name: str = "", dialect: str = "", strict: bool = False) -> list[Diagnostic]:
    """The nesting problems, as `check --format json` gives them."""
    document = Document(text, name, options_with(dialect, strict))
    return [describe(name, document, problem, document.fixes(problem)) for problem in document.problems()]


def fix(text: str, *, name: str = "", dialect: str = "", strict: bool = False, guess: bool = False) -> str:
    """The text after the certain fixes; with `guess`, after the best fix of every problem that has one."""
    return fix_all(Document(text, name, options_with(dialect, strict)), guess).document.text


@collector_paused()
def tokens(text: str, *, name: str = "", dialect: str = "") -> list[Token]:
    """Their texts, joined, are `text`."""
    tree = Document(text, name, options_with(dialect)).tree
    return [
        Token(each.kind, each.name, text[each.start : each.end], each.start, each.end) for each in core.tokens(tree)
    ]


def parse(text: str, *, name: str = "", dialect: str = "") -> Container:
    """The element tree: a browser's for a valid page, and otherwise the one that the author meant."""
    return build_tree(Document(text, name, options_with(dialect)))


def options_with(dialect: str, strict: bool = False) -> Options:
    """Raises ValueError for a dialect that does not exist."""
    if dialect and dialect not in NAMES:
        raise ValueError(f"unknown dialect {dialect!r}; choose from {', '.join(NAMES)}")
    return Options(dialect, strict)
