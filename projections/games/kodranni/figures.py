"""How each figure on a Kodranni sheet reads, for the record of what made it."""

from domain.core.engine import Game, Named
from domain.core.wording import counted, listed
from domain.games.kodranni.community.diagram import STANDING, standing
from domain.games.kodranni.sheet import echoes
from domain.games.kodranni.sheet.exertion import EXERTION, exertion_left
from domain.games.kodranni.sheet.foundations import HARM, RATINGS, TRACK_OF, Foundation, Track
from domain.games.kodranni.sheet.inventory import ARMOUR, ITEMS, SUPPLIES, Supply
from domain.games.kodranni.sheet.skills import TRAINING, Skill
from domain.games.kodranni.sheet.traits import TRAITS
from projections.figures import Reading
from projections.story.tales import Telling

_HARMED_BY = {track: foundation for foundation, track in TRACK_OF.items()}

TELLING = Telling()


@TELLING.figures.register(EXERTION)
def _exertion(game: Game, who: Named, key: int) -> Reading:
    return Reading("Exertion", str(exertion_left(game, who)))


@TELLING.figures.register(RATINGS)
def _rating(game: Game, who: Named, foundation: Foundation) -> Reading:
    return Reading(foundation, f"Rated {game[RATINGS.of(who)][foundation]}")


@TELLING.figures.register(HARM)
def _harm(game: Game, who: Named, track: Track) -> Reading:
    return Reading(_HARMED_BY[track], f"{track} {game[HARM.of(who)][track]}")


@TELLING.figures.register(TRAINING)
def _skill(game: Game, who: Named, skill: Skill) -> Reading:
    training = game[TRAINING.of(who)][skill]
    return Reading(skill, f"Rank {training.rank}, Practice {training.practice}")


@TELLING.figures.register(echoes.BORNE)
def _load(game: Game, who: Named, echo: int) -> Reading:
    return Reading("Echo load", str(echoes.load(game, who)))


@TELLING.figures.register(TRAITS)
def _traits(game: Game, who: Named, trait: str) -> Reading:
    return Reading("Traits", listed(game[TRAITS.of(who)].values(), most=6) or "None")


@TELLING.figures.register(STANDING)
def _standing(game: Game, who: Named, axis: int) -> Reading:
    return Reading("Standing", ", ".join(f"{rung} in {axis}" for axis, rung in standing(game, who).items()) or "None")


@TELLING.figures.register(ARMOUR)
def _armour(game: Game, who: Named, key: int) -> Reading:
    return Reading("Inventory", str(game[ARMOUR][who.id]).capitalize())


@TELLING.figures.register(SUPPLIES)
def _supply(game: Game, who: Named, supply: Supply) -> Reading:
    return Reading("Inventory", f"{counted(game[SUPPLIES.of(who)][supply], 'day')} of {supply}")


@TELLING.figures.register(ITEMS)
def _item(game: Game, who: Named, item: str) -> Reading:
    return Reading("Inventory", counted(len(game[ITEMS.of(who)]), "item"))
