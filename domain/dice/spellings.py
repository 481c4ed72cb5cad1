"""Dice as people write them in capitals and in other languages: 1D20, 2W6, 2k6, 2T6 and 1к20."""

import re

# A k that follows dice keeps some of them, so a die's letter follows a count, or nothing.
_FOREIGN_DIE = re.compile(r"(?<![\w!%])((?:[0-9]{1,3} ?[x×#])?[0-9]*)[DWwKkTtкКдД](?=[0-9%]|[Ff]\b)(?<![0-9!] [Kk])")

DICE = re.compile(r"(?<![^\W\d])[0-9]*d(?:[0-9]+|f\b|%)|(?<![\w!])(?:[0-9]+[wktкд]|[wкд])[0-9]+", re.IGNORECASE)
"""Finds dice among words. With no count, k and t are not taken for dice there, as in K9 or T1."""


def with_our_dice(text: str) -> str:
    """Only the dice's own letters change, so it suits a sentence too."""
    return _FOREIGN_DIE.sub(r"\1d", text)


def in_our_notation(expression: str) -> str:
    pieces = re.split(r"((?<=d)F)", with_our_dice(expression))
    return "".join(piece if piece == "F" else piece.lower() for piece in pieces)
