"""A GitLab code quality report."""

from collections import Counter
from hashlib import sha256

from html_nesting_ls.cli.formats.json import Json, array_items, to_json
from html_nesting_ls.document.document import Document
from html_nesting_ls.workspace.diagnostic import Diagnostic

_SEVERITIES = {"error": "major", "warning": "minor", "info": "info"}


class Gitlab(Json):
    shows_fixes = shows_rival_fixes = False

    def render(self, diagnostics: list[Diagnostic], document: Document | None) -> str:
        # GitLab compares branches by fingerprint, so it must not change when lines are added above.
        seen: Counter[tuple[str, str, str]] = Counter()
        issues = []
        for diagnostic in diagnostics:
            kind = diagnostic["path"], diagnostic["code"], diagnostic["tag"]
            seen[kind] += 1
            issues.append(
                {
                    "description": diagnostic["message"],
                    "check_name": diagnostic["code"],
                    "fingerprint": sha256(to_json([*kind, seen[kind]]).encode()).hexdigest(),
                    "severity": _SEVERITIES[diagnostic["severity"]],
                    "location": {
                        "path": diagnostic["path"],
                        "lines": {"begin": diagnostic["line"], "end": diagnostic["end_line"]},
                    },
                }
            )
        return array_items(issues)
