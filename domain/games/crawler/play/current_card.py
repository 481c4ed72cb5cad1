"""Which card is a band's latest. That one offers what to do next, and a fight's own card is kept up to date."""

from collections.abc import Iterable

from domain.core.engine import Collection, Context, Event, Events, Game, RevertPolicy
from domain.games.crawler.core.bands import FIGHT_LENGTHS, FIGHTS, Band
from domain.games.crawler.play.autoplay import is_play
from domain.tools.scenes import scene_in

MOVES = Collection("crawler-moves", int, int, fleeting=lambda scene: True)
"""The scene of each recent action. One cell for the latest would make each action depend on the one before."""


def latest_card(band: Band) -> int:
    return max((number for number, scene in band.game[MOVES].snapshot().items() if scene == band.scene), default=0)


class Moved(Event, topic="crawler.moved.1"):
    revert_policy = RevertPolicy.PAPERWORK
    number: int
    scene: int
    fight: int
    previous: int
    has_a_card: bool

    def evolve(self, game: Game) -> None:
        if self.has_a_card:
            game[MOVES][self.number] = self.scene
        if self.fight and self.scene in game[FIGHTS]:
            game[FIGHT_LENGTHS].add(self.scene, 1)

    def follows(self) -> Iterable[int]:
        return filter(None, [self.fight])

    def redraws(self) -> Iterable[int]:
        return filter(None, dict.fromkeys([self.fight, self.previous]))


def mark_the_move(event: Event, context: Context) -> Events:
    game = context.game
    is_the_crawlers = event.stored_as.startswith("crawler.") and is_play(event, game)
    if is_the_crawlers and not any(isinstance(each, Moved) for each in game.played):
        band = Band(game, scene_in(game.played, context))
        fight = band.fight.card if band.fight and band.fight.card != game.number else 0
        has_a_card = game.played[0].folds_into() is None
        yield Moved(
            number=game.number, scene=band.scene, fight=fight, previous=latest_card(band), has_a_card=has_a_card
        )
