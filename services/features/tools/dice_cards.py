"""The card of a free-form roll."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from fractions import Fraction

from domain.core.engine import Game
from domain.core.wording import clipped
from domain.dice.evaluation import Fate, Handful, Landed
from domain.dice.grammar import is_an_expression, parse
from domain.dice.tree import Count
from domain.tools.free_dice.free_rolls import DiceRolled, OneRoll, RollDice
from domain.tools.free_dice.saved_rolls import SaveRoll
from domain.tools.random_tables.listings import expression_for
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Die, Fact, Thrown, opens, runs, that_fit

_SIGNS = {"!": "exploded", "×": "dropped", "↻": "rerolled"}

CARDS = CardSet()


def _die(die: Landed) -> Die:
    sign = {Fate.DROPPED: "×", Fate.REROLLED: "↻"}.get(die.fate, "")
    return Die(die.face, die.fate is Fate.KEPT, f"!{sign}" if die.exploded else sign)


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


def _other_readings(roll: OneRoll) -> Iterator[tuple[str, str, str]]:
    """What was perhaps meant: why, a button's label, and the expression."""
    if (die := roll.expression.removeprefix("1")) == "d66":
        yield "This die has 66 faces. For a tens die and a units die", "Tens and units", expression_for(die)
    tree = parse(roll.expression) if roll.is_a_count and is_an_expression(roll.expression) else None
    match tree:
        case Count(term, _, int(threshold)) if term.dice > 1 and threshold > term.faces[-1]:
            why = f"This counts dice, and none of them can show {threshold}. To compare their sum"
            yield why, "Compare the sum", f"+{roll.expression}"


def _one(roll: DiceRolled) -> tuple[list[Block], list[Button]]:
    facts = {"Rolled": roll.expression if len(roll.expression) > 60 else "", "For": roll.saved_as, "Note": roll.note}
    body = [*dice_blocks(roll.handfuls), *(Fact(label, text) for label, text in facts.items() if text)]
    buttons = [opens("Save", SaveRoll, expression=roll.expression)]
    for why, label, expression in _other_readings(roll):
        body.append(f"{why}, roll “{expression}”.")
        buttons.insert(0, runs(label, RollDice, expression=expression))
    return body, buttons


def _several(roll: DiceRolled) -> list[Block]:
    body: list[Block] = []
    share_a_note = {each.note for each in roll.others} <= {"", roll.note}
    for each in roll.rolls:
        about = [each.result, "" if share_a_note else each.note, each.saved_as]
        dice = tuple(_die(die) for handful in each.handfuls for die in handful.dice)
        body.append(Thrown(clipped(" · ".join(filter(None, about)), 60), dice))
    legend = dice_blocks([handful for each in roll.rolls for handful in each.handfuls])[-1]
    body += [legend] if isinstance(legend, str) else []
    return [*body, Fact("Note", roll.note)] if roll.note and share_a_note else body


@CARDS.decorate_card.register
def _dice(roll: DiceRolled, card: Card, game: Game) -> Card:
    body, buttons = (_several(roll), []) if roll.others else _one(roll)
    data = dice_data(roll.total, roll.handfuls)
    return replace(
        card,
        title=f"{clipped(roll.results, 100)} · {roll.name}, {clipped(roll.line, 60)}",
        body=(*body, *(["Entered by hand."] if roll.by_hand else []), *card.body),
        buttons=that_fit([runs("Again", RollDice, expression=roll.line), *buttons]),
        data=data | {"rolls": [dice_data(each.total, each.handfuls) for each in roll.rolls]} if roll.others else data,
    )
