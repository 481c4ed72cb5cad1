"""Moving people on the Diagram. A player asks for their own character; the Storyteller moves anyone."""

from collections.abc import Generator, Sequence
from typing import Annotated

from domain.core.asides import Aside
from domain.core.cast import CHARACTERS, Own, Presence, characters, is_storyteller, own_character, require
from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Event, Events, Game, Named, Refusal
from domain.core.fields import NAME, NAME_LENGTH, Pick, Text, among
from domain.core.wording import Option, fold
from domain.games.kodranni.community.diagram import (
    AXES,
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
from domain.games.kodranni.community.hidden_places import (
    HIDDEN_PLACE,
    HIDDEN_PLACES,
    IS_HIDDEN,
    HiddenPlace,
    PlaceHidden,
    hide,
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


def _seat(game: Game, person: Named) -> Events:
    if person.id == game[RULER]:
        raise Refusal(f"{person} is already the Ruler.")
    yield RulerSet(before=ruler(game), after=person)
    if person.id in game[OUTSIDERS]:
        yield OutsiderSet(person=person, outside=False)


def _take(game: Game, wanted: HiddenPlace) -> Events:
    """By name, since whoever takes it may need a figure first."""
    person = yield from figure(game, wanted.name)
    _require_in_play(game, person)
    if wanted.axis and wanted.rung:
        yield from place(game, person, wanted.axis, wanted.rung)
    elif wanted.is_outside:
        yield OutsiderSet(person=person, outside=True, faction=wanted.faction)
        yield from leave(game, person)
    else:
        yield from _seat(game, person)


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
    is_hidden: Annotated[bool, IS_HIDDEN] = False

    def decide(self, context: Context) -> Events:
        _require_in_play(context.game, self.person)
        if self.is_hidden:
            yield hide(HiddenPlace(name=self.person.name, axis=self.axis, rung=self.rung), context)
            return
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
    is_hidden: Annotated[bool, IS_HIDDEN] = False

    def decide(self, context: Context) -> Events:
        _require_in_play(context.game, self.person)
        yield from (
            [hide(HiddenPlace(name=self.person.name), context)] if self.is_hidden else _seat(context.game, self.person)
        )


class EmptyTheSeat(Command, command="standing vacate", who=Who.STORYTELLER):
    """Leave the Ruler's seat empty."""

    button = "Empty the Ruler’s seat"

    def decide(self, context: Context) -> Events:
        if not (before := ruler(context.game)):
            raise Refusal("The Ruler’s seat is already empty.")
        yield RulerSet(before=before, after=None)


class NameOutsider(
    Command, command="standing outsider", who=Who.STORYTELLER, example="standing outsider Ulf faction:Raiders"
):
    """Set someone, new or known, apart from the axes as an Outsider."""

    button = "Name an Outsider"
    called: Annotated[str, NAME]
    faction: Annotated[str, Text("Whom they belong to", NAME_LENGTH)] = ""
    is_hidden: Annotated[bool, IS_HIDDEN] = False

    def decide(self, context: Context) -> Events:
        wanted = HiddenPlace(name=self.called, is_outside=True, faction=self.faction)
        yield from [hide(wanted, context)] if self.is_hidden else _take(context.game, wanted)


class PlaceNpc(Command, command="standing npc", who=Who.STORYTELLER, example="standing npc Old Hob Coin Trusted"):
    """Put a named NPC, who needs no sheet, on an axis."""

    button = "Place an NPC"
    called: Annotated[str, NAME]
    axis: Annotated[Named, AXIS]
    rung: Annotated[Rung, RUNG]
    is_hidden: Annotated[bool, IS_HIDDEN] = False

    def decide(self, context: Context) -> Events:
        wanted = HiddenPlace(name=self.called, axis=self.axis, rung=self.rung)
        yield from [hide(wanted, context)] if self.is_hidden else _take(context.game, wanted)


class RevealPlace(Command, command="standing reveal", who=Who.STORYTELLER, example="standing reveal Old Hob"):
    """Show the table one hidden place on the Diagram."""

    button = "Reveal a place"
    verb = "Reveal it"
    screened = True
    chooses_the_table = True
    hidden: Annotated[Named, HIDDEN_PLACE]

    def decide(self, context: Context) -> Events:
        game, wanted = context.game, context.game[HIDDEN_PLACES][self.hidden.id]
        axis = next((each for each in game[AXES] if wanted.axis and each.id == wanted.axis.id), None)
        if wanted.axis and not axis:
            raise Refusal(f"The Diagram has lost the axis {wanted.axis}. Drop this place with “standing forget”.")
        yield from _take(game, wanted.model_copy(update={"axis": axis}))
        yield Aside(events=(PlaceHidden(place=wanted, is_dropped=True),))


class ForgetPlace(Command, command="standing forget", who=Who.STORYTELLER, example="standing forget Old Hob"):
    """Drop a hidden place, without the table ever seeing it."""

    button = "Drop a hidden place"
    screened = True
    hidden: Annotated[Named, HIDDEN_PLACE]

    def decide(self, context: Context) -> Events:
        yield PlaceHidden(place=context.game[HIDDEN_PLACES][self.hidden.id], is_dropped=True)
