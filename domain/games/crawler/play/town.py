"""The town between two floors: a shop, a notice board, and rumours of the floor below."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from domain.core.engine import Collection, Context, Event, Events, Frozen, Game, Named, Refusal
from domain.core.fields import Pick
from domain.core.wording import Option
from domain.core.wording.prose import the
from domain.dice.source import draw
from domain.games.crawler.character.inventory import is_an_upgrade, is_useful, own_items, receive
from domain.games.crawler.core.bands import FIGHTS, SPOTS, Band, Spot, band_attended
from domain.games.crawler.core.bestiary import boss_card, mob_on
from domain.games.crawler.core.decks import (
    DEEPEST_FLOOR,
    Table,
    any_of,
    cards_of,
    fit_for,
    item_on,
    lines_of,
    read_achievement,
)
from domain.games.crawler.core.feats import Feat
from domain.games.crawler.core.items import INVENTORY, Item, ItemLost, Parting, carried, is_ready
from domain.games.crawler.core.purses import Source, share_gold, spend
from domain.games.crawler.core.rumours import FORETOLD, Foretelling
from domain.games.crawler.core.turns import BandMove, Deed
from domain.games.crawler.core.worlds import LOOT_DROPS, TOWN, Tweak, scaled
from domain.games.crawler.dungeon.quests import Goal, Reward, open_quest
from domain.games.crawler.dungeon.states import Going, can_go, require_the_way
from domain.games.crawler.play.autoplay import party_count
from domain.tools.free_dice.own_dice import OwnDice

SUPPLIES, FINERY, NOTICES = 2, 4, 2


class Ware(Frozen):
    item: Item
    price: int


class Notice(Frozen):
    title: str
    text: str
    feat: Feat
    count: int
    gold: int
    xp: int


class Town(Frozen):
    keeper: str
    patter: str
    rumours: tuple[str, ...]


TOWNS = Collection("crawler-towns", int, Town)
"""By the floor that lies below each."""
_VISITS = Collection("crawler-town-visits", int, int)
"""By scene, how many steps the band had taken when it came to town. It is there until it takes another."""
_STOCK = Collection("crawler-stock", int, Ware)
_BOARD = Collection("crawler-board", int, Notice)


def floor_below(band: Band) -> int:
    is_at_its_top = band.is_solo and not (band.spot.room or band.spot.is_cleared)
    return min(DEEPEST_FLOOR, band.spot.floor if is_at_its_top else band.spot.floor + 1)


def is_in_reach(band: Band) -> bool:
    return band.has(TOWN) and can_go(band, Going.TO_TOWN)


def is_in_town(band: Band) -> bool:
    return (
        is_in_reach(band)
        and band.game[_VISITS].get(band.scene) == band.spot.steps
        and floor_below(band) in band.game[TOWNS]
    )


def stock_of(game: Game, floor: int) -> dict[Named, Ware]:
    return {Named(each, ware.item.name): ware for each, ware in game[_STOCK.of(Named(floor, ""))].items()}


def board_of(game: Game, floor: int) -> dict[Named, Notice]:
    return {Named(each, notice.title): notice for each, notice in game[_BOARD.of(Named(floor, ""))].items()}


class TownVisited(Event, topic="crawler.town-visited.1"):
    scene: int
    floor: int

    def evolve(self, game: Game) -> None:
        game[TOWNS].depends_on(self.floor)
        game[FIGHTS].depends_on(self.scene)
        game[_VISITS].note(self.scene, game[SPOTS].snapshot().get(self.scene, Spot()).steps)

    def told(self) -> str:
        return f"The town above floor {self.floor}"


class TownFounded(Event, topic="crawler.town-founded.1"):
    floor: int
    town: Town
    foretelling: Foretelling
    things: tuple[Named, ...]
    """The wares, and then the notices."""
    wares: tuple[Ware, ...]
    notices: tuple[Notice, ...]

    def evolve(self, game: Game) -> None:
        owner, ids = Named(self.floor, ""), [thing.id for thing in self.things]
        game[TOWNS][self.floor], game[FORETOLD][self.floor] = self.town, self.foretelling
        game[_STOCK.of(owner)].update(zip(ids, self.wares, strict=False))
        game[_BOARD.of(owner)].update(zip(ids[len(self.wares) :], self.notices, strict=True))


class TakenFromTown(Event, topic="crawler.taken-from-town.1"):
    floor: int
    thing: Named

    def evolve(self, game: Game) -> None:
        for collection in (_STOCK, _BOARD):
            game[collection.of(Named(self.floor, ""))].pop(self.thing.id, None)


def _wares(context: Context, band: Band, floor: int) -> Iterator[Ware]:
    items = [item_on(card) for card in fit_for(cards_of(band.game, Table.ITEMS), floor, reach=1)]
    supplies = [each for each in items if each.is_consumable]
    finery = [each for each in items if is_useful(each) and not each.is_consumable]
    for item in (*draw(context.dice, supplies, SUPPLIES), *draw(context.dice, finery, FINERY)):
        # It never sells for less than it would pay.
        yield Ware(item=item, price=max(1, fetches(item), scaled(item.worth, band.tweak(Tweak.PRICES))))


def _notices(context: Context, band: Band, floor: int) -> Iterator[Notice]:
    cards = [card for card in map(read_achievement, lines_of(band.game, Table.NOTICES)) if card.tags]
    for card in draw(context.dice, cards, NOTICES):
        feat, count = next(iter(card.tags.items()))
        heads = max(1, len(band.crawlers))
        yield Notice(
            title=card.name, text=card.text, feat=feat, count=count * heads, gold=12 * floor * heads, xp=10 * floor
        )


def _foretold(context: Context, band: Band, floor: int) -> tuple[Foretelling, tuple[str, ...]]:
    mob, prize = (any_of(context, fit_for(cards_of(band.game, t), floor, reach=0)) for t in (Table.MOBS, Table.ITEMS))
    boss = mob_on(boss_card(context, band, floor), floor, is_boss=True)
    habit = f"leaves you {boss.leaves}" if boss.leaves else f"hits for {boss.damage}"
    rumours = [
        f"The first thing that you meet down there is {the(mob.name)}.",
        f"{boss.name} holds the stairs, and {habit}.",
    ]
    if band.has(LOOT_DROPS):
        rumours.append(f"It is sitting on {the(prize.name)}.")
    return Foretelling(boss=boss.name, mob=mob.name, prize=prize.name), tuple(rumours)


def _the_town(band: Band) -> int:
    require_the_way(band, Going.TO_TOWN)
    return floor_below(band)


class VisitTown(BandMove, command="town visit", aliases=("town",)):
    """Visit the town at the stairs, for its shop, its notice board and its rumours."""

    needs = TOWN
    button = "Visit the town"

    def play(self, band: Band, dice: OwnDice) -> Events:
        game, context, floor = band.game, dice.context, _the_town(band)
        yield TownVisited(scene=band.scene, floor=floor)
        if floor not in game[TOWNS]:
            keeper, (foretelling, rumours) = (
                any_of(context, cards_of(game, Table.KEEPERS)),
                _foretold(context, band, floor),
            )
            wares, notices = tuple(_wares(context, band, floor)), tuple(_notices(context, band, floor))
            yield TownFounded(
                floor=floor,
                town=Town(keeper=keeper.name, patter=keeper.text, rumours=rumours),
                foretelling=foretelling,
                things=tuple(map(game.new, (*(each.item.name for each in wares), *(each.title for each in notices)))),
                wares=wares,
                notices=notices,
            )


def _for_sale(context: Context) -> Sequence[Option[Named]]:
    stock = stock_of(context.game, floor_below(band_attended(context)))
    return [Option(thing, thing.name, f"{ware.price} gold: {ware.item.uses}") for thing, ware in stock.items()]


def _on_the_board(context: Context) -> Sequence[Option[Named]]:
    board = board_of(context.game, floor_below(band_attended(context)))
    return [Option(thing, thing.name, f"{notice.gold} gold") for thing, notice in board.items()]


_UNVISITED = "There is none just now. “town” visits the town."


class Buy(Deed, command="town buy", example="town buy Soup", aliases=("buy",)):
    """Buy from the town's shop. It has one of each weapon and piece of gear, and no end of supplies."""

    needs = TOWN
    button = "Buy something"
    verb = "Buy"
    thing: Annotated[Named, Pick("ware", _for_sale, bare=True, key="item", if_no_options=_UNVISITED)]

    def play(self, band: Band, dice: OwnDice) -> Events:
        ware = stock_of(band.game, floor := _the_town(band))[self.thing]
        paid = spend(band.game, self.character, ware.price)
        yield from receive(band.game, self.character, ware.item)
        yield paid
        if not ware.item.is_consumable:
            yield TakenFromTown(floor=floor, thing=self.thing)


def fetches(item: Item) -> int:
    return item.worth // 2


def clutter_of(game: Game, who: Named) -> list[Named]:
    """What is worth something, and of no use to this crawler."""
    spare = (
        (thing, item) for thing, item in carried(game, who) if not (is_ready(game, who, thing) or item.is_consumable)
    )
    return [thing for thing, item in spare if fetches(item) and not is_an_upgrade(game, who, item)]


_FOR_SELLING = Pick("item", own_items(lambda game, who, thing, item: bool(fetches(item))), bare=True, key="item")


class Sell(Deed, command="town sell", example="town sell Helmet", aliases=("sell",)):
    """Sell an item for half its worth. With none named, sell all that is of no use to you."""

    needs = TOWN
    button = "Sell something"
    verb = "Sell"
    thing: Annotated[Named | None, _FOR_SELLING] = None

    def play(self, band: Band, dice: OwnDice) -> Events:
        game, who = band.game, self.character
        _the_town(band)
        things = [self.thing] if self.thing else clutter_of(game, who)
        if not (takings := sum(fetches(game[INVENTORY.of(who)][thing.id]) for thing in things)):
            raise Refusal(f"Nobody will pay for {self.thing}." if self.thing else f"{who} has no clutter to sell.")
        yield from (ItemLost(character=who, thing=thing, how=Parting.SOLD) for thing in things)
        yield from share_gold(game, [who], takings, Source.SALE)


class AcceptNotice(BandMove, command="town accept", example="town accept Cull", aliases=("accept",)):
    """Take a side quest from the notice board. It closes itself when it is done, and pays the party."""

    needs = TOWN
    button = "Take a side quest"
    verb = "Accept"
    thing: Annotated[Named, Pick("notice", _on_the_board, bare=True, key="notice", if_no_options=_UNVISITED)]

    def play(self, band: Band, dice: OwnDice) -> Events:
        notice = board_of(band.game, floor := _the_town(band))[self.thing]
        goal = Goal(feat=notice.feat, until=party_count(band.game, notice.feat) + notice.count)
        yield from open_quest(
            dice.context, notice.title, notice.text, Reward(gold=notice.gold, xp=notice.xp, goal=goal)
        )
        yield TakenFromTown(floor=floor, thing=self.thing)
