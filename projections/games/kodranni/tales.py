"""What a Kodranni chronicle tells."""

import re

from domain.core.engine import Game
from domain.core.wording import counted
from domain.core.wording.prose import capitalised
from domain.games.kodranni.community.diagram import RulerSet
from domain.games.kodranni.community.fortunes import LEVELS, FortuneSet
from domain.games.kodranni.community.living_myths import MythRetired, MythRetold
from domain.games.kodranni.community.myths import MythCrafted
from domain.games.kodranni.community.resolution import EchoResolved
from domain.games.kodranni.rolls.roll_record import Rolled
from domain.games.kodranni.rolls.tide import OPEN_TIDE, TIDES, UNNAMED, Side, Tide, TideMoved, TideOpened
from domain.games.kodranni.sheet.dying import DEATHS, BeganDying, Died, Stabilised
from domain.games.kodranni.sheet.echoes import ECHOES, WEIGHTS, EchoBegun, EchoShared
from domain.games.kodranni.sheet.practice import Practised
from domain.games.kodranni.weighing.stages import PASSAGES, Finalised, Passage
from projections.story.tales import Motif, Plot, Step, Tale, Telling

MANY_MARKS = 4
WIDE_MARGIN = 3

TELLING = Telling()


def tide_outcome(game: Game, number: int) -> str:
    tide = game[TIDES][number]
    if number == game[OPEN_TIDE]:
        return "Still open."
    if not tide.routed:
        ahead = Side.A if 2 * tide.marker > tide.length else Side.B
        lean = "" if 2 * tide.marker == tide.length else f", and it went better for {tide.name_of(ahead)}"
        return f"Neither side was routed{lean}."
    name = tide.name_of(tide.routed)
    return f"{capitalised(name)} {'' if name not in UNNAMED.values() else 'was '}routed."


def tide_ends(tide: Tide) -> tuple[str, str]:
    """What each end of the bar means, in words that cannot be taken for how the Tide ended."""
    return f"Better for {tide.name_of(Side.B)}", f"Better for {tide.name_of(Side.A)}"


@TELLING.tale_of.register
def _roll(roll: Rolled, number: int, game: Game) -> Tale | None:
    margin = roll.margin or 0
    notable = [roll.marks >= MANY_MARKS, abs(margin) >= WIDE_MARGIN, roll.flags, roll.echo, roll.myths, roll.note]
    if not any(notable):
        return None
    against = roll.link.opposed and f"Against {roll.link.opposed.name}’s {counted(roll.link.opposed.marks, 'Mark')}"
    tags = [f"Invoking “{tag}”" for tag in (roll.echo, *roll.myths) if tag]
    omens = [f"Omen {roll.omen}: {flag}" for flag in roll.flags]
    detail = " · ".join(filter(None, [roll.note, against, *tags, *omens]))
    return Tale(Motif.ROLL, roll.told(), detail, weight=min(3, sum(map(bool, notable))))


@TELLING.tale_of.register
def _tide(event: TideOpened, number: int, game: Game) -> Tale:
    plot = Plot(event.tide.length, *tide_ends(event.tide), (event.tide.marker,))
    return Tale(
        Motif.CONTEST,
        f"The Tide of {re.sub('^The ', 'the ', event.tide.name)}",
        tide_outcome(game, number),
        weight=7,
        plot=plot,
    )


@TELLING.tale_of.register
def _tide_moved(event: TideMoved, number: int, game: Game) -> Step:
    # An earlier move may have been reverted since this one was recorded.
    last = next(each for each in reversed(game.played) if isinstance(each, TideMoved))
    return Step(event.tide, event.after + game[TIDES][event.tide].marker - last.after)


@TELLING.tale_of.register
def _echo(event: EchoBegun, number: int, game: Game) -> Tale | None:
    """A vetoed Echo is gone from the game, and so from the story."""
    text = f"{event.character} takes on an Echo: “{event.echo}”"
    return Tale(Motif.OATH, text, WEIGHTS[event.weight], event.weight + 1) if event.echo.id in game[ECHOES] else None


@TELLING.tale_of.register
def _echo_shared(event: EchoShared, number: int, game: Game) -> Tale | None:
    return Tale(Motif.OATH, event.told(), weight=3) if event.echo.id in game[ECHOES] else None


@TELLING.tale_of.register
def _echo_resolved(event: EchoResolved, number: int, game: Game) -> Tale:
    return Tale(Motif.OATH, f"The Echo “{event.echo}” is resolved.", event.fact, weight=7)


@TELLING.tale_of.register
def _myth(event: MythCrafted, number: int, game: Game) -> Tale:
    return Tale(Motif.LEGEND, event.told(), event.summary, weight=8)


@TELLING.tale_of.register
def _myth_changed(event: MythRetold | MythRetired, number: int, game: Game) -> Tale | None:
    is_news = isinstance(event, MythRetired) or event.corrupts or event.now.named != event.myth
    return Tale(Motif.LEGEND, event.told(), weight=6) if is_news else None


@TELLING.tale_of.register
def _dying(event: BeganDying, number: int, game: Game) -> Tale:
    return Tale(Motif.WOUND, f"{event.character} lies Dying.", weight=6)


@TELLING.tale_of.register
def _stabilised(event: Stabilised, number: int, game: Game) -> Tale:
    return Tale(Motif.WOUND, f"{event.character} is brought back from Dying.", weight=6)


@TELLING.tale_of.register
def _death(event: Died, number: int, game: Game) -> Tale:
    epitaph = death.epitaph if (death := game[DEATHS].get(event.character.id)) else ""
    return Tale(Motif.DEATH, f"{event.character} dies.", epitaph, weight=9, who=event.character)


@TELLING.tale_of.register
def _weighed(event: Finalised, number: int, game: Game) -> Tale:
    return Tale(Motif.PERSON, event.told(), game[PASSAGES.of(event.character)][Passage.CONCEPT], weight=5)


@TELLING.tale_of.register
def _rank(event: Practised, number: int, game: Game) -> Tale | None:
    return Tale(Motif.PERSON, event.told(), weight=3) if event.told() else None


@TELLING.tale_of.register
def _ruler(event: RulerSet, number: int, game: Game) -> Tale:
    text = f"{event.after} takes the Ruler’s seat." if event.after else f"{event.before} leaves the Ruler’s seat empty."
    return Tale(Motif.TURN, text, weight=6)


@TELLING.tale_of.register
def _fortune(event: FortuneSet, number: int, game: Game) -> Tale | None:
    text = f"{event.fortune} {'rises' if event.after > event.before else 'falls'} to {LEVELS[event.after]}."
    return Tale(Motif.TURN, text, weight=4) if event.after != event.before else None
