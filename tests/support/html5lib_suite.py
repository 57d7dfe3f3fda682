"""Where the public html5lib-tests are: the folder that HTML5LIB_TESTS names, or one beside the checkout."""

import os
from pathlib import Path

import pytest

SUITE = Path(os.environ.get("HTML5LIB_TESTS") or Path(__file__).parents[3] / "shared" / "html5lib-tests")
needs_suite = pytest.mark.skipif(not SUITE.is_dir(), reason="html5lib-tests is absent: set HTML5LIB_TESTS to a copy")
