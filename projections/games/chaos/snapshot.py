"""The public snapshot of a game of The Chaos: every sheet, the scene and the world. It leaves out what lies ahead."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from domain.core.cast import PRESENCE, Presence
from domain.core.engine import Game, Named
from domain.core.fields import NOTE_LENGTH
from domain.core.wording import clipped
from domain.core.wording.prose import without_spoilers
from domain.games.chaos.adventure.encounters import Encounter, encounter_in
from domain.games.chaos.adventure.keep import KEEP
from domain.games.chaos.adventure.standing import mood_of
from domain.games.chaos.adventure.watches import WATCHES
from domain.games.chaos.adventure.wounds import EPITAPHS
from domain.games.chaos.core.cards import NUMBERS, Tag
from domain.games.chaos.core.clock import CLOCK, day_of, time_of_day
from domain.games.chaos.core.gear import MOST_GEAR, Item, armour_of, gear_of, weapon_of
from domain.games.chaos.core.scenes import SCENE
from domain.games.chaos.core.sheets import (
    HEALTH,
    HIGHEST_HEALTH,
    HIGHEST_TRAIT,
    MOST_SILVER,
    ORIGINS,
    SHAKEN,
    SILVER,
    TRAITS,
    Trait,
)
from domain.games.chaos.core.world import Region, lore_of, region_of
from domain.tools.world.entries import MOST_ENTRIES, Kind
from projections.public import (
    Folded,
    Name,
    Note,
    Portrayed,
    Public,
    Snapshot,
    Title,
    heading_of,
    if_any,
    page_names,
    portrayal_of,
    public_cast,
)

Weapon = Annotated[int, Field(ge=NUMBERS[Tag.WEAPON][0], le=NUMBERS[Tag.WEAPON][-1])]
Armour = Annotated[int, Field(ge=0, le=NUMBERS[Tag.ARMOUR][-1])]
Status = Literal["active", "retired", "dead"]

STATUS: dict[Presence, Status] = {Presence.PLAYING: "active", Presence.RETIRED: "retired", Presence.DEAD: "dead"}


class HealthLine(Public):
    current: int | None = Field(default=None, ge=0, le=HIGHEST_HEALTH)
    max: int | None = Field(default=None, ge=0, le=HIGHEST_HEALTH)


class GearLine(Public):
    name: Name
    text: str = if_any("")
    weapon: Weapon | None = if_any(None)
    armour: Armour = if_any(0)
    aids: Annotated[Trait, BeforeValidator(lambda name: str(name).strip().upper())] | None = if_any(None)
    heals: bool = if_any(False)
    light: bool = if_any(False)
    worth: Annotated[int, Field(ge=0, le=NUMBERS[Tag.WORTH][-1])] = if_any(0)

    @property
    def item(self) -> Item:
        return Item(**dict(self))


class ChaosSheet(Portrayed):
    status: Annotated[Status, Folded] = "active"
    archetype: Name = if_any("")
    career: Name = if_any("")
    trouble: str = if_any("")
    epitaph: Title = if_any("")
    traits: dict[str, Annotated[int, Field(ge=1, le=HIGHEST_TRAIT)]] = {}
    health: HealthLine = HealthLine()
    silver: int = Field(default=0, ge=0, le=MOST_SILVER)
    weapon: Weapon = 0
    armour: Armour = 0
    shaken: bool = False
    gear: list[GearLine] = Field(default=[], max_length=MOST_GEAR)


class LoreLine(Public):
    name: Title
    note: Note = ""
    region: Annotated[Region, BeforeValidator(lambda name: str(name).strip().title())] = Region.KEEP
    closed: bool = if_any(False)
    ending: Note = if_any("")


class SceneLine(Public):
    place: str = ""
    text: str = ""
    mood: str = ""
    safe: bool = True
    dark: bool = False


class EncounterLine(Public):
    creature: str
    health: HealthLine
    grit: int
    distance: int
    round: int
    wavering: bool


class ChaosSnapshot(Snapshot):
    keep: Name = if_any("")
    day: int = 1
    time: str = ""
    watch: int = 0
    scene: SceneLine = SceneLine()
    encounter: EncounterLine | None = None
    characters: list[ChaosSheet] = []
    people: list[LoreLine] = Field(default=[], max_length=MOST_ENTRIES)
    places: list[LoreLine] = Field(default=[], max_length=MOST_ENTRIES)
    threads: list[LoreLine] = Field(default=[], max_length=MOST_ENTRIES)

    @property
    def world(self) -> dict[Kind, list[LoreLine]]:
        return {Kind.PERSON: self.people, Kind.PLACE: self.places, Kind.THREAD: self.threads}


def sheet_of(game: Game, who: Named, page: str = "") -> ChaosSheet:
    health, origin = game[HEALTH][who.id], game[ORIGINS][who.id]
    return ChaosSheet(
        **portrayal_of(game, who, page),
        status=STATUS[game[PRESENCE][who.id]],
        archetype=origin.archetype,
        career=origin.career,
        trouble=origin.trouble,
        epitaph=game[EPITAPHS][who.id],
        traits={trait: game[TRAITS.of(who)][trait] for trait in Trait},
        health=HealthLine(current=health.current, max=health.most),
        silver=game[SILVER][who.id],
        weapon=weapon_of(game, who),
        armour=armour_of(game, who),
        shaken=game[SHAKEN][who.id],
        gear=[GearLine(**dict(item)) for item in gear_of(game, who)],
    )


def _lore(game: Game, kind: Kind) -> list[LoreLine]:
    return [
        LoreLine(
            name=each.name,
            note=clipped(without_spoilers(str(each.note)), NOTE_LENGTH),
            region=region_of(each),
            closed=each.ending is not None,
            ending=each.ending or "",
        )
        for each in lore_of(game, kind)
    ]


def _encounter(foe: Encounter) -> EncounterLine:
    return EncounterLine(
        creature=foe.creature.name,
        health=HealthLine(current=foe.health, max=foe.creature.health),
        grit=foe.grit,
        distance=foe.distance,
        round=foe.round,
        wavering=foe.is_wavering,
    )


def snapshot_of(game: Game) -> ChaosSnapshot:
    pages, scene, foe = page_names(game), game[SCENE], encounter_in(game)
    return ChaosSnapshot(
        **heading_of(game),
        keep=game[KEEP],
        day=day_of(game[CLOCK]),
        time=time_of_day(game[CLOCK]),
        watch=game[WATCHES],
        scene=SceneLine(place=scene.place, text=scene.text, mood=mood_of(game), safe=scene.is_safe, dark=scene.is_dark),
        encounter=_encounter(foe) if foe else None,
        characters=[sheet_of(game, who, pages[who.id]) for who in public_cast(game)],
        people=_lore(game, Kind.PERSON),
        places=_lore(game, Kind.PLACE),
        threads=_lore(game, Kind.THREAD),
    )
