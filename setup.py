"""Compiles the hot modules with mypyc where a C compiler works. Elsewhere the same source installs as it is.

HTML_NESTING_LS_COMPILE=0 skips compiling, and =1 makes it an error not to compile.
MYPYC_OPT_LEVEL=0 compiles sooner, to slower code.
"""

import os
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.errors import BaseError, CCompilerError

COMPILED = [
    "syntax/**/*.py",
    "nesting/**/*.py",
    "repair/**/*.py",
    "links/**/*.py",
    "document/**/*.py",
]

# An editable install runs none of these, so no stale binary can hide an edit.
BUILDING_COMMANDS = {"bdist_wheel", "build", "build_ext", "install"}


def extensions() -> list[Extension]:
    wish = os.environ.get("HTML_NESTING_LS_COMPILE")
    if wish == "0" or not BUILDING_COMMANDS.intersection(sys.argv):
        return []
    if wish != "1" and not (sys.implementation.name == "cpython" and compiler_works()):
        print("No C compiler works here, so html-nesting-ls is installed uncompiled.", file=sys.stderr)
        return []
    from mypyc.build import mypycify

    paths = sorted(path for pattern in COMPILED for path in Path("html_nesting_ls").glob(pattern))
    compiled: list[Extension] = mypycify(
        # The libraries that the other modules import are not in the build's environment.
        ["--follow-imports=silent", *(path.as_posix() for path in paths if has_code(path))],
        # mypyc finds the submodules of a compiled package only if the shared library lies above the package tree.
        group_name="html_nesting_ls_core",
        opt_level=os.environ.get("MYPYC_OPT_LEVEL", "3"),
        debug_level="0",
    )
    for extension in compiled:
        # A newer compiler's warning must not fail an install.
        extension.extra_compile_args = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
    return compiled


def has_code(path: Path) -> bool:
    return len(path.read_bytes().splitlines()) > 1


def compiler_works() -> bool:
    """Whether an extension compiles and links: a compiler without Python's headers is no use."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
        build = Distribution({"ext_modules": [Extension("probe", [str(source)])]}).get_command_obj("build_ext")
        build.build_lib = build.build_temp = folder
        try:
            build.ensure_finalized()
            build.run()
        except BaseError, CCompilerError, OSError:
            return False
    return True


setup(ext_modules=extensions())
