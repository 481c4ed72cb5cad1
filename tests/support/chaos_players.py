"""Scripted players of The Chaos, who take only the choices that the game offers."""

import random
from typing import NamedTuple

from domain.core.cast import party
from domain.games.chaos.adventure.encounters import encounter_in
from domain.games.chaos.adventure.jobs import Danger, job_in
from domain.games.chaos.adventure.keep import leads
from domain.games.chaos.adventure.market import Buy, wares
from domain.games.chaos.adventure.souls import Create
from domain.games.chaos.choices import Way, choices_for
from domain.games.chaos.core.gear import armour_of, gear_of, has_room, weapon_of
from domain.games.chaos.core.scenes import SCENE
from domain.games.chaos.core.sheets import HEALTH, SILVER
from domain.games.chaos.core.turns import Deed
from domain.tools.journal import QuestTurned
from tests.support.bare_game import BareGame


def _ready(game, who):
    return [each for each in choices_for(game, who) if isinstance(each.deed, Deed)]


def _first(choices, *ways):
    return next(each.deed for way in ways for each in choices if each.way is way)


def reckless(game, who, chooser):
    """Takes any job, fights everything and never rests in the Realm."""
    ways = (Way.ATTACK, Way.TEST, Way.TAKE, Way.SEARCH, Way.GO_ON, Way.HOME, Way.REST, Way.SET_OUT, Way.WORK)
    return _first(_ready(game, who), *ways)


def aimless(game, who, chooser):
    return chooser.choice(_ready(game, who)).deed


def careful(game, who, chooser):
    """Buys armour and a light, takes slight jobs, rests when hurt, and spares or flees whatever it can."""
    choices, health = _ready(game, who), game[HEALTH][who.id]
    if encounter_in(game):
        heals = [Way.HEAL] * (health.current <= health.most - 3)
        talks = [e for e in choices if e.way is Way.PARLEY and e.likelihood(game) > 0.6]
        flees = [Way.RUN] * (health.current <= 2 < health.most)
        return _first(
            [*talks, *(e for e in choices if e.way is not Way.PARLEY)],
            Way.SPARE,
            *heals,
            Way.PARLEY,
            *flees,
            Way.ATTACK,
        )
    if game[SCENE].is_safe:
        if ware := _worth_buying(game, who):
            return Buy(character=who, ware=ware)
        is_slight = any(job.danger is Danger.SLIGHT for job in list(leads(game).values())[:1])
        learns = [Way.RUMOURS] * bool(job_in(game))
        return _first(choices, Way.REST, *learns, Way.SET_OUT, *[Way.TAKE] * is_slight, Way.WORK)
    rolls = sorted((each for each in choices if each.way is Way.TEST), key=lambda each: -each.likelihood(game))
    return _first([*rolls, *choices], Way.REST, Way.TEST, Way.GO_ON, Way.HOME)


def _worth_buying(game, who):
    gear, job = gear_of(game, who), job_in(game)

    def is_wanted(item):
        is_better = item.armour > armour_of(game, who) or (item.weapon or 0) > weapon_of(game, who)
        lights = item.light and job and job.site.is_dark and not any(each.light for each in gear)
        return is_better or lights or (item.heals and not any(each.heals for each in gear))

    affordable = [item for item in wares(game).values() if item.worth <= game[SILVER][who.id] and is_wanted(item)]
    return max(affordable, key=lambda item: item.armour).name if affordable and has_room(game, who) else None


class Life(NamedTuple):
    turns: int
    jobs: int
    has_died: bool


def lives(seed, player, turns):
    """Plays a game for so many turns, with a successor after each death. Every choice must be accepted."""
    table, chooser, ended = BareGame("chaos", seed), random.Random(seed), []
    while turns > 0:
        table.run(Create())
        (who,), lived, jobs = party(table.game), 0, 0
        while lived < turns and party(table.game):
            jobs += sum(isinstance(each, QuestTurned) for each in table.run(player(table.game, who, chooser)))
            lived += 1
        ended.append(Life(lived, jobs, has_died=not party(table.game)))
        turns -= lived
    return ended
