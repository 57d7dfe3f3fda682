"""Where a piece of template syntax ends."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import CODE, LITERAL, REMARK, UNFINISHED, Construct

_OPENER_LOOKAHEAD: Final = 16
_MOST_RESCANS: Final = 16
_NEAR: Final = 2000


class Code:
    """Code between two delimiters, in which a second opening delimiter can only stand in a string."""

    def __init__(
        self,
        opener: str,
        closer: str,
        strings_hide_closer: bool = False,
        braces_nest: bool = False,
        raw_quote: str = "",
    ) -> None:
        self.opener = opener
        self.closer = closer
        self._quotes = "\"'" + raw_quote
        self._strings_hide_closer = strings_hide_closer
        self._braces_nest = braces_nest
        self._skip: re.Pattern[str] | None = None

    def read(self, text: str, body: int) -> Construct:
        """`body` is just after the opening delimiter."""
        skip = self._skip
        if skip is None:
            skip = self._skip = re.compile(self._plain_pattern(), re.DOTALL)
        at = body
        depth = 0
        while True:
            at = end_of(skip, text, at)
            if depth == 0 and text.startswith(self.closer, at):
                end = at + len(self.closer)
                return Construct(CODE, end, end)
            if at == len(text) or text[at] in self._quotes or text[at] == "\\" or text.startswith(self.opener, at):
                return self._recover(text, body, at)
            if text[at] == "{":
                depth += 1
            elif text[at] == "}" and depth:
                depth -= 1
            at += 1

    def _recover(self, text: str, body: int, stop: int) -> Construct:
        """A quote or a brace is unbalanced, or the closer is missing."""
        reach = min(stop + 3, len(text))
        if stop < len(text) and text[stop] in self._quotes + "\\":
            reach = len(text)
            stop = text.find(self.opener, stop)
            stop = len(text) if stop < 0 else stop
            if not self._strings_hide_closer:
                closer = text.find(self.closer, body, stop)
                if closer >= 0:
                    return Construct(CODE, closer + len(self.closer), min(stop + len(self.opener), len(text)))
        closer = text.find(self.closer, body, stop)
        if closer >= 0:
            return Construct(CODE, closer + len(self.closer), reach)
        return Construct(UNFINISHED, body, reach, terminator=self.closer)

    def _plain_pattern(self) -> str:
        """Matches up to the next thing that needs a decision."""
        closer = re.escape(self.closer)
        first = re.escape(self.closer[0])
        braces = "{}" if self._braces_nest else ""
        quotes = re.escape(self._quotes)
        choices = [rf"[^{quotes}\\{braces}{first}{re.escape(self.opener[0])}]++"]
        for quote in self._quotes:
            escaped = r"\\" if quote not in "\"'" else r"\\." if self._strings_hide_closer else rf"\\[\\{quote}]?"
            if self._strings_hide_closer:
                choices.append(rf"{quote}(?:[^{quote}\\]++|{escaped})*+{quote}")
            else:
                choices.append(rf"{quote}(?:[^{quote}\\{first}]++|{escaped}|(?!{closer}){first})*+{quote}")
        choices.append(rf"(?!{closer}|{re.escape(self.opener)}|\\[{quotes}])[^{quotes}{braces}]")
        return f"(?:{'|'.join(choices)})*+"


def read_comment(text: str, body: int, opener: str, closer: str) -> Construct:
    at = text.find(closer, body, body + _NEAR)
    if at < 0:
        horizon = _horizon(text, body, opener)
        at = text.find(closer, body, horizon)
        if at < 0:
            return Construct(UNFINISHED, body, horizon, terminator=closer)
    return Construct(REMARK, at + len(closer), at + len(closer))


def read_until(kind: int, text: str, body: int, opener: str, closer_pattern: str, terminator: str) -> Construct:
    """Everything up to a closing tag, whatever it holds."""
    found = re.compile(closer_pattern).search(text, body)
    if found is None:
        return unfinished(text, body, len(text), opener, terminator)
    return Construct(kind, found.end(), found.end())


def _horizon(text: str, body: int, opener: str) -> int:
    """How far to look for a comment's end. Looking past any number of other openers would be quadratic."""
    at = body + _NEAR
    for _ in range(_MOST_RESCANS):
        at = text.find(opener, at) + len(opener)
        if at < len(opener):
            return len(text)
    return at


def unfinished(text: str, body: int, reach: int, opener: str, terminator: str) -> Construct:
    """Reading goes on at `body`, unless so many openers follow that searching again from each would be quadratic."""
    end = body if text.count(opener, body, reach) <= _MOST_RESCANS else reach
    return Construct(UNFINISHED, end, reach, terminator=terminator)


def forgiven(construct: Construct) -> Construct:
    """For a language, or a place, in which a delimiter with no partner is only text."""
    if construct.kind == UNFINISHED:
        return Construct(LITERAL, construct.end, construct.reach)
    return construct


def no_syntax(start: int, reach: int) -> Construct | None:
    """An opener that was none. If it took a long look to tell, its first character has to carry the reach."""
    return None if reach - start <= _OPENER_LOOKAHEAD else Construct(CODE, start + 1, reach)


def end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return start if found is None else found.end()
