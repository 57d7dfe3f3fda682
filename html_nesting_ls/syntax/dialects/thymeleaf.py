"""Thymeleaf, and other languages whose syntax is tags and attributes with a prefix: Fluid, TAL and Genshi."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import IN_TEXT, SELF_CLOSE_ALL, Construct, Dialect
from html_nesting_ls.syntax.dialects.lexers.delimited import Code, forgiven

_ESCAPED: Final = Code("[[", "]]", strings_hide_closer=True)
_UNESCAPED: Final = Code("[(", ")]", strings_hide_closer=True)


class Thymeleaf(Dialect):
    def __init__(self) -> None:
        super().__init__("thymeleaf")
        self.opener = re.compile(r"\[[\[(][$#*@~]\{")
        self.opener_initials = "["
        self.self_closing = SELF_CLOSE_ALL

    def read(self, text: str, start: int, where: int) -> Construct | None:
        if where != IN_TEXT:
            return None
        return forgiven((_ESCAPED if text[start + 1] == "[" else _UNESCAPED).read(text, start + 2))

    def is_component(self, name: str) -> bool:
        return ":" in name
