"""Lines from a program's standard input, of which no more is ever held than a command could need."""

from collections.abc import Iterator
from typing import IO

from domain.core.engine import Code, Refusal

LONGEST_LINE = 2_000_000
"""Room for the largest file that a command takes, with every character escaped as JSON."""


def lines_in(stream: IO[str]) -> Iterator[str | Refusal]:
    """A line that is too long is refused at once, and its rest is passed over."""
    while line := stream.readline(LONGEST_LINE):
        if len(line) < LONGEST_LINE or line.endswith("\n"):
            yield line
            continue
        yield Refusal(f"A line takes at most {LONGEST_LINE:,} characters.", code=Code.LIMIT)
        while line and not line.endswith("\n"):
            line = stream.readline(LONGEST_LINE)
