"""Going through a floor room by room, and down to the next."""

from enum import Enum, StrEnum, auto
from typing import Annotated

from domain.core.commands import Who
from domain.core.engine import Context, Events, Named
from domain.core.fields import Number
from domain.games.crawler.combat.encounters import described, generate
from domain.games.crawler.combat.loot import drop, leave_loot
from domain.games.crawler.core.bands import Band, Obstacle, Side, Spot
from domain.games.crawler.core.bestiary import boss_card, generated_loot
from domain.games.crawler.core.decks import DEEPEST_FLOOR, Card, Table, any_of, cards_of, fit_for, stats_on
from domain.games.crawler.core.levels import award_xp
from domain.games.crawler.core.purses import Source, share_gold, spend
from domain.games.crawler.core.seeding import for_laying_out
from domain.games.crawler.core.sheets import GOLD
from domain.games.crawler.core.spots import ROOMS, SpotChanged, spot_changed, whereabouts
from domain.games.crawler.core.stats import Stat
from domain.games.crawler.core.turns import BandMove
from domain.games.crawler.core.worlds import WORLD, Tweak
from domain.games.crawler.core.wounds import restore
from domain.games.crawler.dungeon.quests import Goal, Reward, goals, has_room_for_a_quest, open_quest
from domain.games.crawler.dungeon.states import Going, require_the_way
from domain.tools.free_dice.own_dice import OwnDice
from domain.tools.free_dice.plain_dice import plain_dice
from domain.tools.solo import OFFERED_AT, check_still

XP_FOR_A_FLOOR = 25
"""Times the number of the floor that is left."""


class Arrival(StrEnum):
    ENTERED = "entered"
    DESCENDED = "descended"
    WOKE = "woke"


class FloorReached(SpotChanged, topic="crawler.floor-reached.1"):
    arrival: Arrival
    crawlers: tuple[Named, ...]

    def told(self) -> str:
        where = whereabouts(self.spot)
        return f"The party wakes at the stairs. {where}" if self.arrival is Arrival.WOKE else where


class RoomEntered(SpotChanged, topic="crawler.room-entered.1"):
    def told(self) -> str:
        return f"Floor {self.spot.floor}, room {self.spot.room} of {ROOMS}"


class Rested(SpotChanged, topic="crawler.rested.1"):
    def told(self) -> str:
        return "The party finds a safe room, and rests."


def arrive(context: Context, band: Band, floor: int, arrival: Arrival) -> Events:
    cards = fit_for(cards_of(band.library, Table.FLOORS), floor, reach=0)
    card, boss = cards[floor % len(cards)], boss_card(for_laying_out(context, band, floor, 0), band, floor)
    spot = Spot(floor=floor, steps=band.spot.steps + 1, floor_name=card.name, boss=boss.name, text=card.text)
    yield FloorReached(scene=band.scene, spot=spot, arrival=arrival, crawlers=tuple(band.crawlers))
    yield from described("" if arrival is Arrival.WOKE else card.text)
    if (tropes := band.library[WORLD].tropes) and arrival is not Arrival.WOKE:
        yield from described(tropes[floor % len(tropes)].text)
    is_asked_for = any(goal.floor == floor for goal in goals(band.game).values())
    if band.is_solo and not (is_asked_for or band.daily) and has_room_for_a_quest(band.game):
        reward = Reward(gold=10 * floor * len(band.crawlers), xp=15 * floor, goal=Goal(floor=floor))
        yield from open_quest(context, f"Defeat {boss.name}", f"It holds the stairs of floor {floor}.", reward)


def wake_at_the_stairs(context: Context, band: Band) -> Events:
    """The price of defeat is the floor's progress, and half of each purse. With nobody left alive, it starts anew."""
    game = band.game
    yield from leave_loot(band)
    yield from arrive(context, band, *((band.spot.floor, Arrival.WOKE) if band.crawlers else (1, Arrival.ENTERED)))
    yield from (spend(game, who, half, is_willing=False) for who in band.crawlers if (half := game[GOLD][who.id] // 2))
    yield from restore(game, band.crawlers)


class _Holds(Enum):
    FIGHT = auto()
    OBSTACLE = auto()
    CACHE = auto()
    BOSS = auto()


_LAYOUT = (
    (_Holds.FIGHT,),
    (_Holds.OBSTACLE, _Holds.OBSTACLE, _Holds.CACHE),
    (_Holds.FIGHT,),
    (_Holds.OBSTACLE, _Holds.CACHE, _Holds.FIGHT),
    (_Holds.BOSS,),
)
"""What each room may hold."""
_SURPRISES = (Side.MOBS, None, None, None, None, Side.CRAWLERS)


def obstacle_on(card: Card, band: Band) -> Obstacle:
    floor = band.spot.floor
    passed, failed, *_ = (*card.more, "", "")
    stats, damage = stats_on(card) or tuple(Stat), str(plain_dice("1d4").plus(floor // 2))
    return Obstacle(
        name=card.name,
        stats=stats,
        dc=11 + floor // 2 + band.tweak(Tweak.DC),
        damage=damage,
        if_passed=passed,
        if_failed=failed,
    )


def _enter(context: Context, band: Band) -> Events:
    game, floor, room = band.game, band.spot.floor, min(ROOMS, band.spot.room + 1)
    context = for_laying_out(context, band, floor, room)
    holds = _LAYOUT[room - 1][context.dice(len(_LAYOUT[room - 1])) - 1]
    table = {_Holds.OBSTACLE: Table.OBSTACLES, _Holds.CACHE: Table.CACHES}.get(holds, Table.ROOMS)
    cards = cards_of(band.library, table)
    # Each room draws from its own share of the table, so that no card comes twice on a floor.
    card = any_of(context, cards[(floor + room) % ROOMS :: ROOMS] or cards)
    obstacle = obstacle_on(card, band) if holds is _Holds.OBSTACLE else None
    text = card.text if obstacle else card.whole
    yield RoomEntered(**dict(spot_changed(band, room=room, text=text, obstacle=obstacle)))
    yield from leave_loot(band)
    yield from described(text)
    if holds is _Holds.CACHE:
        yield from share_gold(game, band.crawlers, context.dice(6) * floor * len(band.crawlers), Source.FIND)
        yield from drop(band, generated_loot(context, band, len(band.crawlers)))
    elif not obstacle:
        surprise = None if holds is _Holds.BOSS else _SURPRISES[context.dice(len(_SURPRISES)) - 1]
        yield from generate(context, band, surprise, with_boss=holds is _Holds.BOSS)


class _Onward(BandMove):
    offered_at: Annotated[int | None, OFFERED_AT] = None

    def check(self, band: Band, going: Going) -> None:
        check_still(self.offered_at, band.spot.steps)
        require_the_way(band, going)


class Explore(_Onward, command="explore", who=Who.BY_REQUEST, aliases=("go",)):
    """Go on to the next room, leaving any loot behind. The fifth holds the floor's boss."""

    button = "Next room"

    def play(self, band: Band, dice: OwnDice) -> Events:
        self.check(band, Going.ONWARD)
        return _enter(dice.context, band)


class Descend(_Onward, command="descend", who=Who.BY_REQUEST):
    """Take the stairs. That pays experience, and restores everyone."""

    button = "Take the stairs"

    def play(self, band: Band, dice: OwnDice) -> Events:
        self.check(band, Going.DOWN)
        spot = band.spot
        yield from arrive(dice.context, band, min(DEEPEST_FLOOR, spot.floor + 1), Arrival.DESCENDED)
        yield from leave_loot(band)
        yield from award_xp(band.game, band.crawlers, XP_FOR_A_FLOOR * spot.floor)
        yield from restore(band.game, band.crawlers)


class Rest(_Onward, command="rest", who=Who.BY_REQUEST):
    """Restore the party's HB and mana. Where the dungeon runs itself, that is allowed once on each floor."""

    def play(self, band: Band, dice: OwnDice) -> Events:
        self.check(band, Going.TO_REST)
        yield Rested(**dict(spot_changed(band, rests=band.spot.rests + 1)))
        yield from restore(band.game, band.crawlers)


class GiveUp(_Onward, command="floor restart", who=Who.BY_REQUEST):
    """Wake at this floor's stairs, restored, for half of each purse."""

    button = "Wake at the stairs"

    def play(self, band: Band, dice: OwnDice) -> Events:
        self.check(band, Going.TO_WAKE)
        return wake_at_the_stairs(dice.context, band)


class SetFloor(BandMove, command="floor set", who=Who.STORYTELLER, example="floor set 3"):
    """Put the party at the start of a floor, with no reward."""

    button = "Set the floor"
    floor: Annotated[int, Number("Floor", 1, DEEPEST_FLOOR, bare=True, usual=lambda context: range(1, 11))]

    def play(self, band: Band, dice: OwnDice) -> Events:
        band.require_peace()
        return arrive(dice.context, band, self.floor, Arrival.ENTERED)
