"""SARIF 2.1.0, which code scanning services read."""

import os
from pathlib import Path
from urllib.parse import quote

from html_nesting_ls.cli.formats.json import Json, array_items, to_json
from html_nesting_ls.document.document import Document
from html_nesting_ls.repair.problem import CODES
from html_nesting_ls.version import VERSION
from html_nesting_ls.workspace.diagnostic import Diagnostic, EditRecord, FixRecord, RelatedRecord

_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_RULES = [{"id": code, "shortDescription": {"text": code.replace("-", " ").capitalize()}} for code in CODES]
_TOOL = {"driver": {"name": "html-nesting-ls", "version": VERSION, "rules": _RULES}}
# In a message, braces make a placeholder and brackets make a link.
_MESSAGE_ESCAPES = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"})


class Sarif(Json):
    opening = (
        '{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [{\n'
        f'"tool": {to_json(_TOOL)},\n"columnKind": "unicodeCodePoints",\n'
        '"newlineSequences": ["\\r\\n", "\\n", "\\r"],\n"results": ['
    )
    closing = "\n]}]}\n"

    def render(self, diagnostics: list[Diagnostic], document: Document | None) -> str:
        artifact = {"uri": _uri(diagnostics[0]["path"])}
        return array_items(_result(diagnostic, artifact) for diagnostic in diagnostics)


def _result(diagnostic: Diagnostic, artifact: dict[str, str]) -> dict[str, object]:
    return {
        "ruleId": diagnostic["code"],
        "level": _LEVELS[diagnostic["severity"]],
        "message": _message(diagnostic["message"]),
        "locations": [_location(diagnostic, artifact)],
        "relatedLocations": [
            {"id": index, "message": _message(related["message"]), **_location(related, artifact)}
            for index, related in enumerate(diagnostic["related"])
        ],
        "fixes": [_fix(fix, artifact) for fix in diagnostic["fixes"]],
    }


def _fix(fix: FixRecord, artifact: dict[str, str]) -> dict[str, object]:
    replacements = [{"deletedRegion": _region(e), "insertedContent": {"text": e["text"]}} for e in fix["edits"]]
    return {
        "description": _message(fix["title"]),
        "artifactChanges": [{"artifactLocation": artifact, "replacements": replacements}],
    }


def _location(place: Diagnostic | RelatedRecord, artifact: dict[str, str]) -> dict[str, object]:
    return {"physicalLocation": {"artifactLocation": artifact, "region": _region(place)}}


def _region(place: Diagnostic | RelatedRecord | EditRecord) -> dict[str, int]:
    return {
        "startLine": place["line"],
        "startColumn": place["column"],
        "endLine": place["end_line"],
        "endColumn": place["end_column"],
    }


def _message(text: str) -> dict[str, str]:
    return {"text": text.translate(_MESSAGE_ESCAPES)}


def _uri(path: str) -> str:
    if path.startswith(("http://", "https://")):
        return quote(path, safe="%/:?@!$&'()*+,;=[]")
    return Path(path).as_uri() if os.path.isabs(path) else quote(os.fsencode(path))
