"""What the chronicle of a crawl tells, and how the figures on its sheets read."""

from domain.core.engine import Game, Named
from domain.core.wording import listed
from domain.games.crawler.character.achievements import Achieved, Rarity
from domain.games.crawler.character.classes import ClassRevealed
from domain.games.crawler.character.dying import Died
from domain.games.crawler.combat.attacking import Attacked
from domain.games.crawler.combat.endings import Ending, FightEnded
from domain.games.crawler.core.levels import LevelGained
from domain.games.crawler.core.sheets import GOLD, HB, LEVEL, SCORES
from domain.games.crawler.core.stats import Stat
from domain.games.crawler.dungeon.floors import Arrival, FloorReached
from domain.games.crawler.play.autoplay import CrawlWon
from projections.figures import Reading
from projections.story.tales import Motif, Tale, Telling

TELLING = Telling()


@TELLING.tale_of.register
def _floor(event: FloorReached, number: int, game: Game) -> Tale | None:
    text = f"The party reaches floor {event.spot.floor}, {event.spot.floor_name}."
    return None if event.arrival is Arrival.WOKE else Tale(Motif.TURN, text, event.spot.text, weight=6)


@TELLING.tale_of.register
def _fight(event: FightEnded, number: int, game: Game) -> Tale | None:
    if event.ending is Ending.LOST:
        return Tale(Motif.WOUND, "The whole party falls, and wakes at the stairs.", weight=7)
    text = f"{listed(event.crawlers, most=5) or 'The party'} beat {listed(event.slain, most=4)}."
    if event.felled_a_boss:
        return Tale(Motif.CONTEST, text, weight=8)
    return Tale(Motif.ROLL, text, weight=1) if event.ending is Ending.WON else None


@TELLING.tale_of.register
def _critical(event: Attacked, number: int, game: Game) -> Tale | None:
    return Tale(Motif.ROLL, f"{event.outcome}.", event.note, weight=2) if event.blow.is_critical else None


@TELLING.tale_of.register
def _level(event: LevelGained, number: int, game: Game) -> Tale:
    return Tale(Motif.PERSON, f"{event.character} reaches level {event.level}.", weight=3)


@TELLING.tale_of.register
def _class(event: ClassRevealed, number: int, game: Game) -> Tale:
    return Tale(Motif.LEGEND, f"{event.character}’s class is revealed: {event.title}.", event.text, weight=7)


@TELLING.tale_of.register
def _trophy(event: Achieved, number: int, game: Game) -> Tale | None:
    trophy, is_told = event.trophy, event.feats and event.trophy.rarity in (Rarity.RARE, Rarity.LEGENDARY)
    return Tale(Motif.LEGEND, f"{event.character} earns “{trophy.name}”.", trophy.text, weight=5) if is_told else None


@TELLING.tale_of.register
def _death(event: Died, number: int, game: Game) -> Tale:
    return Tale(Motif.DEATH, event.told(), f"Fell on floor {event.floor}", weight=10, who=event.character)


@TELLING.tale_of.register
def _won(event: CrawlWon, number: int, game: Game) -> Tale:
    return Tale(Motif.LEGEND, "The crawl is won.", weight=10)


@TELLING.figures.register(HB)
def _hb(game: Game, who: Named, key: int) -> Reading:
    return Reading("HB", str(game[HB][who.id]))


@TELLING.figures.register(GOLD)
def _gold(game: Game, who: Named, key: int) -> Reading:
    return Reading("Gold", str(game[GOLD][who.id]))


@TELLING.figures.register(LEVEL)
def _levels(game: Game, who: Named, key: int) -> Reading:
    return Reading("Level", str(game[LEVEL][who.id]))


@TELLING.figures.register(SCORES)
def _score(game: Game, who: Named, stat: Stat) -> Reading:
    return Reading(stat, str(game[SCORES.of(who)][stat]))
