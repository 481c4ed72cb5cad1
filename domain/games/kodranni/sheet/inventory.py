"""Armour, supplies and named items. There is no encumbrance, and a player's change is a request."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from domain.core.cast import (
    IN_STORY,
    CharacterEvent,
    Presence,
    acting,
    is_a_draft,
    is_storyteller,
    own_character,
    party_first,
    require,
)
from domain.core.commands import Command, Who
from domain.core.engine import Code, Collection, Context, Events, Frozen, Game, MissingField, Named, Refusal
from domain.core.fields import NAME_LENGTH, Number, Pick, Several, Text, among, never
from domain.core.wording import Option, counted, fold, listed

MOST_ITEMS = 200
MOST_OF_A_THING = 9999


class ArmourKind(StrEnum):
    NONE = "none"
    LIGHT = "light"
    HEAVY = "heavy"


class Supply(StrEnum):
    FOOD = "food"
    WATER = "water"


class Armour(Frozen):
    kind: ArmourKind = ArmourKind.NONE
    donned: bool = False

    @property
    def protection(self) -> int:
        return list(ArmourKind).index(self.kind) + 1 if self.donned else 1

    def __str__(self) -> str:
        if self.kind is ArmourKind.NONE:
            return "no armour"
        return f"{self.kind} armour, {'donned' if self.donned else 'not donned'}"


class Item(Frozen):
    name: str
    count: int = 1
    note: str = ""

    def __str__(self) -> str:
        return self.name if self.count == 1 else f"{self.name} ×{self.count}"


ARMOUR = Collection("armour", int, Armour, Armour())
SUPPLIES = Collection("supplies", Supply, int, 0)
ITEMS = Collection("items", str, Item)


class ArmourChanged(CharacterEvent, topic="kodranni.armour-changed.1"):
    before: Armour
    after: Armour

    def evolve(self, game: Game) -> None:
        game[ARMOUR][self.character.id] = self.after

    def told(self) -> str:
        return f"{self.character}’s armour: before, {self.before}; after, {self.after}."


class SupplyChanged(CharacterEvent, topic="kodranni.supply-changed.1"):
    supply: Supply
    before: int
    after: int

    def evolve(self, game: Game) -> None:
        game[SUPPLIES.of(self.character)][self.supply] = self.after

    def told(self) -> str:
        return f"{self.character}’s {self.supply} goes from {self.before} to {counted(self.after, 'day')}."


class RationsUsed(CharacterEvent, topic="kodranni.rations-used.1"):
    left: dict[Supply, int]
    lacks: tuple[Supply, ...]
    """What there was none of."""

    def evolve(self, game: Game) -> None:
        game[SUPPLIES.of(self.character)].update(self.left)

    def told(self) -> str:
        left = listed(f"{counted(days, 'day')} of {supply}" for supply, days in self.left.items())
        parts = [self.lacks and f"goes without {listed(self.lacks, 'or')}", left and f"has {left} left"]
        return f"{self.character} {', and '.join(map(str, filter(None, parts)))}."


def rations_for(game: Game, character: Named) -> RationsUsed:
    """A day of food and of water, as far as the character has them."""
    held = game[SUPPLIES.of(character)]
    left = {supply: held[supply] - 1 for supply in Supply if held[supply]}
    return RationsUsed(character=character, left=left, lacks=tuple(each for each in Supply if each not in left))


class ItemChanged(CharacterEvent, topic="kodranni.item-changed.1"):
    item: Item
    """As it is afterwards. At a count of 0 it is gone."""
    before: int

    def evolve(self, game: Game) -> None:
        items = game[ITEMS.of(self.character)]
        if self.item.count:
            items[fold(self.item.name)] = self.item
        else:
            del items[fold(self.item.name)]

    def told(self) -> str:
        verb = "gains" if self.item.count > self.before else "gives up"
        moved, left = abs(self.item.count - self.before), self.item.count
        how_many, rest = f" ×{moved}" if moved > 1 else "", f", and now has {left}" if left and self.before else ""
        return f"{self.character} {verb} {self.item.name}{how_many}{rest}."


def add_item(game: Game, character: Named, item: Item) -> ItemChanged:
    items = game[ITEMS.of(character)]
    held = items.get(fold(item.name), item.model_copy(update={"count": 0}))
    if not held.count and len(items) >= MOST_ITEMS:
        raise Refusal(f"{character} has {MOST_ITEMS} items, the most that a sheet holds.", code=Code.LIMIT)
    if held.count + item.count > MOST_OF_A_THING:
        raise Refusal(f"A sheet counts at most {MOST_OF_A_THING:,} of one item.", code=Code.LIMIT)
    after = Item(name=held.name, count=held.count + item.count, note=item.note or held.note)
    return ItemChanged(character=character, item=after, before=held.count)


class InventoryCommand(Command):
    character: Annotated[Named, acting(*IN_STORY)]

    def needs_no_approval(self, context: Context) -> bool:
        """The Storyteller approves a draft's belongings by finalising it."""
        return is_a_draft(context.game, self.character)


def _items(context: Context) -> Sequence[Option[str]]:
    items = context.game[ITEMS.of(context.given["character"])].values() if "character" in context.given else ()
    return [Option(item.name, item.name, f"×{item.count}" if item.count > 1 else "") for item in items]


_COUNT = Number("How many", 1, MOST_OF_A_THING, usual=lambda context: range(1, 11))


class AddItem(InventoryCommand, command="item add", who=Who.BY_REQUEST, example="item add Boar spear"):
    """Add a named item."""

    item: Annotated[str, Text("Item", if_missing="Name the item.", length=NAME_LENGTH, bare=True, key="name")]
    count: Annotated[int, _COUNT] = 1
    note: Annotated[str, Text("Note")] = ""

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, *IN_STORY)
        yield add_item(context.game, self.character, Item(name=self.item, count=self.count, note=self.note))


class RemoveItem(InventoryCommand, command="item remove", who=Who.BY_REQUEST, example="item remove Boar spear"):
    """Remove a named item."""

    item: Annotated[str, Pick("carried item", _items, bare=True, key="name")]
    count: Annotated[int, _COUNT] = 1

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, *IN_STORY)
        held = context.game[ITEMS.of(self.character)][fold(self.item)]
        if self.count > held.count:
            raise Refusal(f"{self.character} has {held.count} of {held.name}, not {self.count}.")
        after = held.model_copy(update={"count": held.count - self.count})
        yield ItemChanged(character=self.character, item=after, before=held.count)


_WORN = (
    Option(True, "donned", aliases=("don", "on", "yes", "true", "worn")),
    Option(False, "doffed", aliases=("doff", "off", "no", "false")),
)


class ChangeArmour(
    InventoryCommand, command="armour", who=Who.BY_REQUEST, example="armour light donned", aliases=("armor",)
):
    """Change armour, or don or doff it. New armour is donned unless you say otherwise."""

    kind: Annotated[ArmourKind | None, Pick("kind of armour", among(ArmourKind), bare=True)] = None
    donned: Annotated[bool | None, Pick("armour state (donned or doffed)", lambda context: _WORN, bare=True)] = None

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, *IN_STORY)
        before = context.game[ARMOUR][self.character.id]
        if self.kind is None and (self.donned is None or before.kind is ArmourKind.NONE):
            raise MissingField("kind", f"{self.character} has {before}. Choose none, light or heavy.")
        kind = self.kind or before.kind
        after = Armour(kind=kind, donned=kind is not ArmourKind.NONE and self.donned is not False)
        if after == before:
            raise Refusal(f"{self.character} already has {before}.")
        yield ArmourChanged(character=self.character, before=before, after=after)


def _days(supply: Supply) -> Number:
    usual = (1, 2, 3, 5, 7, 14, -1, -2, -3)
    return Number(f"Days of {supply} to add", -MOST_OF_A_THING, MOST_OF_A_THING, usual=lambda context: usual)


def _own_unless_others(context: Context) -> Named | None:
    return None if "others" in context.given else own_character(context)


def _may_name_others(context: Context) -> bool:
    return is_storyteller(context) and "as" not in context.stated


class Restock(Command, command="restock", who=Who.BY_REQUEST, example="restock food:3 water:2"):
    """Add days of food and water, for yourself, or with for: to several or all. A negative number uses them up."""

    others: Annotated[tuple[Named, ...], Several("character", party_first, key="for", when=_may_name_others)] = ()
    character: Annotated[Named | None, replace(acting(*IN_STORY), suggest=_own_unless_others, when=never)] = None
    food: Annotated[int, _days(Supply.FOOD)] = 0
    water: Annotated[int, _days(Supply.WATER)] = 0

    def needs_no_approval(self, context: Context) -> bool:
        return not self.others and bool(self.character) and is_a_draft(context.game, self.character)

    def decide(self, context: Context) -> Events:
        everyone = self.others or tuple(filter(None, [self.character]))
        if not everyone:
            raise MissingField("for", "Choose whom to restock.")
        if not (self.food or self.water):
            raise MissingField("food", "Say how many days of food or water to add.")
        for who in everyone:
            # A draft's belongings are private, and cannot share a card with others'.
            require(context.game, who, *(IN_STORY if not self.others else [Presence.PLAYING]))
            yield from self._restock(context.game, who)

    def _restock(self, game: Game, who: Named) -> Events:
        for supply, days in ((Supply.FOOD, self.food), (Supply.WATER, self.water)):
            before = game[SUPPLIES.of(who)][supply]
            if not 0 <= before + days <= MOST_OF_A_THING:
                held = f"{who} has {counted(before, 'day')} of {supply}"
                raise Refusal(f"{held}, and it must stay within 0 and {MOST_OF_A_THING:,}.")
            if days:
                yield SupplyChanged(character=who, supply=supply, before=before, after=before + days)
