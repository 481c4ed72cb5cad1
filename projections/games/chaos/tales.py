"""What the chronicle of The Chaos tells, and how the figures on its sheets read."""

from domain.core.engine import Game, Named
from domain.core.wording.prose import capitalised
from domain.games.chaos.adventure.encounters import EncounterEnded, Ending
from domain.games.chaos.adventure.wounds import Died, Wound, Wounded
from domain.games.chaos.core.sheets import HEALTH, SILVER, TRAITS, Trait
from projections.figures import Reading
from projections.story.tales import Motif, Tale, Telling

TELLING = Telling()


@TELLING.tale_of.register
def _death(event: Died, number: int, game: Game) -> Tale:
    epitaph = event.cause and f"Killed by {event.cause}"
    return Tale(Motif.DEATH, event.told(), epitaph, weight=10, who=event.character)


@TELLING.tale_of.register
def _scar(event: Wounded, number: int, game: Game) -> Tale | None:
    is_told = event.wound is Wound.LASTING and event.health.current
    return Tale(Motif.WOUND, f"{event.character} takes a lasting wound.", weight=6) if is_told else None


@TELLING.tale_of.register
def _victory(event: EncounterEnded, number: int, game: Game) -> Tale | None:
    is_told = event.ending in (Ending.SLAIN, Ending.PARLEYED)
    return Tale(Motif.ROLL, capitalised(event.told()), weight=2) if is_told else None


@TELLING.figures.register(HEALTH)
def _health(game: Game, who: Named, key: int) -> Reading:
    return Reading("Health", str(game[HEALTH][who.id]))


@TELLING.figures.register(SILVER)
def _silver(game: Game, who: Named, key: int) -> Reading:
    return Reading("Silver", str(game[SILVER][who.id]))


@TELLING.figures.register(TRAITS)
def _trait(game: Game, who: Named, trait: Trait) -> Reading:
    return Reading(trait, str(game[TRAITS.of(who)][trait]))
