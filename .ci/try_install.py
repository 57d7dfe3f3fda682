"""Checks that this Python's html-nesting-ls is the expected build, checks a page and serves."""

import json
import subprocess
import sys
import sysconfig
from pathlib import Path

EXECUTABLE = Path(sysconfig.get_path("scripts"), "html-nesting-ls")
PAGE = "<main>\n  <div>\n    <p>{{ text }}</p>\n</main>\n"


def checks(build):
    version = subprocess.check_output([EXECUTABLE, "--version"], text=True)
    assert f"({build})" in version, version
    for name in ("page.html", "page.jinja"):
        command = [EXECUTABLE, "check", "--format", "json", "--stdin-filename", name]
        run = subprocess.run(command, input=PAGE, capture_output=True, text=True)
        found = [(each["code"], each["line"]) for each in json.loads(run.stdout)]
        assert (run.returncode, found) == (1, [("unclosed-tag", 2)]), run


def serves():
    with subprocess.Popen([EXECUTABLE, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def send(method, params, **rest):
            body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **rest}).encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            server.stdin.flush()

        def receive(key, value):
            while True:
                headers = dict(line.strip().split(b": ") for line in iter(server.stdout.readline, b"\r\n"))
                message = json.loads(server.stdout.read(int(headers[b"Content-Length"])))
                if message.get(key) == value:
                    return message

        send("initialize", {"capabilities": {}}, id=1)
        receive("id", 1)
        send("initialized", {})
        document = {"uri": Path("page.html").absolute().as_uri(), "languageId": "html", "version": 1, "text": PAGE}
        send("textDocument/didOpen", {"textDocument": document})
        diagnostics = receive("method", "textDocument/publishDiagnostics")["params"]["diagnostics"]
        assert [each["code"] for each in diagnostics] == ["unclosed-tag"], diagnostics
        send("shutdown", None, id=2)
        receive("id", 2)
        send("exit", None)
        assert server.wait(30) == 0


checks(sys.argv[1])
serves()
print(f"{EXECUTABLE} is {sys.argv[1]}, checks and serves")
