"""Copies the server and its libraries into a folder that any Python 3.15+ can run, on any system."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
# The other dependencies serve the command line alone.
SERVER_LIBRARIES = ("gitmatch", "pygls", "w3lib")
PURE_WHEELS = ["--only-binary=:all:", "--platform=any", "--implementation=py", "--python-version=3.15"]

target = Path(sys.argv[1])
dependencies = tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
libraries = [each for each in dependencies if each.startswith(SERVER_LIBRARIES)]
install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--no-warn-conflicts", "--target", target]
subprocess.run([*install, *PURE_WHEELS, *libraries], check=True)

package = REPOSITORY / "html_nesting_ls"
shutil.copytree(package, target / package.name, ignore=shutil.ignore_patterns("__pycache__", "*.so", "*.pyd"))
shutil.copy(package / "__main__.py", target)
