"""The Omen is a d20 beside every roll. It never changes Marks, and some faces flag a Consequence."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

from domain.core.asides import Aside
from domain.core.commands import Command, Who
from domain.core.engine import Audience, Code, Collection, Context, Event, Events, Frozen, Game, Named, Refusal
from domain.core.engine.context import LooseEnd
from domain.core.fields import TITLE_LENGTH, Number, Pick, Text, on_or_off
from domain.core.wording import listed

OMEN_SIDES = 20
MOST_ON_A_FACE = 3


class Consequence(StrEnum):
    POSITIVE = "positive"
    NEGATIVE = "negative"

    @property
    def wording(self) -> str:
        return f"A {self} Consequence"


CONSEQUENCES = {7: Consequence.POSITIVE, 13: Consequence.NEGATIVE}


class SceneOmen(Frozen):
    meaning: Named
    face: int
    hidden: bool


SCENE = Collection("scene-omens", int, SceneOmen)


def scene_omens(game: Game, face: int | None = None) -> list[SceneOmen]:
    return sorted((omen for omen in game[SCENE].values() if face in (None, omen.face)), key=lambda o: o.face)


class OmenSet(Event, topic="kodranni.omen-set.1"):
    meaning: Named
    face: int
    hidden: bool

    def evolve(self, game: Game) -> None:
        game[SCENE][self.meaning.id] = SceneOmen(meaning=self.meaning, face=self.face, hidden=self.hidden)

    def told(self) -> str:
        return f"In this scene, Omen {self.face} means: {self.meaning}{' (hidden)' if self.hidden else ''}"

    def audience(self, game: Game) -> Audience:
        return () if self.hidden else None


class OmenFired(Event, topic="kodranni.omen-fired.1"):
    """A scene face came up, and is hidden no longer. The roll's card tells of it."""

    meaning: Named

    def evolve(self, game: Game) -> None:
        game[SCENE].depends_on(self.meaning.id)
        omen = game[SCENE][self.meaning.id]
        if omen.hidden:
            game[SCENE][self.meaning.id] = omen.model_copy(update={"hidden": False})


class OmensCleared(Event, topic="kodranni.omens-cleared.1"):
    meanings: tuple[Named, ...]
    known_faces: tuple[int, ...]

    def evolve(self, game: Game) -> None:
        for meaning in self.meanings:
            del game[SCENE][meaning.id]

    def told(self) -> str:
        return f"Scene Omens are cleared: {listed(self.known_faces, most=OMEN_SIDES) or 'hidden ones only'}."

    def audience(self, game: Game) -> Audience:
        return None if self.known_faces else ()


class SetOmen(Command, command="omen set", who=Who.STORYTELLER, example="omen set 4 The ice cracks"):
    """Give an Omen face a meaning for this scene, in the open or hidden until it fires."""

    button = "Set an Omen face"
    screened = True
    face: Annotated[int, Number("Omen face", 1, OMEN_SIDES, bare=True)]
    text: Annotated[str, Text("What it means", TITLE_LENGTH, bare=True)]
    hidden: Annotated[bool, Pick("Hidden until it fires", on_or_off)] = False

    def decide(self, context: Context) -> Events:
        present = scene_omens(context.game, self.face)
        if any(omen.meaning.name == self.text for omen in present):
            raise Refusal(f"Omen {self.face} already means that.")
        if len(present) >= MOST_ON_A_FACE:
            raise Refusal(
                f"Omen {self.face} has {MOST_ON_A_FACE} meanings, the most for one face. Clear it first.",
                code=Code.LIMIT,
            )
        yield OmenSet(meaning=context.game.new(self.text), face=self.face, hidden=self.hidden)


def _faces_set(context: Context) -> Sequence[int]:
    return sorted({omen.face for omen in scene_omens(context.game)})


class ClearOmens(Command, command="omen clear", who=Who.STORYTELLER, example="omen clear 4"):
    """Clear one of the scene's Omen faces. With no face, all of them."""

    button = "Clear the Omens"
    verb = "Clear"
    screened = True
    face: Annotated[int | None, Number("Omen face", 1, OMEN_SIDES, bare=True, usual=_faces_set)] = None

    def decide(self, context: Context) -> Events:
        omens = scene_omens(context.game, self.face)
        if not omens:
            raise Refusal(f"No scene Omen is set{f' on {self.face}' if self.face else ''}.")
        known = sorted({omen.face for omen in omens if not omen.hidden})
        hidden = OmensCleared(meanings=tuple(omen.meaning for omen in omens if omen.hidden), known_faces=())
        if known:
            yield OmensCleared(meanings=tuple(o.meaning for o in omens if not o.hidden), known_faces=tuple(known))
        if hidden.meanings:
            yield Aside(events=(hidden,)) if known else hidden


def _describe(game: Game) -> str:
    return listed(f"{each.face} ({each.meaning})" for each in scene_omens(game))


SCENE_OMENS = LooseEnd("Omens", _describe, ClearOmens().decide)
