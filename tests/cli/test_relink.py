PAGE = b"<meta charset=shift_jis>\r\n<div>\x87\x90<a href='old/a.html'>x</a>\r\n"


def test_only_the_link_changes_and_diff_writes_nothing(write, cli, tmp_path):
    write({"index.html": PAGE, "new/a.html": ""})
    diff = cli("relink", "old", "new", "--diff")
    assert (diff.returncode, (tmp_path / "index.html").read_bytes()) == (1, PAGE)
    assert "+<div>≒<a href='new/a.html'>" in diff.stdout
    assert cli("relink", "old", "new").returncode == 0
    assert (tmp_path / "index.html").read_bytes() == PAGE.replace(b"old", b"new")


def test_a_file_that_cannot_be_written_is_named_and_the_rest_are_mended(write, cli, tmp_path):
    write({"a.html": PAGE, "b.html": PAGE, "old/a.html": ""})
    (tmp_path / "a.html").chmod(0o444)
    result = cli("relink", "old", "new")
    assert (result.returncode, "a.html: left as it is" in result.stderr, "now move old" in result.stderr) == (
        2,
        True,
        True,
    )
    assert [(tmp_path / name).read_bytes() == PAGE for name in ("a.html", "b.html")] == [True, False]


def test_a_doubtful_root_is_said(write, cli, tmp_path):
    write({"public/index.html": "<a href=/old.html>", "public/new.html": ""})
    assert "--site-root" in cli("relink", "public/old.html", "public/new.html").stderr
    assert cli("relink", "public/old.html", "public/new.html", "public").stderr == ""
    assert (tmp_path / "public/index.html").read_text() == "<a href=/new.html>"
