"""The public snapshot of a Kodranni campaign: the community tracker, the open Tide and every sheet."""

from typing import Annotated

from pydantic import Field

from domain.core.engine import Game
from domain.core.premise import PREMISES, Premise
from domain.games.kodranni.community.diagram import AXES, FIGURES, OUTSIDERS, people, ruler, standing
from domain.games.kodranni.community.fortunes import FORTUNES, Fortune
from domain.games.kodranni.community.myths import EFFECTS, MYTHS, RETIRED_MYTHS, Kind, active_myths
from domain.games.kodranni.rolls.omens import OMEN_SIDES
from domain.games.kodranni.rolls.tide import OPEN_TIDE, TIDES
from projections.games.kodranni.sheet import Sheet, sheet_of
from projections.public import Name, Note, Public, Snapshot, Title, heading_of, if_any, page_names, public_cast


class TideLine(Public):
    marker: int
    length: int
    us: str = if_any("")
    them: str = if_any("")


class EffectLine(Public):
    kind: Kind
    amount: Annotated[int, Field(ge=-20, le=20)] = if_any(0)
    faces: Annotated[list[Annotated[int, Field(ge=1, le=OMEN_SIDES)]], Field(max_length=100)] = if_any([])
    text: Title = if_any("")
    skills: list[str] = if_any([])
    on: bool = True
    wording: str = ""


class MythLine(Public):
    title: Title
    summary: Note = if_any("")
    trigger: Annotated[Note, Field(max_length=200)] = if_any("")
    active: bool = True
    corrupted: bool = if_any(False)
    retired: bool = if_any(False)
    effects: list[EffectLine] = []


class Figure(Public):
    name: Name
    standing: dict[str, str] = {}


class Outsider(Public):
    name: Name
    faction: Name = if_any("")


class Diagram(Public):
    """Characters' places are on their sheets. `people` are those who have none."""

    axes: list[Name] = []
    ruler: Name | None = None
    people: list[Figure] = []
    outsiders: list[Outsider] = []


class KodranniSnapshot(Snapshot):
    premise: Premise | None = None
    fortunes: dict[str, Annotated[int, Field(ge=0, le=3)]] = {}
    tide: TideLine | None = None
    myths: list[MythLine] = []
    diagram: Diagram | None = None
    characters: list[Sheet] = []


def myths_of(game: Game) -> list[MythLine]:
    active = active_myths(game)
    return [
        MythLine(
            title=myth.named.name,
            summary=myth.summary,
            trigger=myth.trigger,
            active=myth in active,
            corrupted=myth.is_corrupted,
            retired=game[RETIRED_MYTHS][myth.named.id],
            effects=[
                EffectLine(**dict(effect), wording=str(effect)) for effect in game[EFFECTS.of(myth.named)].values()
            ],
        )
        for myth in game[MYTHS].values()
    ]


def diagram_of(game: Game) -> Diagram:
    seated, outsiders = ruler(game), game[OUTSIDERS]
    return Diagram(
        axes=[axis.name for axis in game[AXES]],
        ruler=seated.name if seated else None,
        people=[
            Figure(name=figure.name, standing={axis.name: rung for axis, rung in places.items()})
            for figure in game[FIGURES].values()
            if (places := standing(game, figure))
        ],
        outsiders=[Outsider(name=who.name, faction=outsiders[who.id]) for who in people(game) if who.id in outsiders],
    )


def snapshot_of(game: Game) -> KodranniSnapshot:
    tide = game[TIDES].get(game[OPEN_TIDE])
    pages = page_names(game)
    return KodranniSnapshot(
        **heading_of(game),
        premise=game[PREMISES].get(0),
        fortunes={fortune: game[FORTUNES][fortune] for fortune in Fortune},
        tide=TideLine(marker=tide.marker, length=tide.length, us=tide.us, them=tide.them) if tide else None,
        myths=myths_of(game),
        diagram=diagram_of(game),
        characters=[sheet_of(game, who, pages[who.id]) for who in public_cast(game)],
    )
