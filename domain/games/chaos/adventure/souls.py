"""Making a character from the Souls deck, and correcting one."""

from enum import StrEnum
from typing import Annotated

from domain.core.cast import TAKEN_NAMES, Entered, Presence, check_room, newcomer, party, require
from domain.core.commands import Command, Who
from domain.core.engine import Context, Events, Game, Named, Refusal
from domain.core.fields import NAME, NAME_LENGTH, Number, Pick, among
from domain.core.wording.prose import Narration
from domain.games.chaos.adventure.keep import KEEP, KeepNamed, arrive
from domain.games.chaos.adventure.succession import leave_the_field, trouble_of
from domain.games.chaos.core.cards import Tag, read_card
from domain.games.chaos.core.chance import FACES, Chance, Handful
from domain.games.chaos.core.clock import next_morning
from domain.games.chaos.core.gear import GEAR, MOST_GEAR, Item, item_on
from domain.games.chaos.core.sheets import (
    HEALTH,
    HIGHEST_HEALTH,
    HIGHEST_TRAIT,
    SILVER,
    Health,
    Origin,
    SheetWritten,
    Trait,
)
from domain.games.chaos.core.tables import Table
from domain.games.chaos.core.turns import Turn
from domain.games.chaos.core.world import Lore, note
from domain.tools.solo import HERO
from domain.tools.world.entries import Kind

LEAST_HEALTH = 2
SILVER_TO_A_PIP = 5
ARCHETYPE_HEALTH = range(-1, 3)


class SoulDrawn(SheetWritten, topic="chaos.soul-drawn.1"):
    dice: tuple[Handful, ...]
    """For STR, DEX, WIL, Health and silver."""
    silver: int
    things: tuple[Named, ...]
    items: tuple[Item, ...]

    def evolve(self, game: Game) -> None:
        super().evolve(game)
        game[SILVER][self.character.id] = self.silver
        game[GEAR.of(self.character)].update(zip((thing.id for thing in self.things), self.items, strict=True))

    def told(self) -> str:
        assert self.health
        figures = [*(f"{trait} {score}" for trait, score in self.traits), f"Health {self.health.most}"]
        return " · ".join([*figures, f"{self.silver} silver", *map(str, self.items)])


class PastTold(SheetWritten, topic="chaos.past-told.1"):
    text: str

    def told(self) -> str:
        return Narration(self.text)


def _a(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun.lower()}"


class Create(Turn, command="create", example="create Mara"):
    """Roll a character, with a past from the Souls deck. With no name, that is drawn too."""

    button = "Make a character"
    verb = "Roll them up"
    called: Annotated[str, NAME] = ""
    faces: Annotated[tuple[int, ...], FACES] = ()

    def play(self, chance: Chance) -> Events:
        game, player = chance.game, chance.context.actor.member
        check_room(game, player)
        who, is_alone = newcomer(game, self.called or self._drawn_name(chance)), not party(game)
        yield Entered(character=who, presence=Presence.PLAYING, player=player)
        yield from _soul(chance, who)
        if is_alone:
            yield from _at_the_keep(chance)

    def _drawn_name(self, chance: Chance) -> str:
        name = chance.draw(Table.NAMES).name[: NAME_LENGTH - 4]
        names = (name, *(f"{name} {count}" for count in range(2, 1000)))
        return next(each for each in names if each not in chance.game[TAKEN_NAMES])


def _soul(chance: Chance, who: Named) -> Events:
    game = chance.game
    archetype, career, trouble = map(chance.draw, (Table.ARCHETYPES, Table.CAREERS, Table.TROUBLES))
    past = (
        f"You are {_a(archetype.name)}. {archetype.text} Once you were {_a(career.name)}. {career.text} "
        f"Against your name, the gate’s register says: “{trouble.whole.rstrip('.')}.”"
    )
    origin = Origin(archetype=archetype.name, career=career.name, trouble=trouble.whole)
    yield PastTold(character=who, origin=origin, text=" ".join(past.split()))
    traits, vigour, purse = {trait: chance.roll(3) for trait in Trait}, chance.roll(2), chance.roll(3)
    bonus = max(ARCHETYPE_HEALTH[0], min(ARCHETYPE_HEALTH[-1], archetype.tags.get(Tag.HEALTH, 0)))
    health = max(LEAST_HEALTH, vigour.total + bonus)
    items = tuple(item_on(read_card(line)) for line in archetype.more[:MOST_GEAR])
    yield SoulDrawn(
        character=who,
        traits=tuple((trait, dice.total) for trait, dice in traits.items()),
        health=Health(current=health, most=health),
        dice=(*traits.values(), vigour, purse),
        silver=purse.total * SILVER_TO_A_PIP,
        things=tuple(game.new(item.name) for item in items),
        items=items,
    )
    yield from note(game, Lore(kind=Kind.THREAD, name=trouble_of(who), note=trouble.whole))


def _at_the_keep(chance: Chance) -> Events:
    game = chance.game
    yield from leave_the_field(game)
    if game[KEEP]:
        yield next_morning(game)
        yield from arrive(
            game, f"You come to {game[KEEP]}, where there is a vacancy. {chance.draw(Table.STREETS).whole}"
        )
        return
    keep = chance.draw(Table.KEEPS)
    yield KeepNamed(name=keep.name)
    yield from arrive(game, f"You come to {keep.name}. {keep.text}".strip())
    yield from note(game, Lore(kind=Kind.PLACE, name=keep.name, note=keep.text))


class Figure(StrEnum):
    STR = "STR"
    DEX = "DEX"
    WIL = "WIL"
    HEALTH = "Health"
    MOST_HEALTH = "Maximum Health"


_FIGURE = Pick("figure", among(Figure, {Figure.HEALTH: ("hp",), Figure.MOST_HEALTH: ("max", "max health")}), bare=True)


class Correct(Command, command="correct", who=Who.STORYTELLER, example="correct STR 12"):
    """Set a Trait, Health or maximum Health."""

    character: Annotated[Named, HERO]
    figure: Annotated[Figure, _FIGURE]
    value: Annotated[int, Number("Value", 1, HIGHEST_HEALTH, bare=True, usual=lambda context: range(1, 19))]

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.PLAYING)
        health = context.game[HEALTH][self.character.id]
        if self.figure is Figure.MOST_HEALTH:
            health = Health(current=min(health.current, self.value), most=self.value)
            yield SheetWritten(character=self.character, health=health)
            return
        if self.value > (most := health.most if self.figure is Figure.HEALTH else HIGHEST_TRAIT):
            raise Refusal(f"{self.character}’s {self.figure} is at most {most}.")
        if self.figure is Figure.HEALTH:
            yield SheetWritten(character=self.character, health=Health(current=self.value, most=health.most))
        else:
            yield SheetWritten(character=self.character, traits=((Trait(self.figure), self.value),))
