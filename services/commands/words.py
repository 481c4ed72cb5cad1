"""Splits a typed line into words, quoted phrases and `key:` markers."""

import re
from typing import NamedTuple

from domain.core.engine import Code, Refusal
from domain.core.fields import clean

LINE_LENGTH = 4200

_WORD = re.compile(
    r"""
    (?:(?P<key>[^\W\d_][\w-]*)[:=](?!//))?
    (?: ["“”„«](?P<double>[^"“”„«»]*)["“”»](?=\s|$)
      | ['‘’‚](?P<single>(?:[^'‘’]|['’](?=\w))*)['‘’](?=\s|$)
      | (?P<plain>\S*)
    )""",
    re.VERBOSE,
)
_JOINING = re.compile(r"(?<=[^\W\d]) ?\+ ?(?=[^\W\d])| (?:and|plus|on|with) (?=[^\W\d])", re.IGNORECASE)


class Word(NamedTuple):
    text: str
    key: str
    quoted: bool
    source: str
    at: int
    """Where it starts in the line."""


def split(line: str) -> list[Word]:
    if len(line) > LINE_LENGTH:
        raise Refusal(
            f"A command takes at most {LINE_LENGTH:,} characters, and this one has {len(line):,}.", code=Code.LIMIT
        )
    words = []
    for found in _WORD.finditer(clean(line)):
        plain = found["plain"]
        if plain and plain[0] in '"“„«' and not re.search('["”“»]', found.string[found.start("plain") + 1 :]):
            raise Refusal(f"The quotation mark before {plain[1:] or 'the end'} is never closed.", code=Code.INVALID)
        if found[0]:
            text = plain or found["double"] or found["single"] or ""
            words.append(Word(text, found["key"] or "", plain is None, found[0], found.start()))
    return words


def without_joining_words(words: list[Word]) -> list[Word]:
    """As in "Charisma + Negotiation on d8". A plus before a number stays, since it changes what the number means."""
    end = next((n for n, word in enumerate(words) if word.key or word.quoted), len(words))
    return [*split(_JOINING.sub(" ", " ".join(word.source for word in words[:end]))), *words[end:]]
