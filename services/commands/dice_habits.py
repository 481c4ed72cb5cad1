"""How people who are used to other bots ask for dice."""

import re

from domain.dice.spellings import DICE
from domain.tools.free_dice.free_rolls import RollDice

_BEFORE_THE_DICE = re.compile(r"[0-9]{1,3} ?[x×#] ?|[-+(\[ ]*(?:(?:min|max|floor|ceil|round)\(+)?(?:[0-9]+ ?[-+*] ?)?")


def starts_with_dice(text: str) -> bool:
    before = _BEFORE_THE_DICE.match(text)
    return bool(DICE.match(text[before.end() if before else 0 :]))


def as_a_dice_command(line: str) -> str | None:
    """For "d20" and "2d6+1", which name no command, and for "d 20", whose d is the die's."""
    if starts_with_dice(line):
        return f"{RollDice.name} {line}"
    apart = re.match(r"[dD] +([0-9]+|%)(?= *(?:[-+]|$)| [^\W\d])", line)
    return f"{RollDice.name} d{line[apart.start(1) :]}" if apart and not DICE.search(line) else None


def may_be_a_slip(words: str) -> bool:
    """Nobody owns a d7, so "roll d7" is more likely a slip for a die that the game has."""
    return bool(re.fullmatch(r"d(?!(?:[23468]|[123]0|12|66|1000?)$)[0-9]+", words, re.IGNORECASE))


def may_be_a_pool(word: str) -> bool:
    return bool(re.fullmatch(r"[0-9]*d(?!20$|100$)[0-9]+", word, re.IGNORECASE))
