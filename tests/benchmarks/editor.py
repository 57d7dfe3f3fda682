"""The least of an editor that can time a language server. No figure includes its own work."""

import json
import re
import subprocess
import threading
import time
from itertools import count
from pathlib import Path

from harness import capping

PUSH = {"textDocument": {"publishDiagnostics": {"versionSupport": True}}}


class Editor:
    """A started and initialized server, until the `with` block ends. It is killed after `patience` seconds."""

    def __init__(self, command, root, capabilities=PUSH, memory_cap=None, patience=600, env=None):
        self._ids = count(1)
        started = time.perf_counter()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._server = subprocess.Popen(command, cwd=root, env=env, preexec_fn=capping(memory_cap), **pipes)
        self._watchdog = threading.Timer(patience, self._server.kill)
        self._watchdog.daemon = True
        self._watchdog.start()
        self.request("initialize", {"processId": None, "rootUri": root.as_uri(), "capabilities": capabilities})
        self.start_seconds = time.perf_counter() - started
        self.notify("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._watchdog.cancel()
        self._server.kill()
        self._server.communicate()

    def request(self, method, params):
        """The result, and the seconds that it took."""
        number = next(self._ids)
        sent = self._send({"id": number, "method": method, "params": params})
        reply, received = self._await(lambda message: message.get("id") == number and "method" not in message)
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")
        return reply["result"], received - sent

    def notify(self, method, params):
        """When it was sent."""
        return self._send({"method": method, "params": params})

    def diagnose(self, method, params):
        """The diagnostics that this notification brings for its version of the document, and the seconds to them."""
        wanted = params["textDocument"]["uri"], params["textDocument"]["version"]

        def is_theirs(message):
            is_push = message.get("method") == "textDocument/publishDiagnostics"
            return is_push and (message["params"]["uri"], message["params"].get("version")) == wanted

        sent = self.notify(method, params)
        push, received = self._await(is_theirs)
        return push["params"]["diagnostics"], received - sent

    def megabytes(self, field="VmHWM"):
        """The server's peak memory, or with "VmRSS" its present memory."""
        status = Path(f"/proc/{self._server.pid}/status").read_text()
        return int(re.search(rf"{field}:\s+(\d+)", status)[1]) * 1024 / 1e6

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0"} | message, ensure_ascii=False).encode()
        packet = b"Content-Length: %d\r\n\r\n" % len(body) + body
        sent = time.perf_counter()
        self._server.stdin.write(packet)
        self._server.stdin.flush()
        return sent

    def _await(self, is_wanted):
        while True:
            headers = b""
            while not headers.endswith(b"\r\n\r\n"):
                if not (line := self._server.stdout.readline()):
                    raise RuntimeError(f"the server ended with status {self._server.wait()}")
                headers += line
            body = self._server.stdout.read(int(re.search(rb"Content-Length: (\d+)", headers)[1]))
            received = time.perf_counter()
            message = json.loads(body)
            if is_wanted(message):
                return message, received
            if "id" in message and "method" in message:
                self._send({"id": message["id"], "result": None})


class Buffer:
    """A file that is open in an editor, with LF line endings. It keeps the latest diagnostics."""

    def __init__(self, editor, path, text=None):
        self.editor = editor
        self.path = path
        self.uri = path.as_uri()
        self.text = path.read_text("utf-8") if text is None else text
        self._version = 1
        item = {"uri": self.uri, "languageId": "html", "version": self._version, "text": self.text}
        self.diagnostics, self.open_seconds = editor.diagnose("textDocument/didOpen", {"textDocument": item})

    def position(self, offset):
        line_start = self.text.rfind("\n", 0, offset) + 1
        units = len(self.text[line_start:offset].encode("utf-16-le")) // 2
        return {"line": self.text.count("\n", 0, line_start), "character": units}

    def replace(self, start, end, text):
        """The seconds to the diagnostics."""
        seconds = self._change(*self._settled_positions(start, end), text)
        self.text = self.text[:start] + text + self.text[end:]
        return seconds

    def type(self, offset, characters):
        """The seconds for each of these ASCII characters, none of them a line break."""
        (first,) = self._settled_positions(offset)
        places = [first | {"character": first["character"] + index} for index in range(len(characters))]
        times = [self._change(place, place, character) for place, character in zip(places, characters, strict=True)]
        self.text = self.text[:offset] + characters + self.text[offset:]
        return times

    def close(self):
        self.editor.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})

    def _settled_positions(self, *offsets):
        positions = [self.position(offset) for offset in offsets]
        # In a large page that uses up this process's time slice; on a busy machine the reply would then wait.
        time.sleep(0.01)
        return positions

    def _change(self, start, end, text):
        self._version += 1
        params = {
            "textDocument": {"uri": self.uri, "version": self._version},
            "contentChanges": [{"range": {"start": start, "end": end}, "text": text}],
        }
        self.diagnostics, seconds = self.editor.diagnose("textDocument/didChange", params)
        return seconds
