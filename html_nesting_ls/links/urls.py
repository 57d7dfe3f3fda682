"""URL arithmetic: urllib's, mended where browsers differ from it."""

import re
from typing import Final
from urllib.parse import quote, unquote, urlsplit

WEB_SCHEMES: Final = ("http", "https")

_DEFAULT_PORTS: Final = {"http": 80, "https": 443}
_SCHEME: Final = re.compile(r"([A-Za-z][A-Za-z0-9+.-]*):")
_DROPPED: Final = re.compile(r"[\t\n\r]")
_NOT_IN_A_HOST: Final = re.compile(r"[\x00-\x20#%/<>?@\\^|\x7f\ud800-\udfff]")


def scheme_of(url: str) -> str:
    """In lower case; "" for a relative URL."""
    match = _SCHEME.match(without_breaks(url)) if ":" in url else None
    return match.group(1).lower() if match is not None else ""


def without_breaks(url: str) -> str:
    return url if url.isprintable() else _DROPPED.sub("", url)


def split_fragment(url: str) -> tuple[str, str]:
    """The address, and the fragment without its `#`."""
    mark = url.find("#")
    return (url, "") if mark < 0 else (url[:mark], without_breaks(url[mark + 1 :]))


def path_end(url: str) -> int:
    """Where the query or the fragment starts."""
    return len(url.partition("#")[0].partition("?")[0])


def leading_slashes(address: str) -> int:
    address = without_breaks(address)
    return len(address) - len(address.lstrip("/\\"))


def is_relative(address: str) -> bool:
    """Whether it depends on the folder of the page."""
    return not scheme_of(address) and not leading_slashes(address)


def join(base: str, address: str) -> str | None:
    """The http, https or file URL that a browser requests for `address`; None if it is malformed.

    `address` has one of these schemes or none, and no fragment. Escapes stay as they are written.
    """
    path, mark, query = without_breaks(address).partition("?")
    path = path.replace("\\", "/")
    base_scheme = scheme_of(base)
    scheme = scheme_of(path)
    path = path[len(scheme) + 1 :] if scheme else path
    try:
        if scheme == "file":
            host, _, path = path[2:].partition("/") if path.startswith("//") else ("", "", path.removeprefix("/"))
            origin = "file://" + ("" if host.lower() == "localhost" else host)
        elif path.startswith("//") or scheme not in ("", base_scheme):
            host, _, path = path.lstrip("/").partition("/")
            origin = _origin(scheme or (base_scheme if base_scheme in WEB_SCHEMES else "https"), host)
        elif path:
            return _join_path(base, path) + mark + query
        else:
            return base.partition("?")[0] + mark + query if mark else base
        return _join_path(origin + "/", "/" + path) + mark + query
    except ValueError:
        return None


def origin_of(url: str) -> str:
    """The scheme, host and port of a URL that `join` returned, without any user name or password."""
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.partition('/')[0].rpartition('@')[2]}"


def path_of(url: str) -> str:
    """Of a URL that `join` returned."""
    return "/" + url.partition("://")[2].partition("?")[0].partition("/")[2]


def decode(text: str) -> str:
    """Bytes that are not UTF-8 come out as they do in Python's file names."""
    return unquote(text, errors="surrogateescape") if "%" in text else text


def encode(text: str, safe: str = "") -> str:
    """Safe in any attribute, quoted or not, in a srcset, and in a file of any encoding."""
    try:
        return quote(text, safe="!$()*+@" + safe, errors="surrogateescape")
    except UnicodeEncodeError:
        return quote(text, safe="!$()*+@" + safe, errors="surrogatepass")


def _origin(scheme: str, authority: str) -> str:
    """Raises ValueError."""
    parts = urlsplit(f"{scheme}://{authority}")
    host = decode(parts.hostname or "").lower()
    if not host or _NOT_IN_A_HOST.search(host):
        raise ValueError(authority)
    user, at, _ = authority.rpartition("@")
    port = "" if parts.port in (None, _DEFAULT_PORTS[scheme]) else f":{parts.port}"
    return f"{scheme}://{user}{at}{f'[{host}]' if ':' in host else host}{port}"


def _join_path(base: str, path: str) -> str:
    """urljoin would drop empty segments, and would miss the dots in `%2e%2e`."""
    base_path = path_of(base)
    origin = base[: len(base.partition("?")[0]) - len(base_path)]
    whole = path if path.startswith("/") else base_path[: base_path.rfind("/") + 1] + path
    if "/." not in whole and "/%" not in whole:
        return origin + whole
    kept: list[str] = []
    dots = ""
    for segment in whole.split("/")[1:]:
        dots = decode(segment)
        if dots == "..":
            del kept[-1:]
        elif dots != ".":
            kept.append(segment)
    if dots in (".", ".."):
        kept.append("")
    return origin + "/" + "/".join(kept)
