"""The way through a founding: the seeds, the Guidebook's nine steps, and the invitations."""

from collections.abc import Callable, Sequence
from itertools import starmap
from operator import attrgetter
from typing import NamedTuple

from domain.core.commands import CommandSpec
from domain.core.engine import Game, Named
from domain.core.premise import PREMISES
from domain.core.wording import clipped, counted
from domain.core.wording.prose import Markdown
from domain.games.kodranni.community.fortunes import FORTUNES, LEVELS, Fortune, SetFortunes
from domain.games.kodranni.community.hidden_places import HIDDEN_PLACES
from domain.games.kodranni.community.standing import ForgetPlace, PlaceNpc
from domain.games.kodranni.founding.groundwork import (
    LEFT_ALONE,
    MARK,
    SPECTRUM,
    UNFORGIVEN,
    WANTS,
    DescribeLife,
    LeaveMark,
    LockSpectrum,
    NameLifeline,
    NamePerson,
    SetStrain,
    Spectrum,
    SpinThread,
    community,
    entries_with,
)
from domain.games.kodranni.founding.seeds import SEEDS, tally
from domain.tools.evenings import PlanEvening
from domain.tools.world.entries import ENTRIES, Entry, Kind
from domain.tools.world.keeping import EditEntry, RemoveEntry
from domain.tools.world.moving import STRAIN, labelled, steps_of
from services.cards.model import LONGEST_LABEL, Block, Button, Fact, Style, facts, opens, runs, that_fit
from services.features.core.invitations import BindingCode, Invite
from services.games.kodranni.founding.ballot import facts_of, tally_buttons

SEEDS_STEP, INVITING_STEP = 0, 10


class Written(NamedTuple):
    name: str
    lines: Sequence[Block] = ()
    buttons: Sequence[Button] = ()


class FoundingStep(NamedTuple):
    name: str
    question: str
    hint: str
    written: Callable[[Game], Sequence[Written]]
    form: type[CommandSpec] | None = None
    """What adds to it in words."""
    buttons: Callable[[Game], Sequence[Button]] = lambda game: ()


def _entry(entry: Entry, *lines: Block) -> Written:
    named = Named(entry.id, "")
    return Written(
        entry.name,
        [each for each in lines if str(each)],
        [opens("Edit", EditEntry, entry=named), opens("Remove", RemoveEntry, name=named)],
    )


def _noted(entry: Entry, *labels: str) -> Written:
    return _entry(entry, *facts({label: labelled(entry.secret, label) or "" for label in labels}))


def _seeds(game: Game) -> list[Written]:
    if premise := game[PREMISES].get(0):
        return [Written(f"Chosen: {premise.title}", facts_of(premise))]
    return [
        Written(f"{seed} · {counted(points, 'point')}", facts_of(game[SEEDS][seed.id])) for seed, points in tally(game)
    ]


def _spectrum(game: Game) -> list[Written]:
    return [Written(chosen)] if (entry := community(game)) and (chosen := labelled(entry.secret, SPECTRUM)) else []


def _life(game: Game) -> list[Written]:
    return [Written(entry.name, [Markdown(str(entry.note))])] if (entry := community(game)) and entry.note else []


def _strains(game: Game) -> list[Written]:
    return [_noted(each, STRAIN) for each in entries_with(game, STRAIN) if labelled(each.secret, STRAIN)]


def _unstrained(game: Game) -> list[Button]:
    lifelines = (each for each in entries_with(game, STRAIN) if not labelled(each.secret, STRAIN))
    return [
        opens(clipped(each.name, LONGEST_LABEL), SetStrain, Style.PRIMARY, name=Named(each.id, ""))
        for each in lifelines
    ]


def _hidden_places(game: Game) -> list[Written]:
    return [
        Written(each.name, [each.where], [runs("Drop", ForgetPlace, name=Named(key, ""))])
        for key, each in game[HIDDEN_PLACES].items()
    ]


def _placings(game: Game) -> list[Button]:
    people = entries_with(game, WANTS)[:MOST_SHOWN]
    known = (
        opens(clipped(f"Place {each.name}", LONGEST_LABEL), PlaceNpc, name=each.name, hidden=True) for each in people
    )
    return [*that_fit(known), opens("Place someone else" if people else "Place someone", PlaceNpc, hidden=True)]


def _threads(game: Game) -> list[Written]:
    threads = sorted((each for each in game[ENTRIES].values() if each.kind is Kind.THREAD), key=attrgetter("since"))
    return [
        _entry(each, *starmap(Fact, ((str(n), text) for n, text in enumerate(steps_of(each), 1)))) for each in threads
    ]


def _fortunes(game: Game) -> list[Written]:
    return [Written(each, [LEVELS[game[FORTUNES][each]]]) for each in Fortune] if game[FORTUNES] else []


def _ways_in(game: Game) -> list[Button]:
    return [
        opens("Invite a player", Invite, Style.PRIMARY),
        runs("Play in Discord or Fluxer", BindingCode),
        opens(PlanEvening.button, PlanEvening),
    ]


MOST_SHOWN = 10

STEPS = (
    FoundingStep(
        "Seeds",
        "Which campaign will it be?",
        "Offer a few, each a named place, a people, and a choice that cannot wait. Players see only these and the "
        "game’s constraints, and rank their top three. If you know already, write one and choose it.",
        _seeds,
        buttons=lambda game: [*tally_buttons(game), opens("Invite a player", Invite)],
    ),
    FoundingStep(
        "Spectrum",
        "How close to history does it keep?",
        "A real place and year, a real one with a single thing changed, or a land of your own. Whichever it is, winter "
        "and hunger work as they always have. Choose once, and hold to it.",
        _spectrum,
        buttons=lambda game: [
            runs(each, LockSpectrum, spectrum=each) for each in Spectrum if [Written(each)] != _spectrum(game)
        ],
    ),
    FoundingStep(
        "Daily life",
        "How do they get through a year?",
        "What they eat, what work fills the day, where they sleep and who ends a quarrel. Think of the leanest month. "
        "This is the work that goes undone whenever the characters are off somewhere else.",
        _life,
        DescribeLife,
    ),
    FoundingStep(
        "Lifelines",
        "What can they not do without?",
        "Five to eight things that could be counted, stolen or bargained away: a store, a right, a crossing, an oath. "
        "The best are those over which two households would fall out.",
        lambda game: [_entry(each) for each in entries_with(game, STRAIN)],
        NameLifeline,
    ),
    FoundingStep(
        "Strains",
        "What is wrong with each, this season?",
        "One sentence for each lifeline, in the present tense, with a name or a deadline in it. You will see these "
        "again before every game session.",
        _strains,
        buttons=_unstrained,
    ),
    FoundingStep(
        "People",
        "Who is pulling at them?",
        "Only as many as the strains need. Give each a hold over something, and leave it to the players to judge them.",
        lambda game: [_noted(each, WANTS, UNFORGIVEN, LEFT_ALONE) for each in entries_with(game, WANTS)],
        NamePerson,
    ),
    FoundingStep(
        "Standing",
        "Who stands where, before anyone knows it?",
        "The table’s Diagram starts empty, and fills as they see who is obeyed. Note here what you need to stay "
        "consistent, and show each place with “standing reveal” when play has. It is fine to note nothing.",
        _hidden_places,
        buttons=_placings,
    ),
    FoundingStep(
        "Marks",
        "What has the recent past left in plain sight?",
        "Three or four things that a character could walk up to and touch. When someone asks what happened here, "
        "reveal one in place of a speech.",
        lambda game: [_entry(each, str(each.note)) for each in entries_with(game, MARK)],
        LeaveMark,
    ),
    FoundingStep(
        "Threads",
        "What gets worse if nobody acts?",
        "Troubles that the table may take up or leave. Write the steps by which each one worsens. After every game "
        "session you are asked which have moved, and none moves unless you say so.",
        _threads,
        SpinThread,
    ),
    FoundingStep(
        "Fortunes",
        "How does the community fare?",
        "Read the five off the strains that you wrote. If all looks steady, look at the strains again. Of the nine "
        "steps, this is the only one that the table sees.",
        _fortunes,
        buttons=lambda game: [opens(SetFortunes.button, SetFortunes, Style.PRIMARY)],
    ),
    FoundingStep(
        "Players",
        "Bring in the players",
        "That is enough to begin. Each player makes a character at the Weighing, and all that you wrote waits in the "
        "World, hidden.",
        lambda game: [],
        buttons=_ways_in,
    ),
)


def step_to_resume(game: Game) -> int:
    """The one after the furthest that has something in it."""
    if game[SEEDS] and not game[PREMISES] and not community(game):
        return SEEDS_STEP
    return max((number + 1 for number, step in enumerate(STEPS) if step.written(game)), default=SEEDS_STEP)


def caption_of(number: int) -> str:
    return STEPS[number].name if number in (SEEDS_STEP, INVITING_STEP) else f"Step {number} of 9 · {STEPS[number].name}"
