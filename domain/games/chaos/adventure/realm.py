"""The Realm: the road to a site, its rooms, and the road home."""

from typing import Annotated

from domain.core.commands import Who
from domain.core.engine import Events, Game, Named, Refusal
from domain.core.fields import Pick, on_or_off
from domain.core.wording.prose import the
from domain.games.chaos.adventure.encounters import encounter_in, meet, require_peace
from domain.games.chaos.adventure.jobs import Job, job_changed, job_in
from domain.games.chaos.adventure.keep import come_home, require_the_keep
from domain.games.chaos.adventure.succession import find_remains
from domain.games.chaos.adventure.watches import take_time
from domain.games.chaos.core.cards import Card, Tag
from domain.games.chaos.core.chance import Chance
from domain.games.chaos.core.clock import HOUR, after
from domain.games.chaos.core.gear import gain, item_on, trait_on
from domain.games.chaos.core.rolls import Attempt, Rolled, roll_for, stakes_for
from domain.games.chaos.core.scenes import (
    SCENE,
    Ground,
    Mood,
    Narrated,
    Obstacle,
    Peril,
    Scene,
    SceneSet,
    scene_changed,
)
from domain.games.chaos.core.sheets import Trait, silver_changed
from domain.games.chaos.core.tables import Table
from domain.games.chaos.core.turns import Deed, Doing, ForTheDecks
from domain.games.chaos.core.world import Lore, Region, note
from domain.tools.solo import WHAT_NOW
from domain.tools.world.entries import Kind

JOURNEY = 3 * HOUR
WATCHES_TO_CREEP = 3


def _bar_the_way(game: Game, card: Card) -> Events:
    if_passed, if_failed, *_ = (*card.more, "", "")
    obstacle = Obstacle(
        name=card.name,
        text=card.text or card.name,
        trait=trait_on(card) or Trait.DEX,
        peril=next((peril for peril in Peril if Tag(peril) in card.tags), Peril.HURTS),
        if_passed=if_passed,
        if_failed=if_failed,
    )
    yield Narrated(text=obstacle.text)
    yield scene_changed(game, obstacle=obstacle)


def _require_a_clear_way(game: Game) -> None:
    require_peace(game)
    if obstacle := game[SCENE].obstacle:
        raise Refusal(f"Something is in the way: {obstacle.name}. Roll a Trait, or make a “detour”.", WHAT_NOW)


def _the_odds(chance: Chance, who: Named, question: str) -> Rolled:
    return roll_for(chance, who, stakes_for(chance.game, who, Attempt.ODDS), question)


def _take_the_road(chance: Chance, place: str) -> Events:
    text = f"{chance.draw(Table.WEATHER).whole} {chance.draw(Table.TERRAIN).whole}"
    yield SceneSet(scene=Scene(place=place, text=text, ground=Ground.ROAD, mood=Mood.ROAD))


def _trouble_on_the_road(chance: Chance, odds: Rolled) -> Events:
    if odds.total <= 1:
        yield from meet(chance)
    else:
        yield from _bar_the_way(chance.game, chance.draw(Table.HAZARDS))


def _job_to_do(game: Game) -> Job:
    if (job := job_in(game)) is None:
        raise Refusal("There is nowhere to go without a job. Look for “work” in the Keep.", WHAT_NOW)
    if job.is_won:
        raise Refusal("You have what you came for. Head “home”.", WHAT_NOW)
    return job


class SetOut(ForTheDecks, Deed, command="travel", who=Who.BY_REQUEST):
    """Set out from the Keep for the site of your job. The odds die says how the road goes."""

    button = "Set out"

    def play(self, chance: Chance) -> Events:
        game = chance.game
        require_the_keep(game)
        job = _job_to_do(game)
        yield self.doing(Doing.SET_OUT)
        yield from _take_the_road(chance, f"The road to {the(job.site.name)}")
        yield after(game, JOURNEY)
        yield (odds := _the_odds(chance, self.character, "The road"))
        if odds.succeeds:
            yield Narrated(text=chance.draw(Table.WAYSIDE).whole)
        else:
            yield from _trouble_on_the_road(chance, odds)


class Explore(ForTheDecks, Deed, command="explore", who=Who.BY_REQUEST, aliases=("onward",)):
    """Go on along the road, or deeper into the site. Each room marks a watch."""

    button = "Go on"
    details = (("Quietly", f"It marks {WATCHES_TO_CREEP} watches, and whatever is in the room has not noticed you."),)
    is_quiet: Annotated[bool, Pick("Quietly", on_or_off, key="quietly")] = False

    def play(self, chance: Chance) -> Events:
        game = chance.game
        if game[SCENE].is_safe:
            raise Refusal("There is nothing to explore here. Take a job, and then “travel”.", WHAT_NOW)
        _require_a_clear_way(game)
        job = _job_to_do(game)
        if game[SCENE].ground is Ground.ROAD:
            yield self.doing(Doing.GO_ON)
            yield from self._reach(chance, job)
            return
        yield self.doing(Doing.CREEP if self.is_quiet else Doing.GO_DEEPER)
        room = {"text": chance.draw(Table.ROOMS).whole, "can_be_searched": True}
        yield SceneSet(scene=game[SCENE].model_copy(update=room))
        yield job_changed(job, rooms_passed=min(job.rooms_passed, job.danger.rooms) + 1)
        if job.rooms_passed >= job.danger.rooms:
            yield Narrated(text="This is the heart of the place, and what you came for is here. It is not alone.")
            yield from meet(chance, job.guardian, guards_the_prize=True, is_stolen_upon=self.is_quiet)
        else:
            yield from self._stock_the_room(chance)
        yield from take_time(chance, self.character, WATCHES_TO_CREEP if self.is_quiet else 1)

    def _reach(self, chance: Chance, job: Job) -> Events:
        site, game = job.site, chance.game
        text, mood = f"You come to {the(site.name)}. {site.text}".strip(), Mood.DARK if site.is_dark else Mood.RUIN
        yield SceneSet(scene=Scene(place=site.name, text=text, ground=Ground.SITE, mood=mood, is_dark=site.is_dark))
        yield from note(game, Lore(kind=Kind.PLACE, name=site.name, note=site.text, region=Region.REALM))
        yield from find_remains(game, self.character, site.name)
        yield after(game, HOUR)

    def _stock_the_room(self, chance: Chance) -> Events:
        match chance.behind_the_screen():
            case 1 | 2:
                yield from meet(chance, is_stolen_upon=self.is_quiet)
            case 3 | 4 | 5:
                yield from _bar_the_way(chance.game, chance.draw(Table.OBSTACLES))


class Search(ForTheDecks, Deed, command="search", who=Who.BY_REQUEST, aliases=("loot",)):
    """Search a room, once. Good odds find silver, and a 6 a curiosity. A 1 finds a creature."""

    def play(self, chance: Chance) -> Events:
        game, who = chance.game, self.character
        _require_a_clear_way(game)
        if not game[SCENE].can_be_searched:
            raise Refusal("There is nothing more to find here.", WHAT_NOW)
        yield self.doing(Doing.SEARCH)
        yield scene_changed(game, can_be_searched=False)
        yield (odds := _the_odds(chance, who, "The search"))
        if odds.total >= 6:
            yield from gain(game, who, item_on(chance.draw(Table.CURIOSITIES)))
        elif odds.succeeds:
            yield silver_changed(game, who, chance.behind_the_screen(2))
        elif odds.total <= 1:
            yield from meet(chance)
        else:
            yield Narrated(text="You turn up nothing, and are a long time about it.")
        if not encounter_in(game):
            yield from take_time(chance, who)


class HeadHome(ForTheDecks, Deed, command="home", who=Who.BY_REQUEST):
    """Go back to the Keep, where a job that is done is paid. One that is not done can be gone back to."""

    button = "Head home"

    def play(self, chance: Chance) -> Events:
        game = chance.game
        require_peace(game)
        if game[SCENE].is_safe:
            raise Refusal("You are in a safe place already.", WHAT_NOW)
        yield self.doing(Doing.GO_HOME)
        yield after(game, JOURNEY)
        # A journey has its odds once, so from the road there is no second roll.
        if game[SCENE].ground is Ground.SITE:
            yield (odds := _the_odds(chance, self.character, "The road"))
            if not odds.succeeds:
                yield from _take_the_road(chance, "The road home")
                yield from _trouble_on_the_road(chance, odds)
                return
        elif game[SCENE].obstacle and (job := job_in(game)) and job.is_won:
            _require_a_clear_way(game)
        yield from come_home(chance, self.character)
