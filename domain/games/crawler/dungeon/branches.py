"""What a split or a merge does to a crawl, and what each scene hears of the others."""

from domain.core.commands import Command
from domain.core.engine import Context, Event, Events, Game
from domain.core.wording import listed
from domain.games.crawler.character.dying import Died
from domain.games.crawler.combat.endings import Ending, FightEnded
from domain.games.crawler.core.bands import SPOTS, Band, Spot, band_of, loot_in
from domain.games.crawler.core.spots import SpotChanged
from domain.games.crawler.dungeon.floors import Arrival, FloorReached
from domain.tools.scenes import MAIN, SCENE_OF
from domain.tools.splitting import Merge, Merged, Split, SplitOff, echo


class BandsJoined(SpotChanged, topic="crawler.bands-joined.1"):
    branch: int

    def evolve(self, game: Game) -> None:
        super().evolve(game)
        game[loot_in(self.scene)].update(game[loot_in(self.branch)].items())
        game[loot_in(self.branch)].clear()
        del game[SPOTS][self.branch]


def only_in_peace(command: Command, context: Context) -> None:
    game, why = context.game, "The party cannot be split or merged in the middle of a fight."
    if isinstance(command, SplitOff):
        for who in command.who_go:
            band_of(game, who).require_peace(why)
    elif isinstance(command, Merge):
        Band(game, MAIN).require_peace(why)
        Band(game, command.branch.id).require_peace(why)


def _depth(spot: Spot) -> tuple[int, bool, int]:
    return spot.floor, spot.is_cleared, spot.room


def follow_the_split(event: Event, context: Context) -> Events:
    """A merged party is wherever the deeper part had got to, so that nobody is paid twice for one floor."""
    game = context.game
    match event:
        case Split():
            yield SpotChanged(scene=event.branch.id, spot=game[SPOTS][event.origin])
        case Merged():
            spots = game[SPOTS][MAIN], game[SPOTS][event.branch.id]
            spot = max(spots, key=_depth).model_copy(update={"steps": max(each.steps for each in spots) + 1})
            yield BandsJoined(scene=MAIN, branch=event.branch.id, spot=spot)
        case FightEnded() if event.felled_a_boss:
            yield from echo(game, event.scene, f"{listed(event.crawlers, most=4)} beat {event.slain[0]}.")
        case FightEnded(ending=Ending.LOST) if event.crawlers:
            yield from echo(game, event.scene, f"{listed(event.crawlers, most=4)} fell in a fight.")
        case FloorReached(arrival=Arrival.DESCENDED):
            yield from echo(game, event.scene, f"{listed(event.crawlers, most=4)} reached floor {event.spot.floor}.")
        case Died():
            yield from echo(game, game[SCENE_OF][event.character.id], event.told())
