"""Jinja, and what Twig and Nunjucks take from it."""

from html_nesting_ls.syntax.dialect import APART, ELSE_IF, EXIT, LOOP, SCOPE, VERBATIM, Step
from html_nesting_ls.syntax.dialects.lexers.flow import Keyword
from html_nesting_ls.syntax.dialects.lexers.percent_tags import PercentTags


class Jinja(PercentTags):
    def __init__(self, name: str = "jinja") -> None:
        super().__init__(name, strings_hide_closer=True)
        self.add_blocks(LOOP, "for")
        self.add_blocks(SCOPE, "block with autoescape filter")
        self.add_blocks(APART, "macro call set")
        self.add_blocks(VERBATIM, "raw verbatim")
        self.keywords["elif"] = self.keywords["elseif"] = Keyword(ELSE_IF, "if")
        self.keywords["break"] = self.keywords["continue"] = Keyword(EXIT)

    def steps_of(self, word: str, arguments: str) -> tuple[Step, ...]:
        if word == "set" and "=" in arguments.partition("|")[0]:
            return ()
        return super().steps_of(word, arguments)
