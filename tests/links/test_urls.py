"""URL arithmetic against Ada, the URL parser of Node.js."""

import ada_url
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from html_nesting_ls.links.urls import decode, join

BASES = ["https://example.org/a/b/page.html?q=1", "http://example.org:8080/", "https://example.org/a//"]
STARTS = ["", "/", "//other.org", "\\\\Other.ORG:443", "https:", "http://other.org:80", "HTTPS:///other.org"]
PIECES = ["/", "/", "\\", ".", "..", "%2e", "%2E%2e", "x", "%2F", "%ff", "?", "?a=/../", "\t", "\n"]


@settings(max_examples=500)
@given(st.sampled_from(BASES), st.sampled_from(STARTS), st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_join_agrees_with_a_browser(base, start, rest):
    address = (start + ("/" if "org" in start.lower() else "") + rest).strip()
    try:
        expected = ada_url.join_url(base, address)
    except ValueError:
        expected = None
    assert join(base, address) == expected


@pytest.mark.parametrize("address", ["http://", "http://a b/", "http://[::1/", "http://a:port/", "http://a:99999/"])
def test_a_malformed_url_has_no_target(address):
    assert join(BASES[0], address) is None


def test_escapes_are_decoded_once_and_never_fail():
    assert decode("%2520%C3%A9%ff%zz") == "%20é\udcff%zz"
