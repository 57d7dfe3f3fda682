"""Small templates in every dialect. In a sample, MARK stands where a problem starts."""

import re
from pathlib import Path
from typing import NamedTuple

from html_nesting_ls.document.document import Document
from html_nesting_ls.nesting.options import Options

MARK = "‸"


class Sample(NamedTuple):
    dialect: str
    title: str
    marked: str


def _read(path):
    parts = re.split(r"(?m)^=== (.*)\n", path.read_text("utf-8"))
    return [Sample(path.stem, title, text) for title, text in zip(parts[1::2], parts[2::2], strict=True)]


_FOLDER = Path(__file__).parent.parent / "syntax" / "dialects" / "samples"
SAMPLES = [sample for path in sorted(_FOLDER.glob("*.txt")) for sample in _read(path)]


def marked_by_checker(marked, dialect="", name=""):
    """The same text, with the marks where the checker puts them."""
    text = marked.replace(MARK, "")
    for problem in reversed(Document(text, name, Options(dialect)).problems()):
        text = text[: problem.start] + MARK + text[problem.start :]
    return text
