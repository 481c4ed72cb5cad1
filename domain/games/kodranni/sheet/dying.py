"""Dying, stabilising and death.

Harm that leaves a track at 3 makes a character Dying. Each of their rolls must then spend Exertion, and a
Dying character with none is dead.
"""

from collections.abc import Iterable, Sequence
from typing import Annotated

from domain.core.campaign import SESSION
from domain.core.cast import (
    CharacterDied,
    CharacterEvent,
    Presence,
    cast,
    characters,
    players_of,
    require,
    target,
)
from domain.core.commands import Command, Who
from domain.core.engine import Collection, Context, Events, Frozen, Game, MemberId, MissingField, Named, Refusal
from domain.core.engine.context import LooseEnd
from domain.core.fields import Pick, Text
from domain.core.wording import Option, listed
from domain.games.kodranni.sheet.traits import TRAIT, gain_trait


class Death(Frozen):
    session: int | None
    epitaph: str


DYING = Collection("dying", int, bool, False)
DEATHS = Collection("deaths", int, Death)


class BeganDying(CharacterEvent, topic="kodranni.began-dying.1"):
    is_plain_to_see = True

    def evolve(self, game: Game) -> None:
        game[DYING][self.character.id] = True

    def told(self) -> str:
        return f"{self.character} is Dying. Each roll must spend Exertion, and at 0 comes death."


class Stabilised(CharacterEvent, topic="kodranni.stabilised.1"):
    is_plain_to_see = True

    def evolve(self, game: Game) -> None:
        del game[DYING][self.character.id]

    def told(self) -> str:
        return f"{self.character} is stabilised, and no longer Dying."


class Died(CharacterDied, topic="kodranni.died.1"):
    is_plain_to_see = True
    epitaph: str = ""

    def evolve(self, game: Game) -> None:
        session = game[SESSION]
        super().evolve(game)
        game[DEATHS][self.character.id] = Death(session=session.number if session.open else None, epitaph=self.epitaph)
        del game[DYING][self.character.id]

    def told(self) -> str:
        return f"{self.character} dies. {self.epitaph}".strip()

    def concerns(self, game: Game) -> Iterable[MemberId]:
        return players_of(game, [self.character])


class EpitaphSet(CharacterEvent, topic="kodranni.epitaph-set.1"):
    epitaph: str

    def evolve(self, game: Game) -> None:
        game[DEATHS][self.character.id] = game[DEATHS][self.character.id].model_copy(update={"epitaph": self.epitaph})

    def told(self) -> str:
        return f"Of {self.character} it is said: {self.epitaph}"


def depends_on_stabilising(game: Game, character: Named) -> None:
    """An earlier stabilising cannot be reverted without this action too."""
    if character.id not in game[DYING]:
        game[DYING].depends_on(character.id)


def has_left_the_diagram(game: Game, person: int) -> bool:
    """The dead keep their place until the end of the game session in which they fell."""
    death, session = game[DEATHS].get(person), game[SESSION]
    return death is not None and not (session.open and death.session == session.number)


def _dying(context: Context) -> Sequence[Option[Named]]:
    everyone = characters(Presence.PLAYING)(context)
    return [each.offered_if(context.game[DYING][each.value.id]) for each in everyone]


class Stabilise(
    Command,
    command="stabilise",
    who=Who.STORYTELLER,
    example="stabilise Mara trait:Lame",
    aliases=("stabilize",),
):
    """End Dying, after a Healing roll that you judge good enough. The track stays at 3."""

    sign = "🩹"
    character: Annotated[Named, Pick("Dying character", _dying, bare=True)]
    trait: Annotated[str, TRAIT] = ""

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.PLAYING)
        if not context.game[DYING][self.character.id]:
            raise Refusal(f"{self.character} is not Dying.")
        yield Stabilised(character=self.character)
        yield from gain_trait(context.game, self.character, self.trait)


class DeclareDeath(Command, command="death", who=Who.STORYTELLER, example="death Mara She held the ford"):
    """Declare a character dead, or give the dead an epitaph. Their sheet stays as a memorial."""

    character: Annotated[Named, target(Presence.PLAYING)]
    epitaph: Annotated[str, Text("Epitaph", bare=True)] = ""

    def decide(self, context: Context) -> Events:
        if self.character.id in context.game[DEATHS]:
            if not self.epitaph:
                raise MissingField("epitaph", f"{self.character} is dead already. Give an epitaph to set one.")
            yield EpitaphSet(character=self.character, epitaph=self.epitaph)
            return
        require(context.game, self.character, Presence.PLAYING, Presence.RETIRED)
        yield Died(character=self.character, epitaph=self.epitaph)


def the_dying(game: Game) -> list[Named]:
    return [who for who in cast(game, Presence.PLAYING) if game[DYING][who.id]]


STILL_DYING = LooseEnd("Dying", lambda game: listed(the_dying(game)))
