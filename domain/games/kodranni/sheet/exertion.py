"""Exertion: what a character has left to give, and the rest that restores it."""

from enum import StrEnum
from typing import Annotated

from domain.core.cast import CharacterEvent, Presence, party, party_first, require
from domain.core.commands import Command, Who
from domain.core.engine import Collection, Context, Events, Game, Inert, MissingField, Named, Refusal
from domain.core.fields import Number, Pick, Several, among, never, on_or_off
from domain.core.wording import listed
from domain.games.kodranni.sheet.dying import DYING, Died, depends_on_stabilising
from domain.games.kodranni.sheet.foundations import FULL_TRACK, HARM, most_exertion
from domain.games.kodranni.sheet.inventory import rations_for

EXERTION = Collection("exertion", int, int, 0)


class Length(StrEnum):
    SHORT = "short"
    LONG = "long"


def exertion_left(game: Game, character: Named) -> int:
    # Reverting a correction can lower the maximum under what a later rest gave.
    return min(game[EXERTION][character.id], most_exertion(game, character))


def recovery(length: Length, *, plentiful: bool, lacking: bool) -> int:
    return (1 if length is Length.SHORT else 2) + plentiful - lacking


class ExertionChanged(CharacterEvent, topic="kodranni.exertion-changed.1"):
    before: int
    after: int
    most: int

    def evolve(self, game: Game) -> None:
        game[EXERTION][self.character.id] = self.after
        if self.after == 0 and FULL_TRACK in game[HARM.of(self.character)].values():
            depends_on_stabilising(game, self.character)

    def told(self) -> str:
        if self.before == self.after:
            return f"{self.character}’s Exertion stays at {self.after} of {self.most}."
        return f"{self.character}’s Exertion goes from {self.before} to {self.after} of {self.most}."


class ExertionBegun(CharacterEvent, topic="kodranni.exertion-begun.1"):
    points: int

    def evolve(self, game: Game) -> None:
        game[EXERTION][self.character.id] = self.points


class Rested(Inert, topic="kodranni.rested.1"):
    length: Length
    resting: tuple[Named, ...]

    def told(self) -> str:
        return f"A {self.length} rest for {listed(self.resting)}."


def shift_exertion(game: Game, character: Named, amount: int) -> Events:
    """Changes Exertion, keeping it between 0 and the maximum. A Dying character who is left with none dies."""
    before, most = exertion_left(game, character), most_exertion(game, character)
    after = max(0, min(most, before + amount))
    yield ExertionChanged(character=character, before=before, after=after, most=most)
    if after == 0 and game[DYING][character.id]:
        yield Died(character=character)


class AwardExertion(Command, command="exertion", who=Who.STORYTELLER, example="exertion Mara +2"):
    """Award or drain Exertion, for one character, several or all."""

    characters: Annotated[tuple[Named, ...], Several("character", party_first, bare=True, key="character")]
    amount: Annotated[int, Number("Exertion", -99, 99, bare=True, usual=lambda context: (1, 2, 3, 12, -1, -2, -3))]

    def decide(self, context: Context) -> Events:
        if not self.characters:
            raise MissingField("character", "Choose whose Exertion changes.")
        if not self.amount:
            raise Refusal("0 would change nothing. Award with +1, or drain with -1.")
        for who in self.characters:
            require(context.game, who, Presence.PLAYING)
            yield from shift_exertion(context.game, who, self.amount)


class Rest(Command, command="rest", who=Who.STORYTELLER, example="rest long consume:yes meal:Mara absent:Ysolde"):
    """Rest the party, with or without using a day of food and water each. It restores Exertion, and heals no Harm."""

    verb = "Rest"
    sign = "🏕️"
    length: Annotated[Length, Pick("length of rest", among(Length), bare=True)]
    only: Annotated[tuple[Named, ...], Several("character", party_first, bare=True, when=never)] = ()
    consume: Annotated[bool, Pick("Use a day’s supplies", on_or_off)] = False
    meal: Annotated[tuple[Named, ...], Several("character with a plentiful meal (+1)", party_first)] = ()
    lacking: Annotated[tuple[Named, ...], Several("character lacking food or water (−1)", party_first)] = ()
    absent: Annotated[tuple[Named, ...], Several("absent character", party_first)] = ()

    def decide(self, context: Context) -> Events:
        game = context.game
        resting = tuple(who for who in self.only or party(game) if who not in self.absent)
        if not resting:
            raise Refusal("Nobody is there to rest.")
        yield Rested(length=self.length, resting=resting)
        for who in resting:
            require(game, who, Presence.PLAYING)
            rations = rations_for(game, who) if self.consume else None
            is_lacking = who in self.lacking or bool(rations and rations.lacks)
            yield from filter(None, [rations])
            gain = recovery(self.length, plentiful=who in self.meal, lacking=is_lacking)
            if gain and exertion_left(game, who) < most_exertion(game, who):
                yield from shift_exertion(game, who, gain)
