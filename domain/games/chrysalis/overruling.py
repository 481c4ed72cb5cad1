"""The GM can overrule a check or an attack. The roll stays on the record, and so does the ruling."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from domain.core.asks import RESPONSES
from domain.core.cast import CHARACTERS
from domain.core.commands import Command, Who
from domain.core.engine import AnyEvent, Collection, Context, Event, Events, Frozen, Game, Refusal, numbered
from domain.core.fields import ActionNumber, Pick, Text
from domain.core.wording import Option
from domain.games.chrysalis.attacks import ATTACKS, Attacked, damage_from
from domain.games.chrysalis.checks import CHECKS, Checked
from domain.games.chrysalis.pools import shift

RECENT = 10

_RESULTS = (
    Option(True, "Success", aliases=("succeed", "succeeds", "hit", "pass")),
    Option(False, "Failure", aliases=("fail", "fails", "miss")),
)


class Ruling(Frozen):
    rolled: AnyEvent
    ruled: AnyEvent
    """The same roll, as it was ruled to have gone."""
    succeeds: bool
    note: str

    def __str__(self) -> str:
        return f"it {'succeeds' if self.succeeds else 'fails'}{self.note and f' ({self.note})'}"


OVERRULED = Collection("chrysalis-overruled", int, Ruling)
"""Kept for good, since the chronicle tells each roll as it was ruled."""


def _as_ruled(roll: Checked | Attacked, *, succeeds: bool) -> Checked | Attacked:
    if isinstance(roll, Checked):
        return roll.model_copy(update={"succeeds": succeeds})
    return roll.model_copy(update={"damage": damage_from(roll.attack, roll.defence) if succeeds else 0})


class Overruled(Event, topic="chrysalis.overruled.2", replaces={"chrysalis.overruled.1": lambda stored: stored}):
    roll: int
    succeeds: bool
    note: str
    ask: int | None = None
    """The request that the roll answered, whose card shows its result."""

    def evolve(self, game: Game) -> None:
        rolled = game[CHECKS].get(self.roll) or game[ATTACKS][self.roll]
        ruled = _as_ruled(rolled, succeeds=self.succeeds)
        game[OVERRULED][self.roll] = Ruling(rolled=rolled, ruled=ruled, succeeds=self.succeeds, note=self.note)
        if response := game[RESPONSES].get(self.roll):
            game[RESPONSES][self.roll] = response.model_copy(update={"throw": ruled, "is_overruled": True})

    def told(self) -> str:
        outcome = "succeeds" if self.succeeds else "fails"
        return f"{numbered(self.roll)} is overruled: it {outcome}{self.note and f' ({self.note})'}."

    def follows(self) -> Iterable[int]:
        return filter(None, (self.roll, self.ask))


def _rolls(game: Game) -> dict[int, Checked | Attacked]:
    return dict(sorted([*game[CHECKS].items(), *game[ATTACKS].items()], reverse=True))


def _recent(context: Context) -> Sequence[Option[int]]:
    return [Option(n, f"{numbered(n)} {roll.told()}") for n, roll in list(_rolls(context.game).items())[:RECENT]]


def _as_rolled(roll: Checked | Attacked) -> bool | None:
    return roll.succeeds if isinstance(roll, Checked) else bool(roll.damage)


def _the_opposite(context: Context) -> bool | None:
    roll = _rolls(context.game).get(context.given.get("roll", 0))
    return None if roll is None or _as_rolled(roll) is None else not _as_rolled(roll)


class Overrule(
    Command, command="overrule", who=Who.STORYTELLER, example="overrule 7 success note:“The guard looks away”"
):
    """Turn a check or an attack into a success or a failure, on the record."""

    verb = message_menu = "Overrule"
    roll: Annotated[
        int,
        ActionNumber(
            "roll to overrule",
            _recent,
            bare=True,
            key="id",
            if_no_options="There is no recent check or attack to overrule.",
        ),
    ]
    result: Annotated[bool, Pick("result", lambda context: _RESULTS, bare=True, suggest=_the_opposite)]
    note: Annotated[str, Text("Why")] = ""

    def decide(self, context: Context) -> Events:
        game, name = context.game, numbered(self.roll)
        if (roll := _rolls(game).get(self.roll)) is None:
            raise Refusal(f"{name} is not a recent public check or attack, or it has been reverted.")
        if self.roll in game[OVERRULED]:
            raise Refusal(f"{name} is already overruled. Revert that ruling to change it.")
        if self.result == _as_rolled(roll):
            raise Refusal(f"{name} is already a {'success' if self.result else 'failure'}.")
        ask = response.ask if (response := game[RESPONSES].get(self.roll)) else None
        yield Overruled(roll=self.roll, succeeds=self.result, note=self.note, ask=ask)
        if isinstance(roll, Attacked):
            amount = -damage_from(roll.attack, roll.defence) if self.result else roll.dealt
            yield shift(game, game[CHARACTERS][roll.defender.id], roll.pool, amount)
