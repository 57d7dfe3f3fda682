"""URIs and paths. pygls's own functions lose names that are not UTF-8, and cut a name at `;`."""

import os
from pathlib import Path
from urllib.parse import unquote, urlsplit


def path_of(uri: str) -> str:
    """The absolute path of a file on this machine; "" for any other URI, and for a buffer with no name."""
    try:
        parts = urlsplit(uri)
    except ValueError:
        return ""
    path = unquote(parts.path, errors="surrogateescape")
    host = "" if parts.netloc == "localhost" else parts.netloc
    if parts.scheme != "file" or "\0" in path or (host and os.name != "nt"):
        return ""
    if os.name == "nt":
        path = f"//{host}{path}" if host else path[1:2].upper() + path[2:]
    return os.path.normpath(path) if os.path.isabs(path) else ""


def name_of(uri: str) -> str:
    """The file's name, which tells its language wherever the file is."""
    return unquote(uri.partition("?")[0].rpartition("/")[2])


def uri_of(path: str) -> str:
    return Path(path).as_uri()
