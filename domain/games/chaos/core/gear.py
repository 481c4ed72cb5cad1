"""What a character carries. Of their weapons and their armour, only the best counts."""

from collections.abc import Callable, Iterator, Sequence

from domain.core.cast import CharacterEvent
from domain.core.engine import Collection, Context, Events, Frozen, Game, Named
from domain.core.fields import Pick
from domain.core.wording import Option, signed
from domain.games.chaos.core.cards import Card, Tag
from domain.games.chaos.core.sheets import Trait

MOST_GEAR = 25


class Item(Frozen):
    name: str
    text: str = ""
    weapon: int | None = None
    armour: int = 0
    aids: Trait | None = None
    heals: bool = False
    light: bool = False
    worth: int = 0

    @property
    def uses(self) -> str:
        uses = {
            f"weapon {signed(self.weapon or 0)}": self.weapon is not None,
            f"armour {self.armour}": self.armour,
            f"{self.aids} +1": self.aids,
            "heals": self.heals,
            "light": self.light,
        }
        return ", ".join(use for use, has_it in uses.items() if has_it)

    def __str__(self) -> str:
        return f"{self.name} ({self.uses})" if self.uses else self.name


GEAR = Collection("chaos-gear", int, Item)


def trait_on(card: Card) -> Trait | None:
    return next((trait for trait in Trait if Tag(trait.lower()) in card.tags), None)


def item_on(card: Card) -> Item:
    tags = card.tags
    return Item(
        name=card.name,
        text=card.text,
        weapon=tags.get(Tag.WEAPON),
        armour=tags.get(Tag.ARMOUR, 0),
        aids=trait_on(card),
        heals=Tag.HEALS in tags,
        light=Tag.LIGHT in tags,
        worth=tags.get(Tag.WORTH, 0),
    )


def gear_of(game: Game, who: Named) -> list[Item]:
    return list(game[GEAR.of(who)].values())


def weapon_of(game: Game, who: Named) -> int:
    return max((item.weapon for item in gear_of(game, who) if item.weapon is not None), default=0)


def armour_of(game: Game, who: Named) -> int:
    return max((item.armour for item in gear_of(game, who)), default=0)


def has_room(game: Game, who: Named) -> bool:
    return len(game[GEAR.of(who)]) < MOST_GEAR


class GearGained(CharacterEvent, topic="chaos.gear-gained.1"):
    thing: Named
    item: Item

    def evolve(self, game: Game) -> None:
        game[GEAR.of(self.character)][self.thing.id] = self.item

    def told(self) -> str:
        return f"{self.character} now carries: {self.item}. {self.item.text}".strip()


class GearLost(CharacterEvent, topic="chaos.gear-lost.1"):
    thing: Named

    def evolve(self, game: Game) -> None:
        del game[GEAR.of(self.character)][self.thing.id]

    def told(self) -> str:
        return f"{self.character} no longer carries: {self.thing}."


def gain(game: Game, who: Named, item: Item) -> Events:
    """A find that there is no room for is left where it lies."""
    if has_room(game, who):
        yield GearGained(character=who, thing=game.new(item.name), item=item)


def carried(game: Game, who: Named) -> Iterator[tuple[Named, Item]]:
    return ((Named(thing, item.name), item) for thing, item in game[GEAR.of(who)].items())


def own_gear(label: str, note: Callable[[Item], str], if_none: str) -> Pick:
    """A menu offers each thing that has a note. Of two alike, a name means the first."""

    def options(context: Context) -> Sequence[Option[Named]]:
        things = list(carried(context.game, context.given["character"])) if "character" in context.given else []
        firsts = {item.name: thing for thing, item in reversed(things)}.values()
        return [Option(t, item.name, note(item), offered=t in firsts and bool(note(item))) for t, item in things]

    return Pick(label, options, bare=True, key="item", if_no_options=if_none)
