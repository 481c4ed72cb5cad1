"""Each member chooses what Kodranni may ping them about."""

from typing import Annotated

from domain.core.commands import Command
from domain.core.engine import Collection, Context, Events, Game, MemberId, Personal, RevertPolicy
from domain.core.fields import Pick
from domain.core.wording import Option, Worded


class Pings(Worded):
    ALL = "all", "You are pinged for calls and turns, and for news such as Harm, a request or a decision."
    CALLS = "calls", "You are pinged only when a roll is called for, and on your turn."
    OFF = "off", "You are never pinged. Whispers and hidden rolls still reach you."


PINGS = Collection("pings", MemberId, Pings, Pings.ALL)

_LEVELS = (
    Option(Pings.ALL, "All", "Calls and turns, and news such as Harm or a decision", ("on", "yes")),
    Option(Pings.CALLS, "Calls", "Only calls for a roll, and your turn", ("turns",)),
    Option(Pings.OFF, "Off", "Nothing", ("none", "no")),
)


def wants_news(game: Game, member: MemberId) -> bool:
    return game[PINGS][member] is Pings.ALL


def wants_calls(game: Game, member: MemberId) -> bool:
    return game[PINGS][member] is not Pings.OFF


class PingsSet(Personal, topic="table.pings-set.1"):
    revert_policy = RevertPolicy.PERMANENT
    level: Pings

    def evolve(self, game: Game) -> None:
        game[PINGS][self.member] = self.level

    def told(self) -> str:
        return self.level.wording


class SetPings(Command, command="pings", example="pings calls"):
    """Choose what you are pinged about: all, only calls and turns, or nothing."""

    for_people_only = True
    verb = "Set"
    level: Annotated[Pings, Pick("what to be pinged about", lambda context: _LEVELS, bare=True)]

    def decide(self, context: Context) -> Events:
        yield PingsSet(member=context.actor.member, level=self.level)
