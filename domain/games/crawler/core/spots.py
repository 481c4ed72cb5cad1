"""Where a band is in the dungeon."""

from domain.core.engine import Event, Game
from domain.games.crawler.core.bands import FIGHTS, SPOTS, Band, Spot
from domain.tools.scenes import scenes_of

ROOMS = 5
"""On a floor. The last is the boss's."""


class SpotChanged(Event, topic="crawler.spot-changed.1"):
    scene: int
    spot: Spot

    def evolve(self, game: Game) -> None:
        # A new scene is split off from another, which had to be at peace too.
        for scene in [self.scene] if self.scene in game[SPOTS] else scenes_of(game):
            game[FIGHTS].depends_on(scene)
        game[SPOTS][self.scene] = self.spot


def spot_changed(band: Band, **changes: object) -> SpotChanged:
    return SpotChanged(scene=band.scene, spot=band.spot.model_copy(update={**changes, "steps": band.spot.steps + 1}))


def whereabouts(spot: Spot) -> str:
    room = f"room {spot.room} of {ROOMS}" if spot.room else ""
    return " · ".join(filter(None, [f"Floor {spot.floor}", spot.floor_name, "cleared" if spot.is_cleared else room]))
