"""Splitting the party, and bringing it together again. Sheets stay where they are, so nothing is lost or doubled."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.cast import Presence, party_first, require
from domain.core.commands import Command, Who
from domain.core.engine import (
    Code,
    Collection,
    Context,
    Event,
    Events,
    Game,
    MissingField,
    Named,
    Refusal,
    RevertPolicy,
)
from domain.core.fields import NAME_LENGTH, NOTE_LENGTH, Pick, Several, Speech, Text
from domain.core.switching import Switch
from domain.core.wording import Option, fold, listed
from domain.tools.battle_map.maps import MapShown
from domain.tools.scenes import (
    ATTENDED,
    MAIN,
    SCENE,
    SCENE_OF,
    SCENES,
    SPLIT_PARTY,
    scene_attended,
    scene_in,
    scenes_of,
    together,
)

MOST_SCENES = 8
MOST_NEWS = 3

NEWS = Collection("scene-news", int, tuple[str, ...], ())
"""What each scene has yet to hear of the others."""
SCENE_LENGTHS = Collection("scene-lengths", int, int, 0)
"""In actions. A merge clears the count, so that nothing done in a scene is reverted without the merge."""


class Split(Event, topic="tools.split.1"):
    branch: Named
    origin: int
    who: tuple[Named, ...]

    def evolve(self, game: Game) -> None:
        game[SCENES][self.branch.id] = self.branch
        game[SCENE_OF].update((each.id, self.branch.id) for each in self.who)
        if self.origin != MAIN:
            game[SCENE_LENGTHS].add(self.origin, 1)

    def told(self) -> str:
        return f"{listed(self.who)} {'go their own' if self.who[1:] else 'goes a separate'} way: {self.branch}."


class Merged(Event, topic="tools.merged.1"):
    branch: Named
    who: tuple[Named, ...]
    news: tuple[str, ...] = ()
    """What a scene had yet to hear, and would now never hear."""

    def evolve(self, game: Game) -> None:
        game[SCENE_OF].remove_where(lambda scene: scene == self.branch.id)
        for collection in (SCENES, NEWS, SCENE_LENGTHS):
            del game[collection][self.branch.id]
        if not game[SCENES]:
            del game[NEWS][MAIN]

    def told(self) -> str:
        return f"“{self.branch}” ends" + (f", and the party has {listed(self.who)} back." if self.who else ".")


class Attended(Event, topic="tools.attended.1"):
    revert_policy = RevertPolicy.PAPERWORK
    branch: Named

    @property
    def scene(self) -> int:
        return self.branch.id

    def evolve(self, game: Game) -> None:
        game[ATTENDED] = self.branch.id

    def told(self) -> str:
        return f"The story turns to “{self.branch}”."


class Echoed(Event, topic="tools.echoed.1"):
    scene: int
    text: str
    to: tuple[int, ...]
    is_told: bool = False

    def evolve(self, game: Game) -> None:
        for scene in self.to:
            game[NEWS][scene] = (*game[NEWS][scene], self.text)[-MOST_NEWS:]

    def told(self) -> str:
        return self.text if self.is_told else ""


class InScene(Event, topic="tools.in-scene.1"):
    """It ends each action that is played while the party is split, and brings the news from the other scenes."""

    revert_policy = RevertPolicy.PAPERWORK
    place: Named
    news: tuple[str, ...] = ()

    def evolve(self, game: Game) -> None:
        if self.place.id != MAIN:
            game[SCENE_LENGTHS].add(self.place.id, 1)
        if self.news:
            del game[NEWS][self.place.id]


ForEveryScene = Merged | MapShown


def scene_of(events: Iterable[Event]) -> int | None:
    """None if the action is for the whole party."""
    return next((each.place.id for each in events if isinstance(each, InScene)), None)


def echo(game: Game, scene: int, text: str, *, is_told: bool = False) -> Events:
    if others := tuple(each for each in scenes_of(game) if each != scene):
        yield Echoed(scene=scene, text=text, to=others, is_told=is_told)


def mark_the_scene(event: Event, context: Context) -> Events:
    game = context.game
    if not (game[SCENES] and game.number > 0 and event is game.played[0]):
        return
    if event.revert_policy is not RevertPolicy.PERMANENT and not isinstance(event, Split | ForEveryScene):
        scene = scenes_of(game).get(scene_in(game.played, context), scenes_of(game)[MAIN])
        has_a_card = event.folds_into() is None
        yield InScene(place=scene, news=game[NEWS][scene.id] if has_a_card else ())


def not_while_split(command: Command, context: Context) -> None:
    if isinstance(command, Switch) and command.called == SPLIT_PARTY.name and context.game[SCENES]:
        raise Refusal("The party is split. Bring it together first, with “split merge”.")


class SplitOff(Command, command="split off", who=Who.STORYTELLER, example="split off The cellar who:Mara"):
    """Give some of the party a scene of their own. Give this in a thread, and that is where their cards go."""

    needs = SPLIT_PARTY
    button = "Split the party"
    called: Annotated[str, Text("The scene’s name", NAME_LENGTH, bare=True, key="name")]
    who_go: Annotated[tuple[Named, ...], Several("character who goes", party_first, key="who")]

    def decide(self, context: Context) -> Events:
        game, origins = context.game, {context.game[SCENE_OF][who.id] for who in self.who_go}
        if not origins:
            raise MissingField("who", "Choose who goes.")
        if len(origins) > 1:
            raise Refusal("They are in different scenes. Merge those first.")
        if len(game[SCENES]) >= MOST_SCENES:
            raise Refusal(f"A party splits into at most {MOST_SCENES} further scenes.", code=Code.LIMIT)
        if fold(self.called) in (fold(each.name) for each in scenes_of(game).values()):
            raise Refusal(f"There is a scene called “{self.called}” already.")
        for who in self.who_go:
            require(game, who, Presence.PLAYING)
        yield Split(branch=game.new(self.called), origin=origins.pop(), who=self.who_go)


def _branches(context: Context) -> Sequence[Option[Named]]:
    return [Option(each, each.name) for each in context.game[SCENES].values()]


def _the_only_branch(context: Context) -> Named | None:
    branches = list(context.game[SCENES].values())
    return branches[0] if len(branches) == 1 else None


_BRANCH = Pick(
    "scene", _branches, bare=True, key="name", suggest=_the_only_branch, if_no_options="The party is not split."
)


class Merge(Command, command="split merge", who=Who.STORYTELLER, example="split merge", aliases=("merge",)):
    """Bring a scene's characters back to the main party, with all that they have earned."""

    needs = SPLIT_PARTY
    button = "Merge a scene"
    verb = "Merge"
    branch: Annotated[Named, _BRANCH]

    def decide(self, context: Context) -> Events:
        game, scene = context.game, self.branch.id
        unheard = (*game[NEWS][scene], *game[NEWS][MAIN]) if len(game[SCENES]) == 1 else game[NEWS][scene]
        yield Merged(branch=self.branch, who=tuple(together(game, scene)), news=unheard)


class Attend(Command, command="split attend", who=Who.STORYTELLER, example="split attend main", aliases=("attend",)):
    """Turn to a scene, so that what you say and do is for it. In a thread, that becomes the scene's."""

    needs = SPLIT_PARTY
    button = "Turn to a scene"
    branch: Annotated[Named, replace(SCENE, bare=True, key="name", suggest=None, when=None)]

    def decide(self, context: Context) -> Events:
        if not context.game[SCENES]:
            raise Refusal("The party is not split.")
        yield Attended(branch=self.branch)


class Meanwhile(
    Command, command="split meanwhile", who=Who.STORYTELLER, example="meanwhile The bell tolls", aliases=("meanwhile",)
):
    """Tell of something here that the other scenes feel too."""

    needs = SPLIT_PARTY
    button = "Meanwhile…"
    text: Annotated[str, Speech("What happens", NOTE_LENGTH, bare=True)]

    def decide(self, context: Context) -> Events:
        if not context.game[SCENES]:
            raise Refusal("The party is not split.")
        return echo(context.game, scene_attended(context), self.text, is_told=True)
