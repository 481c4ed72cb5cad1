"""A lie is a hidden roll. The liar never learns how it went, and the target only if it failed."""

from collections.abc import Iterable
from typing import Annotated

from domain.core.cast import NPCS, Presence, acting, reader_for, require
from domain.core.commands import Command
from domain.core.engine import Context, Event, Events, Game, MemberId, Named, Refusal
from domain.core.fields import Pick
from domain.core.letters import post
from domain.core.roll_secrecy import Throw, Veil
from domain.games.chrysalis.attacks import others
from domain.games.chrysalis.d20 import D20, FACES, by_chance, throw
from domain.games.chrysalis.handbook import DECEPTION, PERCEPTION


class Lied(Throw, topic="chrysalis.lied.1"):
    receipt = "Attempt recorded"
    liar: Named
    target: Named
    lie: D20
    insight: D20
    holds: bool

    def thrown(self) -> Iterable[tuple[int, int]]:
        return by_chance([self.lie, self.insight])

    def told(self) -> str:
        return f"{self.liar} lies to {self.target}, and {'the lie holds' if self.holds else 'is seen through'}."


class Suspected(Event, topic="chrysalis.suspected.1"):
    """All that the target is told."""

    liar: Named
    target: Named
    reader: MemberId

    def evolve(self, game: Game) -> None:
        post(game, self.reader, self)

    def told(self) -> str:
        return f"You feel {self.liar} is being deceptive."


class Deceive(Command, command="deceive", example="deceive target:Mara"):
    """Knowingly lie to another player's character. You are never told how it went."""

    verb = "Lie"
    screened = True
    character: Annotated[Named, acting(Presence.PLAYING)]
    target: Annotated[Named, Pick("target", others, bare=True)]
    faces: Annotated[tuple[int, ...], FACES] = ()

    def decide(self, context: Context) -> Events:
        game, liar, target = context.game, self.character, self.target
        for who in (liar, target):
            require(game, who, Presence.PLAYING)
        if game[NPCS][target.id]:
            raise Refusal(
                f"{target} is an NPC. That is an open roll, at a difficulty that the GM sets: “roll deception”."
            )
        if reader_for(game, target) == reader_for(game, liar):
            raise Refusal("Deception is for lying to another player’s character.")
        lie, insight = throw(context, self.faces, (liar, DECEPTION), (target, PERCEPTION))
        holds = lie.beats(insight, wins_ties=False)
        yield Lied(liar=liar, target=target, lie=lie, insight=insight, holds=holds, veil=Veil(seen_by=()))
        if not holds:
            yield Suspected(liar=liar, target=target, reader=reader_for(game, target))
