"""Tells which HTML tag is unclosed or mismatched, and puts it right.

These names are the Python API. Each is imported when it is first used, since every command starts with this file.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from html_nesting_ls.api.changes import EditableElement as EditableElement
    from html_nesting_ls.api.elements import Container as Container
    from html_nesting_ls.api.elements import Element as Element
    from html_nesting_ls.api.linking import LinkRecord as LinkRecord
    from html_nesting_ls.api.linking import find_links as find_links
    from html_nesting_ls.api.rewriter import Rewriter as Rewriter
    from html_nesting_ls.api.sites import CrawlResult as CrawlResult
    from html_nesting_ls.api.sites import check_links as check_links
    from html_nesting_ls.api.sites import crawl_site as crawl_site
    from html_nesting_ls.api.sites import relink as relink
    from html_nesting_ls.api.texts import Token as Token
    from html_nesting_ls.api.texts import check as check
    from html_nesting_ls.api.texts import fix as fix
    from html_nesting_ls.api.texts import parse as parse
    from html_nesting_ls.api.texts import tokens as tokens
    from html_nesting_ls.crawl.options import CrawlOptions as CrawlOptions
    from html_nesting_ls.workspace.diagnostic import Diagnostic as Diagnostic
    from html_nesting_ls.workspace.errors import FileError as FileError
else:
    _EXPORTS = {
        "api.changes": ("EditableElement",),
        "api.elements": ("Container", "Element"),
        "api.linking": ("LinkRecord", "find_links"),
        "api.rewriter": ("Rewriter",),
        "api.sites": ("CrawlResult", "check_links", "crawl_site", "relink"),
        "api.texts": ("Token", "check", "fix", "parse", "tokens"),
        "crawl.options": ("CrawlOptions",),
        "workspace.diagnostic": ("Diagnostic",),
        "workspace.errors": ("FileError",),
    }
    __all__ = [name for names in _EXPORTS.values() for name in names]

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for module, names in _EXPORTS.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
