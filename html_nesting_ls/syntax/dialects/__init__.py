"""The languages that are checked. Each has a module of its name, imported when a file needs it."""

from importlib import import_module
from typing import Final

from html_nesting_ls.syntax.dialect import SELF_CLOSE_ALL, Dialect

NAMES: Final[tuple[str, ...]] = (
    "html",
    "xml",
    "markdown",
    "django",
    "jinja",
    "twig",
    "nunjucks",
    "liquid",
    "tornado",
    "go",
    "handlebars",
    "mustache",
    "ember",
    "erb",
    "ejs",
    "php",
    "blade",
    "vue",
    "svelte",
    "angular",
    "thymeleaf",
    "generic",
)
# Languages that are saved as `.html`, and that we can tell but not read.
UNSUPPORTED_IN_HTML: Final = (
    "Smarty",
    "Mako",
    "Template Toolkit",
    "FreeMarker",
    "Velocity",
    "HTML::Template",
    "Trac",
    "JSDoc",
)

_dialects: Final[dict[str, Dialect]] = {}


def dialect_named(name: str) -> Dialect:
    """Raises KeyError for an unknown name. `+xml` or `+text` after a name says what the template prints."""
    dialect = _dialects.get(name)
    if dialect is None:
        dialect = _dialects[name] = _make(name)
    return dialect


def _make(name: str) -> Dialect:
    if name in UNSUPPORTED_IN_HTML:
        return Dialect(name, is_supported=False)
    language, plus, output = name.partition("+")
    if language not in NAMES or plus + output not in ("", "+xml", "+text"):
        raise KeyError(name)
    dialect: Dialect
    if language in ("html", "xml"):
        dialect = Dialect()
    else:
        dialect = getattr(
            import_module(f"html_nesting_ls.syntax.dialects.{language}"),
            language.capitalize(),
        )()
    dialect.name = name
    if "xml" in (language, output):
        dialect.xml = True
        dialect.self_closing = SELF_CLOSE_ALL
    if output == "text":
        dialect.unknown_tags_are_prose = True
    return dialect
