"""The GM can overrule a check or an attack. The roll stays on the record, and so does the ruling."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from domain.chrysalis.attacks import ATTACKS, Attacked, damage_from
from domain.chrysalis.checks import CHECKS, Checked
from domain.chrysalis.pools import shift
from domain.table.cast import CHARACTERS
from domain.table.commands import Command, Who
from domain.table.events import Event, Events
from domain.table.fields import ActionNumber, Pick, Text
from domain.table.names import Option
from domain.table.refusal import Refusal
from domain.table.state import Game, Shelf
from domain.table.turn import Turn
from domain.table.values import numbered

RECENT = 10

_RESULTS = (
    Option(True, "Success", aliases=("succeed", "succeeds", "hit", "pass")),
    Option(False, "Failure", aliases=("fail", "fails", "miss")),
)


class Overruled(Event, topic="chrysalis.overruled.1"):
    roll: int
    summary: str
    succeeds: bool
    note: str

    @property
    def ruling(self) -> str:
        return f"it {'succeeds' if self.succeeds else 'fails'}{self.note and f' ({self.note})'}"

    def evolve(self, game: Game) -> None:
        game[OVERRULED][self.roll] = self

    def told(self) -> str:
        return f"{numbered(self.roll)} is overruled: {self.ruling}."

    def follows(self) -> Iterable[int]:
        return (self.roll,)


OVERRULED = Shelf("chrysalis-overruled", int, Overruled, fleeting=lambda ruling: True)


def _rolls(game: Game) -> dict[int, Checked | Attacked]:
    return dict(sorted([*game[CHECKS].items(), *game[ATTACKS].items()], reverse=True))


def _recent(turn: Turn) -> Sequence[Option[int]]:
    return [Option(n, f"{numbered(n)} {roll.told()}") for n, roll in list(_rolls(turn.game).items())[:RECENT]]


def _as_rolled(roll: Checked | Attacked) -> bool | None:
    return roll.succeeds if isinstance(roll, Checked) else bool(roll.damage)


def _the_opposite(turn: Turn) -> bool | None:
    roll = _rolls(turn.game).get(turn.given.get("roll", 0))
    return None if roll is None or _as_rolled(roll) is None else not _as_rolled(roll)


class Overrule(
    Command, command="overrule", who=Who.STORYTELLER, example="overrule 7 success note:“The guard looks away”"
):
    """Turn a check or an attack into a success or a failure, on the record."""

    verb = message_menu = "Overrule"
    roll: Annotated[int, ActionNumber("roll to overrule", _recent, bare=True, key="id")]
    result: Annotated[bool, Pick("result", lambda turn: _RESULTS, bare=True, suggest=_the_opposite)]
    note: Annotated[str, Text("Why")] = ""

    def decide(self, turn: Turn) -> Events:
        game, name = turn.game, numbered(self.roll)
        if (roll := _rolls(game).get(self.roll)) is None:
            raise Refusal(f"{name} is not a recent check or attack that stands in the open.")
        if self.roll in game[OVERRULED]:
            raise Refusal(f"{name} is already overruled. Revert that ruling to change it.")
        if self.result == _as_rolled(roll):
            raise Refusal(f"{name} is already a {'success' if self.result else 'failure'}.")
        yield Overruled(roll=self.roll, summary=roll.told(), succeeds=self.result, note=self.note)
        if isinstance(roll, Attacked):
            amount = -damage_from(roll.attack, roll.defence) if self.result else roll.dealt
            yield shift(game, game[CHARACTERS][roll.defender.id], roll.pool, amount)
