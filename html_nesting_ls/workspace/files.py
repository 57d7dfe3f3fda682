"""Reading files as text, and writing edits back with every other byte intact."""

import os
import stat
from collections.abc import Sequence
from typing import BinaryIO
lazy import shutil
lazy import tempfile

from w3lib.encoding import html_to_unicode

from html_nesting_ls.repair.problem import Edit
from html_nesting_ls.workspace.errors import FileError
lazy from html_nesting_ls.workspace.splicing import splice

SIZE_LIMIT = 100_000_000
TOO_LARGE = f"larger than {SIZE_LIMIT // 1_000_000} MB, so it is not checked"

# Without O_NONBLOCK, opening a pipe waits for a writer.
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class TextFile:
    """A file's bytes, and the text that a browser reads in them."""

    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self.data = data
        self.encoding, self.text = html_to_unicode(None, data)

    def edited(self, edits: Sequence[Edit]) -> bytes:
        """The bytes after `edits`, which are in order and do not overlap. Raises FileError."""
        try:
            return splice(self.data, self.encoding, self.text, edits)
        except ValueError, LookupError:
            raise FileError(self.path, f"left as it is: the change cannot be written in {self.encoding}") from None


def read_file(path: str) -> TextFile:
    """Raises FileError."""
    return TextFile(path, read_bytes(path))


def read_stream(name: str, stream: BinaryIO) -> TextFile:
    """Raises FileError."""
    try:
        data = stream.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise FileError(name, error) from None
    if len(data) > SIZE_LIMIT:
        raise FileError(name, TOO_LARGE)
    return TextFile(name, data)


def read_bytes(path: str) -> bytes:
    """The content of a regular file within the size limit. Raises FileError."""
    try:
        descriptor = os.open(path, _READ_FLAGS)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                raise FileError(path, "is a folder" if stat.S_ISDIR(status.st_mode) else "not a regular file")
            if status.st_size > SIZE_LIMIT:
                raise FileError(path, TOO_LARGE)
            with open(descriptor, "rb", buffering=0, closefd=False) as file:
                return file.readall()
        finally:
            os.close(descriptor)
    except OSError as error:
        raise FileError(path, error) from None
    except ValueError:
        raise FileError(path, "not a valid file name") from None


def write_file(original: TextFile, data: bytes) -> None:
    """Replace the file in one step, keeping its mode and owner and any symlink to it.

    Raises FileError, and then the file is as it was.
    """
    target = os.path.realpath(original.path)
    try:
        status = os.stat(target)
        # Renaming needs no right to the file itself, and root may write to anything.
        if not (status.st_mode & 0o222 and os.access(target, os.W_OK)):
            raise FileError(original.path, "left as it is: the file is read-only")
        descriptor, draft = tempfile.mkstemp(prefix=".html-nesting-", suffix=".tmp", dir=os.path.dirname(target))
        try:
            with open(descriptor, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(descriptor)
            _copy_metadata(target, status, draft)
            if read_bytes(target) != original.data:
                raise FileError(original.path, "left as it is: another program changed it meanwhile")
            os.replace(draft, target)
        except BaseException:
            os.unlink(draft)
            raise
    except OSError as error:
        raise FileError(original.path, f"left as it is: {error.strerror or error}") from None


def _copy_metadata(source: str, status: os.stat_result, draft: str) -> None:
    if hasattr(os, "chown"):
        # Only root may give a file away, but anyone may keep a group that they belong to.
        for owner in (status.st_uid, -1):
            try:
                os.chown(draft, owner, status.st_gid)
                break
            except OSError:
                continue
    shutil.copystat(source, draft)
    os.utime(draft)
