"""Real headless Neovim, set up as the README says."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
SCRIPTS = Path(__file__).with_name("neovim")

pytestmark = pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim 0.12 on PATH")


@pytest.mark.parametrize("script", ["story", "features", "filetypes"])
def test_in_neovim(tmp_path, script):
    set_up = re.search(r"```lua\n(.*?)```", (REPOSITORY / "README.md").read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "init.lua").write_text(set_up.replace("/path/to/html-nesting-ls", REPOSITORY.as_posix()))
    environment = os.environ | {
        f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "STATE", "CACHE")
    }
    environment["PATH"] = sysconfig.get_path("scripts") + os.pathsep + environment["PATH"]
    environment["LUA_PATH"] = f"{SCRIPTS / '?.lua'};;"
    command = ["nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "-l", SCRIPTS / f"{script}.lua"]
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300)
    log = "".join(path.read_text() for path in tmp_path.rglob("lsp.log"))
    assert (run.returncode, run.stdout) == (0, "done"), run.stderr + log
    assert "Traceback" not in log
