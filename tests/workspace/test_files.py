import codecs
import os
import stat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from html_nesting_ls.repair.problem import Edit
from html_nesting_ls.workspace.errors import FileError
from html_nesting_ls.workspace.files import SIZE_LIMIT, TextFile, read_file, write_file

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")

MARK = "<MARK>"
CHARSETS = ["", "utf-8", "windows-1252", "shift_jis", "euc-jp", "euc-kr", "big5", "gbk", "koi8-r"]


def replace_marks(file, new):
    starts = [index for index in range(len(file.text)) if file.text.startswith(MARK, index)]
    return file.edited([Edit(start, start + len(MARK), new) for start in starts])


@given(st.sampled_from(CHARSETS), st.lists(st.binary(max_size=12), min_size=2, max_size=5))
def test_an_edit_keeps_every_other_byte(charset, pieces):
    # The spaces end any character that the random bytes began.
    data = f'<meta charset="{charset}">'.encode() + f"   {MARK}".encode().join(pieces)
    assert replace_marks(TextFile("page", data), "</div>") == data.replace(MARK.encode(), b"</div>")


@pytest.mark.parametrize(
    "junk", [b"\x87\x90", b"\x81", b"\xf0\x9f\x98", b"\xff\xfe", b"\xe3\x81", b"\xef\xbf\xbd", b"\xef\xbb\xbf"]
)
@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
def test_an_edit_may_touch_bytes_that_do_not_decode(charset, junk):
    data = f'<meta charset="{charset}">'.encode() + junk + MARK.encode() + junk + MARK.encode() + junk
    assert replace_marks(TextFile("page", data), "") == data.replace(MARK.encode(), b"")


@pytest.mark.parametrize(
    ("encoding", "head"),
    [
        ("utf-16-le", "\ufeff\ud800"),
        ("utf-16-be", "\ufeff\udc00😀"),
        ("utf-8", "\ufeff😀"),
        ("iso2022_jp", '<meta charset="iso-2022-jp">'),
    ],
)
def test_inserted_text_takes_the_encoding_of_the_file(encoding, head):
    text = f"{head}日本{MARK}語"
    edited = replace_marks(TextFile("page", text.encode(encoding, "surrogatepass")), "</b>")
    assert edited == text.replace(MARK, "</b>").encode(encoding, "surrogatepass")


def test_text_that_only_browsers_decode_can_be_moved():
    file = TextFile("page", b'<meta charset="windows-1252">\x81\xe9')
    assert file.edited([Edit(0, 0, file.text[-2:])]) == b"\x81\xe9" + file.data


def test_text_that_the_encoding_lacks_is_refused():
    with pytest.raises(FileError, match="cannot be written in cp1252"):
        replace_marks(TextFile("page", f'<meta charset="windows-1252">{MARK}'.encode()), "日本")


def test_moving_bytes_that_do_not_decode_is_refused():
    file = TextFile("page", codecs.BOM_UTF8 + b"a\xff")
    with pytest.raises(FileError, match="left as it is"):
        file.edited([Edit(0, 2, "\ufffda")])


def test_a_file_over_the_limit_is_refused(tmp_path):
    with open(tmp_path / "huge.html", "wb") as file:
        file.truncate(SIZE_LIMIT + 1)
    with pytest.raises(FileError, match="larger than 100 MB"):
        read_file(str(tmp_path / "huge.html"))


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "page.html"
    path.write_bytes(b"old")
    return path


@posix_only
def test_writing_keeps_the_mode_and_the_symlink(page):
    page.chmod(0o751)
    link = page.with_name("link.html")
    link.symlink_to(page.name)
    write_file(read_file(str(link)), b"new")
    assert link.is_symlink()
    assert (page.read_bytes(), stat.S_IMODE(page.stat().st_mode)) == (b"new", 0o751)
    assert sorted(os.listdir(page.parent)) == ["link.html", "page.html"]


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root can give a file away")
def test_writing_as_root_keeps_the_owner(page):
    os.chown(page, 1234, 5678)
    write_file(read_file(str(page)), b"new")
    assert (page.stat().st_uid, page.stat().st_gid) == (1234, 5678)


def test_writing_moves_the_modification_time(page):
    os.utime(page, (1000, 1000))
    write_file(read_file(str(page)), b"new")
    assert page.stat().st_mtime > 1000


def test_a_read_only_file_is_left(page):
    page.chmod(0o444)
    with pytest.raises(FileError, match="read-only"):
        write_file(read_file(str(page)), b"new")
    assert page.read_bytes() == b"old"


def test_what_another_program_saved_meanwhile_is_left(page):
    file = read_file(str(page))
    page.write_bytes(b"theirs")
    with pytest.raises(FileError, match="another program"):
        write_file(file, b"ours")
    assert page.read_bytes() == b"theirs"
    assert os.listdir(page.parent) == ["page.html"]
