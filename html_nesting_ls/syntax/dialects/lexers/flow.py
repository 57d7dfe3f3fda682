"""From a language's keywords to steps."""

from html_nesting_ls.syntax.dialect import APART, ELSE_IF, END, IF, LOOP, SCOPE, SWITCH, VERBATIM, Construct, Step
from html_nesting_ls.syntax.dialects.lexers.printing import markup_of_strings


class Keyword:
    """What a word does; `block` is the word that pairs it with its end."""

    def __init__(self, role: int, block: str = "", terminator: str = "", negated: bool = False) -> None:
        self.role = role
        self.block = block
        self.terminator = terminator
        self.negated = negated

    def step(self, arguments: str) -> Step:
        role = self.role
        if role in (IF, ELSE_IF, SWITCH, LOOP):
            return Step(role, self.block, arguments, self.negated, "", self.terminator)
        return Step(role, self.block, "", False, _name_in(arguments) if role in (SCOPE, APART) else "", self.terminator)


class Flow:
    """The steps of code that may hold several, less the blocks that open and end within it."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        # The spans of the string literals that may be printed.
        self.strings: list[tuple[int, int]] = []
        self._opened: list[int] = []
        self._strings_before: list[int] = []

    def add(self, step: Step) -> None:
        if step.role == END and self._opened:
            first = self._opened.pop()
            del self.steps[first:]
            del self._strings_before[first:]
            return
        if step.role <= VERBATIM:
            self._opened.append(len(self.steps))
        self.steps.append(step)
        self._strings_before.append(len(self.strings))

    def describe(self, construct: Construct, code: str) -> None:
        """Give the construct its steps, and each branch what is printed in it."""
        first = 0
        for step, last in zip(self.steps, self._strings_before, strict=True):
            step.prints = markup_of_strings(code, self.strings[first:last])
            first = last
        construct.steps = tuple(self.steps)
        construct.prints = markup_of_strings(code, self.strings[first:])

    def depth(self) -> int:
        return len(self._opened)


def split_word(code: str) -> tuple[str, str]:
    """The word that code starts with, and the rest."""
    end = 0
    for character in code:
        if not (character.isalnum() or character == "_"):
            break
        end += 1
    return code[:end], code[end:].lstrip()


def _name_in(arguments: str) -> str:
    name = arguments.partition("(")[0].partition(" ")[0].partition(",")[0]
    return name.strip("\"'`")
