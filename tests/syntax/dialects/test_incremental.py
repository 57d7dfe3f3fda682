"""After any edits, in any dialect, a document reads as a fresh one with the same text does."""

import random
import re

import pytest
from template_samples import MARK, SAMPLES

from html_nesting_ls.document.document import Document
from html_nesting_ls.nesting.options import Options
from html_nesting_ls.nesting.tokens import tokens

FILLER = "<section><p>Enough plain text for its element to be kept and used again.</p></section>\n"
EDITS = 25


def reading(document):
    problems = [(problem.code, problem.start, problem.end, problem.message) for problem in document.problems()]
    return problems, [(token.kind, token.start, token.end) for token in tokens(document.tree)]


def long_template(chance, texts):
    """Longer than a chunk of the rope, so that the tokenizer sees it through a window."""
    parts = [chance.choice([*texts, *[FILLER * 3] * len(texts)]) for _ in range(60)]
    for _ in range(4):
        first, last = sorted(chance.sample(range(len(parts)), 2))
        parts[first:last] = [f"<template>\n{''.join(parts[first:last])}</template>\n"]
        parts += ["", ""]
    return "".join(parts)


def edits_agree(dialect, seed):
    chance = random.Random(seed)
    texts = [sample.marked.replace(MARK, "") for sample in SAMPLES if sample.dialect == dialect]
    pieces = re.findall(r"\w+|[^\w\s]{1,3}|\s", "".join(texts)) + re.findall(r"<.*?>|\{.*?\}+", "".join(texts))
    document = Document(long_template(chance, texts), "", Options(dialect))
    document.problems()
    undo = None
    for _ in range(EDITS):
        start = chance.randrange(document.source.length)
        start, end, text = undo or (start, start + chance.choice((0, 0, 1, 2, 9)), chance.choice([*pieces, *[""] * 50]))
        undo = None if undo or chance.random() < 0.3 else (start, start + len(text), document.source.slice(start, end))
        document.edit(start, end, text)
        edited = reading(document)
        assert edited == reading(Document(document.source.slice(0, 1 << 30), "", Options(dialect))), (start, end, text)


@pytest.mark.parametrize("dialect", sorted({sample.dialect for sample in SAMPLES}))
def test_incremental_equals_fresh(dialect):
    edits_agree(dialect, seed=1)
