"""What a Chrysalis chronicle tells, and how the figures on its sheets read."""

from domain.core.engine import Game, Named
from domain.games.chrysalis.attacks import Attacked
from domain.games.chrysalis.characters import ROLE_OF, STATS
from domain.games.chrysalis.checks import Checked
from domain.games.chrysalis.d20 import D20, SIDES
from domain.games.chrysalis.handbook import Pool, Stat
from domain.games.chrysalis.overruling import OVERRULED, Overruled
from domain.games.chrysalis.pools import LOST, PoolChanged, left_in
from projections.figures import Reading
from projections.story.tales import Motif, Tale, Telling

HEAVY_BLOW = 5

TELLING = Telling()


def _remarks(die: D20, note: str) -> list[str]:
    return list(filter(None, [note, f"A natural {die.face}" if die.face in (1, SIDES) else ""]))


@TELLING.tale_of.register
def _check(check: Checked, number: int, game: Game) -> Tale | None:
    remarks = _remarks(check.die, check.note)
    return (
        Tale(Motif.ROLL, check.told(), " · ".join(remarks), len(remarks))
        if remarks and number not in game[OVERRULED]
        else None
    )


@TELLING.tale_of.register
def _attack(attack: Attacked, number: int, game: Game) -> Tale | None:
    remarks = _remarks(attack.attack, attack.note)
    weight = len(remarks) + (attack.damage >= HEAVY_BLOW)
    return (
        Tale(Motif.ROLL, attack.told(), " · ".join(remarks), weight)
        if weight and number not in game[OVERRULED]
        else None
    )


@TELLING.tale_of.register
def _felled(event: PoolChanged, number: int, game: Game) -> Tale | None:
    return (
        Tale(Motif.WOUND, event.condition, event.note, weight=6)
        if event.fells and number not in game[OVERRULED]
        else None
    )


@TELLING.tale_of.register
def _overruled(event: Overruled, number: int, game: Game) -> Tale:
    """It stands in for whatever was told of the roll."""
    ruling = game[OVERRULED][event.roll]
    return Tale(Motif.TURN, ruling.ruled.told(), f"So ruled by the GM{ruling.note and ': ' + ruling.note}", weight=4)


@TELLING.figures.register(LOST)
def _pool(game: Game, who: Named, pool: Pool) -> Reading:
    return Reading(pool, str(left_in(game, who, pool)))


@TELLING.figures.register(STATS)
def _stat(game: Game, who: Named, stat: Stat) -> Reading:
    return Reading(stat, str(game[STATS.of(who)][stat]))


@TELLING.figures.register(ROLE_OF)
def _role(game: Game, who: Named, key: int) -> Reading:
    return Reading("Role", game[ROLE_OF][who.id] or "None")
