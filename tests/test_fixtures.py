import json
import tomllib
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[1] / "fixtures"
EXPECTED = tomllib.loads((FIXTURES / "expected.toml").read_text("utf-8"))


def test_check_reports_what_is_expected_of_each_page(cli):
    found = {path.name: [] for path in FIXTURES.iterdir() if path.is_file() and path.suffix != ".toml"}
    for problem in json.loads(cli("check", "--format", "json", cwd=FIXTURES).stdout):
        found[problem["path"]].append(f"{problem['line']}:{problem['column']} {problem['code']}")
    assert found == EXPECTED


@pytest.mark.parametrize("name", EXPECTED)
def test_fix_gives_the_fixed_page(cli, write, tmp_path, name):
    write({name: (FIXTURES / name).read_bytes()})
    assert cli("fix", "--guess", name).returncode == 0
    assert (tmp_path / name).read_bytes() == (FIXTURES / ("fixed" if EXPECTED[name] else "") / name).read_bytes()
