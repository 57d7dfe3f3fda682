"""What a crawl may do, and how far it may go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

# The name that a robots.txt gives its rules for us.
USER_AGENT = "html-nesting-ls"


@dataclass(frozen=True, kw_only=True)
class CrawlOptions:
    """Times are seconds and sizes are bytes. `headers` go to the start site alone. Raises ValueError."""

    external: bool = False
    external_fragments: bool = False
    ignore_robots: bool = False
    exclude: Sequence[str] = ()
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    concurrency: int = 8
    max_pages: int = 10_000
    max_depth: int = 100
    max_time: float = 1800
    max_redirects: int = 20
    max_size: int = 20_000_000
    timeout: float = 30

    def __post_init__(self) -> None:
        for name in ("concurrency", "max_pages", "max_time", "max_size", "timeout"):
            if not getattr(self, name) > 0:
                raise ValueError(f"{name.replace('_', '-')} must be more than 0")
        if min(self.max_depth, self.max_redirects) < 0:
            raise ValueError("max-depth and max-redirects must not be negative")
        if isinstance(self.exclude, str):
            raise ValueError("exclude takes a list of patterns")
        for name, value in self.headers.items():
            if not (name.isascii() and name.replace("-", "").replace("_", "").isalnum() and value.isprintable()):
                raise ValueError("a header must read `Name: value`, on one line")
