"""The arena's ladder. Ratings are never stored: they are worked out from every campaign's duels, in order."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime

from domain.core.campaign import PREFERENCES
from domain.core.engine import Collection, Context, Frozen, Game
from domain.games.crawler.core.worlds import ARENA

BULLETIN = "crawler-arena"
FIRST_RATING = 1000
K = 32
MOST_IN_A_SEASON = 500


class Duellist(Frozen):
    """A crawler's fighting figures. Left at the arena, they are a ghost."""

    key: str
    """Names an account alike in every campaign of the host."""
    name: str
    level: int
    hb: int
    evade: int
    dr: int
    hit: int
    damage: str

    @property
    def home(self) -> str:
        """The slug of their campaign, or nothing for the house's own."""
        return self.key.partition("/")[0]


class Result(Frozen):
    at: datetime
    winner: str
    loser: str


class ArenaNews(Frozen):
    campaign: str
    ghosts: tuple[Duellist, ...]
    results: tuple[Result, ...]


GHOSTS = Collection("crawler-ghosts", int, Duellist)
RESULTS = Collection("crawler-duel-results", int, Result, is_prose=False)


def season_of(moment: datetime) -> tuple[int, int]:
    """A quarter of a year."""
    return moment.astimezone(UTC).year, (moment.astimezone(UTC).month + 2) // 3


def news_of(game: Game) -> ArenaNews | None:
    """A campaign that leaves takes its names away. Its results stay, or other crawlers' ratings would shift."""
    results = tuple(game[RESULTS].values())
    if ARENA.is_on(game):
        return ArenaNews(campaign=game[PREFERENCES].name, ghosts=tuple(game[GHOSTS].values()), results=results)
    return ArenaNews(campaign="", ghosts=(), results=results) if results else None


def all_news(context: Context) -> list[ArenaNews]:
    others = map(ArenaNews.model_validate_json, context.bulletins(BULLETIN).values())
    return [*filter(None, [news_of(context.game)]), *others]


def ratings(news: Iterable[ArenaNews], now: datetime) -> dict[str, float]:
    """Elo. One who has not fought in this season is not among them."""
    results = (each for campaign in news for each in campaign.results if season_of(each.at) == season_of(now))
    rated = defaultdict[str, float](lambda: FIRST_RATING)
    for result in sorted(results, key=lambda each: (each.at, each.winner, each.loser)):
        stake = K / (1 + 10 ** ((rated[result.winner] - rated[result.loser]) / 400))
        rated[result.winner] += stake
        rated[result.loser] -= stake
    return dict(rated)
