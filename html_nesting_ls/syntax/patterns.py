"""Regular expressions that cost nothing at start-up."""

from re import Pattern as Compiled
from re import compile as compile_expression


class Pattern:
    """Compiled at its first use: most serve only the error path."""

    def __init__(self, expression: str) -> None:
        self._expression = expression
        self._compiled: Compiled[str] | None = None

    @property
    def re(self) -> Compiled[str]:
        if self._compiled is None:
            self._compiled = compile_expression(self._expression)
        return self._compiled

    def end(self, text: str, index: int) -> int:
        """Where a match at `index` ends; `index` if there is none."""
        match = self.re.match(text, index)
        return match.end() if match else index
