"""The examples of docs/codes.md."""

import json
import re
from pathlib import Path

import pytest

from html_nesting_ls.repair.problem import CODES

SECTIONS = re.split(r"^## ", (Path(__file__).parents[1] / "docs" / "codes.md").read_text("utf-8"), flags=re.M)[1:]
EXAMPLES = {section.split()[0]: re.findall(r"```html\n(.*?)```", section, re.S) for section in SECTIONS}


def test_every_code_has_its_section():
    assert tuple(EXAMPLES) == CODES


@pytest.mark.parametrize("code", CODES)
def test_the_wrong_example_gets_the_code_and_its_best_fix_gives_the_right_one(cli, write, code):
    wrong, right = EXAMPLES[code]
    write({"wrong.html": wrong, "shop.html": right})
    flags = {"omitted-end-tag": ["--strict"], "broken-link": ["--links"], "broken-fragment": ["--links"]}.get(code, [])
    (problem,) = json.loads(cli("check", "--format", "json", *flags).stdout)
    assert (problem["path"], problem["code"]) == ("wrong.html", code)
    lines = wrong.splitlines(keepends=True)
    for edit in problem["fixes"][0]["edits"][::-1]:
        line = lines[edit["line"] - 1]
        lines[edit["line"] - 1] = line[: edit["column"] - 1] + edit["text"] + line[edit["end_column"] - 1 :]
    assert "".join(lines) == right
