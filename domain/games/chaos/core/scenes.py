"""Where the story stands: the place, its mood, and whatever is in the way."""

from enum import StrEnum
from typing import Any

from domain.core.engine import Event, Frozen, Game, Inert, Slot
from domain.core.wording.prose import Narration
from domain.games.chaos.core.sheets import Trait


class Mood(StrEnum):
    TAVERN = "tavern"
    ROAD = "road"
    RUIN = "ruin"
    DARK = "dark"
    BATTLE = "battle"
    TRIUMPH = "triumph"
    GRIEF = "grief"
    SILENCE = "silence"


class Ground(StrEnum):
    HAVEN = "haven"
    ROAD = "road"
    SITE = "site"


class Peril(StrEnum):
    """What a failure brings."""

    HURTS = "hurts"
    COSTS = "costs"
    DELAYS = "delays"
    WAKES = "wakes"


class Obstacle(Frozen):
    name: str
    text: str
    trait: Trait
    peril: Peril
    if_passed: str = ""
    if_failed: str = ""


class Scene(Frozen):
    place: str = "The Keep"
    text: str = ""
    ground: Ground = Ground.HAVEN
    mood: Mood = Mood.TAVERN
    is_dark: bool = False
    can_be_searched: bool = False
    obstacle: Obstacle | None = None

    @property
    def is_safe(self) -> bool:
        return self.ground is Ground.HAVEN


class Referee(StrEnum):
    DECKS = "decks"
    PERSON = "person"


SCENE = Slot("chaos-scene", Scene, Scene())
REFEREE = Slot("chaos-referee", Referee, Referee.DECKS)


def decks_referee(game: Game) -> bool:
    return game[REFEREE] is Referee.DECKS


class SceneSet(Event, topic="chaos.scene-set.1"):
    scene: Scene
    is_new: bool = True

    def evolve(self, game: Game) -> None:
        game[SCENE] = self.scene

    def told(self) -> str:
        return Narration(self.scene.text) if self.is_new else ""


def scene_changed(game: Game, **changes: Any) -> SceneSet:
    return SceneSet(scene=game[SCENE].model_copy(update=changes), is_new=False)


class Narrated(Inert, topic="chaos.narrated.1"):
    """The words of a card."""

    text: str

    def told(self) -> str:
        return Narration(self.text)


class RefereeSet(Event, topic="chaos.referee-set.1"):
    referee: Referee

    def evolve(self, game: Game) -> None:
        game[REFEREE] = self.referee

    def told(self) -> str:
        if self.referee is Referee.DECKS:
            return "The decks now run the game."
        return "The Storyteller now runs the game, and the decks wait to be asked."
