"""The daily leaderboard and the arena's ladder, across the campaigns of one host."""

from collections.abc import Mapping, Sequence
from datetime import UTC, date

from domain.core.campaign import PREFERENCES
from domain.core.cast import current, players_of
from domain.core.engine import Context, Frozen, Game
from domain.core.wording import counted, listed
from domain.games.crawler.combat.arena import (
    DUELS,
    Challenge,
    Duel,
    DuelEnded,
    DuelMoved,
    Strike,
    Tactic,
    Yield,
    champions,
    duel_of,
)
from domain.games.crawler.combat.ladder import BULLETIN, GHOSTS, RESULTS, all_news, news_of, ratings
from domain.games.crawler.core.bands import band_attended
from domain.games.crawler.core.worlds import ARENA, DAILY
from domain.games.crawler.dungeon.daily import SCORES, EndDaily, Score, StartDaily, modifier_of
from projections.site import Page
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Fact, Style, opens, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.games.crawler.strikes_elsewhere import GUEST_LIST, STRIKES
from services.runtime.campaign import Campaign
from services.systems.system import Bulletin, MemberPage

PLACES_SHOWN = 10

CARDS = CardSet()


class DailyNews(Frozen):
    campaign: str
    scores: dict[date, Score]


def _daily_news(game: Game) -> DailyNews | None:
    scores = {date.fromisoformat(day): score for day, score in game[SCORES].items()}
    return DailyNews(campaign=game[PREFERENCES].name, scores=scores) if DAILY.is_on(game) and scores else None


_DAILY = Bulletin("crawler-daily", (SCORES, PREFERENCES.collection), _daily_news)
BULLETINS = (_DAILY, STRIKES, GUEST_LIST, Bulletin(BULLETIN, (GHOSTS, RESULTS, PREFERENCES.collection), news_of))


class DailyPlace(Frozen):
    place: int
    campaign: str
    score: Score


class Leaderboard(Frozen):
    day: date
    modifier: str
    places: tuple[DailyPlace, ...]
    """The best, and this campaign's own."""


class ShowLeaderboard(Query[Leaderboard], command="daily board", aliases=("daily", "leaderboard")):
    """See today's dungeon, and how far each campaign on this host has got in it."""

    needs = DAILY
    button = "Daily dungeon"

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Leaderboard:
        return self.read_off(campaign.context(context.actor, campaign.public_game()))

    @staticmethod
    def read_off(context: Context) -> Leaderboard:
        today, own = context.now.astimezone(UTC).date(), _daily_news(context.game)
        others = map(DailyNews.model_validate_json, context.bulletins(_DAILY.kind).values())
        entrants = sorted((e for e in (own, *others) if e and today in e.scores), key=lambda e: e.scores[today].rank)
        places = (
            DailyPlace(place=place, campaign=each.campaign, score=each.scores[today])
            for place, each in enumerate(entrants, 1)
            if place <= PLACES_SHOWN or each is own
        )
        modifier = modifier_of(today, context.game)
        return Leaderboard(day=today, modifier=f"{modifier.name}. {modifier.effect}", places=tuple(places))

    def card(self, result: Leaderboard, context: Context, campaign: Campaign, caller: Caller) -> Card:
        return self.drawn(result, context)

    @staticmethod
    def drawn(result: Leaderboard, context: Context) -> Card:
        def line(score: Score) -> str:
            return f"{counted(score.floors, 'floor')}, from level {score.level}: {listed(score.crawlers, most=4)}"

        places: list[Block] = [Fact(f"{each.place}. {each.campaign}", line(each.score)) for each in result.places]
        spec = EndDaily if band_attended(context).daily else StartDaily
        body = (result.modifier, *(places or ["Nobody has cleared a floor of it yet."]))
        return Card(f"The daily dungeon of {result.day}", body, buttons=(runs(spec.button, spec, Style.PRIMARY),))


class Rung(Frozen):
    place: int
    name: str
    campaign: str
    rating: int


class Ladder(Frozen):
    rungs: tuple[Rung, ...]
    """The best, and the best few of this campaign's own."""


class ShowLadder(Query[Ladder], command="arena ladder", aliases=("arena", "ladder")):
    """See this season's ladder, across the host's campaigns."""

    needs = ARENA
    button = "Arena"

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Ladder:
        return self.read_off(campaign.context(context.actor, campaign.public_game()))

    @staticmethod
    def read_off(context: Context) -> Ladder:
        news = all_news(context)
        known = {ghost.key: (ghost.name, each.campaign) for each in news for ghost in each.ghosts}
        known |= {each.key: (each.name, "the house") for each in champions(context.game)}
        rated, own = ratings(news, context.now), {each.key for each in context.game[GHOSTS].values()}
        ranked = enumerate(sorted(rated.keys() & known.keys(), key=lambda key: (-rated[key], key)), 1)
        shown = [(place, key) for place, key in ranked if place <= PLACES_SHOWN or key in own][: 2 * PLACES_SHOWN]
        return Ladder(
            rungs=tuple(Rung(place=n, name=known[k][0], campaign=known[k][1], rating=round(rated[k])) for n, k in shown)
        )

    def card(self, result: Ladder, context: Context, campaign: Campaign, caller: Caller) -> Card:
        return self.drawn(result, context)

    @staticmethod
    def drawn(result: Ladder, context: Context) -> Card:
        rungs: list[Block] = [Fact(f"{e.place}. {e.name}", f"{e.rating}, of {e.campaign}") for e in result.rungs]
        duel = duel_of(context.game, who) if (who := current(context.game, context.actor)) else None
        buttons = tactics(duel, context.game) if duel else (opens(Challenge.button, Challenge, Style.PRIMARY),)
        return Card("The arena’s ladder", tuple(rungs or ["Nobody has fought in this season."]), buttons=buttons)


def _ladders(context: Context, query: Mapping[str, str]) -> Page:
    daily = [ShowLeaderboard.drawn(ShowLeaderboard.read_off(context), context)] if DAILY.is_on(context.game) else []
    arena = [ShowLadder.drawn(ShowLadder.read_off(context), context)] if ARENA.is_on(context.game) else []
    return Page("Ladders", "crawler/ladders.html", {"boards": [*daily, *arena], "actor": context.actor})


LADDERS_PAGE = MemberPage("Ladders", _ladders, lambda game, actor: DAILY.is_on(game) or ARENA.is_on(game))


def tactics(duel: Duel, game: Game) -> tuple[Button, ...]:
    strikes = (runs(f"{each.title()} ({each.wording})", Strike, tactic=each, at=duel.blows) for each in Tactic)
    duellists = players_of(game, filter(None, (duel.to_strike.character, duel.waiting.character)))
    buttons = (*strikes, runs("Yield" if duel.blows else "Call it off", Yield))
    return tuple(each._replace(meant_for=duellists) for each in buttons)


def _corners(duel: Duel) -> list[Fact]:
    corners = (duel.to_strike, duel.waiting)
    return [
        Fact(e.duellist.name, f"{e.hb}/{e.duellist.hb} HB, Evade {e.evade}{', to strike' if e is corners[0] else ''}")
        for e in corners
    ]


def _is_current(duel: Duel, game: Game) -> bool:
    now = game[DUELS].get(duel.challenger)
    return ARENA.is_on(game) and now is not None and (now.since, now.blows) == (duel.since, duel.blows)


@CARDS.shows.register
def _as_it_stands(event: DuelMoved, game: Game) -> Sequence[Block]:
    return _corners(event.duel)


@CARDS.leads_to.register
def _next_blow(event: DuelMoved, game: Game) -> Sequence[Button]:
    return tactics(event.duel, game) if _is_current(event.duel, game) else ()


@CARDS.leads_to.register
def _another(event: DuelEnded, game: Game) -> Sequence[Button]:
    return (runs("The ladder", ShowLadder), opens("Another duel", Challenge)) if ARENA.is_on(game) else ()
