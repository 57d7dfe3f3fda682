import json
import os
import shutil
import subprocess

import pytest

BROKEN = "<main>\n  <div>\n    <p>TEXT</p>\n</main>\n"
MENDED = "<main>\n  <div>\n    <p>TEXT</p>\n  </div>\n</main>\n"
IN_DOUBT = "<p>Some <b>bold words, and then more of them.</p>\n"


def saved(head="", encoding="utf-8", text=b"", newline="\n", end="\n"):
    """How one editor or another would save a page, with the bytes `text` in its paragraph."""

    def save(page):
        data = (head + page.rstrip("\n") + end).replace("\n", newline).encode(encoding)
        return data.replace("TEXT".encode(encoding), text or "é😀".encode(encoding))

    return save


AS_PEOPLE_SAVE = {
    "UTF-8": saved(),
    "UTF-8 with a BOM": saved("\ufeff"),
    "UTF-16LE": saved("\ufeff", "utf-16-le", newline="\r\n"),
    "UTF-16BE": saved("\ufeff", "utf-16-be"),
    "Windows-1252": saved('<meta charset="windows-1252">', text=b"caf\xe9 \x81 \x93x\x94"),
    "Shift_JIS": saved('<meta charset="Shift_JIS">', text=b"\x87\x90\x81\xe0\x95\x5c"),
    "undeclared, not UTF-8": saved(text=b"caf\xe9 \xff\x81"),
    "declared UTF-8, but not": saved('<meta charset="utf-8">', text=b"caf\xe9\xf0\x9f"),
    "CRLF": saved(newline="\r\n"),
    "CR": saved(newline="\r"),
    "no final newline": saved(end=""),
}


@pytest.mark.parametrize("save", AS_PEOPLE_SAVE.values(), ids=AS_PEOPLE_SAVE)
def test_a_file_is_read_and_written_as_it_was_saved(cli, write, tmp_path, save):
    write({"page.html": save(BROKEN)})
    found = json.loads(cli("check", "--format", "json").stdout)
    assert [(each["code"], each["line"], each["column"]) for each in found] == [("unclosed-tag", 2, 3)]
    assert cli("fix").returncode == 0
    assert (tmp_path / "page.html").read_bytes() == save(MENDED)


def test_it_says_what_it_changed_and_what_is_left(cli, write, tmp_path):
    write({"a.html": BROKEN, "b.html": IN_DOUBT})
    result = cli("fix")
    fixed, left, summary = result.stdout.splitlines()
    assert result.returncode == 1
    assert fixed.startswith("a.html:2:3: fixed: ")
    assert left.startswith("b.html:1:9: error: ")
    assert summary.startswith("Fixed 1 problem in 1 file. 1 problem left.")
    assert (tmp_path / "b.html").read_text() == IN_DOUBT
    assert cli("fix", "--guess").returncode == cli("check").returncode == 0


def test_a_second_run_touches_nothing(cli, write, tmp_path):
    write({"a.html": BROKEN, "b.html": IN_DOUBT, "empty.html": ""})
    cli("fix")
    for path in tmp_path.iterdir():
        os.utime(path, (1000, 1000))
    cli("fix")
    assert {path.stat().st_mtime for path in tmp_path.iterdir()} == {1000}


def test_a_code_that_is_off_is_not_fixed(cli, write, tmp_path):
    write({"a.html": BROKEN, "html-nesting.toml": 'ignore = ["unclosed-tag"]'})
    assert cli("fix", "--guess").returncode == 0
    assert (tmp_path / "a.html").read_text() == BROKEN


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_diff_writes_nothing_and_git_applies_it(cli, write, tmp_path):
    kinds = ["UTF-8", "UTF-8 with a BOM", "CRLF", "no final newline"]
    long = BROKEN + "<hr>\n" * 9 + "<b>a</i> <i>b</b>\n" + "<hr>\n" * 2 + "<h1>x</h2>\n"
    pages = {f"{kind}.html": AS_PEOPLE_SAVE[kind](long) for kind in kinds}
    write({f"{folder}/{name}": data for folder in ("patched", "fixed") for name, data in pages.items()})
    result = cli("fix", "--diff", "--guess", cwd=tmp_path / "patched", stdin=b"")
    assert result.returncode == 1
    assert {name: (tmp_path / "patched" / name).read_bytes() for name in pages} == pages
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=result.stdout, cwd=tmp_path / "patched", check=True)
    cli("fix", "--guess", "fixed")
    for name, data in pages.items():
        assert (tmp_path / "patched" / name).read_bytes() == (tmp_path / "fixed" / name).read_bytes() != data


def test_a_diff_keeps_page_text_inert(cli):
    result = cli("fix", "--diff", "-", stdin="\x1b[2J\n::error::boo\n</img>\n::before {\n##[error]boo\n")
    assert "\x1b" not in result.stdout
    assert "##[" not in result.stdout
    assert [line for line in result.stdout.splitlines() if line.lstrip().startswith("::")] == [" ::before {"]


def test_standard_input_comes_out_fixed_and_alone(cli):
    save = AS_PEOPLE_SAVE["Shift_JIS"]
    assert cli("fix", "-", stdin=save(BROKEN)).stdout == save(MENDED)
    assert cli("fix", "-", stdin=save(MENDED)).stdout == save(MENDED)
    excluded = cli("fix", "--stdin-filename", "a.html", "--exclude", "a.*", "--force-exclude", stdin=save(BROKEN))
    assert (excluded.returncode, excluded.stdout) == (0, save(BROKEN))


def test_standard_input_that_cannot_be_fixed_comes_out_whole(cli):
    result = cli("fix", "--stdin-filename", "a.jsx", stdin=BROKEN)
    assert (result.returncode, result.stdout) == (2, BROKEN)


@pytest.mark.skipif(os.name != "posix", reason="needs symlinks")
def test_a_file_with_two_names_is_fixed_once(cli, write, tmp_path):
    write({"real.html": BROKEN})
    (tmp_path / "alias.html").symlink_to("real.html")
    assert cli("fix", "--diff").stdout.count("+++ ") == 1
    assert cli("fix").stdout.startswith("real.html:")
    assert (tmp_path / "alias.html").is_symlink()
    assert (tmp_path / "real.html").read_text() == MENDED


def test_a_write_that_runs_out_of_room_leaves_the_original(cli, write, tmp_path):
    resource = pytest.importorskip("resource")
    large = BROKEN + "word\n" * 1000
    write({"large.html": large, "small.html": BROKEN})
    result = cli(
        "fix",
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert (result.returncode, result.stderr) == (2, "error: large.html: left as it is: File too large\n")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"large.html": large, "small.html": MENDED}
