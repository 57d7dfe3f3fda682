"""The family of `<% code %>`."""

import re
from abc import abstractmethod
from typing import Final

from html_nesting_ls.syntax.dialect import CODE, LITERAL, UNFINISHED, Construct, Dialect
from html_nesting_ls.syntax.dialects.lexers.delimited import Code, forgiven, read_comment
from html_nesting_ls.syntax.dialects.lexers.front_matter import read_front_matter

_SCRIPTLET: Final = Code("<%", "%>")
_COMMENTED_OUT: Final = re.compile(r"[-=]?[ \t]{0,8}+(?:#|//|/\*)")


class Scriptlets(Dialect):
    """The first `%>` ends the code, even in a string or a comment."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.opener = re.compile("<%")
        self.opener_initials = "<"
        self.comment = ("<%#", "%>")

    def read(self, text: str, start: int, where: int) -> Construct | None:
        body = start + 2
        if text.startswith("#", body):
            return read_comment(text, body, "<%#", "%>")
        if text.startswith("%", body):  # prints a scriptlet, for another template to run
            construct = forgiven(_SCRIPTLET.read(text, body + 1))
            return Construct(LITERAL, construct.end, construct.reach)
        construct = _SCRIPTLET.read(text, body)
        if construct.kind == UNFINISHED and _COMMENTED_OUT.match(text, body, construct.reach):
            construct = read_comment(text, body, "<%", "%>")
        if construct.kind != UNFINISHED:
            construct.kind = CODE
            self.read_code(text[body : construct.end - 2].lstrip("=-_").rstrip("=-_"), construct)
        return construct

    def read_preamble(self, text: str) -> Construct | None:
        return read_front_matter(text)

    @abstractmethod
    def read_code(self, code: str, construct: Construct) -> None:
        """Fills in the construct's steps and what it prints."""
