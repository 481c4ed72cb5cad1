"""Scripted crawlers, who choose among the choices on offer, and a whole crawl with no database."""

import random
from typing import NamedTuple

from domain.core.cast import party
from domain.core.engine import Principal, RawCommand, order
from domain.games.crawler.combat.endings import Ending, FightEnded
from domain.games.crawler.core.bands import Band
from domain.games.crawler.core.sheets import HB
from domain.games.crawler.core.spots import ROOMS
from domain.games.crawler.play.choices import Way, choices_for
from tests.support.bare_game import HOST, BareGame

BUILDS = ("Brawler", "Sneak", "Caster", "Medic", "Bulwark", "Showoff")


def sensible(choices, band, who, chance):
    """Heals when it is offered, takes all loot, and rests before the boss or when badly hurt."""
    hb, first = band.game[HB][who.id], {each.way: each for each in reversed(choices)}
    is_low = 2 * hb.current <= hb.most
    if Way.REST in first and Way.TAKE not in first and (is_low or band.spot.room >= ROOMS - 1):
        return first[Way.REST]
    remedies = [
        each
        for each in choices
        if each.way is Way.USE and ("heals" in each.figure or band.living.keys() - [*band.living][:1])
    ]
    return next(iter(remedies), choices[0])


def aimless(choices, band, who, chance):
    """It leaves out what would open a menu."""
    return chance.choice([each for each in choices if each.order.command not in ("town buy", "town accept")] or choices)


class Crawl(BareGame):
    def __init__(self, seed, size=1, mode="solo"):
        super().__init__("crawler", seed)
        self.chance, self.events, self.turns = random.Random(seed), [], 0
        self.give(order("settings", ai=mode), HOST)
        for place in range(size):
            self.give(order("create", build=BUILDS[(seed + place) % len(BUILDS)]), Principal(f"player{place}"))

    @property
    def band(self):
        return Band(self.game, 0)

    def give(self, wanted: RawCommand, actor):
        self.events += (events := self.run(self.system.catalogue.command_for(wanted, self.context(actor)), actor))
        return events

    def turn(self, player):
        """Whoever has the most pressing choice takes it. Somebody must have one."""
        offered = [(place, who, choices_for(self.game, who)) for place, who in enumerate(party(self.game))]
        offered = offered[self.turns % len(offered) :] + offered[: self.turns % len(offered)]
        picks = [(player(choices, self.band, who, self.chance), place) for place, who, choices in offered if choices]
        assert picks, f"stuck at {self.band.spot}, in {self.band.fight}"
        choice, place = min(picks, key=lambda pick: pick[0].way is Way.GO_ON)
        self.turns += 1
        return self.give(choice.order, Principal(f"player{place}"))


class Attempt(NamedTuple):
    floor: int
    is_won: bool
    turns: int


def first_attempts(seed, size=1, deepest=10, most_defeats=25):
    """How the first attempt at each floor went. A party that is beaten tries again, stronger for it."""
    crawl, attempts, began, defeats = Crawl(seed, size), {}, 0, 0
    while len(attempts) < deepest and defeats < most_defeats:
        floor = crawl.band.spot.floor
        for event in crawl.turn(sensible):
            if isinstance(event, FightEnded) and (event.felled_a_boss or event.ending is Ending.LOST):
                attempts.setdefault(floor, Attempt(floor, event.felled_a_boss, crawl.turns - began))
                began, defeats = crawl.turns, defeats + (not event.felled_a_boss)
    return list(attempts.values())
