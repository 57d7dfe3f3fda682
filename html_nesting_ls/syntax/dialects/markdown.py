"""HTML inside Markdown, with the Liquid or Hugo syntax that a site generator runs first.

Nothing here looks back, so that reading can start anywhere: a block is read from the line break before it.
"""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import CODE, IN_RAW_TEXT, IN_TEXT, LITERAL, Construct, Step
from html_nesting_ls.syntax.dialects.lexers.delimited import end_of, forgiven, no_syntax, read_until
from html_nesting_ls.syntax.dialects.lexers.front_matter import read_front_matter
from html_nesting_ls.syntax.dialects.lexers.percent_tags import PercentTags
from html_nesting_ls.syntax.dialects.liquid import add_liquid_tags

_OPENER: Final = r"\n(?=[ \t>*+\d.)-]{0,12}+(?:[`~\[ \t>#]|\r?\n))|[`<]|\\[<`\\\]]|\]\(|!\[|\$\$|\{[{%]"
# Indentation and the markers of quotations and list items.
_LINE_PREFIX: Final = re.compile(r"(?:[ \t>]|[*+-][ \t]|\d{1,9}+[.)][ \t])*+")
_FENCE: Final = re.compile(r"(`{3,}+)[^`\n]*+|(~{3,}+)[^\n]*+")
_DEFINITION: Final = re.compile(r"\[(?!\^)[^\[\]\n]*+(\]:[^\n]*+)?")
_HEADING: Final = re.compile(r"#{1,6}+[ \t][^\n<{]*+\n?")
_BLANK_LINES: Final = re.compile(r"(?:[ \t>]*+\r?\n)++")
_INDENTED_LINES: Final = re.compile(r"(?:(?: {0,3}> ?)*+(?: {4}| {0,3}\t)[^\n]*+\n?(?:[ \t>]*+\r?\n)*+)++")
_BLANK: Final = re.compile(r"[ \t>\r]*+")
_BACKTICKS: Final = re.compile(r"`++")
# A run of backticks, or a line break before something that ends the paragraph.
_IN_SPAN: Final = re.compile(r"`++|\n[ \t>]*+(?:\r?\n|```|~~~|[*+-] |\d{1,9}+\. |#{1,6}+ |\|)")
_DESTINATION: Final = re.compile(r"""\]\(\s?(?:<[^<>\n]*+>?|(?:[^\s()<`]++|<[\w-]*+>?)*+)(?:\s"[^"\n]*+"?)?""")
_IMAGE_TEXT: Final = re.compile(r"!\[(?:[^\[\]\n<`{]|<(?![/!]))*+")
_AUTOLINK: Final = re.compile(r"<[a-zA-Z][\w+.-]{1,13}+(?:://|@)|<(?:mailto|tel|urn):")
_NOT_A_TAG: Final = re.compile(
    r"<[a-zA-Z][a-zA-Z\d-]{0,12}+(?:[^\s/>a-zA-Z\d{:-]|/[^\s>]|:[^a-zA-Z])|(?<=\w)<[a-z] [^=>]{12}"
)
# Elements whose bare tags are as likely to stand for a value, as in `save <title>` or `Box<B>`.
_PLACEHOLDER: Final = re.compile(r"<(?:[A-Z]|address|data|dir|label|map|object|option|output|template|time|title)>")
_AUTOLINK_REST: Final = re.compile(r"[^\s<>]*+>?")
_SHORTCODE: Final = re.compile(r"\{\{[<%]\s*+([\w-]*+)(?:[^{}]++|\}(?!\})|\{(?!\{))*+(\}\})?")
_LONGEST_SPAN_DELIMITER: Final = 8
_LOOKAHEAD: Final = 16


class Markdown(PercentTags):
    def __init__(self) -> None:
        super().__init__("markdown", strings_hide_closer=False)
        self.opener = re.compile(_OPENER)
        self.opener_initials = "\n`<\\]!${"
        self.comment = ("<!--", "-->")
        self.unknown_tags_are_prose = True
        add_liquid_tags(self)
        del self.keywords["raw"]  # Markdown's own syntax goes on inside it

    def read(self, text: str, start: int, where: int) -> Construct | None:
        first = text[start]
        if first == "{":
            return None if where == IN_RAW_TEXT else self._read_template_syntax(text, start, where)
        if where != IN_TEXT:
            return None
        if first == "\n":
            return _read_block(text, start + 1)
        if first == "`":
            return _read_code_span(text, start)
        if first == "<":
            return _read_angle_bracket(text, start)
        if first == "$":
            return _read_formula(text, start)
        if first in "]!":
            end = end_of(_DESTINATION if first == "]" else _IMAGE_TEXT, text, start)
            return Construct(LITERAL, end, min(end + 2, len(text)))
        # Within a block of HTML a backslash escapes nothing, and an escaped end tag is seldom meant.
        return (
            None if text.startswith("</", start + 1) and start and text[start - 1].isalnum() else _escape(text, start)
        )

    def read_preamble(self, text: str) -> Construct | None:
        front_matter = read_front_matter(text)
        if front_matter is not None:
            return front_matter
        start = 1 if text.startswith("\ufeff") else 0
        return _read_indented(text, start) or _read_line(text, start, 0)

    def element_name(self, written: str) -> str:
        """`<Link>` is a component, or a type as in `List<Link>`."""
        return written if written[:1].isupper() and written[1:2].islower() else super().element_name(written)

    def steps_of(self, word: str, arguments: str) -> tuple[Step, ...]:
        """Prose may mention a tag, so none has to end."""
        steps = super().steps_of(word, arguments)
        for step in steps:
            step.terminator = ""
        return steps

    def _read_template_syntax(self, text: str, start: int, where: int) -> Construct | None:
        shortcode = _SHORTCODE.match(text, start)
        if shortcode is None:
            construct = super().read(text, start, where)
            return None if construct is None else forgiven(construct)
        if shortcode[2] is None:
            return Construct(LITERAL, start + 2, min(shortcode.end() + 2, len(text)))
        if shortcode[1] != "highlight":
            return Construct(CODE, shortcode.end(), shortcode.end())
        return forgiven(read_until(LITERAL, text, shortcode.end(), "highlight", r"/\s*+highlight\s*+[>%]\}\}", ""))


def _read_block(text: str, line: int) -> Construct | None:
    after_blank = end_of(_BLANK_LINES, text, line)
    if after_blank == line:
        return _read_line(text, line, line - 1)
    indented = _read_indented(text, after_blank)
    if indented is not None:
        return indented
    reach = min(end_of(_BLANK, text, after_blank) + 1, len(text))
    # The last line break is left to start the next block.
    return None if reach - line < _LOOKAHEAD else Construct(CODE, after_blank - 1, reach)


def _read_indented(text: str, line: int) -> Construct | None:
    """Indented code, unless it goes on a list item or a block of HTML: so its tags may be real."""
    after = end_of(_INDENTED_LINES, text, line)
    if after == line:
        return None
    fence = _FENCE.match(text, end_of(_LINE_PREFIX, text, line))
    lines = text[line:after].rstrip(" \t\r\n")
    reach = min(end_of(_BLANK, text, after) + 1, len(text))
    return Construct(CODE, line + len(lines), reach, prints="" if fence is not None or "<" not in lines else lines)


def _read_line(text: str, line: int, start: int) -> Construct | None:
    """A code fence, the definition of a link, or a heading with the indented code under it."""
    heading = _HEADING.match(text, line)
    if heading is not None:
        code = _read_indented(text, heading.end()) if heading[0].endswith("\n") else None
        return code or no_syntax(start, min(end_of(_BLANK, text, heading.end()) + 1, len(text)))
    content = end_of(_LINE_PREFIX, text, line)
    fence = _FENCE.match(text, content)
    if fence is not None and not text.startswith("`", fence.end()):
        return _read_fence(text, fence[1] or fence[2], fence.end())
    definition = _DEFINITION.match(text, content)
    if definition is not None and definition[1]:
        return Construct(LITERAL, definition.end(), min(definition.end() + 1, len(text)))
    found = fence or definition
    reach = min((content + 10 if found is None else found.end()) + 2, len(text))
    return no_syntax(start, reach)


def _read_fence(text: str, fence: str, body: int) -> Construct:
    """One that is never closed runs to the end of the text."""
    for closer in re.compile(rf"\n[ \t>]*+({fence[0]}{{3,}}+)[ \t\r]*+(?![^\n])").finditer(text, body):
        if len(closer[1]) >= len(fence):
            return Construct(LITERAL, closer.end(), min(closer.end() + 1, len(text)))
    return Construct(LITERAL, len(text), len(text))


def _read_code_span(text: str, start: int) -> Construct:
    body = end_of(_BACKTICKS, text, start)
    reach = body
    if body - start <= _LONGEST_SPAN_DELIMITER:
        reach = len(text)
        for found in _IN_SPAN.finditer(text, body):
            if text[found.start()] == "\n":
                reach = found.end()
                break
            if found.end() - found.start() == body - start:
                return Construct(LITERAL, found.end(), min(found.end() + 1, len(text)))
    return Construct(LITERAL, body, min(reach + 1, len(text)))


def _read_formula(text: str, start: int) -> Construct:
    stop = re.compile(r"\$\$|\n\s|`|</").search(text, start + 2)
    if stop is None:
        return Construct(LITERAL, start + 2, len(text))
    return Construct(LITERAL, stop.end() if stop[0] == "$$" else start + 2, stop.end())


def _read_angle_bracket(text: str, start: int) -> Construct | None:
    """An autolink, a placeholder, or a `<` that starts nothing that Markdown takes for a tag."""
    limit = min(start + _LOOKAHEAD, len(text))
    if _AUTOLINK.match(text, start, limit):
        end = end_of(_AUTOLINK_REST, text, start + 1)
        return Construct(LITERAL, end, max(min(end + 1, len(text)), limit))
    placeholder = _PLACEHOLDER.match(text, start)
    if placeholder is not None:
        return Construct(CODE, placeholder.end(), limit, prints=placeholder[0])
    return Construct(LITERAL, start + 1, limit) if _NOT_A_TAG.match(text, start, limit) else None


def _escape(text: str, start: int) -> Construct:
    return Construct(LITERAL, start + 2, min(start + 3, len(text)))
