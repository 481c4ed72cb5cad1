"""People's text in a Markdown file, where it must stay text."""

import re
from collections.abc import Iterable

from domain.core.wording.prose import without_spoilers

_INLINE_MARK = re.compile(r"[\\`*_\[\]<>|~&#]")
_STARTS_A_BLOCK = re.compile(r"(?=[-+=])|\d+(?=[.)])")


def plain(text: str) -> str:
    # Line by line, since a search for the start of a line would try every character.
    rows = _INLINE_MARK.sub(r"\\\g<0>", text).split("\n")
    return "\n".join(
        f"{found[0]}\\{row[found.end() :]}" if (found := _STARTS_A_BLOCK.match(row)) else row for row in rows
    )


def emphasised(text: str) -> str:
    """Someone's own Markdown, which keeps its emphasis, quotations and lists. It can start no link, tag or heading."""
    return re.sub(r"(?m)(\\.)|[`\[\]<|&#]|^[-=~](?=[-=~]*\s*$|~~)", _escaped, without_spoilers(text))


def _escaped(found: re.Match[str]) -> str:
    return found[1] or f"\\{found[0]}"


def line(text: str) -> str:
    return plain(" ".join(text.split()))


def bullets(entries: Iterable[tuple[str, str]]) -> str:
    """Each has a name, a text or both."""
    return "\n".join(f"- {name and f'**{line(name)}** '}{line(text)}".rstrip() for name, text in entries)
