"""Laravel's Blade, which may hold PHP too."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import (
    APART,
    BREAK,
    CODE,
    ELSE,
    ELSE_IF,
    END,
    EXIT,
    IF,
    IN_TEXT,
    IN_VERBATIM,
    LITERAL,
    LOOP,
    SCOPE,
    SELF_CLOSE_COMPONENTS,
    SWITCH,
    VERBATIM,
    Construct,
    Step,
)
from html_nesting_ls.syntax.dialects.lexers.brackets import read_brackets
from html_nesting_ls.syntax.dialects.lexers.delimited import Code, forgiven, no_syntax, read_comment, read_until
from html_nesting_ls.syntax.dialects.lexers.flow import Keyword
from html_nesting_ls.syntax.dialects.lexers.printing import markup_in
from html_nesting_ls.syntax.dialects.php import Php, helper_halves, read_php

_ECHO: Final = Code("{{", "}}")
_RAW_ECHO: Final = Code("{!!", "!!}")
_DIRECTIVE: Final = re.compile(r"@(\w++)[ \t]*+")
_NEXT_CASE: Final = re.compile(r"\s*+(@(?:case|default))?")
_SECOND_ARGUMENT: Final = re.compile(r"""\s*+(?:'[^']*+'|"[^"]*+"|[^,(\['"]*+)\s*+,(?!\s*+null\s*+,)""")

# These all compile to PHP's `if`, so that any of their ends serves for any of them.
_CONDITIONS: Final = (
    "isset empty auth guest can cannot canany env production error session context hassection sectionmissing hasstack "
    "once feature role hasrole hasanyrole hasallroles unlessrole haspermission permission"
)
_CAPTURES: Final = "push pushonce pushif prepend prependonce slot component componentfirst script assets teleport"
_INLINE: Final = (
    "include includeif includewhen includeunless includefirst each extends yield class style checked selected disabled "
    "readonly required props aware json js lang choice inject"
)
_OPPOSITES: Final = {"guest": "! auth", "cannot": "! can"}
_WITHOUT_ARGUMENTS: Final = frozenset(("auth", "guest", "production", "once", "script", "assets", "verbatim"))


class Blade(Php):
    def __init__(self) -> None:
        super().__init__()
        self.name = "blade"
        self.opener = re.compile(r"\{\{|\{!!|<\?(?!xml)|@(?<!\w@)[@{a-zA-Z]")
        self.opener_initials = "{<@"
        self.comment = ("{{--", "--}}")
        self.self_closing = SELF_CLOSE_COMPONENTS
        self._keywords = _keywords()

    def read(self, text: str, start: int, where: int) -> Construct | None:
        if text[start] == "<":
            return super().read(text, start, where)
        if where == IN_VERBATIM and not text.startswith("@endverbatim", start):
            return None
        if text.startswith("{{--", start):
            return read_comment(text, start + 4, "{{--", "--}}")
        if text.startswith("@@", start):
            return Construct(LITERAL, start + 2, start + 2)
        if text.startswith("@{{", start):
            shown = forgiven(_ECHO.read(text, start + 3))
            return Construct(LITERAL, shown.end, shown.reach)
        if text.startswith("@{!!", start):
            return Construct(LITERAL, start + 4, start + 4)
        if text[start] == "@":
            return self._read_directive(text, start, where)
        echo = _ECHO if text[start + 1] == "{" else _RAW_ECHO
        construct = echo.read(text, start + len(echo.opener))
        if construct.kind == CODE:
            code = text[start : construct.end]
            construct.prints = (markup_in(code) if echo is _RAW_ECHO else "") + helper_halves(code)
        return construct

    def element_name(self, written: str) -> str:
        name = super().element_name(written)
        return "x-slot" if name.startswith("x-slot:") else name

    def is_component(self, name: str) -> bool:
        return name.startswith(("x-", "x:", "livewire:", "flux:"))

    def _read_directive(self, text: str, start: int, where: int) -> Construct | None:
        found = _DIRECTIVE.match(text, start)
        if found is None:
            return None
        word = found[1].lower()
        keyword = self._keywords.get(word)
        reach = min(found.end() + 1, len(text))
        is_known = keyword is not None or word.startswith(("end", "else")) or f" {word} " in f" php {_INLINE} "
        if not text.startswith("(", found.end() if is_known else found.end(1)):
            if word == "php":
                return _read_php_block(text, found.end(1))
            steps = self._steps_without_arguments(word)
            construct = Construct(CODE, found.end(1), reach, steps)
            # In text, any word may be a library's directive; in a tag, it is Alpine's event.
            return construct if steps or where == IN_TEXT else no_syntax(start, reach)
        construct = read_brackets(text, found.end())
        if construct.kind != CODE:
            return construct if is_known else forgiven(construct)
        arguments = text[found.end() + 1 : construct.end - 1].strip()
        construct.steps = self._steps(word, arguments)
        if not construct.steps:
            construct.prints = markup_in(arguments)
        elif word == "case":
            following = _NEXT_CASE.match(text, construct.end)
            if following is not None:
                construct.reach = min(following.end() + len("@default"), len(text))
                construct.steps = () if following[1] else construct.steps  # it falls through
        return construct

    def _steps_without_arguments(self, word: str) -> tuple[Step, ...]:
        keyword = self._keywords.get(word)
        if word == "empty":
            return (Step(ELSE, "forelse"),)
        if keyword is None:
            return (Step(END, word[3:]),) if word.startswith("end") and len(word) > 3 else ()
        if keyword.role >= ELSE_IF or word in _WITHOUT_ARGUMENTS:
            return (keyword.step(_condition(word, "")),)
        return ()

    def _steps(self, word: str, arguments: str) -> tuple[Step, ...]:
        keyword = self._keywords.get(word)
        if keyword is None:
            return (Step(ELSE_IF, "if", f"{word[4:]}({arguments})"),) if word.startswith("else") else ()
        if keyword.role in (EXIT, BREAK):
            return ()  # under a condition
        if word in ("section", "push", "prepend", "slot") and _SECOND_ARGUMENT.match(arguments):
            return ()  # the argument is its content
        if keyword.role in (IF, ELSE_IF) and word not in ("if", "elseif", "unless", "case"):
            arguments = _condition(word, arguments)
        return (keyword.step(arguments),)


def _condition(directive: str, arguments: str) -> str:
    word = directive.removeprefix("else")
    return f"{_OPPOSITES.get(word, word)}({arguments})"


def _read_php_block(text: str, body: int) -> Construct:
    construct = read_until(CODE, text, body, "@php", "@endphp", "@endphp")
    if construct.kind == CODE:
        code = read_php(text[body : construct.end - len("@endphp")], 0)
        construct.steps = code.steps
        construct.prints = code.prints
    return construct


def _keywords() -> dict[str, Keyword]:
    keywords = {
        "if": Keyword(IF, "if", "@endif"),
        "unless": Keyword(IF, "if", "@endunless", negated=True),
        "elseif": Keyword(ELSE_IF, "if"),
        "elseauth": Keyword(ELSE_IF, "if"),
        "elseguest": Keyword(ELSE_IF, "if"),
        "else": Keyword(ELSE, "if"),
        "endif": Keyword(END, "if"),
        "endunless": Keyword(END, "if"),
        "switch": Keyword(SWITCH, "switch", "@endswitch"),
        "case": Keyword(ELSE_IF, "switch"),
        "default": Keyword(ELSE, "switch"),
        "break": Keyword(BREAK),
        "continue": Keyword(EXIT),
        "verbatim": Keyword(VERBATIM, "verbatim", "@endverbatim"),
        "section": Keyword(SCOPE, "section"),
    }
    for word in ("for", "foreach", "forelse", "while"):
        keywords[word] = Keyword(LOOP, word, "@end" + word)
    for word in _CONDITIONS.split():
        keywords[word] = Keyword(IF, "if")
        keywords["end" + word] = Keyword(END, "if")
    for word in _CAPTURES.split():
        keywords[word] = Keyword(APART, word)
    for word in ("stop", "show", "append", "overwrite"):
        keywords[word] = Keyword(END, "section")
    return keywords
