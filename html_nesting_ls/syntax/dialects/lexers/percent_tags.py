"""The family of `{% tag %}` and `{{ value }}`."""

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
    IN_VERBATIM,
    REMARK,
    VERBATIM,
    Construct,
    Dialect,
    Step,
)
from html_nesting_ls.syntax.dialects.lexers.delimited import Code, end_of, forgiven, read_comment, read_until
from html_nesting_ls.syntax.dialects.lexers.flow import Keyword, split_word
from html_nesting_ls.syntax.dialects.lexers.front_matter import read_front_matter
from html_nesting_ls.syntax.dialects.lexers.printing import markup_in
from html_nesting_ls.syntax.patterns import Pattern

_PADDING: Final = "-+~ \t\r\n\xa0"
_ANY_END: Final = re.compile(r"\{%[-+~]?\s{0,8}+end(?:raw|verbatim)\b")
_LINE_OF_CAPTURE: Final = re.compile(
    r"((?:[^{\n]++|\{(?!%[-+~]?\s*+(?:end)?(?:capture|set)\b))*+)(\{%[-+~]?\s*+end\w++\s*+[-+~]?%\})?"
)
_REST_OF_PRINTED_TAG: Final = Pattern(r"[^\n<{%]*+((?:\{% templatetag close[a-z]{1,8}+ )?%\})?")
_LONGEST_STRING_PIECE: Final = 2000


class PercentTags(Dialect):
    """A language of the family fills in the tables."""

    def __init__(self, name: str, strings_hide_closer: bool) -> None:
        super().__init__(name)
        self.opener = re.compile(r"\{[{%#]")
        self.opener_initials = "{"
        self.comment = ("{#", "#}")
        self.value = Code("{{", "}}", strings_hide_closer, braces_nest=strings_hide_closer)
        self.tag = Code("{%", "%}", strings_hide_closer)
        self.keywords = {"else": Keyword(ELSE)}
        # Tags whose body is a comment (REMARK) or is not markup (LITERAL).
        self.opaque_tags: dict[str, int] = {}
        # `{{` or `{#` with no closer is text, where it is not plainly a slip.
        self.lone_delimiters_are_text = False
        self.add_blocks(IF, "if")

    def add_blocks(self, role: int, words: str, must_end: bool = True) -> None:
        for word in words.split():
            self.keywords[word] = Keyword(role, word, f"{{% end{word} %}}" if must_end else "")

    def read(self, text: str, start: int, where: int) -> Construct | None:
        second = text[start + 1]
        if where == IN_VERBATIM and end_of(_ANY_END, text, start) == start:
            return None
        if second == "%":
            return self._read_tag(text, start, where)
        if second == "#":
            return self.read_remark(text, start, where)
        if self.lone_delimiters_are_text and text.startswith("<", start + 2):
            return None
        if text.startswith("%", start + 2):
            return None  # a brace before a tag
        construct = self.value.read(text, start + 2)
        if construct.kind != CODE:
            return forgiven(construct) if self.lone_delimiters_are_text and where == IN_RAW_TEXT else construct
        construct.prints = self.printed_by(text[start + 2 : construct.end - 2])
        return construct

    def read_preamble(self, text: str) -> Construct | None:
        return read_front_matter(text)

    def read_remark(self, text: str, start: int, where: int) -> Construct | None:
        construct = read_comment(text, start + 2, "{#", "#}")
        return forgiven(construct) if self.lone_delimiters_are_text else construct

    def printed_by(self, code: str) -> str:
        return markup_in(code)

    def steps_of(self, word: str, arguments: str) -> tuple[Step, ...]:
        keyword = self.keywords.get(word)
        if keyword is not None:
            if keyword.role == ELSE and arguments.startswith("if "):
                return (Step(ELSE_IF, condition=arguments[3:]),)
            return (keyword.step(arguments),)
        if word.startswith("end"):
            return (Step(END, word[3:].lstrip("_")),)
        if word.startswith("if"):  # by convention a condition, which may have an `else`
            return (Step(IF, word, f"{word} {arguments}"),)
        return ()

    def _read_tag(self, text: str, start: int, where: int) -> Construct:
        construct = self.tag.read(text, start + 2)
        if construct.kind != CODE:
            return forgiven(construct) if self.lone_delimiters_are_text and where == IN_RAW_TEXT else construct
        code = text[start + 2 : construct.end - 2].strip(_PADDING)
        if code.startswith("#"):
            construct.kind = REMARK
            return construct
        word, arguments = split_word(code)
        if word in self.opaque_tags:
            return self.read_opaque(text, construct, word)
        if word == "templatetag" and arguments.startswith("open"):
            return _read_printed_tag(text, construct)
        steps = construct.steps = self.steps_of(word, arguments)
        if steps and steps[0].role == APART and word in ("capture", "set"):
            return _read_capture(text, construct, steps[0])
        if not steps or steps[0].role not in (IF, ELSE_IF, END, VERBATIM) or word == "liquid":
            construct.prints = self.printed_by(arguments)
        return construct

    def read_opaque(self, text: str, opener: Construct, word: str) -> Construct:
        kind = self.opaque_tags[word]
        closer = rf"\{{%[-+~]?\s*+end{word}\s*+[-+~]?%\}}"
        construct = read_until(kind, text, opener.end, word, closer, f"{{% end{word} %}}")
        construct.reach = max(construct.reach, opener.reach)
        return construct


def _read_printed_tag(text: str, opener: Construct) -> Construct:
    """Django prints a tag for another template to run, so its words are no text of the page."""
    rest = _REST_OF_PRINTED_TAG.re.match(text, opener.end)
    assert rest is not None
    return Construct(CODE, rest.end() if rest[1] else opener.end, max(opener.reach, min(rest.end() + 32, len(text))))


def _read_capture(text: str, opener: Construct, step: Step) -> Construct:
    """A one-line capture that adds to itself, or stops inside a tag, holds a piece of a string and no markup."""
    limit = min(opener.end + _LONGEST_STRING_PIECE, len(text))
    line = _LINE_OF_CAPTURE.match(text, opener.end, limit)
    assert line is not None
    body = line[1]
    opener.reach = max(opener.reach, min(line.end() + 32, len(text)))
    adds_to_itself = body.startswith("{{") and split_word(body[2:].lstrip(_PADDING))[0] == step.name
    if line[2] and (adds_to_itself or body.rfind("<") > body.rfind(">")):
        return Construct(CODE, line.end(), opener.reach, prints=body)
    return opener
