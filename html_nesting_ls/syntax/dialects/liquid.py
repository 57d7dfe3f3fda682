"""Liquid, with the tags of Jekyll and Shopify."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import (
    APART,
    ELSE_IF,
    EXIT,
    IF,
    LITERAL,
    LOOP,
    REMARK,
    SWITCH,
    VERBATIM,
    Construct,
    Step,
)
from html_nesting_ls.syntax.dialects.lexers.delimited import unfinished
from html_nesting_ls.syntax.dialects.lexers.flow import Flow, Keyword, split_word
from html_nesting_ls.syntax.dialects.lexers.percent_tags import PercentTags
from html_nesting_ls.syntax.patterns import Pattern

_COMMENT_TAG: Final = Pattern(r"\{%-?\s*+(end)?comment\s*+-?%\}")


class Liquid(PercentTags):
    def __init__(self) -> None:
        super().__init__("liquid", strings_hide_closer=False)
        self.opener = re.compile(r"\{[{%]")
        self.comment = ("{% comment %}", "{% endcomment %}")
        add_liquid_tags(self)
        self.add_blocks(APART, "form", must_end=False)
        for word in ("schema", "javascript", "stylesheet", "style"):
            self.opaque_tags[word] = LITERAL
        self.opaque_tags["doc"] = REMARK

    def read_opaque(self, text: str, opener: Construct, word: str) -> Construct:
        """Comments nest."""
        if word != "comment":
            return super().read_opaque(text, opener, word)
        depth = 1
        for found in _COMMENT_TAG.re.finditer(text, opener.end):
            depth += -1 if found[1] else 1
            if depth == 0:
                return Construct(REMARK, found.end(), max(found.end(), opener.reach))
        return unfinished(text, opener.end, len(text), word, "{% endcomment %}")

    def steps_of(self, word: str, arguments: str) -> tuple[Step, ...]:
        if word != "liquid":
            return super().steps_of(word, arguments)
        flow = Flow()
        in_comment = False
        for line in arguments.splitlines():
            word, rest = split_word(line.strip())
            if word in ("comment", "endcomment"):
                in_comment = word == "comment"
            elif not in_comment:
                for step in super().steps_of(word, rest):
                    flow.add(step)
        return tuple(flow.steps)


def add_liquid_tags(dialect: PercentTags) -> None:
    dialect.add_blocks(LOOP, "for")
    dialect.add_blocks(SWITCH, "case")
    dialect.add_blocks(APART, "capture tablerow")
    dialect.add_blocks(VERBATIM, "raw")
    dialect.keywords["unless"] = Keyword(IF, "unless", "{% endunless %}", negated=True)
    dialect.keywords["elsif"] = dialect.keywords["when"] = Keyword(ELSE_IF)
    dialect.keywords["break"] = dialect.keywords["continue"] = Keyword(EXIT)
    dialect.opaque_tags["comment"] = REMARK
    dialect.opaque_tags["highlight"] = LITERAL
