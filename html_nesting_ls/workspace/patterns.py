"""Path patterns, in the syntax of .gitignore."""

import os
import re
from collections.abc import Iterable

lazy from gitmatch import pattern2regex


class Patterns:
    """Relative to `folder`, an absolute path. Raises ValueError on a malformed one, unless `lenient`."""

    def __init__(self, folder: str, lines: Iterable[str], lenient: bool = False) -> None:
        self._prefix = os.path.join(folder, "")
        rules = []
        for line in lines:
            try:
                # gitmatch reads a leading `/**` as one level; without the slash it means what git means.
                if (rule := pattern2regex(re.sub(r"^(!?)/(?=\*\*(/|$))", r"\1", line))) is not None:
                    rules.append(rule)
            except ValueError:
                if not lenient:
                    raise
        # The last rule that matches wins. A path is matched behind a letter that says if it is a folder or a file.
        rules.reverse()
        self._negative = [rule.negative for rule in rules]
        self._expression = re.compile("|".join(f"{'d' if rule.dir_only else '.'}({rule.regex})" for rule in rules))

    def verdict(self, path: str, is_folder: bool = False) -> bool | None:
        """True if the absolute `path` itself matches, False if a `!` pattern takes it back, None if nothing applies."""
        if not self._holds(path):
            return None
        relative = path[len(self._prefix) :].replace(os.sep, "/")
        match = self._expression.fullmatch(("d" if is_folder else "f") + relative)
        return not self._negative[match.lastindex - 1] if match and match.lastindex else None

    def covers(self, path: str, is_folder: bool = False) -> bool:
        """Whether the absolute `path` matches, or a folder that holds it."""
        while self._holds(path):
            if self.verdict(path, is_folder):
                return True
            path, is_folder = os.path.dirname(path), True
        return False

    def _holds(self, path: str) -> bool:
        return len(path) > len(self._prefix) and os.path.normcase(path).startswith(os.path.normcase(self._prefix))
