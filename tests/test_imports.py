"""Imports point one way only, and a command loads only what it needs."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "html_nesting_ls"
LAYERS = ["syntax", "nesting", "repair", "links", "document", "workspace", "crawl", "api", "server", "cli"]
WITHOUT_IO = LAYERS[:5]
IO_MODULES = {"glob", "http", "logging", "pathlib", "shutil", "socket", "subprocess", "tempfile", "urllib.request"}
PROTOCOL_LIBRARIES = {"pygls", "lsprotocol"}
HTTP_CLIENTS = {"aiohttp", "httpx", "http.client", "urllib.request"}


def imports_of(layer):
    """Each (file, module) that the layer imports, at the top or in a function."""
    for path in sorted((PACKAGE / layer).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((path.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((path.name, f"{node.module}.{alias.name}") for alias in node.names)


def imports_from(layer, modules):
    prefixes = tuple(module + "." for module in modules)
    return [(file, module) for file, module in imports_of(layer) if (module + ".").startswith(prefixes)]


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_no_later_one(layer):
    assert imports_from(layer, [f"html_nesting_ls.{later}" for later in LAYERS[LAYERS.index(layer) + 1 :]]) == []


@pytest.mark.parametrize("layer", WITHOUT_IO)
def test_the_core_imports_nothing_that_does_io(layer):
    assert imports_from(layer, IO_MODULES) == []


@pytest.mark.parametrize(("owner", "libraries"), [("server", PROTOCOL_LIBRARIES), ("crawl", HTTP_CLIENTS)])
def test_one_layer_alone_imports_these_libraries(owner, libraries):
    assert [found for layer in LAYERS if layer != owner for found in imports_from(layer, libraries)] == []


def test_checking_a_page_loads_nothing_slow(tmp_path):
    (tmp_path / "page.html").write_text("<p>Fine.</p>")
    script = (
        "import sys; before = set(sys.modules)\n"
        "from html_nesting_ls.cli.main import main\n"
        "assert main(['check', 'page.html']) == 0\n"
        "loaded = sorted(set(sys.modules) - before); import json; print(json.dumps(loaded))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    loaded = set(json.loads(output.splitlines()[-1]))
    slow = {"asyncio", "dataclasses", "gitmatch", "json", "multiprocessing", "pathlib", "rich", "shutil", "tomllib"}
    assert "html_nesting_ls.cli.commands.check" in loaded
    assert loaded & (slow | PROTOCOL_LIBRARIES | HTTP_CLIENTS) == set()
