"""Svelte's components."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import (
    APART,
    CODE,
    ELSE,
    ELSE_IF,
    END,
    IF,
    IN_RAW_TEXT,
    IN_TEXT,
    LOOP,
    SCOPE,
    SELF_CLOSE_ALL,
    Construct,
    Dialect,
    Step,
)
from html_nesting_ls.syntax.dialects.lexers.brackets import read_brackets
from html_nesting_ls.syntax.dialects.lexers.flow import Keyword, split_word

_BLOCK_END: Final = re.compile(r"\{\s{0,4}+/([a-z]{1,7}+)\s{0,2}+\}")
_KEYWORDS: Final = {
    "#if": Keyword(IF, "if", "{/if}"),
    "#each": Keyword(LOOP, "each", "{/each}"),
    "#await": Keyword(IF, "await", "{/await}"),
    "#key": Keyword(SCOPE, "key", "{/key}"),
    "#snippet": Keyword(APART, "snippet", "{/snippet}"),
    ":else": Keyword(ELSE),
    ":then": Keyword(ELSE_IF, "await"),
    ":catch": Keyword(ELSE, "await"),
}


class Svelte(Dialect):
    def __init__(self) -> None:
        super().__init__("svelte")
        self.opener = re.compile(r"\{")
        self.opener_initials = "{"
        self.self_closing = SELF_CLOSE_ALL
        self.capitalised_components = True
        self.builds_dom = True

    def read(self, text: str, start: int, where: int) -> Construct | None:
        if where == IN_RAW_TEXT:
            return None
        block_end = _BLOCK_END.match(text, start)
        if block_end is not None:
            return Construct(CODE, block_end.end(), block_end.end(), (Step(END, block_end[1]),))
        construct = read_brackets(text, start)
        if construct.kind == CODE and where == IN_TEXT:
            code = text[start + 1 : construct.end - 1].strip()
            word, arguments = split_word(code[1:])
            keyword = _KEYWORDS.get(code[:1] + word)
            if keyword is not None and word == "else" and arguments:
                construct.steps = (Step(ELSE_IF, "if", split_word(arguments)[1]),)
            elif keyword is not None:
                construct.steps = (keyword.step(f"{word} {arguments}" if keyword.block == "await" else arguments),)
        return construct

    def is_component(self, name: str) -> bool:
        return name[:1].isupper() or "." in name or name == "slot" or name.startswith("svelte:")
