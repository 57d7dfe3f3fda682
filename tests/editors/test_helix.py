"""Real Helix in a terminal, set up as the manual says."""

import os
import re
import shutil
import subprocess
import sysconfig
import time
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs" / "editors.md"
PAGE = '<div>\n  <div class="card">\n    <a href="about.html">About</a>\n  </div>\n  <p>Goodbye.</p>\n</div>\n'

pytestmark = pytest.mark.skipif(not (shutil.which("hx") and shutil.which("tmux")), reason="needs hx and tmux on PATH")


class Terminal:
    def __init__(self, folder):
        self._folder = folder
        self._environment = os.environ | {f"XDG_{kind}_HOME": str(folder / kind) for kind in ("CONFIG", "CACHE")}
        self._environment["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]

    def tmux(self, *words):
        command = ["tmux", "-u", "-f", os.devnull, "-S", "socket", *words]
        return subprocess.check_output(command, cwd=self._folder, env=self._environment, encoding="utf-8")

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def wait_for(self, pattern):
        deadline = time.monotonic() + 60
        while not re.search(pattern, screen := self.tmux("capture-pane", "-p")):
            assert time.monotonic() < deadline, f"no {pattern!r} in\n{screen}"
            time.sleep(0.05)


@pytest.mark.parametrize("name", ["page.html", "page.jinja"])
def test_a_mistake_is_shown_and_fixed_and_the_pair_renamed(tmp_path, write, name):
    set_up = re.search(r"## Helix.*?```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    write({"CONFIG/helix/languages.toml": set_up, "about.html": "<h1>About us</h1>", name: PAGE + "</b>\n"})
    terminal = Terminal(tmp_path)
    terminal.tmux("new-session", "-d", "-x", "140", "-y", "30", "hx", name)
    try:
        # The stray </b> shows that the server is up.
        terminal.wait_for(r"● +7 +</b>")
        terminal.press("7Gxd", "4Gxd")
        terminal.wait_for(r"● +2 +<div")
        terminal.press("gg]d")
        terminal.wait_for("<div> is never closed")
        terminal.press("Space", "a")
        terminal.wait_for("Insert </div>")
        terminal.press("Enter")
        terminal.wait_for(r"\n +2 +<div.*\n.*\n +4 +</div>")
        terminal.press("2Gfd", "Space", "r")
        terminal.wait_for("rename-to:div")
        terminal.press("C-u", "nav", "Enter")
        terminal.wait_for("</nav>")
        terminal.press(":w", "Enter")
        terminal.wait_for("written")
        assert (tmp_path / name).read_text() == PAGE.replace("  <div", "  <nav").replace("  </div", "  </nav")
        terminal.press("3Gfbgd")
        terminal.wait_for("<h1>About us</h1>")
    finally:
        terminal.tmux("kill-server")
