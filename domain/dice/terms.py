"""Reads one dice term. It is a single word, since only spaces distinguish `1d6!=5` from `1d6 != 5`."""

import re

from domain.dice.tree import (
    FUDGE,
    MOST_DICE,
    MOST_SIDES,
    Condition,
    Explosion,
    Misroll,
    Modifier,
    Reroll,
    Sifting,
    Term,
)

_DICE = re.compile(r"([0-9]*)d([0-9]+|[Ff])")
_MODIFIER = re.compile(
    r"""
      (?P<sifting>[kd][hl])(?P<count>[0-9]*)
    | (?P<explosion>!o?)(?:(?P<on>[<>≥≤]=?|=)(?P<face>-?[0-9]+))?
    | (?P<reroll>rr?)(?P<sign>[<>≥≤]=?|!?=|≠)?(?P<value>-?[0-9]+)
    """,
    re.VERBOSE,
)
_AFTER_AN_EXPLOSION = re.compile(r"(?P<value>[0-9]+)|(?P<sign>[<>]=?|=)\s+|!")

SIGNS = {"=": "==", "≥": ">=", "≤": "<=", "≠": "!=", "≥=": ">=", "≤=": "<="}


def term_at(text: str, place: int) -> Term | None:
    if (found := _DICE.match(text, place)) is None:
        return None
    dice, end = int(found[1] or 1), found.end()
    if not 1 <= dice <= MOST_DICE:
        raise Misroll(f"A roll takes from 1 to {MOST_DICE} dice.", place)
    if found[2].isdecimal() and not 1 <= int(found[2]) <= MOST_SIDES:
        raise Misroll(f"A die has from 1 to {MOST_SIDES:,} faces.", found.start(2))
    faces = range(1, int(found[2]) + 1) if found[2].isdecimal() else FUDGE
    modifiers = []
    while written := _MODIFIER.match(text, end):
        modifiers.append(_modifier(written, faces))
        end = written.end()
    return Term(text[place:end], place, dice, faces, tuple(modifiers))


def _modifier(written: re.Match[str], faces: range) -> Modifier:
    if sifting := written["sifting"]:
        if (count := int(written["count"] or 1)) == 0:
            raise Misroll("Keeping or dropping takes at least 1 die.", written.start("count"))
        return Sifting(keeps=sifting[0] == "k", highest=sifting[1] == "h", dice=count)
    modifier: Explosion | Reroll
    if written["explosion"]:
        if not written["on"]:
            _check_what_follows(written)
        condition = _condition(written["on"], written["face"] or str(faces[-1]))
        modifier = Explosion(condition, repeats=written["explosion"] == "!")
    else:
        modifier = Reroll(_condition(written["sign"], written["value"]), repeats=written["reroll"] == "rr")
    if modifier.repeats and all(map(modifier.condition.holds, faces)):
        raise Misroll("Every face would be thrown again, so the roll would never end.", written.start())
    return modifier


def _condition(sign: str | None, value: str) -> Condition:
    return Condition(SIGNS.get(sign or "=", sign or ""), int(value))


def _check_what_follows(explosion: re.Match[str]) -> None:
    """Other dice bots give these spellings meanings of their own, so none is guessed at."""
    text, end = explosion.string, explosion.end()
    if (found := _AFTER_AN_EXPLOSION.match(text, end)) is None:
        return
    before, after = text[:end], text[found.end() :]
    if found["value"]:
        raise Misroll(
            "An explosion’s condition takes a sign.", end, f"{before}={text[end:]}", f"{before}>={text[end:]}"
        )
    if sign := found["sign"]:
        apart = f"{text[: end - 1]} != {after}" if before.endswith("!") and sign == "=" else f"{before} {text[end:]}"
        raise Misroll("The spaces leave it unclear whether this is a condition.", end, before + sign + after, apart)
    raise Misroll("One “!” already explodes again and again.", end, before + after)
