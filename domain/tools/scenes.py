"""Who is with whom. The party is in one scene until the Storyteller splits it, and all scenes share one world."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from domain.core.cast import CHARACTERS, current, party
from domain.core.engine import Collection, Context, Event, Game, Named, Slot
from domain.core.engine.features import Feature
from domain.core.fields import Pick, never
from domain.core.wording import Option

SPLIT_PARTY = Feature("split party", "The party can be split into scenes, each with its own thread or feed.")

MAIN = 0
MAIN_SCENE = Named(MAIN, "The main party")

SCENES = Collection("scenes", int, Named)
"""All but the main one."""
SCENE_OF = Collection("scene-of", int, int, MAIN)
"""By character."""
ATTENDED = Slot("scene-attended", int, -1)
"""The scene that the Storyteller last turned to."""


def scenes_of(game: Game) -> dict[int, Named]:
    return {MAIN: MAIN_SCENE, **game[SCENES]}


def together(game: Game, scene: int) -> list[Named]:
    return [who for who in party(game) if game[SCENE_OF][who.id] == scene]


def scene_attended(context: Context) -> int:
    """The scene that a command is for: the one that it names, or its character's, or else where its giver is."""
    game, actor = context.game, context.actor
    if not game[SCENES]:
        return MAIN
    if scene := context.given.get("scene"):
        return int(scene.id)
    places = (actor.scene, game[ATTENDED]) if actor.storyteller and "character" not in context.given else ()
    who = context.given.get("character") or current(game, actor)
    return next(
        (each for each in places if each is not None and each in scenes_of(game)),
        game[SCENE_OF][who.id] if who else MAIN,
    )


def scene_in(events: Iterable[Event], context: Context) -> int:
    """Where an action took place."""
    for event in events:
        if isinstance(scene := getattr(event, "scene", None), int):
            return scene
        if (who := next((each for each in event.mentions() if each in context.game[CHARACTERS]), None)) is not None:
            return context.game[SCENE_OF][who]
    return scene_attended(context)


def _open_to(context: Context) -> Sequence[Option[Named]]:
    own = scene_attended(replace(context, given={}))
    scenes = (each for each in scenes_of(context.game).values() if context.actor.storyteller or each.id == own)
    return [Option(each, each.name, aliases=("main",) if each.id == MAIN else ()) for each in scenes]


def _where_they_are(context: Context) -> Named | None:
    return scenes_of(context.game)[scene_attended(context)] if context.game[SCENES] else None


SCENE = Pick("scene", _open_to, suggest=_where_they_are, when=never)
"""A field that nobody is asked for. It ties a request or a button to the scene in which it was made."""
