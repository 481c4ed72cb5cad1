"""The card of a free-form roll."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from fractions import Fraction

from domain.dice.evaluation import Fate, Handful, Landed
from domain.table.prose import clipped
from domain.table.state import Game
from domain.tools.free_rolls import DiceRolled, RollDice
from domain.tools.saved_rolls import SaveRoll
from services.cards.card_set import CardSet
from services.cards.model import Block, Card, Die, Fact, Thrown, opens, runs, that_fit

_SIGNS = {"!": "exploded", "×": "dropped", "↻": "rerolled"}

CARDS = CardSet()


def _die(die: Landed) -> Die:
    signs = "!" * die.exploded + "×" * (die.fate is Fate.DROPPED) + "↻" * (die.fate is Fate.REROLLED)
    return Die(die.face, die.fate is Fate.KEPT, signs)


def dice_blocks(handfuls: Sequence[Handful]) -> list[Block]:
    thrown = [Thrown(each.term, tuple(map(_die, each.dice))) for each in handfuls]
    used = {sign for each in thrown for die in each.dice for sign in die.signs}
    legend = " · ".join(f"{sign} {meaning}" for sign, meaning in _SIGNS.items() if sign in used)
    return [*thrown, *([legend] if legend else [])]


def dice_data(total: Fraction | int, handfuls: Sequence[Handful]) -> dict[str, object]:
    """The roll as JSON, for scripts."""
    return {
        "total": total if isinstance(total, bool) else int(total) if total == int(total) else float(total),
        "exact": str(total).lower(),
        "terms": [{"term": each.term, "dice": [asdict(die) for die in each.dice]} for each in handfuls],
    }


@CARDS.decorate_card.register
def _dice(roll: DiceRolled, card: Card, game: Game) -> Card:
    is_whole = len(roll.expression) <= 60
    facts = {"Rolled": "" if is_whole else roll.expression, "For": roll.saved_as, "Note": roll.note}
    body = [*dice_blocks(roll.handfuls), *(Fact(label, text) for label, text in facts.items() if text)]
    buttons = (runs("Again", RollDice, expression=roll.expression), opens("Save", SaveRoll, expression=roll.expression))
    return replace(
        card,
        title=f"{roll.result} · {roll.name}, {clipped(roll.expression, 60)}",
        body=(*body, *(["Entered by hand."] if roll.by_hand else []), *card.body),
        buttons=that_fit(buttons),
        data=dice_data(roll.total, roll.handfuls),
    )
