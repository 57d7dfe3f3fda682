"""After any edits, in any dialect, a document reads as a fresh one with the same text does."""

import random
import re

import pytest
from template_samples import MARK, SAMPLES

from html_nesting_ls.document.document import Document
from html_nesting_ls.nesting.options import Options
from html_nesting_ls.nesting.tokens import tokens
from html_nesting_ls.syntax.dialect import IN_RAW_TEXT, IN_TAG, IN_TEXT, IN_VERBATIM
from html_nesting_ls.syntax.dialects import dialect_named
from html_nesting_ls.syntax.window import MARGIN

FILLER = "<section><p>Enough plain text for its element to be kept and used again.</p></section>\n"
EDITS = 20
JUMBLES = 150
DIALECTS = sorted({sample.dialect for sample in SAMPLES})


def texts_of(dialect):
    return [sample.marked.replace(MARK, "") for sample in SAMPLES if sample.dialect == dialect]


def pieces_of(dialect):
    text = "".join(texts_of(dialect))
    return re.findall(r"\w+|[^\w\s]{1,3}|\s", text) + re.findall(r"<.*?>|\{.*?\}+", text)


def jumble(chance, dialect, pieces):
    """A sample with pieces of others, and long runs, dropped into it."""
    text = chance.choice(texts_of(dialect))
    for _ in range(chance.randint(0, 6)):
        at = chance.randint(0, len(text))
        piece = chance.choice([*pieces, *" \n>a" * 10]) * chance.choice((1, 1, 1, 30))
        text = text[:at] + piece + text[at + chance.choice((0, 0, 1, 3)) :]
    return text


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
    pieces = pieces_of(dialect)
    document = Document(long_template(chance, texts_of(dialect)), "", Options(dialect))
    document.problems()
    undo = None
    for _ in range(EDITS):
        start = chance.randrange(document.source.length)
        start, end, text = undo or (start, start + chance.choice((0, 0, 1, 2, 9)), chance.choice([*pieces, *[""] * 50]))
        undo = None if undo or chance.random() < 0.3 else (start, start + len(text), document.source.slice(start, end))
        document.edit(start, end, text)
        edited = reading(document)
        assert edited == reading(Document(document.source.slice(0, 1 << 30), "", Options(dialect))), (start, end, text)


def summary(construct):
    if construct is None:
        return None
    steps = [(step.role, step.word, step.condition, step.name, step.prints) for step in construct.steps]
    return construct.kind, construct.end, construct.prints, steps


def reaches_hold(name, seed):
    chance = random.Random(seed)
    dialect, pieces = dialect_named(name), pieces_of(name)
    for _ in range(JUMBLES):
        text, tail = jumble(chance, name, pieces), jumble(chance, name, pieces)
        for opener in dialect.opener.finditer(text):
            start, where = opener.start(), chance.choice((IN_TEXT, IN_TEXT, IN_TAG, IN_RAW_TEXT, IN_VERBATIM))
            construct = dialect.read(text, start, where)
            assert construct is None or start < construct.end <= len(text), (text, start)
            cut = (start + MARGIN) if construct is None else max(construct.reach, construct.end) + MARGIN // 2
            if cut < len(text):
                other = text[:cut] + tail[chance.randint(0, len(tail)) :]
                assert summary(dialect.read(other, start, where)) == summary(construct), (text[start:], other[start:])


@pytest.mark.parametrize("dialect", DIALECTS)
def test_incremental_equals_fresh(dialect):
    edits_agree(dialect, seed=1)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_no_text_beyond_its_reach_changes_a_construct(dialect):
    reaches_hold(dialect, seed=1)
