"""Silver, and what it buys."""

from collections.abc import Sequence
from typing import Annotated

from domain.core.cast import Presence, require
from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Events, Game, Named, Refusal
from domain.core.fields import NAME, Number, Pick, Text, among, on_or_off
from domain.core.wording import Option
from domain.games.chaos.adventure.keep import require_the_keep
from domain.games.chaos.adventure.succession import trouble_of
from domain.games.chaos.core.cards import NUMBERS, Tag, read_card
from domain.games.chaos.core.chance import Chance
from domain.games.chaos.core.gear import GEAR, MOST_GEAR, GearLost, Item, gain, has_room, item_on, own_gear
from domain.games.chaos.core.scenes import Narrated
from domain.games.chaos.core.sheets import (
    MOST_SILVER,
    ORIGINS,
    SILVER,
    TRAIT_NAMES,
    SheetWritten,
    Trait,
    silver_changed,
)
from domain.games.chaos.core.tables import Table, lines_of
from domain.games.chaos.core.turns import Deed, Doing
from domain.games.chaos.core.world import close_thread
from domain.tools.solo import HERO

PRICE_OF_PEACE = 250


def wares(game: Game) -> dict[str, Item]:
    return {item.name: item for item in map(item_on, map(read_card, lines_of(game, Table.WARES)))}


def fetches(item: Item) -> int:
    return item.worth // 2


def _ware_options(context: Context) -> Sequence[Option[str]]:
    notes = {name: (f"{item.worth} silver", item.uses) for name, item in wares(context.game).items()}
    return [Option(name, name, " · ".join(filter(None, note))) for name, note in notes.items()]


def _pay(game: Game, who: Named, price: int) -> Events:
    if (purse := game[SILVER][who.id]) < price:
        raise Refusal(f"That takes {price} silver, and {who} has {purse}.")
    if price:
        yield silver_changed(game, who, -price)


def _require_room(game: Game, who: Named) -> None:
    if not has_room(game, who):
        raise Refusal(f"{who} carries {MOST_GEAR} things already. Sell or drop one first.", code=Code.LIMIT)


class Buy(Deed, command="gear buy", example="buy Lantern", aliases=("buy",)):
    """Buy something at the market."""

    button = "Buy"
    verb = "Buy it"
    ware: Annotated[str, Pick("ware", _ware_options, bare=True, key="item")]

    def play(self, chance: Chance) -> Events:
        game, who, item = chance.game, self.character, wares(chance.game)[self.ware]
        require_the_keep(game)
        _require_room(game, who)
        yield self.doing(Doing.BUY)
        yield from gain(game, who, item)
        yield from _pay(game, who, item.worth)


_SALEABLE = own_gear(
    "thing to sell",
    lambda item: f"{fetches(item)} silver" if fetches(item) else "",
    "You carry nothing that would sell.",
)


class Sell(Deed, command="gear sell", example="sell Bandages", aliases=("sell",)):
    """Sell something, for half of what it is worth."""

    button = "Sell"
    verb = "Sell it"
    thing: Annotated[Named, _SALEABLE]

    def play(self, chance: Chance) -> Events:
        game, who = chance.game, self.character
        require_the_keep(game)
        if not (price := fetches(game[GEAR.of(who)][self.thing.id])):
            raise Refusal(f"Nobody will pay for {self.thing}. “gear drop” gets rid of it.")
        yield self.doing(Doing.SELL)
        yield GearLost(character=who, thing=self.thing)
        yield silver_changed(game, who, price)


class Settle(Deed, command="settle"):
    """Pay 250 silver to be rid of your trouble."""

    button = "Settle your trouble"

    def play(self, chance: Chance) -> Events:
        game, who, origin = chance.game, self.character, chance.game[ORIGINS][self.character.id]
        require_the_keep(game)
        if not origin.trouble:
            raise Refusal(f"{who} has no trouble to settle.")
        yield self.doing(Doing.SETTLE)
        yield from _pay(game, who, PRICE_OF_PEACE)
        yield Narrated(text="It takes all afternoon to count. Afterwards you hardly know how to stand.")
        yield SheetWritten(character=who, origin=origin.model_copy(update={"trouble": ""}))
        yield from close_thread(game, trouble_of(who), "It is paid in full.")


class _Upkeep(Command):
    character: Annotated[Named, HERO]

    def living(self, context: Context) -> Named:
        require(context.game, self.character, Presence.PLAYING)
        return self.character


def _figure(tag: Tag) -> Number:
    return Number(tag.title(), NUMBERS[tag][0], NUMBERS[tag][-1])


class AddGear(_Upkeep, command="gear add", who=Who.BY_REQUEST, example="gear add Boar spear weapon:1"):
    """Gain something that the story has given you."""

    button = "Add gear"
    called: Annotated[str, NAME]
    weapon: Annotated[int | None, _figure(Tag.WEAPON)] = None
    armour: Annotated[int, _figure(Tag.ARMOUR)] = 0
    aids: Annotated[Trait | None, Pick("Trait that it aids", among(Trait, TRAIT_NAMES), seldom=True)] = None
    heals: Annotated[bool, Pick("It heals", on_or_off, seldom=True)] = False
    light: Annotated[bool, Pick("It gives light", on_or_off, seldom=True)] = False
    worth: Annotated[int, Number("Worth", 0, NUMBERS[Tag.WORTH][-1], usual=lambda context: (10, 25, 50, 100))] = 0
    text: Annotated[str, Text("Note", key="note")] = ""

    def decide(self, context: Context) -> Events:
        _require_room(context.game, who := self.living(context))
        yield from gain(context.game, who, Item(name=self.called, **vars(self)))


class DropGear(_Upkeep, command="gear drop", example="gear drop Bandages", aliases=("gear remove",)):
    """Lose something, or leave it behind."""

    button = "Drop gear"
    thing: Annotated[Named, own_gear("thing", lambda item: item.uses or "gear", "You carry nothing.")]

    def decide(self, context: Context) -> Events:
        yield GearLost(character=self.living(context), thing=self.thing)


_AMOUNT = Number("Silver", -MOST_SILVER, MOST_SILVER, bare=True, usual=lambda context: (-20, -10, -5, 5, 10, 20, 300))


class ChangeSilver(_Upkeep, command="silver", who=Who.BY_REQUEST, example="silver -5"):
    """Gain or spend silver. Spending needs no approval."""

    button = "Gain or spend silver"
    amount: Annotated[int, _AMOUNT]

    def needs_no_approval(self, context: Context) -> bool:
        return self.amount < 0

    def decide(self, context: Context) -> Events:
        game, who = context.game, self.living(context)
        if self.amount <= 0:
            yield from _pay(game, who, -self.amount)
        elif game[SILVER][who.id] + self.amount > MOST_SILVER:
            raise Refusal(f"A purse holds at most {MOST_SILVER:,} silver.", code=Code.LIMIT)
        else:
            yield silver_changed(game, who, self.amount)
