"""What the nine steps write. Each is an ordinary hidden entry of the world, known by a label in its secret side."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from operator import attrgetter
from typing import Annotated, ClassVar

from domain.core.asides import Aside
from domain.core.campaign import PREFERENCES
from domain.core.commands import Command, Who
from domain.core.engine import Backstage, Context, Events, Game, Inert, Named, Words
from domain.core.fields import TITLE_LENGTH, Lines, Pick, Speech, Text, among
from domain.core.wording import Option, fold
from domain.tools.world.entries import ENTRIES, Entry, Kind, free_id
from domain.tools.world.events import EntryEvent, EntrySet, erasing
from domain.tools.world.keeping import check_room
from domain.tools.world.moving import STRAIN, labelled, with_labelled, with_steps

SPECTRUM, WANTS, UNFORGIVEN, LEFT_ALONE, MARK = "Spectrum", "Wants", "Will not forgive", "If left alone", "A mark of"


class Spectrum(StrEnum):
    HISTORICAL = "Tightly historical"
    SEMI = "Semi-historical"
    INVENTED = "Fully invented"


def entries_with(game: Game, label: str) -> list[Entry]:
    return sorted(
        (each for each in game[ENTRIES].values() if labelled(each.secret, label) is not None), key=attrgetter("since")
    )


def community(game: Game) -> Entry | None:
    return next(iter(entries_with(game, SPECTRUM)), None)


class GroundworkLaid(Inert, Backstage, EntryEvent, topic="kodranni.groundwork-laid.1"):
    step: int
    name: str

    def told(self) -> str:
        return f"{self.name} is written, for your eyes alone."


class _Groundwork(Command):
    verb = "Write it"
    screened = True
    step: ClassVar[int]

    def write(
        self, context: Context, kind: Kind, name: str, labels: Mapping[str, str], note: str = "", steps: str = ""
    ) -> Events:
        """An entry that has this name already keeps whatever is not given."""
        game = context.game
        before = next((each for each in game[ENTRIES].values() if fold(each.name) == fold(name)), None)
        if before is None:
            check_room(game)
        entry = before or Entry(id=free_id(game, name), name=name, kind=kind)
        secret = str(entry.secret)
        for label, text in labels.items():
            secret = with_labelled(secret, label, text or labelled(secret, label) or "")
        # The table reads the note of an entry that it knows, and nothing written here is for the table yet.
        is_known = entry.known_to is None
        secret = with_steps(f"{secret}\n{note}" if is_known else secret, steps)
        sides = {"secret": secret} | ({"note": note} if note and not is_known else {})
        changes = {
            side: context.pen.new(Words, text) for side, text in sides.items() if text != str(getattr(entry, side))
        }
        if changes or not before:
            yield GroundworkLaid(step=self.step, name=entry.name)
            yield Aside(
                events=(EntrySet(entry=entry.model_copy(update=changes), is_new=not before, is_secret=is_known),)
            )
            yield from erasing(*(getattr(entry, side) for side in changes))


def _name_of_the_community(game: Game) -> str:
    return entry.name if (entry := community(game)) else game[PREFERENCES].name


def _name(example: str) -> Text:
    return Text("Name", TITLE_LENGTH, bare=True, key="name", example=example)


class LockSpectrum(_Groundwork, command="founding spectrum", who=Who.STORYTELLER, example="founding spectrum invented"):
    """Settle how close to history the campaign keeps."""

    button = "Settle the spectrum"
    step = 1
    spectrum: Annotated[Spectrum, Pick("spectrum", among(Spectrum, {Spectrum.HISTORICAL: ("historical",)}), bare=True)]

    def decide(self, context: Context) -> Events:
        yield from self.write(context, Kind.FACTION, _name_of_the_community(context.game), {SPECTRUM: self.spectrum})


def _daily_life(context: Context) -> str | None:
    return str(entry.note) or None if (entry := community(context.game)) else None


class DescribeLife(
    _Groundwork,
    command="founding life",
    who=Who.STORYTELLER,
    example="founding life They boil salt, and buy all their bread",
):
    """Write how the community gets through a year."""

    button = "Describe their life"
    step = 2
    life: Annotated[str, Speech("How they live", 4000, bare=True, key="text", suggest=_daily_life)]

    def decide(self, context: Context) -> Events:
        yield from self.write(context, Kind.FACTION, _name_of_the_community(context.game), {SPECTRUM: ""}, self.life)


class NameLifeline(
    _Groundwork, command="founding lifeline", who=Who.STORYTELLER, example="founding lifeline The channel"
):
    """Name a thing whose failure would end the community."""

    button = "Name a lifeline"
    step = 3
    called: Annotated[str, _name("The channel to the sea")]
    strain: Annotated[str, Text("Its strain, if you know it", example="It has silted up, and no ship can land")] = ""

    def decide(self, context: Context) -> Events:
        yield from self.write(context, Kind.THING, self.called, {STRAIN: self.strain})


def _lifelines(context: Context) -> Sequence[Option[Named]]:
    return [Option(Named(each.id, each.name), each.name) for each in entries_with(context.game, STRAIN)]


class SetStrain(
    _Groundwork,
    command="founding strain",
    who=Who.STORYTELLER,
    example="founding strain channel strain:It has silted up",
    aliases=("strain",),
):
    """Say what is wrong with a lifeline this season."""

    button = "Write a strain"
    step = 4
    lifeline: Annotated[
        Named, Pick("lifeline", _lifelines, bare=True, key="name", if_no_options="Name a lifeline first.")
    ]
    strain: Annotated[str, Text("What is wrong with it now")]

    def decide(self, context: Context) -> Events:
        yield from self.write(context, Kind.THING, self.lifeline.name, {STRAIN: self.strain})


class NamePerson(
    _Groundwork, command="founding person", who=Who.STORYTELLER, example="founding person Prior Odo wants:The tithe"
):
    """Name someone who makes a strain playable."""

    button = "Name someone"
    step = 5
    called: Annotated[str, _name("Prior Odo")]
    wants: Annotated[str, Text("What they want", example="The tithe in full, before the bishop’s audit")]
    unforgiven: Annotated[str, Text("What they will not forgive", example="Being lied to before his monks")] = ""
    alone: Annotated[str, Text("What they do if left alone", example="Leases the pans to a mainland lord")] = ""

    def decide(self, context: Context) -> Events:
        labels = {WANTS: self.wants, UNFORGIVEN: self.unforgiven, LEFT_ALONE: self.alone}
        yield from self.write(
            context, Kind.PERSON, self.called, {label: text for label, text in labels.items() if text}
        )


class LeaveMark(
    _Groundwork, command="founding mark", who=Who.STORYTELLER, example="founding mark The wreck on the bar"
):
    """Name something that recent history has left for anyone to see."""

    button = "Name a mark"
    step = 7
    called: Annotated[str, _name("The wreck on the bar")]
    note: Annotated[str, Text("What anyone can see", example="Ribs of a salt ship, bare at low tide")] = ""

    def decide(self, context: Context) -> Events:
        yield from self.write(context, Kind.PLACE, self.called, {MARK: "recent history"}, self.note)


class SpinThread(
    _Groundwork,
    command="founding thread",
    who=Who.STORYTELLER,
    example="founding thread The tithe steps:A letter comes; Bailiffs land",
):
    """Prepare a thread, with the steps by which it worsens if nobody takes it up."""

    button = "Spin a thread"
    step = 8
    called: Annotated[str, _name("The unpaid tithe")]
    steps: Annotated[str, Lines("How it worsens, a step to a line", 2000)] = ""

    def decide(self, context: Context) -> Events:
        yield from self.write(context, Kind.THREAD, self.called, {}, steps=self.steps)
