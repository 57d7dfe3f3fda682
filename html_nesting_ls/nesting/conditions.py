"""Reads a condition of any template language as far as `and`, `or`, `not` and equality go."""

from typing import Final

from html_nesting_ls.nesting.guards import ALWAYS, NEVER, UNKNOWN, Guard, atom
from html_nesting_ls.syntax.patterns import Pattern

_TOKEN: Final = Pattern(r""""[^"]*"|'[^']*'|&&|\|\||[!=<>]=+|->|[\w$@.?]+|\S""")
_MOST_TOKENS: Final = 80
_OPPOSITES: Final = {"!=": "==", "!==": "===", "ne": "eq", ">=": "<", "<=": ">"}


def guard_of(condition: str) -> Guard:
    tokens: list[str] = _TOKEN.re.findall(condition.replace("'", '"'))
    return _parse(tokens) if len(tokens) <= _MOST_TOKENS else atom(" ".join(tokens))


def _parse(tokens: list[str]) -> Guard:
    if not tokens:
        return UNKNOWN
    outer = _outside_brackets(tokens)
    for index in outer:
        if index and tokens[index] in ("or", "||"):
            return _parse(tokens[:index]).either(_parse(tokens[index + 1 :]))
    for index in outer:
        if index and tokens[index] in ("and", "&&"):
            return _parse(tokens[:index]).both(_parse(tokens[index + 1 :]))
    if tokens[0] == "not" or (tokens[0] == "!" and not any(tokens[index][0] in "=<>" for index in outer)):
        return _parse(tokens[1:]).negated()
    if tokens[0] == "(" and tokens[-1] == ")" and len(outer) == 1:
        return _parse(tokens[1:-1])
    for index in outer:
        if tokens[index] in _OPPOSITES or tokens[index] == "not":
            opposite = [] if tokens[index] == "not" else [_OPPOSITES[tokens[index]]]
            return atom(" ".join(tokens[:index] + opposite + tokens[index + 1 :])).negated()
    text = " ".join(tokens)
    return ALWAYS if text.lower() == "true" else NEVER if text.lower() == "false" else atom(text)


def _outside_brackets(tokens: list[str]) -> list[int]:
    indexes: list[int] = []
    depth = 0
    for index, token in enumerate(tokens):
        if depth == 0:
            indexes.append(index)
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
    return indexes
