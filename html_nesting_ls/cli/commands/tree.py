"""Print a page's elements, attributes and text: a browser's tree if the page is valid, else the one that was meant."""

import gc
import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

from html_nesting_ls.api.elements import Element, walk
from html_nesting_ls.api.parsing import build_tree
from html_nesting_ls.cli.console import CLEAN, counted, inert, remark
from html_nesting_ls.cli.formats.json import to_json
from html_nesting_ls.cli.selection import STANDARD_INPUT
from html_nesting_ls.cli.selector import add_selector_argument
from html_nesting_ls.document.document import Document
from html_nesting_ls.syntax import dialects
from html_nesting_ls.syntax.characters import WHITESPACE
from html_nesting_ls.workspace.files import read_file, read_stream
from html_nesting_ls.workspace.settings import SettingsFinder

# Beyond it the depth is printed as a number, or the output would grow with its square.
DEEPEST_INDENT = 60


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the page, or - for standard input")
    parser.add_argument("--format", choices=("text", "json"), default="text", help="(default: %(default)s)")
    add_selector_argument(parser, "only the elements that match, each with all that it holds")
    parser.add_argument("--dialect", choices=dialects.NAMES, metavar="NAME", help="%(choices)s (default: detected)")
    parser.add_argument("--config", metavar="FILE", help="use this settings file in place of the nearest one")


def run(arguments: Namespace) -> int:
    # The tree lives as long as the process, and searching it for garbage would double the time.
    gc.disable()
    path = os.path.abspath(arguments.file)
    file = read_stream(path, sys.stdin.buffer) if arguments.file == STANDARD_INPUT else read_file(path)
    settings = SettingsFinder(arguments.config).for_file(path)
    settings.forced_dialect = arguments.dialect or ""
    settings.strict = False
    document = Document(file.text, path, settings.options_for(path))
    root = build_tree(document)
    tops = root.select(arguments.select) if arguments.select else root.children
    sys.stdout.writelines(_json(tops) if arguments.format == "json" else _text(tops))
    if count := document.problem_count():
        sys.stdout.flush()
        remark(f"the page has {counted(count, 'nesting problem')}, so a browser may build another tree; run `check`")
    return CLEAN


def _text(tops: Sequence[Element | str]) -> Iterator[str]:
    for node, depth in walk(tops):
        indent = "  " * depth if depth <= DEEPEST_INDENT else f"{'  ' * DEEPEST_INDENT}[{depth}] "
        if isinstance(node, Element):
            attributes = "".join(f" {name}={_quoted(value)}" for name, value in node.attributes.items())
            implied = [
                tag for tag, is_implied in (("start", node.implied_start), ("end", node.implied_end)) if is_implied
            ]
            mark = f" (implied {' and '.join(implied)})" if implied else ""
            yield inert(f"{indent}<{node.name}{attributes}>{mark}") + "\n"
        elif node.strip(WHITESPACE):
            yield inert(indent + _quoted(node)) + "\n"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _json(tops: Sequence[Element | str]) -> Iterator[str]:
    """Written a node at a time, as the library's encoder recurses."""
    yield "["
    open_elements, separator = 0, ""
    for node, depth in walk(tops):
        if open_elements > depth:
            separator = "]}" * (open_elements - depth) + ","
        if isinstance(node, Element):
            fields = {
                "element": node.name,
                "namespace": node.namespace,
                "attributes": [{"name": name, "value": value} for name, value in node.attributes.items()],
                "line": node.line,
                "column": node.column,
                "implied_start": node.implied_start,
                "implied_end": node.implied_end,
            }
            yield f'{separator}\n{to_json(fields)[:-1]}, "children": ['
            open_elements, separator = depth + 1, ""
        else:
            yield f"{separator}\n{to_json({'text': node})}"
            open_elements, separator = depth, ","
    yield "]}" * open_elements + "\n]\n"
