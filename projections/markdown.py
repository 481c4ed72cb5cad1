"""People's text in a Markdown file, where it must stay text."""

import re
from collections.abc import Iterable

_INLINE_MARK = re.compile(r"[\\`*_\[\]<>|~&#]")
_STARTS_A_BLOCK = re.compile(r"(?=[-+=])|\d+(?=[.)])")


def plain(text: str) -> str:
    # Line by line, since a search for the start of a line would try every character.
    rows = _INLINE_MARK.sub(r"\\\g<0>", text).split("\n")
    return "\n".join(
        f"{found[0]}\\{row[found.end() :]}" if (found := _STARTS_A_BLOCK.match(row)) else row for row in rows
    )


def line(text: str) -> str:
    return plain(" ".join(text.split()))


def bullets(entries: Iterable[tuple[str, str]]) -> str:
    """Each has a name, a text or both."""
    return "\n".join(f"- {name and f'**{line(name)}** '}{line(text)}".rstrip() for name, text in entries)
