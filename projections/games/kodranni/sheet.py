"""A character's sheet: one for the player, the Storyteller and the public alike."""

from typing import Annotated, Literal

from pydantic import Field

from domain.core.cast import NICKNAMES, NPCS, PRESENCE, Presence
from domain.core.engine import Game, Named
from domain.games.kodranni.community.diagram import standing
from domain.games.kodranni.community.myths import traits_of
from domain.games.kodranni.corrections import MOST_PRACTICE
from domain.games.kodranni.sheet import echoes
from domain.games.kodranni.sheet.dying import DEATHS, DYING
from domain.games.kodranni.sheet.exertion import exertion_left
from domain.games.kodranni.sheet.foundations import (
    FULL_TRACK,
    RATINGS,
    Foundation,
    echo_capacity,
    harm_of,
    most_exertion,
)
from domain.games.kodranni.sheet.inventory import ARMOUR, ITEMS, MOST_OF_A_THING, SUPPLIES, ArmourKind, Supply
from domain.games.kodranni.sheet.practice import threshold
from domain.games.kodranni.sheet.skills import TOP_RANK, TRAINING, Training
from domain.games.kodranni.sheet.traits import TRAITS
from domain.games.kodranni.weighing.claims import Stage, claims_about
from domain.games.kodranni.weighing.marks import NOTES
from domain.games.kodranni.weighing.stages import PASSAGES, Passage
from projections.public import Folded, Name, Note, Portrayed, Public, Title, if_any, portrayal_of

Status = Literal["active", "dying", "dead", "retired"]
Days = Annotated[int, Field(ge=0, le=MOST_OF_A_THING)]


class SkillLine(Public):
    rank: int = Field(default=0, ge=0, le=TOP_RANK)
    practice: int = Field(default=0, ge=0, le=MOST_PRACTICE)
    threshold: int | None = Field(default=None, exclude=True)


class Exertion(Public):
    current: int | None = Field(default=None, ge=0)
    max: int = 0


class EchoLine(Public):
    title: Title
    weight: int = Field(default=echoes.INDIVIDUAL, ge=echoes.INDIVIDUAL, le=echoes.PIVOTAL)
    note: Note = if_any("")
    resolved: bool = if_any(False)
    fact: Note = if_any("")


class ArmourLine(Public):
    kind: Annotated[ArmourKind, Folded] = ArmourKind.NONE
    donned: bool = False


class ItemLine(Public):
    name: Name
    count: Annotated[int, Field(ge=1, le=MOST_OF_A_THING)] = if_any(1)
    note: Note = if_any("")


class Sheet(Portrayed):
    status: Annotated[Status, Folded] = "active"
    npc: bool = if_any(False)
    apart: bool = if_any(False)
    nickname: Name = if_any("")
    concept: Note = if_any("")
    tie: Note = if_any("")
    seen: Note = if_any("")
    epitaph: Note = if_any("")
    foundations: dict[str, Annotated[int, Field(ge=0, le=4)]] = {}
    skills: dict[str, SkillLine] = {}
    exertion: Exertion = Exertion()
    harm: dict[str, Annotated[int, Field(ge=0, le=FULL_TRACK)]] = {}
    echoes: list[EchoLine] = []
    echo_load: int = 0
    echo_capacity: int = 0
    flags: list[str] = []
    traits: list[Title] = []
    own_traits: list[Name] | None = if_any(None)
    """Present only while a Myth grants or denies one of `traits`."""
    notes: list[Annotated[str, Field(max_length=600)]] = if_any([])
    armour: ArmourLine = ArmourLine()
    food: Days = 0
    water: Days = 0
    items: list[ItemLine] = []
    standing: dict[str, str] = {}


def status_of(game: Game, character: Named) -> Status:
    match game[PRESENCE][character.id]:
        case Presence.DEAD:
            return "dead"
        case Presence.RETIRED:
            return "retired"
        case _:
            return "dying" if game[DYING][character.id] else "active"


def flags_of(game: Game, character: Named) -> list[str]:
    inferred = {
        "Exhausted": exertion_left(game, character) == 0,
        "Decadence": echoes.is_decadent(game, character),
        "Over capacity": echoes.is_overburdened(game, character),
    }
    return [flag for flag, holds in inferred.items() if holds and game[PRESENCE][character.id] is Presence.PLAYING]


def sheet_of(game: Game, who: Named, page: str = "") -> Sheet:
    passages, armour = game[PASSAGES.of(who)], game[ARMOUR][who.id]
    traits, own_traits = traits_of(game, who), list(game[TRAITS.of(who)].values())
    training = sorted(game[TRAINING.of(who)].items(), key=lambda pair: (-pair[1].rank, pair[0]))
    claims = [f"{claim.speaker} says: {claim.text}" for claim in claims_about(game, who, Stage.ACCEPTED).values()]
    return Sheet(
        **portrayal_of(game, who, page),
        status=status_of(game, who),
        npc=game[NPCS][who.id],
        apart=game[NPCS][who.id] and game[echoes.APART][who.id],
        nickname=game[NICKNAMES][who.id],
        concept=passages[Passage.CONCEPT],
        tie=passages[Passage.TIE],
        seen=passages[Passage.SEEN],
        epitaph=game[DEATHS][who.id].epitaph if who.id in game[DEATHS] else "",
        foundations={each: game[RATINGS.of(who)][each] for each in Foundation},
        skills={
            skill: SkillLine(rank=each.rank, practice=each.practice, threshold=threshold(game, who, skill))
            for skill, each in training
            if each != Training()
        },
        exertion=Exertion(current=exertion_left(game, who), max=most_exertion(game, who)),
        harm=dict(harm_of(game, who).items()),
        echoes=[
            EchoLine(title=e.named.name, weight=e.weight, note=e.note, resolved=e.resolved, fact=e.fact)
            for e in echoes.on_sheet(game, who)
        ],
        echo_load=echoes.load(game, who),
        echo_capacity=echo_capacity(game, who),
        flags=flags_of(game, who),
        traits=traits,
        own_traits=None if own_traits == traits else own_traits,
        notes=[*claims, *game[NOTES.of(who)].values()],
        armour=ArmourLine(kind=armour.kind, donned=armour.donned),
        food=game[SUPPLIES.of(who)][Supply.FOOD],
        water=game[SUPPLIES.of(who)][Supply.WATER],
        items=[ItemLine(name=i.name, count=i.count, note=i.note) for i in game[ITEMS.of(who)].values()],
        standing={axis.name: rung for axis, rung in standing(game, who).items()},
    )
