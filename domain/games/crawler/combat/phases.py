"""The six phases of a round."""

from collections.abc import Iterable
from typing import Annotated

from domain.core.commands import Who
from domain.core.engine import Event, Events, Game
from domain.core.fields import Pick, on_or_off
from domain.games.crawler.character.dying import roll_death_saves
from domain.games.crawler.combat.hazards import HAZARD, endure_the_room
from domain.games.crawler.combat.mob_turns import declare, resolve
from domain.games.crawler.combat.reacting import by_habit
from domain.games.crawler.core.bands import FIGHTS, Band, Fight, Phase, Side
from domain.games.crawler.core.effects import EFFECTS, clean_up
from domain.games.crawler.core.rounds import attacks_to_come, forget_the_round, waited_for
from domain.games.crawler.core.turns import BandMove
from domain.games.crawler.core.worlds import DEATH_SAVES
from domain.tools.free_dice.own_dice import OwnDice
from domain.tools.solo import OFFERED_AT, check_still


class PhaseTurned(Event, topic="crawler.phase-turned.1"):
    scene: int
    fight: Fight
    is_told: bool = True
    runs_on: bool = False
    """The same action plays the mobs through the phases that follow."""
    is_uneventful: bool = False
    """Nothing happens in it and nobody need act, so the fight's card says all."""
    is_spent: bool = False
    """It is the crawlers' phase, and they have had their actions in the surprise."""

    def evolve(self, game: Game) -> None:
        if self.fight.round != game[FIGHTS][self.scene].round:
            forget_the_round(Band(game, self.scene))
        game[FIGHTS][self.scene] = self.fight

    def told(self) -> str:
        if self.runs_on:
            return f"Round {self.fight.round}: the mobs’ turn."
        if self.is_told:
            return f"{self.fight}."
        return "This round’s actions went on the surprise, so the mobs come again." if self.is_spent else ""

    def follows(self) -> Iterable[int]:
        return (self.fight.card,) if self.is_uneventful else ()

    def folds_into(self) -> int | None:
        return self.fight.card if self.is_uneventful else None


def moment_of(fight: Fight) -> int:
    return fight.round * 10 + fight.phase


def _after(fight: Fight) -> Fight:
    if fight.phase is Phase.CLEAN_UP:
        return fight.model_copy(update={"round": fight.round + 1, "phase": Phase.DECLARATION})
    return fight.model_copy(update={"phase": Phase(fight.phase + 1)})


def _enter(band: Band, dice: OwnDice, turned: PhaseTurned) -> Events:
    yield turned
    match turned.fight.phase:
        case Phase.REACTION:
            yield from by_habit(band)
        case Phase.RESOLUTION:
            yield from resolve(band, dice)
        case Phase.CLEAN_UP:
            yield from roll_death_saves(band, dice)
            yield from clean_up(band)
            yield from endure_the_room(band, dice)


def run_on(band: Band, dice: OwnDice) -> Events:
    """Plays the mobs' part, until a crawler has something to decide or one side is down."""
    while (fight := band.fight) and band.living and band.standing:
        yield from by_habit(band) if fight.phase is Phase.REACTION else ()
        if waited_for(band):
            return
        if fight.phase is Phase.DECLARATION or (fight.phase is Phase.SURPRISE and fight.is_the_mobs_turn):
            yield from declare(band, dice)
        if fight.is_the_mobs_turn:
            yield from resolve(band, dice)
        is_spent = (fight.round, fight.phase, fight.surprise) == (1, Phase.RESOLUTION, Side.CRAWLERS)
        turned = PhaseTurned(scene=band.scene, fight=_after(fight), is_told=False, is_spent=is_spent)
        yield from _enter(band, dice, turned)


class NextPhase(BandMove, command="phase", who=Who.BY_REQUEST, example="phase"):
    """Go on to the next phase. Declared attacks are rolled in phase 4, and ongoing effects work in phase 6."""

    button = "Next phase"
    verb = "Next phase"
    runs_on: Annotated[bool, Pick("Play the mobs, until a crawler can act", on_or_off, key="auto")] = False
    offered_at: Annotated[int | None, OFFERED_AT] = None

    def play(self, band: Band, dice: OwnDice) -> Events:
        check_still(self.offered_at, moment_of(fight := band.the_fight()))
        following = _after(fight)
        if self.runs_on and not waited_for(band) and band.standing:
            yield PhaseTurned(scene=band.scene, fight=fight, runs_on=True)
        elif self.runs_on and not band.standing:
            # With everyone down, only the death saves and effects of the next clean-up are left to happen.
            while following.phase is not Phase.CLEAN_UP:
                yield PhaseTurned(scene=band.scene, fight=following, is_told=False)
                following = _after(following)
            yield from _enter(band, dice, PhaseTurned(scene=band.scene, fight=following))
        else:
            is_uneventful = not (self.runs_on or band.is_solo or _is_eventful(band, following.phase))
            turned = PhaseTurned(scene=band.scene, fight=following, runs_on=self.runs_on, is_uneventful=is_uneventful)
            yield from _enter(band, dice, turned)
        yield from run_on(band, dice) if self.runs_on else ()


def _is_eventful(band: Band, phase: Phase) -> bool:
    if phase is Phase.CLEAN_UP:
        is_perilous = band.scene in band.game[HAZARD] or (band.has(DEATH_SAVES) and band.standing != band.crawlers)
        return is_perilous or any(band.game[EFFECTS.of(each)] for each in (*band.living, *band.crawlers))
    return phase is Phase.ACTION or (phase is not Phase.DECLARATION and bool(attacks_to_come(band)))
