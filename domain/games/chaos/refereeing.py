"""For whoever runs the game in the decks' place: a person, or an assistant of theirs."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from domain.core.asks import LABEL, STAKES, WHO, Asked, check_who_is_asked
from domain.core.cast import party
from domain.core.commands import Command, Who
from domain.core.engine import Context, Events, Inert, Named, RawCommand
from domain.core.fields import NAME_LENGTH, Pick, Speech, Text, among, on_or_off
from domain.core.roll_secrecy import Sight
from domain.core.wording import signed
from domain.games.chaos.adventure.encounters import the_encounter
from domain.games.chaos.core.chance import Chance
from domain.games.chaos.core.rolls import MODIFIER, Attempt
from domain.games.chaos.core.scenes import REFEREE, SCENE, Ground, Mood, Referee, RefereeSet, Scene, SceneSet
from domain.games.chaos.core.sheets import TRAIT_NAMES, Trait
from domain.games.chaos.core.tables import Table
from domain.games.chaos.core.turns import Turn
from domain.tools.story.talk import LONGEST_SPEECH

_REFEREES = {Referee.DECKS: ("engine", "cards", "solo"), Referee.PERSON: ("human", "me", "storyteller", "gm")}


class SetReferee(Command, command="referee", who=Who.STORYTELLER, example="referee person"):
    """Say who runs the game: the decks, or a person."""

    for_people_only = True
    referee: Annotated[Referee, Pick("referee", among(Referee, _REFEREES), bare=True)]

    def decide(self, context: Context) -> Events:
        if self.referee is not context.game[REFEREE]:
            yield RefereeSet(referee=self.referee)


class SceneOpened(Inert, topic="chaos.scene-opened.1"):
    place: str

    def told(self) -> str:
        return self.place


class SetScene(
    Turn, command="scene", who=Who.STORYTELLER, example="scene The stair ends in water place:The cistern perilous:yes"
):
    """Open the next scene. In a perilous one, each Trait roll and short rest marks a watch."""

    button = "Set a scene"
    text: Annotated[str, Speech("What is there", LONGEST_SPEECH, bare=True)]
    place: Annotated[str, Text("Place", NAME_LENGTH, suggest=lambda context: context.game[SCENE].place)]
    perilous: Annotated[bool, Pick("Perilous", on_or_off, suggest=lambda context: not context.game[SCENE].is_safe)]
    dark: Annotated[bool, Pick("Dark", on_or_off)] = False
    mood: Annotated[Mood | None, Pick("mood", among(Mood))] = None

    def play(self, chance: Chance) -> Events:
        ground, usual = (Ground.SITE, Mood.RUIN) if self.perilous else (Ground.HAVEN, Mood.TAVERN)
        mood = self.mood or (Mood.DARK if self.dark else usual)
        yield SceneOpened(place=self.place)
        yield SceneSet(scene=Scene(place=self.place, text=self.text, ground=ground, mood=mood, is_dark=self.dark))


class MoodSet(SceneSet, topic="chaos.mood-set.1"):
    def told(self) -> str:
        return f"The mood is now: {self.scene.mood}."


class SetMood(Command, command="mood", who=Who.STORYTELLER, example="mood silence", aliases=("ambience",)):
    """Change the mood, and so the sound, until the next scene."""

    mood: Annotated[Mood, Pick("mood", among(Mood), bare=True)]

    def decide(self, context: Context) -> Events:
        if self.mood is not (scene := context.game[SCENE]).mood:
            yield MoodSet(scene=scene.model_copy(update={"mood": self.mood}))


class CardShown(Inert, topic="chaos.card-shown.1"):
    table: Table
    text: str

    def told(self) -> str:
        return f"From {self.table}: {self.text}"


class DrawCard(Command, command="card", example="card Twists"):
    """Draw a card from one of the decks' tables, to make of it what you will."""

    button = "Draw a card"
    verb = "Draw"
    table: Annotated[Table, Pick("table", among(Table, {Table.RUMOURS: ("rumors",)}), bare=True)]

    def decide(self, context: Context) -> Events:
        card = (chance := Chance(context)).draw(self.table)
        yield CardShown(table=self.table, text=card.whole.replace("{site}", "a place in the Realm"))
        yield from chance.settle()


class Wanted(StrEnum):
    STR = "STR"
    DEX = "DEX"
    WIL = "WIL"
    ODDS = "odds"
    ATTACK = "attack"
    DODGE = "dodge"
    RUN = "run"
    PARLEY = "parley"


class RollAsked(Asked, topic="chaos.roll-asked.1"):
    @property
    def wording(self) -> str:
        values, command = self.wanted.values, self.wanted.command
        roll = values.get("trait") or ("the odds" if command == Attempt.ODDS else f"to {command}")
        return roll + (f", at {signed(int(values['modifier']))}" if values["modifier"] else "")


def _all_in_play(context: Context) -> tuple[Named, ...]:
    return tuple(party(context.game))


_WANTED = Pick("roll", among(Wanted, {Wanted(trait): names for trait, names in TRAIT_NAMES.items()}), bare=True)


class AskRoll(Command, command="ask roll", who=Who.STORYTELLER, example="ask roll DEX risky"):
    """Ask for a roll, which waits for the player's tap or their own dice."""

    button = "Ask for a roll"
    verb = "Ask for it"
    characters: Annotated[tuple[Named, ...], replace(WHO, suggest=_all_in_play)] = ()
    roll: Annotated[Wanted, _WANTED]
    modifier: Annotated[int, MODIFIER] = 0
    label: Annotated[str, LABEL] = ""
    stakes: Annotated[str, STAKES] = ""

    def decide(self, context: Context) -> Events:
        check_who_is_asked(context.game, self.characters, "who")
        values = {"modifier": str(self.modifier or "")}
        if self.roll.name in Trait.__members__:
            wanted = RawCommand(Attempt.TEST.value, values | {"trait": self.roll.value})
        else:
            wanted = RawCommand(self.roll.value, values)
        if wanted.command not in (Attempt.TEST, Attempt.ODDS):
            the_encounter(context.game)
        yield RollAsked(who=self.characters, wanted=wanted, label=self.label, stakes=self.stakes, sight=Sight.PUBLIC)
