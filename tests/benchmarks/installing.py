"""Puts the compiled checkout, the peers and the inputs under the work folder, each once."""

import gzip
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PEERS = {"tidy": "Debian", "wget": "Debian", "htmlhint": "npm", "djlint": "PyPI", "lychee": "conda-forge"}
PYTHON_MANUAL = "usr/share/doc/python3.11/html"
PAGES = {
    "100k": f"{PYTHON_MANUAL}/library/random.html",
    "750k": f"{PYTHON_MANUAL}/library/os.html",
    "1700k": f"{PYTHON_MANUAL}/genindex-all.html",
    "5900k": "usr/share/doc/nodejs/api/all.html",
}
TEMPLATE_PROJECTS = ("django", "django-allauth", "djangorestframework", "flask-admin", "jupyterhub", "sphinx")


def compiled_checkout(work):
    """The Python of an environment that holds the checkout, compiled. Built again when the source has changed."""
    environment = work / "compiled"
    sources = [CHECKOUT / name for name in ("pyproject.toml", "setup.py")]
    sources += sorted((CHECKOUT / "html_nesting_ls").rglob("*.py"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    stamp = environment / f"built-{digest}"
    if not stamp.exists():
        _run(sys.executable, "-m", "venv", "--clear", environment)
        with tempfile.TemporaryDirectory() as copy:
            for path in (*sources, CHECKOUT / "README.md"):
                target = Path(copy, path.relative_to(CHECKOUT))
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path, target)
            _run(environment / "bin/pip", "install", "-q", copy, env=os.environ | {"HTML_NESTING_LS_COMPILE": "1"})
        stamp.touch()
    return environment / "bin/python"


def peer(work, name):
    prefix = work / "peers" / name
    executable = prefix / "bin" / name
    if PEERS[name] == "Debian":
        executable = Path("/usr/bin", name)
    if executable.exists():
        return executable
    match PEERS[name]:
        case "Debian":
            _run("apt-get", "update", "-qq")
            _run("apt-get", "install", "-qq", "--yes", name)
        case "npm":
            _run("npm", "install", "--silent", "--global", "--prefix", prefix, name)
        case "PyPI":
            _run(sys.executable, "-m", "venv", prefix)
            _run(prefix / "bin/pip", "install", "-q", name)
        case "conda-forge":
            _run("micromamba", "create", "-q", "--yes", "--prefix", prefix, "--channel", "conda-forge", name)
    return executable


def debian_inputs(work):
    return _made_once(work / "inputs", _unpack_manuals)


def other_site(work):
    return _made_once(work / "other-site", lambda downloads, folder: _unpack_debian(downloads, folder, "sqlite3-doc"))


def pypi_templates(work):
    return _made_once(work / "templates", _unpack_templates)


def _unpack_debian(downloads, folder, *packages):
    _run("apt-get", "update", "-qq")
    _run("apt-get", "download", "-qq", *packages, cwd=downloads)
    for package in downloads.glob("*.deb"):
        _run("dpkg-deb", "--extract", package, folder)


def _unpack_manuals(downloads, folder):
    _unpack_debian(downloads, downloads, "python3.11-doc", "nodejs-doc")
    (folder / "pages").mkdir()
    for size, path in PAGES.items():
        shutil.copy(downloads / path, folder / "pages" / f"{size}.html")
    shutil.move(downloads / PYTHON_MANUAL, folder / "site")
    for packed in list(folder.rglob("*.html.gz")):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        packed.unlink()


def _unpack_templates(downloads, folder):
    download = (sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary", ":all:")
    _run(*download, *TEMPLATE_PROJECTS, cwd=downloads)
    for wheel in downloads.glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(folder, [name for name in archive.namelist() if name.endswith(".html")])


def _made_once(folder, fill):
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as downloads:
            draft = Path(downloads, "draft")
            draft.mkdir()
            fill(Path(downloads), draft)
            draft.rename(folder)
    return folder


def _run(*command, **options):
    print("+", *command, file=sys.stderr)
    subprocess.run(command, check=True, stdout=sys.stderr, **options)
