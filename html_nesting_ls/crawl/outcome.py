"""What became of a URL."""

from enum import Enum, auto
from typing import NamedTuple


class State(Enum):
    WORKS = auto()
    BROKEN = auto()
    UNVERIFIED = auto()
    # The rest were not requested.
    OUTSIDE = auto()
    DISALLOWED = auto()
    EXCLUDED = auto()


class Outcome(NamedTuple):
    """`reason` is a clause such as "the server answers 404 Not Found". `url` is where the redirects ended."""

    state: State
    reason: str = ""
    url: str = ""
    # A redirect that names a fragment of its own overrules the link's.
    keeps_fragment: bool = True
