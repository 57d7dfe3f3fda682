"""What the start of a file shows of its language. Patterns are compiled when first used."""

import re
from typing import Final

from html_nesting_ls.syntax.dialects import NAMES
from html_nesting_ls.syntax.dialects.detection import PREFIXED_MARKS

# A page may show template syntax in these and still be plain. The start tag is kept, for its attributes.
_SAMPLE: Final = (
    r"(?ais)<!--.*?(?:-->|\Z)|(<(script|style|pre|code|textarea|title|xmp|tt|kbd|samp)(?![\w-])[^<>]*+>)"
    r".*?(?:</\2|\Z)"
)
_DJANGO: Final = (
    r"\{%\s*+(?:load\s|url\s|static\s|csrf_token|blocktrans|translate\s|empty\s*%|ifchanged)|\{\{ block\.super"
)
_LIQUID: Final = (
    r"\{%-?\s*+(?:assign\s|capture\s|unless\s|elsif\s|liquid\s|render\s+['\"]|include(?:_cached)?\s+[\w/-]+\.\w+[\s%]"
    r"(?<=[lg][\s%]))"
)
_JINJA: Final = r"\{%[-+]?\s*+(?:set|macro|from|import|call)\s|\{\{-?\s*+[\w.]++\("
_TORNADO: Final = r"\{%\s*+(?:end\s*+%\}|module\s++\w++\()"
_GO: Final = (
    r"\{\{-?\s*+(?:(?:end|else\s+with)\s*-?\}\}|(?:define|template|block|partial|partialCached)\s+\""
    r"|(?:if|range|with)\s+(?:[.$]|(?:not|eq|ne|and|or|gt|lt|isset)\s+[.$(])|\.[A-Za-z]|\$\w+\s*:=|/\*)"
)
_HANDLEBARS: Final = r"\{\{~?(?:[#^/]\s*[\w>*@]|>\s*[\w(\"']|!--)"
_ANGULAR: Final = (
    r"\s(?:\*ng[A-Z]\w+|\[\(?[\w.-]+\)?\]|\([\w.:-]+\))=\"|<(?:ng-(?:container|content|template)|router-outlet)\b"
    r"|@(?:if|for|switch)\s*\([^\n{@]*\{|@defer\s*[({]"
)
_ANGULAR_COMPONENT: Final = r"<app-[\w-]++[^<>]*/>"
_EMBER: Final = (
    r"\.\.\.attributes|\s@[a-zA-Z]\w*+=(?:\{\{|\"[^\"]*\"[^<>]*/>)|</?[A-Z][a-z0-9]++(?:[A-Z:.]|\s*/>|\s+@)|<[a-z]\w*+\.\w"
    r"|\{\{[~#]?(?:yield\b|outlet\b|on [\"']|action [\"']|let |link-to |did-insert )|\{\{[~#]?(?:if |unless |each )?"
    r"@(?!index|key|first|last|root|partial|site|blog|config|custom|member|page|labs|setting|price|number|even|odd|\.)"
)
_THYMELEAF: Final = r"\s(?:xmlns:(?:th|f|tal|py)|(?:th|tal|py):[\w-]++)\s*+=|<(?:th|f|tal|py):[a-z]"
# Jinja with other delimiters, which may use the usual ones too.
_TRAC: Final = r"(?m)^[ \t]*+# end(?:if|for|block|with|macro)\b"
# For the rest of UNSUPPORTED_IN_HTML, a mark that is quick to find, and a sign that no prose has.
_UNSUPPORTED: Final = (
    ("Smarty", "{/", r"(?<!\{)\{/(?:if|foreach|loop|section|block)\}"),
    ("Mako", "%", r"<%(?:inherit|def|block|namespace|include)\s++\w++=|(?m:^[ \t]*+% ?end(?:if|for)?\s*?$)"),
    ("Template Toolkit", "[%", r"\[%[-+~]?\s*+(?:END|IF|FOREACH|INCLUDE|PROCESS)\b"),
    ("FreeMarker", "</#", r"</#(?:if|list|macro)>"),
    ("Velocity", "#end", r"#(?:if|foreach) ?\(\s*+!?\$"),
    ("HTML::Template", "<TMPL_", r"<TMPL_(?:VAR|IF|UNLESS|LOOP|INCLUDE)\s"),
    ("JSDoc", "<?js", r"<\?js[=\s]"),
)
_FIRST_TAG: Final = r"<([a-zA-Z][\w:.-]*+)"
_XML_ROOTS: Final = (
    "rss",
    "feed",
    "urlset",
    "sitemapindex",
    "opml",
    "OpenSearchDescription",
    "rdf:RDF",
)
_SURELY_HTML: Final = (
    r"(?ai)</?(?:html|head|body|div|span|p|a|b|i|ul|ol|li|dl|table|t[rdh]|h[1-6]|form|input|label|button|select|section"
    r"|article|aside|nav|main|header|footer|figure|img|br|em|strong|script|meta|svg)[\s/>{]"
    r"|</\w++-|<\w++-[\w-]++\s++[\w:@.-]++="
)
_DECLARATION: Final = (
    r"(?:<!--|\{#-?|\{\{~?!(?:--)?|\{\{--|<%-?\s*#|/\*+|//|\{%-?\s*(?:#|comment\s*-?%\}))"
    r"\s*+html-nesting:\s*+dialect\s++(\w+(?:\+(?:xml|text))?)"
)


def language_of(head: str) -> str:
    """The language of a file whose name says only that it is markup."""
    text = head if head.startswith("{%") else re.sub(_SAMPLE, r"\1", head)
    if "<?" in text and re.search(r"<\?(?:=|(?i:php)\s)", text):
        return "php"
    if "# end" in text and re.search(_TRAC, text):
        return "Trac"
    if "{%" in text and re.search(r"\{%[-+~]?\s*+[a-z#]", text):
        if re.search(_TORNADO, text) and not re.search(r"\{%[-+~]?\s*+end\w", text):
            return "tornado"
        return _first_shown(text, (("django", _DJANGO), ("liquid", _LIQUID), ("jinja", _JINJA))) or "generic"
    if "{{" in text:
        language = _first_shown(text, (("go", _GO), ("handlebars", _HANDLEBARS)))
        if language:
            return language
    for language, mark, sign in _UNSUPPORTED:
        if mark in text and re.search(sign, text):
            return language
    if "<%" in text and "%>" in text:
        return "erb" if re.search(r"<%-?\s*+(?:end|elsif|unless)\b|\sdo\s*+(?:\||-?%>)", text) else "ejs"
    if any(mark in text for mark in PREFIXED_MARKS) and re.search(_THYMELEAF, text):
        return "thymeleaf"
    is_page = re.search(r"(?ai)<(?:!doctype|html|body)\b", text) is not None
    if not is_page and (re.search(_ANGULAR, text) or re.search(_ANGULAR_COMPONENT, text)):
        return "angular"
    has_front_matter = re.match(r"\ufeff?(?:---|\+\+\+)[ \t]*\r?\n", head) is not None
    return (
        "generic" if has_front_matter or ("{{" in text and "}}" in text) or ("{#" in text and "#}" in text) else "html"
    )


def is_ember(head: str) -> bool:
    """Whether a Handlebars file is one of Ember's, which has components."""
    return re.search(_EMBER, head) is not None


def output_of(head: str) -> str:
    """`+xml` for a feed and the like, `+text` where there are angle brackets and no HTML, else nothing."""
    first = re.search(_FIRST_TAG, head)
    if first is None:
        return ""
    if first[1] in _XML_ROOTS:
        return "+xml"
    before = head[: first.start()]
    has_prolog = before.startswith("<?xml") or "\n<?xml" in before
    if has_prolog and not re.match(_SURELY_HTML, first[0] + ">"):
        return "+xml"
    return "" if re.search(_SURELY_HTML, head) else "+text"


def dialect_in_comment(head: str) -> str | None:
    for found in re.finditer(_DECLARATION, head):
        # Documentation shows the comment in code spans and fences.
        line_start = head.rfind("\n", 0, found.start()) + 1
        is_shown = head.count("```", 0, line_start) % 2 or head.count("`", line_start, found.start()) % 2
        name = found[1].lower()
        if not is_shown and name.partition("+")[0] in NAMES:
            return name
    return None


def _first_shown(text: str, signs: tuple[tuple[str, str], ...]) -> str:
    for language, sign in signs:
        if re.search(sign, text):
            return language
    return ""
