import json
import re

from html5lib_suite import SUITE, needs_suite

from html_nesting_ls.syntax import tokenizer as t
from html_nesting_ls.syntax.attributes import read_attributes
from html_nesting_ls.syntax.characters import ascii_lower
from html_nesting_ls.syntax.dialect import Dialect
from html_nesting_ls.syntax.references import normalise_line_ends
from html_nesting_ls.syntax.source import Source

HTML = Dialect()
# The tokenizer enters these by the name of the last start tag.
RAW_TEXT_STATES = ("RCDATA state", "RAWTEXT state", "Script data state", "PLAINTEXT state")


def unescaped(value):
    return re.sub(r"\\u([0-9A-F]{4})", lambda match: chr(int(match.group(1), 16)), value)


def cleaned(raw):
    return normalise_line_ends(raw).replace("\0", "\ufffd")


def comment_data(raw):
    if raw.startswith("<!--"):
        return "" if raw in ("<!-->", "<!--->") else cleaned(re.sub(r"(--!?>|--!|--?)\Z", "", raw[4:]))
    return cleaned(raw[1 if raw[1] == "?" else 2 :].removesuffix(">"))


def markup_in(text, state, last_start_tag):
    """Tags, comments and doctypes, in the suite's notation."""
    prefix = "<![CDATA[" if state == "CDATA section state" else ""
    text = prefix + text
    tokenizer = t.Tokenizer(Source(text), HTML, recovering=False)
    tokenizer.allows_cdata = bool(prefix)
    position = 0
    if state in RAW_TEXT_STATES:
        position = tokenizer.skip_raw_text(0, last_start_tag) if last_start_tag else len(text)
    found = []
    while (kind := tokenizer.advance(position)) != t.END_OF_FILE:
        start, position = tokenizer.start, tokenizer.end
        if kind == t.START_TAG and not tokenizer.missing:
            attributes = {}
            for attribute in read_attributes(text, start, position, HTML):
                attributes.setdefault(attribute.name, attribute.value)
            name = cleaned(ascii_lower(text[start + 1 : tokenizer.name_end]))
            found.append(["StartTag", name, attributes, *[True] * tokenizer.self_closing])
        elif kind == t.END_TAG and not tokenizer.missing:
            found.append(["EndTag", cleaned(ascii_lower(text[start + 2 : tokenizer.name_end]))])
        elif kind == t.COMMENT and text[start:position] != "</>":
            found.append(["Comment", comment_data(text[start:position])])
        elif kind == t.DOCTYPE:
            found.append(["DOCTYPE"])
    return found


@needs_suite
def test_tags_comments_and_attributes_agree_with_the_suite(record_property):
    run, wrong = 0, []
    for path in sorted((SUITE / "tokenizer").glob("*.test")):
        for test in json.loads(path.read_text("utf-8")).get("tests", []):
            decode = unescaped if test.get("doubleEscaped") else str
            expected = [
                ["DOCTYPE"] if kind == "DOCTYPE" else [kind, decode(data), *rest]
                for kind, data, *rest in test["output"]
                if kind != "Character"
            ]
            for state in test.get("initialStates", ["Data state"]):
                name = "plaintext" if state == "PLAINTEXT state" else test.get("lastStartTag", "")
                run += 1
                if markup_in(decode(test["input"]), state, name) != expected:
                    wrong.append((path.name, state, test["input"]))
    record_property("run", run)
    assert run > 6000
    assert wrong == []
