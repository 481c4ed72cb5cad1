"""Traits are free text, held or not. They have no arithmetic."""

from collections.abc import Sequence
from typing import Annotated

from domain.core.cast import IN_STORY, CharacterEvent, target
from domain.core.commands import Command, Who
from domain.core.engine import Code, Collection, Context, Events, Game, Named, Refusal
from domain.core.fields import NAME_LENGTH, Pick, Text
from domain.core.wording import Option, fold

MOST_TRAITS = 50

TRAITS = Collection("traits", str, str)
TRAIT = Text("Trait", NAME_LENGTH)


class TraitGained(CharacterEvent, topic="kodranni.trait-gained.1"):
    trait: str

    def evolve(self, game: Game) -> None:
        game[TRAITS.of(self.character)][fold(self.trait)] = self.trait

    def told(self) -> str:
        return f"{self.character} gains the Trait “{self.trait}”."


class TraitLost(CharacterEvent, topic="kodranni.trait-lost.1"):
    trait: str

    def evolve(self, game: Game) -> None:
        del game[TRAITS.of(self.character)][fold(self.trait)]

    def told(self) -> str:
        return f"{self.character} loses the Trait “{self.trait}”."


def gain_trait(game: Game, character: Named, trait: str) -> Events:
    """Yields nothing if no Trait is named, or if the character already has it."""
    held = game[TRAITS.of(character)]
    if trait and fold(trait) not in held:
        if len(held) >= MOST_TRAITS:
            raise Refusal(f"{character} has {MOST_TRAITS} Traits, the most that a sheet holds.", code=Code.LIMIT)
        yield TraitGained(character=character, trait=trait)


def _held(context: Context) -> Sequence[Option[str]]:
    character = context.given.get("character")
    return [Option(trait, trait) for trait in context.game[TRAITS.of(character)].values()] if character else []


class AddTrait(Command, command="trait add", who=Who.STORYTELLER, example="trait add Mara One-eyed"):
    """Give a character a Trait."""

    button = "Add a Trait"
    character: Annotated[Named, target(*IN_STORY)]
    trait: Annotated[str, Text("Trait", NAME_LENGTH, bare=True)]

    def decide(self, context: Context) -> Events:
        if fold(self.trait) in context.game[TRAITS.of(self.character)]:
            raise Refusal(f"{self.character} already has the Trait “{self.trait}”.")
        yield from gain_trait(context.game, self.character, self.trait)


class RemoveTrait(Command, command="trait remove", who=Who.STORYTELLER, example="trait remove Mara One-eyed"):
    """Take a Trait from a character."""

    button = "Remove a Trait"
    character: Annotated[Named, target(*IN_STORY)]
    trait: Annotated[str, Pick("Trait", _held, bare=True)]

    def decide(self, context: Context) -> Events:
        yield TraitLost(character=self.character, trait=self.trait)
