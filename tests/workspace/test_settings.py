import re
from pathlib import Path

import pytest

from html_nesting_ls.document.document import Document
from html_nesting_ls.workspace.errors import SettingsError
from html_nesting_ls.workspace.settings import settings_for
from html_nesting_ls.workspace.settings_file import KEYS

MANUAL = Path(__file__).parents[2] / "docs" / "settings.md"


@pytest.fixture
def problems(write, tmp_path):
    def under(toml, text, name="page.html"):
        write({"html-nesting.toml": toml})
        path = str(tmp_path / name)
        settings = settings_for(path)
        found, _ = settings.problems(Document(text, path, settings.options_for(path)))
        return [(problem.code, problem.severity) for problem in found]

    return under


def test_the_nearest_file_wins_whole(write, tmp_path):
    write(
        {
            "html-nesting.toml": "strict = true",
            "pyproject.toml": "[tool.html-nesting-ls]\nstrict = false",
            "own/pyproject.toml": "[tool.html-nesting-ls]\nlinks = true",
            "other/pyproject.toml": '[project]\ndependencies = ["html-nesting-ls"]',
            "broken/pyproject.toml": "not ours, and not TOML",
        }
    )
    own = settings_for(str(tmp_path / "own/deep/page.html"))
    assert (own.strict, own.links) == (False, True)
    assert all(settings_for(str(tmp_path / folder / "page.html")).strict for folder in ("", "other", "broken"))


def test_codes_go_on_and_off(problems):
    page = "<ul><li>one</ul></br>"
    assert problems("", page) == [("void-end-tag", "error")]
    assert problems('ignore = ["void-end-tag"]', page) == []
    assert problems('select = ["omitted-end-tag"]', page) == [("omitted-end-tag", "warning")]
    assert problems("strict = true", page) == [("omitted-end-tag", "warning"), ("void-end-tag", "error")]
    assert problems('severity.void-end-tag = "info"', page) == [("void-end-tag", "info")]


def test_extra_void_and_self_closing_elements(problems):
    page = "<div><My-Icon></div><div><x-gap/></div>"
    assert len(problems("", page)) == 2
    assert problems('void = ["My-Icon"]\nself-closing = ["x-gap"]', page) == []


def test_the_last_matching_pattern_sets_the_dialect(problems):
    toml = 'dialect = "xml"\n[dialects]\n"web/" = "html"\n"web/feeds/*" = "xml"'
    assert [bool(problems(toml, "<p><br></p>", name)) for name in ("a.html", "web/a.html", "web/feeds/a.html")] == [
        True,
        False,
        True,
    ]


def test_a_bom_and_crlf_read_like_a_clean_file(problems):
    assert problems('\ufeff# On Windows\r\nignore = [\r\n  "void-end-tag",\r\n]\r\n', "</br>") == []


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("exlude = []", "unknown key 'exlude'; the nearest valid one is 'exclude'"),
        ("site_root = '.'", "'site_root'; the nearest valid one is 'site-root'"),
        ("strict = 'yes'", "'strict' must be true or false, not 'yes'"),
        ("exclude = 'dist'", "'exclude' must be a list of strings, not 'dist'"),
        ("exclude = ['[a']", "in 'exclude': "),
        ("ignore = ['unclosed']", "in 'ignore': unknown code 'unclosed'; the nearest valid one is 'unclosed-tag'"),
        ("severity.stray-end-tag = 'warn'", "in 'severity.stray-end-tag': unknown severity 'warn'"),
        ("dialects = {'*.x' = 'jinja2'}", "unknown dialect 'jinja2'; the nearest valid one is 'jinja'"),
        ("void = ['<x>']", "'void' must be a list of bare element names"),
        ("site-url = 'example.org'", "'site-url' must be a URL"),
        ("[tool.html-nesting-ls]", "belongs in pyproject.toml"),
        ("strict = ", "not valid TOML"),
        ("strict = true".encode("utf-16"), "must be saved as UTF-8"),
    ],
)
def test_an_error_names_the_file_the_key_and_the_remedy(problems, toml, message):
    with pytest.raises(SettingsError, match=r"html-nesting\.toml: .*" + re.escape(message)):
        problems(toml, "")


def test_the_manual_lists_every_key_and_its_examples_are_valid(problems):
    manual = MANUAL.read_text(encoding="utf-8")
    assert sorted(re.findall(r"^\| `([a-z-]+)` \|", manual, re.MULTILINE)) == sorted(KEYS)
    examples = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert examples
    assert all(problems(example, "") == [] for example in examples)
