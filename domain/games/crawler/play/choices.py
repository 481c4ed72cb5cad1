"""What a crawler could do now. The buttons, a player's own words and the AI all choose among these."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.core.engine import Game, Named, RawCommand, order
from domain.core.wording.phrases import as_percent
from domain.games.crawler.character.checks import chance_of_success
from domain.games.crawler.character.inventory import Use, is_an_upgrade, would_help
from domain.games.crawler.character.standing import PRICES, STANDINGS, CallFavour, Favour
from domain.games.crawler.combat.attacking import MakeAttack, Pass, best_attack
from domain.games.crawler.combat.endings import Flee
from domain.games.crawler.combat.loot import TakeLoot
from domain.games.crawler.combat.reacting import HABITS, React, SetHabit, allies_in_danger
from domain.games.crawler.core.bands import MOB_HB, Band, Fight, Obstacle, Phase, band_of
from domain.games.crawler.core.combat_stats import best_skill, chance_to_hit, check_bonus, to_hit
from domain.games.crawler.core.items import INVENTORY, MOST_ITEMS, Berth, Item, carried, held_in, options_among
from domain.games.crawler.core.rounds import REACTIONS, Stance, actions_left, attacks_to_come
from domain.games.crawler.core.sheets import GOLD, HB, INSPIRED, is_standing
from domain.games.crawler.core.spots import ROOMS
from domain.games.crawler.core.worlds import STANDING
from domain.games.crawler.dungeon.floors import Descend, Explore, GiveUp, Rest
from domain.games.crawler.dungeon.obstacles import Try
from domain.games.crawler.dungeon.quests import has_room_for_a_quest
from domain.games.crawler.dungeon.states import Going, State, can_go, rests_left, state_of
from domain.games.crawler.play.town import (
    AcceptNotice,
    Buy,
    Sell,
    VisitTown,
    board_of,
    clutter_of,
    floor_below,
    is_in_reach,
    is_in_town,
    stock_of,
)
from domain.tools.solo import SoloWay

MOST_OF_A_KIND = 4


# fmt: off
class Way(SoloWay):
    ATTACK = ("attack", "attack, hit, strike, stab, slash, swing, kill, shoot, charge, cut, punch, kick, smash, cast, "
        "blast, fight, bash, chop, fire, go for, finish",
        "the player attacks a mob, with a weapon or a spell", "I swing at the rat", "burn the big one")
    USE = ("use an item", "use, drink, quaff, throw, eat, apply, potion, heal, bandage",
        "the player drinks, throws or uses an item", "I drink the soup")
    FLEE = "flee", "run, flee, escape, retreat, run away, get out", "the player runs away", "everyone out!"
    PASS = "wait", "wait, pass, hold, nothing, end my turn", "the player does nothing more in this round", "I hold back"
    DODGE = "dodge", "dodge, duck, sidestep, evade, roll aside, dive, jump", "the player gets out of the way", "I duck"
    BRACE = ("brace", "brace, block, shield, stand firm, hold my ground",
        "the player blocks, or stands firm", "I take it on my shield")
    PARRY = "parry", "parry, counter, riposte, deflect", "the player parries or counters", "I knock it aside"
    INTERRUPT = ("protect an ally", "cover, protect, guard, interrupt, in front of, defend",
        "the player shields an ally", "I jump in front of Ulf")
    TRY = ("get past", "try, get past, attempt",
        "the player tries to get past what is in the way", "I force it", "I tiptoe past")
    TAKE = ("take loot", "take, grab, loot, pick up, wear, equip, put on, pocket",
        "the player picks up loot", "I grab the helmet")
    REST = "rest", "rest, sleep, camp, nap, catch my breath, sit down", "the player rests", "let's catch our breath"
    GO_ON = ("go on", "go on, onward, press on, continue, next room, explore, door, stairs, descend, go down, boss, "
        "wake", "the player goes on, to the next room or down the stairs", "onward", "I open the door")
    TOWN = ("visit the town", "town, shop, market, notice board, rumour",
        "the player goes to the town or its shop", "let's go shopping")
    FAVOUR = ("call in a favour", "favour, favor, beg, plead",
        "the player begs the dungeon for healing", "a little help, please")
# fmt: on


class Choice(NamedTuple):
    way: Way
    label: str
    order: RawCommand
    """It names no crawler, so that whoever presses its button acts as their own."""
    figure: str = ""
    subject: str = ""
    """What tells it from the other choices of its way."""
    is_personal: bool = False


def choices_for(game: Game, who: Named) -> list[Choice]:
    """The likeliest first. Where the dungeon runs itself, someone in a band always has one."""
    band = band_of(game, who)
    if not is_standing(game, who):
        wake = Choice(Way.GO_ON, GiveUp.button, order(GiveUp.name, at=band.spot.steps))
        return [*_favours(band, who), *([wake] if state_of(band) is State.FALLEN else [])]
    return list(_in_a_fight(band, band.fight, who) if band.fight else _between_fights(band, who))


def _in_a_fight(band: Band, fight: Fight, who: Named) -> Iterator[Choice]:
    game = band.game
    if fight.phase is Phase.REACTION and who.id not in game[REACTIONS]:
        is_a_target = who in attacks_to_come(band).values()
        for stance in (Stance.DODGE, Stance.BRACE, Stance.PARRY) if is_a_target else ():
            yield Choice(Way[stance.name], stance.title(), order(React.name, how=stance), stance.wording)
        for ally in allies_in_danger(band, who)[:2]:
            wanted = order(React.name, how=Stance.INTERRUPT, for_=ally)
            yield Choice(Way.INTERRUPT, f"Cover {ally}", wanted, subject=ally.name)
        if is_a_target and band.is_solo and who.id not in game[HABITS]:
            habit = order(SetHabit.name, how=Stance.DODGE)
            yield Choice(Way.DODGE, "Always dodge", habit, "until “habit ask”", "always", is_personal=True)
    elif fight.is_the_crawlers_turn and actions_left(game, who):
        yield from _attacks(band, who)
        yield from _uses(band, who, held_in(game, who, Berth.HOTLIST))
        yield from _favours(band, who)
        if band.is_solo:
            yield Choice(Way.FLEE, "Flee", order(Flee.name))
        yield Choice(Way.PASS, "Pass", order(Pass.name))


def _attacks(band: Band, who: Named) -> Iterator[Choice]:
    game, hb = band.game, band.game[MOB_HB]
    for named in sorted(band.living, key=lambda each: hb[each.id].current)[:MOST_OF_A_KIND]:
        if attack := best_attack(game, who, mob := band.living[named], hb[named.id].current):
            odds = as_percent(chance_to_hit(to_hit(game, who, attack), mob.evade))
            figure = f"{hb[named.id].current} HB · {attack.name} {odds}"
            yield Choice(Way.ATTACK, f"Attack {named}", order(MakeAttack.name, target=named), figure, named.name)


def _uses(band: Band, who: Named, things: list[tuple[Named, Item]]) -> Iterator[Choice]:
    """One of each kind. A remedy is offered only to someone who is down to half, or down."""
    hb, kinds = band.game[HB], dict[tuple[bool, ...], Choice]()
    fallen = next((each for each in band.crawlers if not is_standing(band.game, each)), None)
    for thing, item in things:
        patient = fallen if fallen and item.heals else who
        if would_help(band, item, patient) and not (item.heals and 2 * hb[patient.id].current > hb[patient.id].most):
            label = f"Use {thing}" if patient == who else f"Use {thing} on {patient}"
            choice = Choice(Way.USE, label, order(Use.name, item=thing, on=patient), item.uses, thing.name, True)
            kinds.setdefault((bool(item.heals), bool(item.blast)), choice)
    return iter(kinds.values())


def _loot(band: Band, who: Named) -> Iterator[Choice]:
    """What would be an improvement is put to use in the same tap."""
    game, lying = band.game, dict(band.loot)
    things = [each.value for each in options_among(band.loot) if each.offered]
    wanted = [thing for thing in things if is_an_upgrade(game, who, lying[thing])]
    for thing in sorted(things, key=lambda each: each not in wanted)[:MOST_OF_A_KIND]:
        equip = thing in wanted or None
        verb = "Equip" if equip and not (lying[thing].heals or lying[thing].blast) else "Take"
        yield Choice(
            Way.TAKE, f"{verb} {thing}", order(TakeLoot.name, item=thing, equip=equip), lying[thing].uses, thing.name
        )


def _between_fights(band: Band, who: Named) -> Iterator[Choice]:
    game, spot = band.game, band.spot
    yield from _loot(band, who) if len(game[INVENTORY.of(who)]) < MOST_ITEMS else ()
    if spot.obstacle:
        yield from _approaches(band, spot.obstacle, who)
    elif band.is_solo and can_go(band, Going.DOWN):
        yield Choice(Way.GO_ON, Descend.button, order(Descend.name, at=spot.steps))
    elif band.is_solo:
        label = f"Face {spot.boss or 'the boss'}" if spot.room >= ROOMS - 1 else Explore.button
        yield Choice(Way.GO_ON, label, order(Explore.name, at=spot.steps))
    if band.is_solo and can_go(band, Going.TO_REST) and not spot.is_cleared:
        yield Choice(Way.REST, "Rest", order(Rest.name, at=spot.steps), f"{rests_left(band)} left")
    yield from () if spot.is_cleared else _uses(band, who, carried(game, who))
    if is_in_town(band):
        yield from _trades(band, who)
    elif is_in_reach(band):
        yield Choice(Way.TOWN, VisitTown.button, order(VisitTown.name))


def _trades(band: Band, who: Named) -> Iterator[Choice]:
    game, floor = band.game, floor_below(band)
    if any(each.price <= game[GOLD][who.id] for each in stock_of(game, floor).values()):
        yield Choice(Way.TOWN, Buy.button, order(Buy.name), is_personal=True)
    if clutter_of(game, who):
        yield Choice(Way.TOWN, "Sell your clutter", order(Sell.name), subject="sell", is_personal=True)
    if board_of(game, floor) and has_room_for_a_quest(game):
        yield Choice(Way.TOWN, AcceptNotice.button, order(AcceptNotice.name), subject="quest")


def _favours(band: Band, who: Named) -> Iterator[Choice]:
    hb, price = band.game[HB][who.id], PRICES[Favour.HEALING]
    if band.has(STANDING) and band.game[STANDINGS][who.id] >= price and 2 * hb.current <= hb.most:
        wanted = order(CallFavour.name, favour=Favour.HEALING)
        yield Choice(Way.FAVOUR, "Beg for healing", wanted, f"{price} Standing", is_personal=True)


def _approaches(band: Band, obstacle: Obstacle, who: Named) -> Iterator[Choice]:
    game = band.game
    bonuses = {stat: check_bonus(game, who, best_skill(game, who, stat)) for stat in obstacle.stats}
    ranked = sorted(bonuses, key=lambda stat: -bonuses[stat])
    for stat in ranked:
        odds = chance_of_success(bonuses[stat], obstacle.dc)
        yield Choice(Way.TRY, f"Try {stat}", order(Try.name, stat=stat), as_percent(odds), stat)
    if game[INSPIRED][who.id]:
        odds, wanted = (
            chance_of_success(bonuses[ranked[0]], obstacle.dc, 2),
            order(Try.name, stat=ranked[0], inspire=True),
        )
        yield Choice(Way.TRY, f"Try {ranked[0]}, inspired", wanted, as_percent(odds), "Inspiration", is_personal=True)
