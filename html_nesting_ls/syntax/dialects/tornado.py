"""Tornado's templates, where `{% end %}` ends every block."""

from html_nesting_ls.syntax.dialect import ELSE_IF, EXIT, IF, LITERAL, LOOP, SCOPE, Construct
from html_nesting_ls.syntax.dialects.lexers.flow import Keyword
from html_nesting_ls.syntax.dialects.lexers.percent_tags import PercentTags


class Tornado(PercentTags):
    def __init__(self) -> None:
        super().__init__("tornado", strings_hide_closer=False)
        for role, words in ((IF, "if try"), (LOOP, "for while"), (SCOPE, "block apply")):
            for word in words.split():
                self.keywords[word] = Keyword(role, "", "{% end %}")
        self.keywords["elif"] = self.keywords["except"] = Keyword(ELSE_IF)
        self.keywords["break"] = self.keywords["continue"] = Keyword(EXIT)

    def read(self, text: str, start: int, where: int) -> Construct | None:
        if text.startswith("!", start + 2):
            return Construct(LITERAL, start + 3, start + 3)
        return super().read(text, start, where)
