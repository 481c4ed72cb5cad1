"""Other dice bots' notations. Each is put into ours only where the odds are sure to be the same."""

import re
from collections.abc import Callable
from typing import NamedTuple

_DICE = r"(?P<dice>(?P<count>[0-9]*)d(?P<sides>[0-9]{1,4}))"
LABEL = re.compile(r"(?<=[0-9F)!]) ?\[([^\[\]]+)\]")


class Advice(NamedTuple):
    rule: str
    ours: str | None = None
    """What to write in its place, if we have the same roll."""


def _explosion(found: re.Match[str]) -> Advice:
    dice, once, sign, face = found["dice"], found["once"] or "", found["sign"], found["face"]
    rule = "Dice explode with !, and are multiplied with *."
    if sign or not face or int(face) == int(found["sides"]):
        return Advice(rule, f"{dice}!{once}{sign + face if sign else ''}")
    if int(face) > int(found["sides"]) and found["letter"] == "x":
        return Advice("Multiply with *.", f"{dice} * {face}")
    return Advice(f"{rule} Write {dice}!{once}={face} to explode on {face}, or {dice} * {face} to multiply.")


def _compounding(found: re.Match[str]) -> Advice:
    # Folding the extra dice into the first leaves their sum alone, and changes what is kept or counted.
    if re.match(r"[a-z!0-9]|\s*[<>=≥≤]", found.string[found.end() :]):
        return Advice("There are no compounding dice here. With one “!”, each extra die stands alone.")
    return Advice("One “!” already explodes again and again, and gives the same sum.", f"{found['dice']}!")


def _reroll_once(found: re.Match[str]) -> Advice:
    dice, sign, face = found["dice"], found["sign"] or "", found["face"]
    if sign in ("<", ">"):
        return Advice(
            f"Reroll once with r. Bots differ on whether “{sign}{face}” takes in the {face}, "
            f"so write {dice}r{sign}={face} if it does, and {dice}r{sign}{face} if not."
        )
    return Advice("Reroll once with r.", f"{dice}r{sign}{face}")


def _successes(found: re.Match[str]) -> Advice:
    if found[0] == found.string and int(found["count"] or 1) > 1 and found["sign"] in (">=", "<="):
        return Advice("Successes are counted by a comparison.", f"{found['dice']} {found['sign']} {found['face']}")
    return Advice("There is no “cs” here. Count successes by a comparison, as in 10d10 >= 7. Criticals are not marked.")


_DIALECTS: tuple[tuple[str | re.Pattern[str], Callable[[re.Match[str]], Advice]], ...] = (
    (r"^\[\[(?:/r\w* )?(.+)\]\]$", lambda found: Advice("A roll needs no double brackets here.", found[1])),
    (LABEL, lambda found: Advice("Dice take no label here. A note can follow the whole roll.", "")),
    (
        rf"{_DICE}(?P<letter>[xe])(?P<once>o)?(?:(?P<sign>[<>]=|=)?(?P<face>[0-9]{{1,9}}))?(?![<>=\w(])(?! [0-9(])",
        _explosion,
    ),
    (rf"{_DICE}!!", _compounding),
    (rf"{_DICE}ro(?P<sign>[<>]=?|=)?(?P<face>[0-9]+)", _reroll_once),
    (rf"{_DICE}cs(?P<sign>[<>]=?|=)?(?P<face>[0-9]+)", _successes),
    (r"!p", lambda found: Advice("There are no penetrating dice here.")),
    (r"(?<=[0-9])(?:min?|max?)[0-9]", lambda found: Advice("There is no least or greatest face for each die here.")),
    (r"\{.*\}", lambda found: Advice("There are no groups here. The higher of two rolls is max(1d8, 1d6).")),
)


def translated(text: str) -> Advice | None:
    """The rules that a text in another notation breaks, and the whole of it in ours. None if it is in no other."""
    rules: dict[str, None] = {}
    for pattern, advise in _DIALECTS:
        for found in reversed(list(re.finditer(pattern, text))):
            rule, ours = advise(found)
            if ours is None:
                return Advice(rule)
            rules[rule], text = None, text[: found.start()] + ours + text[found.end() :]
    return Advice(" ".join(rules), text) if rules else None
