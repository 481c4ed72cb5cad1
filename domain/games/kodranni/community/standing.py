"""Moving people on the Diagram. A player asks for their own character; the Storyteller moves anyone."""

from collections.abc import Generator, Sequence
from typing import Annotated

from domain.core.cast import CHARACTERS, Own, Presence, characters, is_storyteller, own_character, require
from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Event, Events, Game, Named, Refusal
from domain.core.fields import NAME_LENGTH, Pick, Text, among
from domain.core.wording import Option, fold
from domain.games.kodranni.community.diagram import (
    AXIS,
    FIGURES,
    MOST_FIGURES,
    OUTSIDERS,
    RULER,
    FigureNamed,
    OutsiderSet,
    Placed,
    RulerSet,
    Rung,
    axes,
    ruler,
    standing,
)

rungs = among(Rung, {Rung.HONOURED: ("Honored",)})
RUNG = Pick("tier", rungs, bare=True, key="tier")


def is_placed(game: Game, person: Named) -> bool:
    return bool(standing(game, person)) or person.id in game[OUTSIDERS] or person.id == game[RULER]


def place(game: Game, person: Named, axis: Named, rung: Rung) -> Events:
    if person.id in game[OUTSIDERS]:
        if rung is not Rung.OUTCAST:
            raise Refusal(f"{person} is an Outsider, and Outsiders enter as Outcast.")
        yield OutsiderSet(person=person, outside=False)
    if (before := standing(game, person).get(axis)) is not rung:
        yield Placed(person=person, axis=axis, before=before, after=rung)


def leave(game: Game, person: Named) -> Events:
    for axis, rung in standing(game, person).items():
        yield Placed(person=person, axis=axis, before=rung, after=None)
    if person.id == game[RULER]:
        yield RulerSet(before=person, after=None)


def leave_altogether(game: Game, person: Named) -> Events:
    yield from leave(game, person)
    if person.id in game[OUTSIDERS]:
        yield OutsiderSet(person=person, outside=False)


def figure(game: Game, name: str) -> Generator[Event, None, Named]:
    """The person with this name, whether or not they have a sheet. An unknown name makes a new figure."""
    known = [*game[CHARACTERS].values(), *game[FIGURES].values()]
    namesakes = sorted((each for each in known if fold(each.name) == fold(name)), key=lambda n: n.name != name)
    if namesakes:
        return namesakes[0]
    if len(game[FIGURES]) >= MOST_FIGURES:
        raise Refusal(f"The Diagram holds at most {MOST_FIGURES:,} people without sheets.", code=Code.LIMIT)
    named = FigureNamed(figure=game.new(name))
    yield named
    return named.figure


def _require_in_play(game: Game, person: Named) -> None:
    if person.id in game[CHARACTERS]:
        require(game, person, Presence.PLAYING, Presence.RETIRED)


def _people(context: Context) -> Sequence[Option[Named]]:
    game = context.game
    figures = sorted(game[FIGURES].values(), key=lambda each: fold(each.name))
    return [
        *characters(Presence.PLAYING, Presence.RETIRED)(context),
        *(Option(each, each.name, "No sheet", offered=is_placed(game, each)) for each in figures),
    ]


class StandingCommand(Command):
    person: Annotated[Named, Own("person", _people, bare=True, key="as", suggest=own_character, when=is_storyteller)]


class SetStanding(
    StandingCommand,
    command="standing set",
    who=Who.BY_REQUEST,
    example="standing Arms Trusted",
    aliases=("standing",),
):
    """Take a place on an axis, or move along it."""

    button = "Move someone"
    axis: Annotated[Named, AXIS]
    rung: Annotated[Rung, RUNG]

    def decide(self, context: Context) -> Events:
        _require_in_play(context.game, self.person)
        if standing(context.game, self.person).get(self.axis) is self.rung:
            raise Refusal(f"{self.person} is already {self.rung} on {self.axis}.")
        yield from place(context.game, self.person, self.axis, self.rung)


class RemoveStanding(StandingCommand, command="standing remove", who=Who.BY_REQUEST, example="standing remove Faith"):
    """Leave an axis. With no axis named, leave the Diagram altogether."""

    button = "Take someone off"
    axis: Annotated[Named | None, Pick("axis", axes, bare=True)] = None

    def decide(self, context: Context) -> Events:
        game = context.game
        _require_in_play(game, self.person)
        if self.axis is None:
            yield from leave_altogether(game, self.person)
        elif before := standing(game, self.person).get(self.axis):
            yield Placed(person=self.person, axis=self.axis, before=before, after=None)
        else:
            raise Refusal(f"{self.person} has no place on {self.axis}.")


class TakeTheSeat(StandingCommand, command="standing ruler", who=Who.BY_REQUEST, example="standing ruler"):
    """Take the one Ruler's seat, above every axis."""

    button = "Seat a Ruler"

    def decide(self, context: Context) -> Events:
        _require_in_play(context.game, self.person)
        if self.person.id == context.game[RULER]:
            raise Refusal(f"{self.person} is already the Ruler.")
        yield RulerSet(before=ruler(context.game), after=self.person)
        if self.person.id in context.game[OUTSIDERS]:
            yield OutsiderSet(person=self.person, outside=False)


class EmptyTheSeat(Command, command="standing vacate", who=Who.STORYTELLER):
    """Leave the Ruler's seat empty."""

    button = "Empty the Ruler’s seat"

    def decide(self, context: Context) -> Events:
        if not (before := ruler(context.game)):
            raise Refusal("The Ruler’s seat is already empty.")
        yield RulerSet(before=before, after=None)


_NAME = Text("Name", NAME_LENGTH, bare=True, key="name")


class NameOutsider(
    Command, command="standing outsider", who=Who.STORYTELLER, example="standing outsider Ulf faction:Raiders"
):
    """Set someone, new or known, apart from the axes as an Outsider."""

    button = "Name an Outsider"
    called: Annotated[str, _NAME]
    faction: Annotated[str, Text("Whom they belong to", NAME_LENGTH)] = ""

    def decide(self, context: Context) -> Events:
        person = yield from figure(context.game, self.called)
        _require_in_play(context.game, person)
        yield OutsiderSet(person=person, outside=True, faction=self.faction)
        yield from leave(context.game, person)


class PlaceNpc(Command, command="standing npc", who=Who.STORYTELLER, example="standing npc Old Hob Coin Trusted"):
    """Put a named NPC, who needs no sheet, on an axis."""

    button = "Place an NPC"
    called: Annotated[str, _NAME]
    axis: Annotated[Named, AXIS]
    rung: Annotated[Rung, RUNG]

    def decide(self, context: Context) -> Events:
        person = yield from figure(context.game, self.called)
        _require_in_play(context.game, person)
        yield from place(context.game, person, self.axis, self.rung)
