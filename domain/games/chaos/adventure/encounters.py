"""Meeting a creature: distance, surprise, Grit and initiative, and how it ends."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

from domain.core.cast import party, unmapped
from domain.core.commands import Who
from domain.core.engine import Collection, Context, Event, Events, Frozen, Game, Inert, Refusal
from domain.core.fields import NAME_LENGTH, Number, Text
from domain.core.wording import Fit, Option, Worded
from domain.core.wording.names import best
from domain.core.wording.prose import capitalised, the
from domain.games.chaos.core.cards import NUMBERS, Card, Tag, read_card
from domain.games.chaos.core.chance import FACES, Chance, Handful
from domain.games.chaos.core.scenes import Narrated
from domain.games.chaos.core.tables import Table, lines_of
from domain.games.chaos.core.turns import ForTheDecks, Turn
from domain.tools.solo import WHAT_NOW
from domain.tools.world.entries import Met, note_met

METRES_TO_A_PIP = 10
USUAL_HEALTH = 4


class Creature(Frozen):
    name: str
    text: str = ""
    health: int = USUAL_HEALTH
    damage: int = 0
    armour: int = 0
    grit: int = 0
    """Added to the 2d6 that give its Grit."""
    is_mute: bool = False


def creature_on(card: Card) -> Creature:
    tags = card.tags
    return Creature(
        name=card.name,
        text=card.text,
        health=max(1, tags.get(Tag.HEALTH, USUAL_HEALTH)),
        damage=tags.get(Tag.DAMAGE, 0),
        armour=tags.get(Tag.ARMOUR, 0),
        grit=tags.get(Tag.GRIT, 0),
        is_mute=Tag.MUTE in tags,
    )


class Side(StrEnum):
    CHARACTERS = "characters"
    CREATURE = "creature"
    BOTH = "both"
    NEITHER = "neither"


_SURPRISED = {1: Side.CHARACTERS, 2: Side.CHARACTERS, 3: Side.CREATURE, 4: Side.CREATURE, 5: Side.BOTH, 6: Side.NEITHER}


def first_to_act(surprised: Side, ours: int, theirs: int) -> Side:
    """Initiative matters unless just one side is surprised."""
    if surprised in (Side.CHARACTERS, Side.CREATURE):
        return Side.CREATURE if surprised is Side.CHARACTERS else Side.CHARACTERS
    return Side.BOTH if ours == theirs else Side.CHARACTERS if ours > theirs else Side.CREATURE


class Encounter(Frozen):
    creature: Creature
    health: int
    grit: int
    distance: int
    """In metres. At 0 it is within reach."""
    first: Side
    is_unaware: bool = False
    guards_the_prize: bool = False
    round: int = 1
    is_wavering: bool = False
    has_been_dodged: bool = False

    @property
    def name(self) -> str:
        return the(self.creature.name)

    @property
    def can_be_left(self) -> bool:
        return self.is_wavering or (self.is_unaware and not self.guards_the_prize)


_ENCOUNTER = Collection("chaos-encounter", int, Encounter)


def encounter_in(game: Game) -> Encounter | None:
    return game[_ENCOUNTER].get(0)


def the_encounter(game: Game) -> Encounter:
    if encounter := encounter_in(game):
        return encounter
    raise Refusal("There is no creature here. “encounter” brings one.", WHAT_NOW)


def require_peace(game: Game) -> None:
    if encounter := encounter_in(game):
        raise Refusal(f"Not with {encounter.name} here. Attack, dodge, run or parley.", WHAT_NOW)


class EncounterChanged(Event, topic="chaos.encounter-changed.1"):
    encounter: Encounter

    def evolve(self, game: Game) -> None:
        game[_ENCOUNTER][0] = self.encounter


class EncounterBegan(EncounterChanged, topic="chaos.encounter-began.1"):
    distance: Handful
    surprise: Handful
    surprised: Side
    grit: Handful
    initiative: tuple[Handful, Handful]
    """The characters', and the creature's."""

    def evolve(self, game: Game) -> None:
        super().evolve(game)
        note_met(game, Met(name=self.encounter.creature.name, is_a_foe=True))

    def told(self) -> str:
        return f"{capitalised(self.encounter.name)} is {self.distance.total * METRES_TO_A_PIP} metres off."


class Opened(Inert, topic="chaos.encounter-opened.1"):
    """It says who has the start, after the creature has been described."""

    surprised: Side
    first: Side
    initiative: tuple[int, int]

    def told(self) -> str:
        ours, theirs = self.initiative
        why = {
            Side.CHARACTERS: "It takes you by surprise",
            Side.CREATURE: "It has not noticed you",
            Side.BOTH: f"You are both surprised. Initiative is {ours} against {theirs}",
            Side.NEITHER: f"Neither is surprised. Initiative is {ours} against {theirs}",
        }[self.surprised]
        who = {Side.CHARACTERS: "you act first", Side.CREATURE: "it is on you first", Side.BOTH: "you act at once"}
        return f"{why}, so {who[self.first]}."


class Ending(Worded):
    SLAIN = "slain", "{} is slain."
    FLED = "fled", "{} is gone."
    PARLEYED = "parleyed", "{} hears you out, and stands aside."
    AVOIDED = "avoided", "{} never knows that you were there."
    ESCAPED = "escaped", "{} is left behind."
    CALLED_OFF = "called-off", "the encounter with {} is over."


class EncounterEnded(Event, topic="chaos.encounter-ended.1"):
    creature: str
    ending: Ending

    def evolve(self, game: Game) -> None:
        del game[_ENCOUNTER][0]

    def told(self) -> str:
        return capitalised(self.ending.wording.format(the(self.creature)))


def meet(
    chance: Chance, creature: Creature | None = None, *, guards_the_prize: bool = False, is_stolen_upon: bool = False
) -> Events:
    creature = creature or creature_on(chance.draw(Table.CREATURES))
    distance, surprise, grit = chance.roll(2), chance.roll(), chance.roll(2)
    ours, theirs = chance.roll(), chance.roll()
    surprised = Side.CREATURE if is_stolen_upon else _SURPRISED[surprise.total]
    first = first_to_act(surprised, ours.total, theirs.total)
    encounter = Encounter(
        creature=creature,
        health=creature.health,
        grit=grit.total + creature.grit,
        distance=0 if first is Side.CREATURE else distance.total * METRES_TO_A_PIP,
        first=first,
        is_unaware=surprised is Side.CREATURE,
        guards_the_prize=guards_the_prize,
    )
    yield EncounterBegan(
        encounter=encounter,
        distance=distance,
        surprise=surprise,
        surprised=surprised,
        grit=grit,
        initiative=(ours, theirs),
    )
    yield Narrated(text=creature.text)
    yield Opened(surprised=surprised, first=first, initiative=(ours.total, theirs.total))


def _bestiary(context: Context) -> Sequence[Option[str]]:
    lines = (line for table in (Table.CREATURES, Table.GUARDIANS) for line in lines_of(context.game, table))
    return [Option(name, name) for name in sorted({read_card(line).name for line in lines})]


def _figure(tag: Tag, least: int | None = None) -> Number:
    return Number(f"Its {tag}", NUMBERS[tag][0] if least is None else least, NUMBERS[tag][-1], seldom=True)


class StartEncounter(
    ForTheDecks,
    Turn,
    command="encounter start",
    who=Who.BY_REQUEST,
    example="encounter Bog Hound",
    aliases=("encounter",),
):
    """Meet a creature: one that is drawn, one from the deck by name, or one of your own."""

    called: Annotated[str, Text("Creature", NAME_LENGTH, bare=True, key="creature", recent=_bestiary)] = ""
    health: Annotated[int | None, _figure(Tag.HEALTH, least=1)] = None
    damage: Annotated[int | None, _figure(Tag.DAMAGE)] = None
    armour: Annotated[int | None, _figure(Tag.ARMOUR)] = None
    faces: Annotated[tuple[int, ...], FACES] = ()

    def play(self, chance: Chance) -> Events:
        require_peace(chance.game)
        if not party(chance.game):
            raise Refusal("Nobody is in play to meet it.", *unmapped(chance.game).offers)
        figures = {"health": self.health, "damage": self.damage, "armour": self.armour}
        stated = {name: figure for name, figure in figures.items() if figure is not None}
        yield from meet(chance, self._creature(chance).model_copy(update=stated))

    def _creature(self, chance: Chance) -> Creature:
        if not self.called:
            return creature_on(chance.draw(Table.CREATURES))
        cards = (
            read_card(line) for table in (Table.CREATURES, Table.GUARDIANS) for line in lines_of(chance.game, table)
        )
        fit, found = best(self.called, [Option(creature_on(card), card.name) for card in cards])
        return found[0].value if fit >= Fit.NAME else Creature(name=self.called)
