"""Which dialect a file is in. A plain page is told by a few searches; the rest is in `evidence`."""

from typing import Final

from html_nesting_ls.syntax.dialects import UNSUPPORTED_IN_HTML

HEAD_LENGTH: Final = 16384
# Most templates show their language at once.
_FIRST_LOOK: Final = 2048

_BY_SUFFIX: Final = {
    "md": "markdown",
    "markdown": "markdown",
    "djhtml": "django",
    "jinja": "jinja",
    "jinja2": "jinja",
    "j2": "jinja",
    "twig": "twig",
    "njk": "nunjucks",
    "liquid": "liquid",
    "gohtml": "go",
    "tmpl": "go",
    "hbs": "handlebars",
    "handlebars": "handlebars",
    "mustache": "mustache",
    "erb": "erb",
    "ejs": "ejs",
    "php": "php",
    "phtml": "php",
    "vue": "vue",
    "svelte": "svelte",
}
_HTML_SUFFIXES: Final = ("html", "htm", "shtml")
_XML_SUFFIXES: Final = ("xhtml", "svg", "xml", "rss", "atom", "xsl", "xslt")
_ANGULAR_MARKS: Final = (']="', ')="', " *ng", ") {", "@defer", "<ng-", "<app-", "<router-outlet")
PREFIXED_MARKS: Final = (" th:", "<th:", "xmlns:th", "<f:", " tal:", "<tal:", " py:")
# By the rarest character of each, since a search for one character is many times faster than one for two.
_TEMPLATE_MARKS: Final = (
    ("{", ("{{", "{%", "{#", "{/i", "{/f", "{/l", "{/s", "{/b")),
    ("%", ("<%", "[%", "% end", "%end")),
    ("?", ("<?p", "<?P", "<?=")),
    ("#", ("</#", "#end", "# end")),
)
_WHOLE_LANGUAGES: Final = ("markdown", "vue", "svelte")

# What a template may print instead of markup, as in `.js.erb`.
_OTHER_OUTPUTS: Final = frozenset(
    """
    adoc atom bash bat c cc cfg cjs cmake cmd cnf coffee conf config cpp cs css csv cxx dart dockerfile env ex exs go
    gradle graphql groovy h haml hcl hpp ics ini java js json json5 jsx kt less lua markdown md mdx mjs php pl plain
    plist properties proto ps1 py pyi pyx rb rs rss rst sass scala scss service sh slim sql svelte swift tex text tf
    toml ts tsv tsx txt vue xml xsl xslt yaml yml zsh
    """.split()  # noqa: SIM905
)

_BY_LANGUAGE_ID: Final = {
    "xml": "xml",
    "django": "django",
    "django-html": "django",
    "htmldjango": "django",
    "jinja-html": "jinja",
    "htmljinja": "jinja",
    "nunjucks": "nunjucks",
    "jekyll": "liquid",
    "gotmpl": "go",
    "gohtmltmpl": "go",
    "go-template": "go",
    "glimmer": "ember",
    "eruby": "erb",
    "html.erb": "erb",
    "blade": "blade",
    "vue-html": "vue",
    "angular": "angular",
    "htmlangular": "angular",
}

_UNSUPPORTED: Final = {
    "jsx": "JSX",
    "tsx": "JSX",
    "mdx": "MDX",
    "js": "JavaScript",
    "mjs": "JavaScript",
    "ts": "TypeScript",
    "astro": "Astro",
    "cshtml": "Razor",
    "vbhtml": "Razor",
    "razor": "Razor",
    "asp": "ASP",
    "aspx": "ASP.NET",
    "ascx": "ASP.NET",
    "jsp": "JSP",
    "cfm": "ColdFusion",
    "ftl": "FreeMarker",
    "ftlh": "FreeMarker",
    "vm": "Velocity",
    "mako": "Mako",
    "latte": "Latte",
    "eex": "EEx",
    "heex": "HEEx",
    "templ": "templ",
    "marko": "Marko",
    "pug": "Pug",
    "jade": "Pug",
    "haml": "Haml",
    "slim": "Slim",
}


def detect_dialect(file_name: str, head: str, language_id: str = "") -> str:
    """The dialect's name. The editor's language id counts only where the file's name says nothing."""
    head = head[:HEAD_LENGTH]
    declared = declared_dialect(head)
    if declared:
        return declared
    inner, suffix = _suffixes(file_name)
    if suffix in _HTML_SUFFIXES and not _is_feed(head):
        return "angular" if inner == "component" and "{%" not in head else _by_content(head)
    if suffix in _XML_SUFFIXES or suffix in _HTML_SUFFIXES:
        language = _by_content(head)
        is_plain = language in ("html", "angular", "thymeleaf") or language in UNSUPPORTED_IN_HTML
        return "xml" if is_plain else language + "+xml"
    language = _BY_SUFFIX.get(suffix) or _BY_LANGUAGE_ID.get(language_id) or _BY_SUFFIX.get(language_id, "")
    if not language:
        return _by_content(head)
    if language in _WHOLE_LANGUAGES or language == "xml":
        return language

    from html_nesting_ls.syntax.dialects import evidence

    if language == "php" and inner == "blade":
        language = "blade"
    elif language == "handlebars" and evidence.is_ember(head):
        return "ember"
    elif suffix == "tmpl":
        shown = evidence.language_of(head)
        if shown in UNSUPPORTED_IN_HTML:
            return shown
        language = shown if shown in ("django", "jinja", "liquid", "handlebars", "erb", "ejs", "php") else language
        language = "generic" if shown == "generic" and "{%" in head else language
    if inner in _HTML_SUFFIXES:
        return language
    return language + ("+xml" if inner in _XML_SUFFIXES else evidence.output_of(head))


def declared_dialect(head: str) -> str | None:
    """The dialect that a `html-nesting: dialect NAME` comment names. It outranks every setting."""
    if head.find("html-nesting:", 0, HEAD_LENGTH) < 0:
        return None

    from html_nesting_ls.syntax.dialects import evidence

    return evidence.dialect_in_comment(head[:HEAD_LENGTH])


def is_checked_name(file_name: str) -> bool:
    """Whether a folder walk takes this file."""
    inner, suffix = _suffixes(file_name)
    if suffix in _HTML_SUFFIXES or suffix in ("xhtml", "svg"):
        return True
    language = _BY_SUFFIX.get(suffix)
    if language == "php":
        return inner not in ("js", "css", "json", "xml", "txt")  # in `db.config.php` it is part of the name
    return language is not None and (language in _WHOLE_LANGUAGES or inner not in _OTHER_OUTPUTS)


def unsupported_language(file_name: str) -> str | None:
    """The language that this file's name shows, if it is one whose markup would be misread."""
    return _UNSUPPORTED.get(_suffixes(file_name)[1])


def _suffixes(file_name: str) -> tuple[str, str]:
    """The last two, in lower case: `html` and `erb` for `show.html+phone.erb`."""
    parts = file_name[max(file_name.rfind("/"), file_name.rfind("\\")) + 1 :].lower().split(".")
    return parts[-2].partition("+")[0] if len(parts) > 2 else "", parts[-1] if len(parts) > 1 else ""


def _is_feed(head: str) -> bool:
    """Or other XML. Some engines want every template to be named `.html`."""
    if not head.startswith("<?xml") or "<html" in head:
        return False

    from html_nesting_ls.syntax.dialects import evidence

    return evidence.output_of(head) == "+xml"


def _by_content(head: str) -> str:
    if not _may_be_template(head):
        return "html"

    from html_nesting_ls.syntax.dialects import evidence

    language = evidence.language_of(head[:_FIRST_LOOK])
    is_settled = len(head) <= _FIRST_LOOK or language not in ("html", "generic", "angular", "ejs")
    return language if is_settled else evidence.language_of(head)


def _may_be_template(head: str) -> bool:
    if any(_holds(head, rare, marks) for rare, marks in _TEMPLATE_MARKS):
        return True
    first_look = head[:_FIRST_LOOK]
    if any(mark in first_look for mark in PREFIXED_MARKS):
        return True
    start = head[:64].lstrip("\ufeff \t\r\n").lower()
    if start.startswith(("<!doctype", "<html", "<?xml", "<svg")):
        return False  # Angular's templates are fragments
    return start.startswith(("---", "+++")) or any(mark in head for mark in _ANGULAR_MARKS)


def _holds(head: str, rare: str, marks: tuple[str, ...]) -> bool:
    at = head.find(rare)
    while at >= 0:
        around = head[max(at - 2, 0) : at + 5]
        for mark in marks:
            if mark in around:
                return True
        at = head.find(rare, at + 1)
    return False
