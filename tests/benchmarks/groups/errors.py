"""Blame and repair on a page with thousands of separate mistakes: 8 times as many should cost about 8 times as much."""

import json
import subprocess

from harness import Row, against

FEW, MANY = 1_000, 8_000
CARD = """\
  <section id="s{number}">
    <h2>Title {number}</h2>
    <div class="card">
      <div class="body">
        <p>Some <b>bold</b> and <span><i>slanted</i></span> words.</p>
      </div>
    </div>
  </section>
"""
MISTAKES = {
    "dropped closers": [("      </div>\n", "")],
    "dropped openers": [('      <div class="body">\n', "")],
    "mixed mistakes": [
        ("      </div>\n", ""),
        ("</b>", ""),
        ("</span>", "</sapn>"),
        ("</h2>", "</h3>"),
        ("</i></span>", "</span></i>"),
        ('      <div class="body">\n', ""),
    ],
}
COMMANDS = (["check"], ["fix", "--guess", "--diff"])


def rows(bench):
    for name, mistakes in bench.chosen(MISTAKES).items():
        few, many = (bench.write(f"{count}.html", page_with(mistakes, count)) for count in (FEW, MANY))
        report = subprocess.run([*bench.command, "check", "--format", "json", many], stdout=subprocess.PIPE).stdout
        yield Row(f"diagnostics for {MANY:,} {name}", len(json.loads(report)), "", at_most=MANY, at_least=MANY)
        for words in COMMANDS:
            short, long = bench.race(*([*bench.command, *words, page] for page in (few, many)), runs=3)
            what = f"`{' '.join(words)}` on {MANY:,} {name}, over {FEW:,}"
            yield Row(what, long / short, at_most=12, detail=against(long, short))


def page_with(mistakes, count):
    cards = (CARD.format(number=number).replace(*mistakes[number % len(mistakes)]) for number in range(count))
    return "<!doctype html>\n<title>Cards</title>\n<main>\n" + "".join(cards) + "</main>\n"
