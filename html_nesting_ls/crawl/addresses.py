"""URLs as they are requested, and which of them count as one site."""

import re
from base64 import b64encode
from urllib.parse import unquote_to_bytes, urlsplit

from w3lib.url import safe_url_string

from html_nesting_ls.links.urls import WEB_SCHEMES, join, origin_of, path_of, scheme_of, split_fragment


def request_url(url: str, encoding: str = "utf-8") -> str | None:
    """A URL that `join` returned, in ASCII and without credentials; None if it is malformed.

    A browser writes the query in the encoding of the page, with a reference for a character that it lacks.
    """
    _, mark, query = url.partition("?")
    if encoding.startswith("utf"):
        encoding = "utf-8"
    try:
        query = query.encode(encoding, "xmlcharrefreplace").decode(encoding)
        query = re.sub(r"&#([0-9]+);", r"%26%23\1%3B", query)
        escaped = safe_url_string(origin_of(url) + path_of(url) + mark + query, encoding)
    except ValueError:
        return None
    return escaped if escaped.isascii() else None


def redirect_target(url: str, location: str) -> str | None:
    """None if the `Location` is not a web address."""
    address = split_fragment(location.strip())[0]
    joined = join(url, address) if scheme_of(address) in ("", *WEB_SCHEMES) else None
    return request_url(joined) if joined else None


def start_of(given: str) -> tuple[str, dict[str, str]]:
    """The URL to request, and the header that carries its user name and password. Raises ValueError."""
    joined = join("", split_fragment(given.strip())[0]) if scheme_of(given.strip()) in WEB_SCHEMES else None
    url = request_url(joined) if joined else None
    if joined is None or url is None:
        raise ValueError("the start must be a valid URL that begins with http:// or https://")
    parts = urlsplit(joined)
    if parts.username is None:
        return url, {}
    secret = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
    return url, {"Authorization": "Basic " + b64encode(secret).decode()}


def host_of(url: str) -> str:
    return urlsplit(url).hostname or ""


def is_same_site(url: str, target: str) -> bool:
    """Whether a redirect at most moves up to https, or adds or drops `www.`."""
    old, new = urlsplit(url), urlsplit(target)
    if host_of(url).removeprefix("www.") != host_of(target).removeprefix("www."):
        return False
    return (old.scheme, old.port) == (new.scheme, new.port) or (old.scheme, new.scheme) == ("http", "https")
