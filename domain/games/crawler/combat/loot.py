"""Loot lies where it dropped. It is locked until the fight ends, and the first taker has it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from domain.core.cast import CharacterEvent
from domain.core.commands import Who
from domain.core.engine import Code, Context, Event, Events, Game, MissingField, Named, Refusal
from domain.core.fields import Pick, Several, on_or_off
from domain.core.wording import Option, fold, listed
from domain.games.crawler.character.inventory import ItemForm, ready
from domain.games.crawler.core.bands import FIGHTS, Band, band_attended, loot_in
from domain.games.crawler.core.items import Item, gain, options_among
from domain.games.crawler.core.sheets import require_standing
from domain.games.crawler.core.turns import Deed
from domain.tools.free_dice.own_dice import OwnDice

MOST_LOOT = 24
LOCKED = "The loot is locked. Defeat all enemies to claim it, or end the fight with “endcombat”."


class LootDropped(Event, topic="crawler.loot-dropped.1"):
    scene: int
    things: tuple[Named, ...]
    items: tuple[Item, ...]
    is_told: bool = True

    def evolve(self, game: Game) -> None:
        game[loot_in(self.scene)].update(zip((thing.id for thing in self.things), self.items, strict=True))

    def told(self) -> str:
        return f"There is loot: {listed(self.items)}." if self.is_told else ""


class LootLeft(Event, topic="crawler.loot-left.1"):
    scene: int
    things: tuple[Named, ...]

    def evolve(self, game: Game) -> None:
        for thing in self.things:
            del game[loot_in(self.scene)][thing.id]

    def told(self) -> str:
        return f"Left behind: {listed(self.things, most=5)}."


class LootTaken(CharacterEvent, topic="crawler.loot-taken.1"):
    scene: int
    thing: Named
    item: Item

    def evolve(self, game: Game) -> None:
        game[FIGHTS].depends_on(self.scene)
        del game[loot_in(self.scene)][self.thing.id]

    def told(self) -> str:
        return f"{self.character} picks up {self.item}."


def drop(band: Band, items: Iterable[Item]) -> Events:
    """A fight's own card lists its loot. Past the limit, the oldest is lost in the heap."""
    if not (items := tuple(items)):
        return
    if buried := band.loot[: max(0, len(band.loot) + len(items) - MOST_LOOT)]:
        yield LootLeft(scene=band.scene, things=tuple(thing for thing, _ in buried))
    things = tuple(band.game.new(item.name) for item in items)
    yield LootDropped(scene=band.scene, things=things, items=items, is_told=not band.fight)


def leave_loot(band: Band) -> Iterator[LootLeft]:
    if band.loot:
        yield LootLeft(scene=band.scene, things=tuple(thing for thing, _ in band.loot))


class _Lying(Several):
    """Here "all" means each of several that share a name, too."""

    def read(self, text: str, context: Context) -> tuple[Named, ...]:
        if fold(text) in ("all", "everything"):
            return tuple(thing for thing, _ in band_attended(context).loot)
        if re.fullmatch(r"~\d+", text) and not self.fits(text, context):
            raise Refusal("That has been taken already.", code=Code.STALE)
        return super().read(text, context)


def _lying(context: Context) -> Sequence[Option[Named]]:
    return options_among(band_attended(context).loot)


class TakeLoot(Deed, command="loot take", example="loot take Potion", aliases=("take", "loot")):
    """Pick up loot, once the fight is over. It goes into your Deep Inventory."""

    button = "Pick up loot"
    verb = "Pick it up"
    things: Annotated[
        tuple[Named, ...], _Lying("loot", _lying, bare=True, key="item", if_no_options="There is no loot here.")
    ]
    is_readied: Annotated[bool, Pick("Wear it, or put it on the Hotlist", on_or_off, key="equip")] = False

    def play(self, band: Band, dice: OwnDice) -> Events:
        band.require_peace(LOCKED)
        require_standing(band.game, self.character)
        if not self.things:
            raise MissingField("item", "Choose what to pick up.") if band.loot else Refusal("There is no loot here.")
        for thing, item in band.loot:
            if thing in self.things:
                yield LootTaken(character=self.character, scene=band.scene, thing=thing, item=item)
                yield gain(band.game, self.character, item, thing, is_told=False)
                yield from ready(band.game, self.character, thing) if self.is_readied else ()


class AddLoot(ItemForm, command="loot add", who=Who.STORYTELLER, example="loot add Rusty key"):
    """Drop an item for the party: one of the built-in ones by its name, or one of your own."""

    button = "Drop loot"

    def decide(self, context: Context) -> Events:
        band, item = band_attended(context), self.item(context.game)
        if len(band.loot) >= MOST_LOOT:
            raise Refusal(f"At most {MOST_LOOT} things lie about at once.", code=Code.LIMIT)
        yield LootDropped(scene=band.scene, things=(context.game.new(item.name),), items=(item,))
