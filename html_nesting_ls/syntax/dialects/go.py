"""Go's templates, which Hugo uses."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import (
    APART,
    CODE,
    ELSE,
    ELSE_IF,
    END,
    EXIT,
    IF,
    LOOP,
    REMARK,
    SCOPE,
    Construct,
    Dialect,
)
from html_nesting_ls.syntax.dialects.lexers.delimited import Code, read_until
from html_nesting_ls.syntax.dialects.lexers.flow import Keyword, split_word
from html_nesting_ls.syntax.dialects.lexers.front_matter import read_front_matter
from html_nesting_ls.syntax.dialects.lexers.printing import markup_in

_ACTION: Final = Code("{{", "}}", strings_hide_closer=True, raw_quote="`")
_COMMENT: Final = re.compile(r"\{\{-?\s{0,8}+/\*")
_KEYWORDS: Final = {
    "if": Keyword(IF, "", "{{ end }}"),
    "with": Keyword(IF, "", "{{ end }}"),
    "range": Keyword(LOOP, "", "{{ end }}"),
    "block": Keyword(SCOPE, "", "{{ end }}"),
    "define": Keyword(APART, "", "{{ end }}"),
    "else": Keyword(ELSE),
    "else if": Keyword(ELSE_IF),
    "else with": Keyword(ELSE_IF),
    "end": Keyword(END),
    "break": Keyword(EXIT),
    "continue": Keyword(EXIT),
    "return": Keyword(EXIT),
}


class Go(Dialect):
    def __init__(self) -> None:
        super().__init__("go")
        self.opener = re.compile(r"\{\{")
        self.opener_initials = "{"
        self.comment = ("{{/*", "*/}}")

    def read(self, text: str, start: int, where: int) -> Construct | None:
        comment = _COMMENT.match(text, start)
        if comment is not None:
            return read_until(REMARK, text, comment.end(), "/*", r"\*/\s*+-?\}\}", "*/}}")
        construct = _ACTION.read(text, start + 2)
        if construct.kind != CODE:
            return construct
        code = text[start + 2 : construct.end - 2].strip("- \t\r\n")
        word, arguments = split_word(code)
        if word == "else" and arguments:
            word, arguments = split_word(arguments)
            word = "else " + word
        keyword = _KEYWORDS.get(word)
        if keyword is None:
            construct.prints = markup_in(code)
        else:
            construct.steps = (keyword.step(arguments),)
        return construct

    def read_preamble(self, text: str) -> Construct | None:
        return read_front_matter(text)
