"""Says where an expression went wrong, and what was probably meant."""

import re

from domain.dice.dialects import Advice, translated
from domain.dice.grammar import LONGEST, is_an_expression
from domain.dice.tree import Misroll

_CONTEXT = 12

# Each is a slip that people make, how it is mended, and the rule that it broke.
_SLIPS = (
    (r"(?<=[\dFf!])\s+(?=[kd][hl]|k\d|rr?[\d<>=!]|!(?!=))", "", "A modifier joins its dice with no space."),
    (r"\b(\d+)\s+(?=d\s*[\dFf%])|(?<=d)\s+(?=[\dFf%])", r"\1", "Dice are written with no space."),
    (r"k(?![hl])", "kh", "Say which dice to keep: kh for the highest, kl for the lowest."),
    (r"(d\d+)d(?=\d)", r"\1dl", "Say which dice to drop: dl for the lowest, dh for the highest."),
    (r"d%", "d100", "Percentile dice are d100."),
    # Before dice, an x repeats the roll.
    (r"(?<=[\d)])\s*x\s*(?=\d+(?![\dd]))", " * ", "Multiply with *."),
    (r"=([<>])", r"\1=", "The signs are >= and <=."),
    (r"(?<![<>=!ro])=(?!=)", "==", "Comparing takes two equals signs."),
)


def explained(misroll: Misroll, text: str) -> Misroll:
    """The same error with a pointer to its place, and with a correction if a common slip explains it."""
    cause, mends = misroll.cause, [each for each in misroll.mends if is_an_expression(each)]
    if len(text) <= LONGEST and not is_an_expression(text):
        foreign = translated(text)
        if foreign or not mends:
            cause, mends = _mended(text, foreign) or (foreign.rule if foreign else cause, [])
    return Misroll(_pointer(text, misroll.place) + cause, misroll.place, *mends)


def _mended(text: str, foreign: Advice | None) -> tuple[str, list[str]] | None:
    mended, rules = (foreign.ours or "", [foreign.rule]) if foreign else (text, [])
    for slip, mend, rule in _SLIPS:
        if not is_an_expression(mended) and re.search(slip, mended):
            mended = re.sub(slip, mend, mended)
            rules.append(rule)
    return (" ".join(rules), [mended]) if is_an_expression(mended) else None


def _pointer(text: str, place: int | None) -> str:
    """In words, since chat has no fixed-width line to put a caret under."""
    if place is None:
        return ""
    before = ("…" if place > _CONTEXT else "") + text[max(0, place - _CONTEXT) : place]
    after = text[place : place + _CONTEXT] + ("…" if len(text) > place + _CONTEXT else "")
    return f"At character {place + 1}, “{before}▸{after}”: "
