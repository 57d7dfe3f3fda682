"""A way to see start tags as they are checked, with no tree unfolded."""

from mypy_extensions import mypyc_attr


@mypyc_attr(allow_interpreted_subclasses=True)
class TagListener:
    def start_tag(self, name: str, start: int, end: int, foreign: bool) -> None:
        """Called for each start tag that has attributes."""
