"""Adding, wearing, using and parting with items."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Events, Game, Named, Refusal
from domain.core.fields import NAME, Number, Options, Pick, Text, among
from domain.core.wording import Option, fold
from domain.games.crawler.character.editing import DICE, Editing
from domain.games.crawler.core.bands import Band, band_attended, band_of
from domain.games.crawler.core.combat_stats import attacks_of, weight_of
from domain.games.crawler.core.decks import Table, cards_of, item_on
from domain.games.crawler.core.dice import DiceTossed, toss
from domain.games.crawler.core.effects import afflicted, cure
from domain.games.crawler.core.items import (
    HIGHEST_WORTH,
    INVENTORY,
    Berth,
    Item,
    ItemLost,
    ItemReadied,
    ItemStowed,
    Parting,
    carried,
    gain,
    has_room,
    held_in,
    is_ready,
    options_among,
)
from domain.games.crawler.core.rounds import an_action
from domain.games.crawler.core.sheets import HB, MANA, require_standing
from domain.games.crawler.core.stats import RANKS, STAT, Attack, Boons, Stat
from domain.games.crawler.core.turns import Deed, Roll
from domain.games.crawler.core.wounds import ManaChanged, heal, hurt_mob
from domain.tools.free_dice.own_dice import OwnDice
from domain.tools.free_dice.plain_dice import plain_dice


def _boon(label: str) -> Number:
    return Number(label, -10, 50, seldom=True, usual=lambda context: range(4))


class ItemForm(Command):
    called: Annotated[str, NAME]
    slot: Annotated[Berth | None, Pick("gear slot", among(each for each in Berth if each is not Berth.HOTLIST))] = None
    dr: Annotated[int, _boon("DR")] = 0
    evade: Annotated[int, _boon("Evade")] = 0
    damage: Annotated[str, replace(DICE, label="Damage, for a weapon")] = ""
    ranks: Annotated[int, Number("Ranks, for a weapon", RANKS[0], RANKS[-1], seldom=True, usual=lambda t: range(6))] = 1
    stat: Annotated[Stat, replace(STAT, bare=False, buttons=False, seldom=True)] = Stat.STR
    heals: Annotated[str, replace(DICE, label="What it heals")] = ""
    worth: Annotated[int, Number("Worth", 0, HIGHEST_WORTH, seldom=True, usual=lambda t: (5, 10, 25, 100))] = 0
    note: Annotated[str, Text("Note")] = ""

    def item(self, game: Game) -> Item:
        boons = Boons(dr=self.dr, evade=self.evade)
        kinds = [self.slot or str(boons), self.damage, self.heals]
        if sum(map(bool, kinds)) > 1:
            raise Refusal("An item is one of: gear to wear, a weapon, or a thing that heals.", code=Code.INVALID)
        card = next((each for each in cards_of(game, Table.ITEMS) if fold(each.name) == fold(self.called)), None)
        if card and not (any(kinds) or self.worth or self.note):
            return item_on(card)
        attack = Attack(name=self.called, ranks=self.ranks, stat=self.stat, damage=self.damage) if self.damage else None
        berth = self.slot or (Berth.ACCESSORY if str(boons) else Berth.HOTLIST)
        figures = {"boons": boons, "attack": attack, "heals": self.heals, "worth": self.worth}
        return Item(name=self.called, text=self.note, berth=berth).model_copy(update=figures)


class AddItem(Editing, ItemForm, command="item add", who=Who.BY_REQUEST, example="item add Helmet slot:head dr:1"):
    """Add an item: one of the built-in ones by its name, or one of your own."""

    def edits(self, game: Game) -> Events:
        yield (gained := gain(game, self.character, item := self.item(game)))
        if is_useful(item) and has_room(game, self.character, item.berth):
            yield ItemReadied(character=self.character, thing=gained.thing, berth=item.berth)


def is_useful(item: Item) -> bool:
    return bool(item.attack or item.is_consumable or item.berth is not Berth.HOTLIST)


def _displaced(game: Game, who: Named, item: Item) -> tuple[Named, Item] | None:
    """The least useful of its kind, where there is no room for it."""
    held = [(thing, each) for thing, each in held_in(game, who, item.berth) if each.attack or not item.attack]
    if has_room(game, who, item.berth) or (item.berth is Berth.HOTLIST and not item.attack):
        return None
    return min(held, key=lambda each: weight_of(game, who, each[1]), default=None)


def is_an_upgrade(game: Game, who: Named, item: Item) -> bool:
    rival = _displaced(game, who, item)
    if not (rival or has_room(game, who, item.berth)):
        return False
    if item.attack:
        rivals = (each for each in attacks_of(game, who) if each.mana <= item.attack.mana)
        best = max((weight_of(game, who, Item(name=each.name, attack=each)) for each in rivals), default=0)
        return item.attack.mana <= game[MANA][who.id].most and weight_of(game, who, item) > best
    if item.berth is Berth.HOTLIST:
        return item.is_consumable and bool(game[MANA][who.id].most or not item.mana)
    return weight_of(game, who, item) > (weight_of(game, who, rival[1]) if rival else 0)


def ready(game: Game, who: Named, thing: Named) -> Events:
    item = game[INVENTORY.of(who)][thing.id]
    if rival := _displaced(game, who, item):
        yield ItemStowed(character=who, thing=rival[0])
    if not has_room(game, who, item.berth):
        raise Refusal(f"The Hotlist holds {item.berth.room} things. Take one off with “item stow”.", code=Code.LIMIT)
    yield ItemReadied(character=who, thing=thing, berth=item.berth)


def receive(game: Game, who: Named, item: Item) -> Events:
    """An improvement is put to use at once."""
    is_wanted = is_an_upgrade(game, who, item)
    yield (gained := gain(game, who, item))
    yield from ready(game, who, gained.thing) if is_wanted else ()


def own_items(wanted: Callable[[Game, Named, Named, Item], bool]) -> Options:
    """Those that are wanted come first, so that a name which several share means one of them."""

    def options(context: Context) -> Sequence[Option[Named]]:
        game, who = context.game, context.given.get("character")
        fit = {thing for thing, item in carried(game, who) if wanted(game, who, thing, item)} if who else set()
        things = sorted(carried(game, who) if who else (), key=lambda each: (each[0] not in fit, -each[0].id))
        return [each.offered_if(each.value in fit) for each in options_among(things)]

    return options


def _item(wanted: Callable[[Game, Named, Named, Item], bool]) -> Pick:
    return Pick("item", own_items(wanted), bare=True, key="item")


ANY_ITEM = _item(lambda game, who, thing, item: True)
_USABLE = _item(
    lambda game, who, thing, item: item.is_consumable and (is_ready(game, who, thing) or not band_of(game, who).fight)
)


class Equip(Deed, command="item equip", example="item equip Helmet", aliases=("equip", "wear")):
    """Wear an item, or put it on your Hotlist. In a fight that takes an action."""

    button = "Equip an item"
    verb = "Equip"
    thing: Annotated[Named, _item(lambda game, who, thing, item: not is_ready(game, who, thing))]

    def play(self, band: Band, dice: OwnDice) -> Events:
        if is_ready(band.game, self.character, self.thing):
            raise Refusal(f"{self.thing} is equipped already.")
        action = [an_action(band.game, self.character)] if band.fight else []
        yield from ready(band.game, self.character, self.thing)
        yield from action


class Stow(Deed, command="item stow", example="item stow Helmet", aliases=("unequip",)):
    """Put an item back in your Deep Inventory."""

    button = "Stow an item"
    verb = "Stow"
    thing: Annotated[Named, _item(lambda game, who, thing, item: is_ready(game, who, thing))]

    def play(self, band: Band, dice: OwnDice) -> Events:
        if not is_ready(band.game, self.character, self.thing):
            raise Refusal(f"{self.thing} is in the Deep Inventory already.")
        yield ItemStowed(character=self.character, thing=self.thing)


class Drop(Deed, command="item drop", example="item drop Helmet", aliases=("item remove",)):
    """Throw an item away."""

    button = "Drop an item"
    verb = "Drop it"
    thing: Annotated[Named, ANY_ITEM]

    def play(self, band: Band, dice: OwnDice) -> Events:
        yield ItemLost(character=self.character, thing=self.thing, how=Parting.DROPPED)


def _companions(context: Context) -> Sequence[Option[Named]]:
    return [Option(who, who.name) for who in band_attended(context).crawlers]


class Give(Deed, command="item give", example="item give Helmet to:Bran"):
    """Hand an item to another crawler."""

    button = "Give an item"
    verb = "Give it"
    thing: Annotated[Named, ANY_ITEM]
    to: Annotated[Named, Pick("crawler", _companions, bare=True)]

    def play(self, band: Band, dice: OwnDice) -> Events:
        if self.to == self.character:
            raise Refusal(f"{self.to} has it already.")
        item = band.game[INVENTORY.of(self.character)][self.thing.id]
        yield ItemLost(character=self.character, thing=self.thing, how=Parting.GIVEN)
        yield gain(band.game, self.to, item, self.thing)


class Use(Roll, command="item use", example="item use Potion", aliases=("use", "drink")):
    """Use an item, on yourself unless you name another. In a fight it must be on your Hotlist, and takes an action."""

    button = "Use an item"
    verb = "Use it"
    thing: Annotated[Named, _USABLE]
    patient: Annotated[Named | None, Pick("crawler to use it on", _companions, bare=True, key="on")] = None

    def play(self, band: Band, dice: OwnDice) -> Events:
        game, who = band.game, self.character
        item = game[INVENTORY.of(who)][self.thing.id]
        require_standing(game, who)
        action = [an_action(game, who)] if band.fight else []
        if band.fight and not is_ready(game, who, self.thing):
            raise Refusal(f"In a fight only the Hotlist is in reach, and {self.thing} is not on it.")
        if not would_help(band, item, self.patient or who):
            raise Refusal(f"{self.thing} would do nothing just now.")
        yield ItemLost(character=who, thing=self.thing, how=Parting.USED)
        yield from action
        yield from _mend(game, dice, item, who, self.patient or who)
        yield from _blast(band, dice, item, who) if item.blast and band.fight else ()


def would_help(band: Band, item: Item, patient: Named) -> bool:
    game = band.game
    is_wanted = (item.heals and game[HB][patient.id].lack) or (item.mana and game[MANA][patient.id].lack)
    return bool(is_wanted or (item.blast and band.fight) or (item.cures and any(cure(game, patient))))


def _mend(game: Game, dice: OwnDice, item: Item, who: Named, patient: Named) -> Events:
    if item.heals:
        yield (rolled := DiceTossed(toss=toss(dice, plain_dice(item.heals))))
        yield from heal(game, patient, rolled.toss.total, who)
    if item.mana and game[MANA][patient.id].lack:
        yield ManaChanged(character=patient, mana=game[MANA][patient.id].plus(item.mana))
    yield from cure(game, patient) if item.cures else ()


def _blast(band: Band, dice: OwnDice, item: Item, who: Named) -> Events:
    yield (rolled := DiceTossed(toss=toss(dice, plain_dice(item.blast))))
    for named, mob in band.living.items():
        yield from hurt_mob(band, named, max(0, rolled.toss.total - mob.dr), who)
        if item.leaves and named in band.living:
            yield afflicted(named, item.leaves, who)
