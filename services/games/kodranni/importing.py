"""Turns a snapshot into the events that add its characters and community to a game."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from domain.core.campaign import Imported
from domain.core.cast import Entered, Presence
from domain.core.casting import Nicknamed, RetirementSet
from domain.core.engine import Code, Events, Game, Named, Refusal
from domain.core.fields import clean
from domain.core.wording import Option, by_name, find, fold
from domain.games.kodranni.community.diagram import (
    AXES,
    AxisRemoved,
    OutsiderSet,
    RulerSet,
    Rung,
    add_axis,
    people,
    ruler,
    standing,
)
from domain.games.kodranni.community.fortunes import Fortune, set_fortune
from domain.games.kodranni.community.living_myths import MythRetired, MythRetold
from domain.games.kodranni.community.mythcraft import add_effect
from domain.games.kodranni.community.myths import MYTHS, Effect, craft
from domain.games.kodranni.community.resolution import EchoResolved
from domain.games.kodranni.community.standing import figure, leave, place
from domain.games.kodranni.conflict.harm import shift_track
from domain.games.kodranni.corrections import SetApart
from domain.games.kodranni.founding.seeds import PremiseSet
from domain.games.kodranni.sheet import echoes
from domain.games.kodranni.sheet.dying import BeganDying, Died
from domain.games.kodranni.sheet.exertion import ExertionBegun
from domain.games.kodranni.sheet.foundations import FULL_TRACK, Foundation, Track, most_exertion, set_foundation
from domain.games.kodranni.sheet.inventory import (
    Armour,
    ArmourChanged,
    ArmourKind,
    Item,
    Supply,
    SupplyChanged,
    add_item,
)
from domain.games.kodranni.sheet.skills import TOP_RANK, UNTRAINED, Training, set_skill
from domain.games.kodranni.sheet.traits import gain_trait
from domain.games.kodranni.weighing.marks import MOST_NOTES, Noted
from domain.games.kodranni.weighing.stages import write_passages
from projections.games.kodranni.sheet import EchoLine, Sheet
from projections.games.kodranni.snapshot import Diagram, KodranniSnapshot, MythLine
from projections.public import imported_cast

_SharedEchoes = dict[tuple[str, int, bool], Named]

_FOUNDATIONS = [Option(each, each) for each in Foundation]
_TRACKS = [Option(each, each) for each in Track]
_FORTUNES = [Option(each, each) for each in Fortune]
_RUNGS = [Option(rung, rung, aliases=(rung.replace("our", "or"),)) for rung in Rung]


def import_events(game: Game, snapshot: KodranniSnapshot) -> Events:
    if not (snapshot.characters or snapshot.fortunes or snapshot.myths or snapshot.diagram):
        raise Refusal("The snapshot holds no characters, Fortunes, Myths or Diagram.")
    yield Imported(characters=len(snapshot.characters))
    if snapshot.premise:
        yield PremiseSet(premise=snapshot.premise)
    for fortune, level in by_name(snapshot.fortunes, _FORTUNES, "Fortune"):
        yield set_fortune(game, fortune, level)
    _check_myth_titles(game, snapshot.myths)
    for myth in snapshot.myths:
        yield from _myth(game, myth)
    if snapshot.diagram and snapshot.diagram.axes:
        yield from _axes(game, snapshot.diagram.axes)
    character = partial(_character, shared={}, has_a_diagram=snapshot.diagram is not None)
    yield from imported_cast(game, snapshot.characters, character)
    if snapshot.diagram:
        yield from _figures(game, snapshot.diagram)


def _character(game: Game, who: Named, sheet: Sheet, shared: _SharedEchoes, has_a_diagram: bool) -> Events:
    yield Entered(character=who, presence=Presence.PLAYING, npc=sheet.npc)
    for part in (_abilities, _story, _belongings):
        yield from part(game, who, sheet)
    for echo in sheet.echoes:
        yield from _echo(game, who, echo, shared)
    # Only a snapshot with a Diagram can say that someone has left an axis.
    yield from _places(game, who, sheet.standing, elsewhere=None if has_a_diagram or sheet.apart else Rung.OUTCAST)
    if sheet.apart and sheet.npc:
        yield SetApart(character=who, is_apart=True)
    yield from _status(game, who, sheet)


def _abilities(game: Game, who: Named, sheet: Sheet) -> Events:
    for foundation, rating in by_name(sheet.foundations, _FOUNDATIONS, "Foundation"):
        yield set_foundation(game, who, foundation, rating)
    for skill, line in by_name(sheet.skills, UNTRAINED, "Skill"):
        yield set_skill(game, who, skill, Training(line.rank, line.practice if line.rank < TOP_RANK else 0))
    for track, points in by_name(sheet.harm, _TRACKS, "Harm track"):
        yield shift_track(game, who, track, points)
    most, stated = most_exertion(game, who), sheet.exertion.current
    if stated is not None and stated > most:
        raise Refusal(
            f"Exertion is {stated}, and Resolve, Constitution and Charisma allow at most {most}.", code=Code.LIMIT
        )
    yield ExertionBegun(character=who, points=most if stated is None else stated)


def _story(game: Game, who: Named, sheet: Sheet) -> Events:
    yield from write_passages(who, sheet.concept, sheet.tie, sheet.seen)
    if sheet.nickname:
        yield Nicknamed(character=who, nickname=sheet.nickname)
    for trait in sheet.traits if sheet.own_traits is None else sheet.own_traits:
        yield from gain_trait(game, who, trait)
    if len(sheet.notes) > MOST_NOTES:
        raise Refusal(f"A sheet holds at most {MOST_NOTES} notes.", code=Code.LIMIT)
    yield from (Noted(character=who, note=note) for note in map(clean, sheet.notes) if note)


def _belongings(game: Game, who: Named, sheet: Sheet) -> Events:
    if sheet.armour.kind is not ArmourKind.NONE:
        yield ArmourChanged(character=who, before=Armour(), after=Armour(**dict(sheet.armour)))
    for supply, days in ((Supply.FOOD, sheet.food), (Supply.WATER, sheet.water)):
        if days:
            yield SupplyChanged(character=who, supply=supply, before=0, after=days)
    for item in sheet.items:
        yield add_item(game, who, Item(**dict(item)))


def _echo(game: Game, who: Named, line: EchoLine, shared: _SharedEchoes) -> Events:
    """Group and Pivotal Echoes of one title are one Echo with several carriers."""
    if not line.resolved:
        echoes.check_room(game, who, line.title)
    key = (fold(line.title), line.weight, line.resolved)
    if line.weight > echoes.INDIVIDUAL and key in shared:
        yield echoes.EchoShared(character=who, echo=shared[key])
        return
    shared[key] = echo = game.new(line.title)
    yield echoes.EchoBegun(character=who, echo=echo, weight=line.weight, note=line.note)
    if line.resolved:
        yield EchoResolved(echo=echo, fact=line.fact)


def _status(game: Game, who: Named, sheet: Sheet) -> Events:
    if sheet.status == "dying":
        if FULL_TRACK not in sheet.harm.values():
            raise Refusal(f"A Dying character has a Harm track at {FULL_TRACK}, and this one has none.")
        if sheet.exertion.current == 0:
            raise Refusal("A Dying character with 0 Exertion is dead. Change the status or the Exertion.")
        yield BeganDying(character=who)
    elif sheet.status == "dead":
        yield Died(character=who, epitaph=sheet.epitaph)
    elif sheet.status == "retired":
        yield RetirementSet(character=who, retired=True)


def _check_myth_titles(game: Game, lines: Sequence[MythLine]) -> None:
    """In play, a Myth may take the title of one that is no longer active, so a snapshot may hold both."""
    taken, active = {fold(myth.named.name) for myth in game[MYTHS].values()}, set[str]()
    for line in lines:
        if fold(line.title) in taken or (line.active and fold(line.title) in active):
            raise Refusal(f"“{line.title}” is already a Myth of this campaign.")
        if line.active:
            active.add(fold(line.title))


def _myth(game: Game, line: MythLine) -> Events:
    crafted = craft(game, line.title, line.summary, line.trigger)
    yield crafted
    if line.corrupted:
        now = game[MYTHS][crafted.myth.id].model_copy(update={"is_corrupted": True})
        yield MythRetold(myth=crafted.myth, now=now, corrupts=True)
    if line.retired:
        yield MythRetired(myth=crafted.myth)
    for effect in line.effects:
        skills = [find(name, UNTRAINED, "Skill") for name in effect.skills]
        fields: dict[str, Any] = effect.model_dump(exclude={"wording"}) | {"skills": skills}
        yield add_effect(game, crafted.myth, Effect(**fields))


def _axes(game: Game, names: Sequence[str]) -> Events:
    """The snapshot's axes replace those that nobody stands on."""
    wanted = {fold(name): name for name in names}
    stood_on = {axis for person in people(game) for axis in standing(game, person)}
    if [axis.name for axis in game[AXES]] != list(names):
        yield from [AxisRemoved(axis=axis) for axis in game[AXES] if axis not in stood_on]
    for key, name in wanted.items():
        if all(fold(axis.name) != key for axis in game[AXES]):
            yield add_axis(game, name)


def _places(game: Game, who: Named, stated: Mapping[str, str], elsewhere: Rung | None) -> Events:
    rungs = dict(by_name(stated, [Option(axis, axis.name) for axis in game[AXES]], "axis"))
    for axis in game[AXES]:
        if rung := find(clean(rungs[axis]), _RUNGS, "tier") if axis in rungs else elsewhere:
            yield from place(game, who, axis, rung)


def _figures(game: Game, diagram: Diagram) -> Events:
    for line in diagram.people:
        person = yield from figure(game, line.name)
        yield from _places(game, person, line.standing, elsewhere=None)
    for outsider in diagram.outsiders:
        person = yield from figure(game, outsider.name)
        yield OutsiderSet(person=person, outside=True, faction=outsider.faction)
        yield from leave(game, person)
    if diagram.ruler:
        person = yield from figure(game, diagram.ruler)
        yield RulerSet(before=ruler(game), after=person)
