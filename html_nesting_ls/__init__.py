"""Tells which HTML tag is unclosed or mismatched, and puts it right.

These names are the Python API. They are lazy because every command starts with this file.
"""

lazy from html_nesting_ls.api.changes import EditableElement
lazy from html_nesting_ls.api.elements import Container, Element
lazy from html_nesting_ls.api.linking import LinkRecord, find_links
lazy from html_nesting_ls.api.rewriter import Rewriter
lazy from html_nesting_ls.api.sites import CrawlResult, check_links, crawl_site, relink
lazy from html_nesting_ls.api.texts import Token, check, fix, parse, tokens
lazy from html_nesting_ls.crawl.options import CrawlOptions
lazy from html_nesting_ls.workspace.diagnostic import Diagnostic
lazy from html_nesting_ls.workspace.errors import FileError

__all__ = [
    "Container",
    "CrawlOptions",
    "CrawlResult",
    "Diagnostic",
    "EditableElement",
    "Element",
    "FileError",
    "LinkRecord",
    "Rewriter",
    "Token",
    "check",
    "check_links",
    "crawl_site",
    "find_links",
    "fix",
    "parse",
    "relink",
    "tokens",
]
