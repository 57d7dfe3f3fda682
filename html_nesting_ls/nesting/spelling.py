"""What the author meant: a name that is a slip for another, a tag that is text, text that stands for markup."""

from typing import Final

from html_nesting_ls.nesting.elements import HEADINGS
from html_nesting_ls.nesting.fault import Span
from html_nesting_ls.syntax.dialect import Dialect
from html_nesting_ls.syntax.patterns import Pattern
from html_nesting_ls.syntax.source import Source

_PLACEHOLDER: Final = Pattern(r"(?a)\$[{(]?[!a-zA-Z_]|%\(?[a-zA-Z_][\w.:-]*+[%)]|%s\b|@@\w|@\w++@|\{[\w$]")


def is_slip_for(typed: str, meant: str) -> bool:
    """Another heading level, other letter case, or one letter swapped, dropped, added or wrong."""
    typed, meant = typed.lower(), meant.lower()
    if typed == meant or (typed in HEADINGS and meant in HEADINGS):
        return True
    if abs(len(typed) - len(meant)) > 1 or max(len(typed), len(meant)) < 2:
        return False
    same = shared_length(typed, meant)
    typed, meant = typed[same:], meant[same:]
    swapped = typed[1::-1] == meant[:2] and typed[2:] == meant[2:]
    return swapped or typed[1:] == meant[1:] or typed[1:] == meant or typed == meant[1:]


def shared_length(one: str, other: str) -> int:
    """Of the start that the two have in common."""
    same = 0
    while same < min(len(one), len(other)) and one[same] == other[same]:
        same += 1
    return same


def stands_in_sentence(source: Source, tag: Span, name: str) -> bool:
    """`the <div> element`: the start tag may be meant as text."""
    before, after = source.slice(tag[0] - 2, tag[0]), source.slice(tag[1], tag[1] + 1)
    return tag[1] - tag[0] == len(name) + 2 and before[:1].isalpha() and before[1:] == " " and after in (" ", ",", ".")


def is_prose(name: str, dialect: Dialect) -> bool:
    """`<stdio.h>` and `<me@example.org>` are no names of HTML elements."""
    return not (dialect.xml or dialect.builds_dom or "-" in name) and any(mark in name for mark in ".@,")


def is_placeholder(text: str) -> bool:
    """`%sveltekit.head%`, `${rows}` or `@@include(…)`: a build step puts markup in its place."""
    return _PLACEHOLDER.re.match(text) is not None


def lacks_space(closer_name: str, opener_name: str) -> bool:
    """`<ahref="">`"""
    return "=" in opener_name and opener_name.startswith(closer_name)
