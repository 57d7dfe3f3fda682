"""An editor of the plainest kind, which talks to the real server over its standard streams."""

import json
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from queue import Empty, Queue
from threading import Thread

import pytest

SERVE = (sys.executable, "-m", "html_nesting_ls", "serve", "--stdio")
PATIENCE = 120
CURSOR = "¦"
PUBLISH = "textDocument/publishDiagnostics"
CAPABILITIES = {
    "textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}},
    "workspace": {"workspaceEdit": {"documentChanges": True}},
}
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    def __init__(self, root, command=SERVE):
        self.root = root
        self.encoding = "utf-16"
        # What the server has sent, and no test has taken yet.
        self.received = []
        self._ids = count(1)
        self._is_holding = False
        self._log = root.with_name(f"{root.name}-{id(self)}.log")
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log)
        self._queue = Queue()
        Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        with suppress(BrokenPipeError):
            self.process.stdin.close()
        assert "Traceback" not in self.log(), self.log()

    def log(self):
        return self._log.read_text("utf-8")

    def initialize(self, capabilities=CAPABILITIES, **params):
        reply = self.request("initialize", {"rootUri": self.root.as_uri(), "capabilities": capabilities, **params})
        self.offered = reply["capabilities"]
        self.encoding = self.offered["positionEncoding"]
        self.notify("initialized", {})
        return self

    def write(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        if not self._is_holding:
            self.process.stdin.flush()

    @contextmanager
    def one_write(self):
        """The messages of the block arrive together, however busy the machine is."""
        self._is_holding = True
        yield
        self._is_holding = False
        self.process.stdin.flush()

    def notify(self, method, params=None, **more):
        self.write(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode())

    def ask(self, method, params=None):
        """Returns the id, and does not wait."""
        self.notify(method, params, id=(number := next(self._ids)))
        return number

    def reply(self, number):
        return self.take(lambda message: "method" not in message and message["id"] == number)

    def request(self, method, params=None):
        reply = self.reply(self.ask(method, params))
        assert "error" not in reply, reply
        return reply["result"]

    def error(self, method, params=None):
        return self.reply(self.ask(method, params))["error"]

    def sent(self, method):
        """The parameters of the server's next message of this kind."""
        return self.take(lambda message: message.get("method") == method).get("params")

    def take(self, is_wanted):
        index = 0
        while True:
            if index == len(self.received):
                message = self._next_message()
                assert message is not None, f"the server ended:\n{self.log()}"
                self.received.append(message)
            if is_wanted(self.received[index]):
                return self.received.pop(index)
            index += 1

    def open(self, text, name=None, uri=None, language="html"):
        return Buffer(self, uri or (self.root / (name or f"{next(self._ids)}.html")).as_uri(), text, language)

    def _next_message(self):
        for _ in range(PATIENCE):
            with suppress(Empty):
                return self._queue.get(timeout=1)
            assert "Traceback" not in self.log(), self.log()
        raise TimeoutError("the server is silent")

    def _read(self):
        with self.process.stdout as stream:
            while header := re.fullmatch(rb"Content-Length: (\d+)\r\n", stream.readline()):
                while stream.readline().strip():
                    pass
                self._queue.put(json.loads(stream.read(int(header[1]))))
        self._queue.put(None)


class Buffer:
    """The editor's own copy of a text. `¦` in the text marks the cursor."""

    def __init__(self, editor, uri, text, language):
        self.editor, self.uri, self.version = editor, uri, 1
        self.cursor = max(text.find(CURSOR), 0)
        self.text = text.replace(CURSOR, "")
        item = {"uri": uri, "languageId": language, "version": 1, "text": self.text}
        editor.notify("textDocument/didOpen", {"textDocument": item})

    def position(self, offset):
        *earlier, line = re.split(r"\r\n|\r|\n", self.text[:offset])
        codec, width = CODECS[self.editor.encoding]
        return {"line": len(earlier), "character": len(line.encode(codec)) // width}

    def offset(self, position):
        start = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", self.text))][position["line"]]
        codec, width = CODECS[self.editor.encoding]
        return start + len(self.text[start:].encode(codec)[: position["character"] * width].decode(codec))

    def range(self, start, end):
        return {"start": self.position(start), "end": self.position(end)}

    def span(self, range):
        return self.offset(range["start"]), self.offset(range["end"])

    def slice(self, range):
        return self.text[slice(*self.span(range))]

    def send_changes(self, *changes):
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        self.editor.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def edit(self, start, end, text):
        self.send_changes({"range": self.range(start, end), "text": text})
        self.text = self.text[:start] + text + self.text[end:]

    def replace(self, old, new):
        start = self.text.index(old)
        self.edit(start, start + len(old), new)

    def apply(self, edits):
        """Takes a list of text edits, or a workspace edit."""
        if isinstance(edits, dict):
            (change,) = (each for each in edits["documentChanges"] if each["textDocument"]["uri"] == self.uri)
            edits = change["edits"]
        for start, end, text in reversed([(*self.span(edit["range"]), edit["newText"]) for edit in edits]):
            self.edit(start, end, text)
        return self.text

    def close(self):
        self.editor.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})

    def params(self, **more):
        return {"textDocument": {"uri": self.uri}, "position": self.position(self.cursor), **more}

    def request(self, feature, **more):
        return self.editor.request(f"textDocument/{feature}", self.params(**more))

    def actions(self, **context):
        cursor = self.range(self.cursor, self.cursor)
        return self.request("codeAction", range=cursor, context={"diagnostics": [], **context})

    def diagnostics(self):
        """The next push for the present version."""
        wanted = {"uri": self.uri, "version": self.version}.items()
        push = self.editor.take(lambda each: each.get("method") == PUBLISH and each["params"].items() >= wanted)
        return push["params"]["diagnostics"]

    def problems(self):
        """The next push, as each code with the text under it."""
        return [(each.get("code"), self.slice(each["range"])) for each in self.diagnostics()]

    def comes_to(self, problems):
        """Waits for a push with these problems. The server may see a file half written, and push for that first."""
        while self.problems() != problems:
            pass
        return True


@pytest.fixture(scope="session")
def editor(tmp_path_factory):
    """Shared, since a start takes longer than most tests."""
    with Editor(tmp_path_factory.mktemp("site")) as shared:
        yield shared.initialize()


@pytest.fixture
def launch(tmp_path):
    """`launch()` starts a server of the test's own for tmp_path, not yet initialized."""
    with ExitStack() as stack:
        yield lambda command=SERVE: stack.enter_context(Editor(tmp_path, command))
