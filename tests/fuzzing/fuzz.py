"""Coverage-guided fuzzing of the core, uncompiled. It needs `pip install atheris`, which stops at Python 3.14.

python3.14 tests/fuzzing/fuzz.py plain|templates|edits [-max_total_time=600] [CORPUS_FOLDER]
"""

import re
import sys
from pathlib import Path
from types import ModuleType

import atheris

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
# The core runs on 3.14, but the lazy imports in the package's `__init__` do not.
package = sys.modules["html_nesting_ls"] = ModuleType("html_nesting_ls")
package.__path__ = [str(Path(__file__).parents[2] / "html_nesting_ls")]

with atheris.instrument_imports(include=["html_nesting_ls"]):
    from random_markup import NAMES, SCRAPS, assert_as_if_fresh, assert_tokens_cover
    from template_samples import MARK, SAMPLES

    from html_nesting_ls.document import pairs, rope
    from html_nesting_ls.document.document import Document
    from html_nesting_ls.document.fixing import fix_all
    from html_nesting_ls.nesting import checker, reuse
    from html_nesting_ls.nesting.options import Options
    from html_nesting_ls.repair.edits import apply
    from html_nesting_ls.syntax import window
    from html_nesting_ls.syntax.dialects import dialect_named

    TEMPLATE_DIALECTS = sorted({dialect_named(sample.dialect).name for sample in SAMPLES})

FAR_APART = " " * (2 * window.MARGIN + 1)
MARKUP = [*SCRAPS, *[form.format(name) for name in NAMES for form in ("<{}>", "</{}>")], *[FAR_APART] * 12]


def syntax_of(dialect):
    text = "".join(sample.marked.replace(MARK, "") for sample in SAMPLES if sample.dialect == dialect)
    return sorted(set(re.findall(r"<[%?].*?[%?]>|\{.*?\}+|@\w+(?:\(.*?\))?|[^\w\s]{1,3}", text))) or [""]


SYNTAX = {dialect: syntax_of(dialect) for dialect in ["html", "xml", *TEMPLATE_DIALECTS]}


def text_from(data, dialect):
    """Two bytes make a piece: markup, the dialect's syntax, or any character."""
    pieces = []
    for kind, index in zip(data[::2], data[1::2], strict=False):
        if kind < 16:
            pieces.append(chr(index if kind < 15 else index * 4000))
        elif kind < 150 or dialect in ("html", "xml"):
            pieces.append(MARKUP[index % len(MARKUP)])
        else:
            pieces.append(SYNTAX[dialect][(kind * 256 + index) % len(SYNTAX[dialect])])
    return "".join(pieces)


def exercise(data, dialects):
    dialect = dialects[data[0] % len(dialects)]
    text = text_from(data[2:], dialect)
    document = Document(text, options=Options(dialect, strict=data[1] > 220))
    assert all(0 <= problem.start <= problem.end <= len(text) for problem in document.problems()), repr(text)
    assert_tokens_cover(document)
    # The rest checks the text many times over.
    if data[1] % 4:
        return
    for problem in document.problems()[:4]:
        document.fixes(problem)
        document.ignore_fix(problem)
    for question in (pairs.pair_at, pairs.element_to_close, pairs.closer_after):
        question(document, data[1] * len(text) // 255)
    outcome = fix_all(document, guess=True)
    assert apply(text, outcome.edits) == outcome.document.text, repr(text)
    assert not fix_all(outcome.document, guess=True).edits, repr(text)


def edit(data):
    dialects = ["html"] * len(TEMPLATE_DIALECTS) + list(SYNTAX)
    dialect = dialects[data[0] % len(dialects)]
    text = text_from(data[11:], dialect)
    document = Document(text, options=Options(dialect, strict=data[1] > 220))
    for place, length, *new in (data[2:6], data[7:11]):
        document.problems()
        start = place * document.source.length // 255
        document.edit(start, start + length % 12, text_from(new, dialect))
        assert_as_if_fresh(document)


def main():
    target = {
        "plain": lambda data: exercise(data, ["html", "html", "html", "xml"]),
        "templates": lambda data: exercise(data, TEMPLATE_DIALECTS),
        "edits": edit,
    }[sys.argv[1]]
    if target is edit:
        # So that short texts too are cut into pieces and chunks, and reused.
        checker._GRAIN, reuse._SHORTEST_RUN, rope._CHUNK_LENGTH, window._FIRST_SIZE = 16, 4, 32, 32
    flags = ["-max_len=56", "-len_control=0", "-timeout=20"]
    atheris.Setup([sys.argv[0], *flags, *sys.argv[2:]], lambda data: len(data) > 11 and target(data))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
