"""What a crawler carries. All of it is in the Deep Inventory, until it is put on the Hotlist or worn."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum

from domain.core.cast import CharacterEvent
from domain.core.engine import Code, Collection, Events, Frozen, Game, Named, Refusal
from domain.core.wording import Option
from domain.games.crawler.core.stats import Ailment, Attack, Boons

MOST_ITEMS = 500
HIGHEST_WORTH = 100_000


class Berth(StrEnum):
    HOTLIST = "hotlist"
    HEAD = "head"
    TORSO = "torso"
    ARMS = "arms"
    HANDS = "hands"
    LEGS = "legs"
    FEET = "feet"
    ACCESSORY = "accessory"

    @property
    def room(self) -> int:
        return {Berth.HOTLIST: 10, Berth.ACCESSORY: 3}.get(self, 1)


class Item(Frozen):
    name: str
    text: str = ""
    berth: Berth = Berth.HOTLIST
    boons: Boons = Boons()
    attack: Attack | None = None
    heals: str = ""
    mana: int = 0
    blast: str = ""
    """Damage to every mob."""
    leaves: Ailment | None = None
    cures: bool = False
    worth: int = 0

    @property
    def is_consumable(self) -> bool:
        return bool(self.heals or self.mana or self.blast or self.cures)

    @property
    def uses(self) -> str:
        parts = [
            self.berth if self.berth is not Berth.HOTLIST else "",
            str(self.boons),
            self.attack.brief if self.attack else "",
            self.heals and f"heals {self.heals}",
            f"restores {self.mana} mana" if self.mana else "",
            self.blast and f"{self.blast} to every mob",
            f"leaves them {self.leaves}" if self.leaves else "",
            "ends ongoing effects" if self.cures else "",
        ]
        return ", ".join(filter(None, parts)) or (f"worth {self.worth} gold" if self.worth else "")

    def __str__(self) -> str:
        return f"{self.name} ({self.uses})" if self.uses else self.name


INVENTORY = Collection("crawler-inventory", int, Item)
READY = Collection("crawler-ready", Berth, tuple[int, ...], ())


def carried(game: Game, who: Named) -> list[tuple[Named, Item]]:
    return [(Named(each, item.name), item) for each, item in game[INVENTORY.of(who)].items()]


def is_ready(game: Game, who: Named, thing: Named) -> bool:
    return thing.id in game[READY.of(who)][game[INVENTORY.of(who)][thing.id].berth]


def held_in(game: Game, who: Named, *berths: Berth) -> list[tuple[Named, Item]]:
    items, ready = game[INVENTORY.of(who)], game[READY.of(who)]
    return [(Named(each, items[each].name), items[each]) for berth in berths for each in ready[berth]]


def options_among(things: Iterable[tuple[Named, Item]]) -> Sequence[Option[Named]]:
    """Of several with one name, the first is offered, so that the name is never ambiguous."""
    first: dict[str, Named] = {}
    return [Option(t, t.name, item.uses, offered=first.setdefault(t.name, t) == t) for t, item in things]


class ItemGained(CharacterEvent, topic="crawler.item-gained.1"):
    thing: Named
    item: Item
    is_told: bool = True

    def evolve(self, game: Game) -> None:
        game[INVENTORY.of(self.character)][self.thing.id] = self.item

    def told(self) -> str:
        return f"{self.character} gets {self.item}." if self.is_told else ""


class Parting(StrEnum):
    DROPPED = "drops"
    USED = "uses"
    GIVEN = "hands over"
    SOLD = "sells"


class ItemLost(CharacterEvent, topic="crawler.item-lost.1"):
    thing: Named
    how: Parting

    def evolve(self, game: Game) -> None:
        if is_ready(game, self.character, self.thing):
            _stow(game, self.character, self.thing)
        del game[INVENTORY.of(self.character)][self.thing.id]

    def told(self) -> str:
        return f"{self.character} {self.how} {self.thing}."


class ItemStowed(CharacterEvent, topic="crawler.item-stowed.1"):
    thing: Named

    def evolve(self, game: Game) -> None:
        _stow(game, self.character, self.thing)

    def told(self) -> str:
        return f"{self.thing} goes into the Deep Inventory."


class ItemReadied(CharacterEvent, topic="crawler.item-readied.1"):
    thing: Named
    berth: Berth
    is_told: bool = True

    def evolve(self, game: Game) -> None:
        game[INVENTORY.of(self.character)].depends_on(self.thing.id)
        game[READY.of(self.character)][self.berth] += (self.thing.id,)

    def told(self) -> str:
        where = "on the Hotlist" if self.berth is Berth.HOTLIST else "on"
        return f"{self.character} puts {self.thing} {where}." if self.is_told else ""


def _stow(game: Game, who: Named, thing: Named) -> None:
    berth, ready = game[INVENTORY.of(who)][thing.id].berth, game[READY.of(who)]
    ready[berth] = tuple(each for each in ready[berth] if each != thing.id)


def gain(game: Game, who: Named, item: Item, thing: Named | None = None, *, is_told: bool = True) -> ItemGained:
    if len(game[INVENTORY.of(who)]) >= MOST_ITEMS:
        raise Refusal(f"{who} carries {MOST_ITEMS} things, which is the most. Drop one first.", code=Code.LIMIT)
    return ItemGained(character=who, thing=thing or game.new(item.name), item=item, is_told=is_told)


def has_room(game: Game, who: Named, berth: Berth) -> bool:
    return len(game[READY.of(who)][berth]) < berth.room


def issue(game: Game, who: Named, item: Item, *, is_readied: bool = True) -> Events:
    """For a new sheet, whose card need not list each thing."""
    yield (gained := gain(game, who, item, is_told=False))
    if is_readied and has_room(game, who, item.berth):
        yield ItemReadied(character=who, thing=gained.thing, berth=item.berth, is_told=False)


def worn(game: Game, who: Named) -> Iterator[Item]:
    return (item for _, item in held_in(game, who, *(each for each in Berth if each is not Berth.HOTLIST)))
