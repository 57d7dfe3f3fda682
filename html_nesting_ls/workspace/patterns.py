"""Path patterns, in the syntax of .gitignore."""

import os
from collections.abc import Iterable


class Patterns:
    """Patterns that are relative to `folder`, an absolute path. Raises ValueError on a malformed one."""

    def __init__(self, folder: str, lines: Iterable[str]) -> None:
        from pathspec import GitIgnoreSpec

        self._prefix = os.path.join(folder, "")
        self._spec = GitIgnoreSpec.from_lines(lines, backend="simple")

    def verdict(self, path: str, is_folder: bool = False) -> bool | None:
        """True if the absolute `path` matches, False if a `!` pattern takes it back, None if nothing applies."""
        if not os.path.normcase(path).startswith(os.path.normcase(self._prefix)):
            return None
        return self._spec.check_file(path[len(self._prefix) :] + ("/" if is_folder else "")).include
