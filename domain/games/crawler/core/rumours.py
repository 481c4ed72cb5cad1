"""What a town's rumours have promised of a floor. The dungeon keeps each promise."""

from domain.core.engine import Collection, Frozen
from domain.games.crawler.core.bands import Band


class Foretelling(Frozen):
    boss: str = ""
    mob: str = ""
    """In the floor's first fight."""
    prize: str = ""
    """The boss has it."""


FORETOLD = Collection("crawler-foretold", int, Foretelling, Foretelling())


def foretold(band: Band, floor: int) -> Foretelling:
    return band.library[FORETOLD][floor]
