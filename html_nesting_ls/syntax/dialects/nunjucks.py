"""Nunjucks."""

from html_nesting_ls.syntax.dialect import ELSE, ELSE_IF, LOOP, SWITCH
from html_nesting_ls.syntax.dialects.jinja import Jinja
from html_nesting_ls.syntax.dialects.lexers.flow import Keyword


class Nunjucks(Jinja):
    def __init__(self) -> None:
        super().__init__("nunjucks")
        self.add_blocks(SWITCH, "switch")
        self.keywords["case"] = Keyword(ELSE_IF, "switch")
        self.keywords["default"] = Keyword(ELSE, "switch")
        self.keywords["asyncEach"] = Keyword(LOOP, "each", "{% endeach %}")
        self.keywords["asyncAll"] = Keyword(LOOP, "all", "{% endall %}")
