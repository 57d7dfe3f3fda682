"""Other kinds of page, made from real ones."""

import re

BLOCK_CLOSER = re.compile(r"</(?:div|section|ul|table)>")
_NOT_MARKUP = re.compile(r"<!--.*?-->|<script\b.*?</script>", re.DOTALL)


def block_closers(text):
    masked = _NOT_MARKUP.sub(lambda match: " " * len(match[0]), text)
    return [match.span() for match in BLOCK_CLOSER.finditer(masked)]


def without_a_closer(text, chance):
    closers = block_closers(text)
    start, end = chance.choice(closers) if closers else (0, 0)
    return text[:start] + text[end:]


def minified(text):
    """On one line."""
    return re.sub(r"\s+", " ", re.sub(r">\s+<", "><", text))


def not_ascii(text):
    """With characters of two, three and four bytes in most paragraphs."""
    return text.replace(" the ", " này ").replace(" is ", " 是 ").replace(" and ", " 🙂 ")


def as_template(text):
    """In Jinja, with a branch around each inline literal and a variable in many sentences."""
    text = re.sub(r"\{(?=[{%#])", "{ ", text).replace(" the ", " {{ article }} ")
    return "{# A page. #}" + re.sub(r"<code\b[^>]*>(?:(?!</?code).)*</code>", _in_a_branch, text)


def _in_a_branch(match):
    return "{% if show.code %}" + match[0] + "{% else %}<i>{{ name|e }}</i>{% endif %}"
