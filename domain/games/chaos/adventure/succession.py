"""Death is real. The world goes on, and whoever comes next may find what the dead were carrying."""

from domain.core.cast import party
from domain.core.engine import Collection, Context, Event, Events, Frozen, Game, Named
from domain.core.wording.prose import the
from domain.games.chaos.adventure.encounters import EncounterEnded, Ending, encounter_in
from domain.games.chaos.adventure.jobs import job_changed, job_in
from domain.games.chaos.adventure.wounds import Died
from domain.games.chaos.core.gear import Item, gain, gear_of
from domain.games.chaos.core.scenes import SCENE, Ground, Mood, Narrated, scene_changed
from domain.games.chaos.core.sheets import SILVER, silver_changed
from domain.games.chaos.core.world import Lore, Region, close_thread, note
from domain.tools.world.entries import Kind


class Remains(Frozen):
    name: str
    site: str
    silver: int
    item: Item | None
    """The most valuable thing that they carried."""

    @property
    def thread(self) -> str:
        return f"{self.name}’s remains"


REMAINS = Collection("chaos-remains", int, Remains)


class RemainsMoved(Event, topic="chaos.remains-moved.1"):
    of: Named
    remains: Remains | None
    """None once they are found."""

    def evolve(self, game: Game) -> None:
        if self.remains:
            game[REMAINS][self.of.id] = self.remains
        else:
            del game[REMAINS][self.of.id]


def trouble_of(who: Named) -> str:
    """The name of its thread."""
    return f"{who}’s trouble"


def mourn(event: Event, context: Context) -> Events:
    if not isinstance(event, Died):
        return
    game, who, scene = context.game, event.character, context.game[SCENE]
    yield from close_thread(game, trouble_of(who), "Death has settled it.")
    if scene.ground is Ground.SITE:
        best = max(gear_of(game, who), key=lambda item: item.worth, default=None)
        remains = Remains(name=who.name, site=scene.place, silver=game[SILVER][who.id], item=best)
        yield RemainsMoved(of=who, remains=remains)
        where = f"They lie in {the(scene.place)}."
        yield from note(game, Lore(kind=Kind.THREAD, name=remains.thread, note=where, region=Region.REALM))
    if not party(game):
        yield from leave_the_field(game)
        yield scene_changed(game, mood=Mood.GRIEF, obstacle=None)


def leave_the_field(game: Game) -> Events:
    """With nobody left in play, the job is still to be done, from its beginning."""
    if foe := encounter_in(game):
        yield EncounterEnded(creature=foe.creature.name, ending=Ending.CALLED_OFF)
    if (job := job_in(game)) and job.rooms_passed:
        # A rumour's silver was in the purse of the dead, and is not there to be found twice.
        silver = 0 if job.is_won and not job.patron else job.silver
        yield job_changed(job, rooms_passed=0, is_won=False, silver=silver)


def find_remains(game: Game, finder: Named, site: str) -> Events:
    for dead, remains in list(game[REMAINS].items()):
        if remains.site == site:
            yield Narrated(text=f"Not far inside, you find what is left of {remains.name}, and do what you can.")
            yield RemainsMoved(of=Named(dead, remains.name), remains=None)
            if remains.silver:
                yield silver_changed(game, finder, remains.silver)
            if remains.item:
                yield from gain(game, finder, remains.item)
            yield from close_thread(game, remains.thread, f"{finder} buried them.")
