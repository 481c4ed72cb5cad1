"""Rolling on a random table. What an entry has in double brackets is rolled too: dice, or another table."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from domain.core.cast import name_of, persona
from domain.core.commands import Command
from domain.core.engine import Context, Events, Frozen, Named
from domain.core.fields import Pick
from domain.core.roll_secrecy import AUDIENCE, Sight, Throw, require_physical_dice, veil_for
from domain.dice.evaluation import Handful, Outcome
from domain.dice.grammar import is_an_expression
from domain.dice.spellings import in_our_notation
from domain.dice.tree import MOST_DICE
from domain.tools.free_dice.expressions import FACES, Misread, faces_thrown, outcome_of, worded
from domain.tools.random_tables.listings import LONGEST_ENTRY, expression_for
from domain.tools.random_tables.tables import TABLES, table_called, table_options

DEEPEST = 5
MOST_FURTHER_ROLLS = 25

BRACKETED = re.compile(r"\[\[(?:/r(?:oll)? )?([^\[\]\n]{1,100})\]\]")


class FurtherRoll(Frozen):
    on: str
    """A table's name, or dice."""
    total: str
    handfuls: tuple[Handful, ...]


def _from_version_1(stored: dict[str, Any]) -> dict[str, Any]:
    die = f"{len(stored['faces'])}d{stored['sides']}"
    dice = [{"face": face} for face in stored["faces"]]
    return stored | {"die": die, "handfuls": [{"term": die, "lowest": 1, "sides": stored["sides"], "dice": dice}]}


class TableRolled(Throw, topic="tools.table-rolled.2", replaces={"tools.table-rolled.1": _from_version_1}):
    name: str
    table: Named
    die: str
    handfuls: tuple[Handful, ...]
    by_hand: bool
    entry: str
    """With the results of the further rolls in their places."""
    further: tuple[FurtherRoll, ...] = ()

    def thrown(self) -> Iterable[tuple[int, int]]:
        own = () if self.by_hand else self.handfuls
        return faces_thrown([*own, *(handful for each in self.further for handful in each.handfuls)])

    def told(self) -> str:
        return f"{self.name} rolls on “{self.table}”: {self.entry}"


class _Following:
    """Whatever lies past a limit stays in its brackets, and the card offers it as a button."""

    def __init__(self, context: Context, entry: str) -> None:
        self._context, self._length, self._dice = context, len(entry), 0
        self.rolls: list[FurtherRoll] = []

    def filled_in(self, entry: str, depth: int = 0) -> str:
        return BRACKETED.sub(lambda found: self._result(found[1].strip(), depth) or found[0], entry)

    def _result(self, wanted: str, depth: int) -> str:
        if len(self.rolls) >= MOST_FURTHER_ROLLS or self._length > LONGEST_ENTRY or self._dice > MOST_DICE:
            return ""
        if (table := table_called(self._context.game, wanted)) is None:
            expression = in_our_notation(wanted)
            try:
                return worded(self._roll(expression, expression).total) if is_an_expression(expression) else ""
            except Misread:
                return ""
        if table.is_deck or depth >= DEEPEST:
            return ""
        entry = table.listing.at(int(self._roll(table.named.name, expression_for(table.listing.die)).total))
        self._length += len(entry)
        return self.filled_in(entry, depth + 1)

    def _roll(self, on: str, expression: str) -> Outcome:
        outcome = outcome_of(expression, self._context.dice)
        self._dice += sum(len(each.dice) for each in outcome.handfuls)
        self.rolls.append(FurtherRoll(on=on, total=worded(outcome.total), handfuls=outcome.handfuls))
        return outcome


class RollTable(Command, command="table roll", example="table roll Weather"):
    """Roll on a random table."""

    button = "Roll on a table"
    verb = "Roll"
    table: Annotated[Named, Pick("random table", table_options(is_deck=False), bare=True)]
    sight: Annotated[Sight, AUDIENCE] = Sight.PUBLIC
    faces: Annotated[tuple[int, ...], FACES] = ()

    def decide(self, context: Context) -> Events:
        if self.faces:
            require_physical_dice(context)
        listing, who = context.game[TABLES][self.table.id].listing, persona(context)
        outcome = outcome_of(expression_for(listing.die), context.dice, self.faces)
        following = _Following(context, entry := listing.at(int(outcome.total)))
        yield TableRolled(
            name=name_of(context, who),
            table=self.table,
            die=listing.die,
            handfuls=outcome.handfuls,
            by_hand=bool(self.faces),
            entry=following.filled_in(entry),
            further=tuple(following.rolls),
            veil=veil_for(self.sight, context, who),
        )
