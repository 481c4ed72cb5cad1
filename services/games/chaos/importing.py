"""The events that add a snapshot's characters and world to a game of The Chaos. The scene and the job stay behind."""

from domain.core.campaign import Imported
from domain.core.cast import Entered, Presence
from domain.core.casting import RetirementSet
from domain.core.engine import Events, Game, Named, Refusal
from domain.core.fields import clean
from domain.core.wording import Option, by_name
from domain.games.chaos.adventure.keep import KEEP, KeepNamed
from domain.games.chaos.adventure.wounds import Died
from domain.games.chaos.core.gear import MOST_GEAR, Item, armour_of, gain, weapon_of
from domain.games.chaos.core.sheets import TRAIT_NAMES, Health, Origin, SheetWritten, Trait, silver_changed
from domain.games.chaos.core.world import Lore, Noted, note
from domain.tools.world.keeping import check_room
from projections.games.chaos.snapshot import ChaosSheet, ChaosSnapshot
from projections.public import imported_cast

USUAL_TRAIT = 10
USUAL_HEALTH = 7

_TRAITS = [Option(trait, trait, aliases=TRAIT_NAMES[trait]) for trait in Trait]


def import_events(game: Game, snapshot: ChaosSnapshot) -> Events:
    world = [(kind, line) for kind, lines in snapshot.world.items() for line in lines]
    if not (snapshot.characters or world):
        raise Refusal("The snapshot holds no characters, people, places or threads.")
    check_room(game, len(world))
    yield Imported(characters=len(snapshot.characters))
    if snapshot.keep and not game[KEEP]:
        yield KeepNamed(name=snapshot.keep)
    yield from imported_cast(game, snapshot.characters, _character)
    for kind, line in world:
        ending = line.ending if line.closed else None
        lore = Lore(kind=kind, name=line.name, note=line.note, region=line.region, ending=ending)
        yield from [Noted(subject=game.new(lore.name), lore=lore)] if line.closed else note(game, lore)


def _health(sheet: ChaosSheet) -> Health:
    current, most = sheet.health.current, sheet.health.max
    most = max(current or 0, USUAL_HEALTH) if most is None else most
    health = Health(current=most if current is None else current, most=most)
    if health.current > health.most:
        raise Refusal(f"Health is {health}, which is more than all of it.")
    if sheet.status != "dead" and not health.current:
        raise Refusal("A living character has at least 1 Health.")
    return health


def _character(game: Game, who: Named, sheet: ChaosSheet) -> Events:
    traits = dict.fromkeys(Trait, USUAL_TRAIT) | dict(by_name(sheet.traits, _TRAITS, "Trait"))
    origin = Origin(archetype=sheet.archetype, career=sheet.career, trouble=clean(sheet.trouble))
    yield Entered(character=who, presence=Presence.PLAYING)
    yield SheetWritten(
        character=who, origin=origin, traits=tuple(traits.items()), health=_health(sheet), shaken=sheet.shaken or None
    )
    if sheet.silver:
        yield silver_changed(game, who, sheet.silver)
    yield from _gear(game, who, sheet)
    if sheet.status == "retired":
        yield RetirementSet(character=who, retired=True)
    if sheet.status == "dead":
        yield Died(character=who, cause=sheet.epitaph)


def _gear(game: Game, who: Named, sheet: ChaosSheet) -> Events:
    """A sheet may give its weapon and armour as bare numbers."""
    items = [line.item.model_copy(update={"text": clean(line.text)}) for line in sheet.gear]
    if sheet.weapon and all(item.weapon != sheet.weapon for item in items):
        items.append(Item(name="Weapon", weapon=sheet.weapon))
    if sheet.armour and all(item.armour != sheet.armour for item in items):
        items.append(Item(name="Armour", armour=sheet.armour))
    if len(items) > MOST_GEAR:
        raise Refusal(f"A character carries at most {MOST_GEAR} things.")
    for item in items:
        yield from gain(game, who, item)
    for figure, stated, best in (("weapon", sheet.weapon, weapon_of), ("armour", sheet.armour, armour_of)):
        if figure in sheet.model_fields_set and stated != best(game, who):
            raise Refusal(f"The {figure} is {stated}, and the gear makes it {best(game, who)}.")
