"""The daily dungeon: one layout and one modifier for the whole host, scored by the floors that are cleared."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta

from domain.core.commands import Who
from domain.core.engine import Collection, Context, Event, Events, Frozen, Game, Refusal, RevertPolicy
from domain.core.revert import Reverted
from domain.core.wording import counted
from domain.core.wording.prose import Fanfare
from domain.games.crawler.combat.endings import Ending, FightEnded, end_fight
from domain.games.crawler.combat.loot import leave_loot
from domain.games.crawler.core.bands import DAILY_RUNS, SPOTS, Band, DailyRun
from domain.games.crawler.core.decks import Table, facet_on, lines_of
from domain.games.crawler.core.purses import Source, share_gold
from domain.games.crawler.core.seeding import seeded
from domain.games.crawler.core.sheets import HB, LEVEL, MANA, Pool, SheetWritten
from domain.games.crawler.core.turns import BandMove
from domain.games.crawler.core.worlds import DAILY, Facet
from domain.games.crawler.core.wounds import restore
from domain.games.crawler.dungeon.floors import Arrival, arrive
from domain.tools.free_dice.own_dice import OwnDice

BONUS = 25
"""Gold for each crawler, with the campaign's first score of a day."""
DAYS_KEPT = 7


class Score(Frozen):
    floors: int
    level: int
    crawlers: tuple[str, ...]
    at: datetime

    @property
    def rank(self) -> tuple[int, int, datetime]:
        """The least is the best: the most floors, then the lowest level at the start, then the earliest."""
        return -self.floors, self.level, self.at


SCORES = Collection("crawler-daily-scores", str, Score)
"""The campaign's best, by day."""
VOIDED = Collection("crawler-voided-runs", int, bool, False)
"""By the action that began each. Apart from the run, so that no later revert can take it back."""


def modifier_of(day: date, game: Game) -> Facet:
    lines = lines_of(Game(game.layout), Table.MODIFIERS)
    return facet_on(lines[seeded(day, "modifier")(len(lines)) - 1])


class RunBegan(Event, topic="crawler.run-began.1"):
    scene: int
    run: DailyRun

    def evolve(self, game: Game) -> None:
        game[DAILY_RUNS][self.scene] = self.run.model_copy(update={"began": game.number})
        game[SPOTS][self.scene] = game[SPOTS][self.scene].model_copy(update={"boss": ""})

    def mentions(self) -> Iterator[int]:
        return (who.id for who in self.run.crawlers)

    def told(self) -> str:
        modifier = self.run.modifier
        return f"The daily dungeon of {self.run.day}: {modifier.name}. {modifier.text} {modifier.effect}"


class RunEnded(Event, topic="crawler.run-ended.1"):
    scene: int

    def evolve(self, game: Game) -> None:
        steps = game[SPOTS][self.scene].steps + 1
        game[SPOTS][self.scene] = game[DAILY_RUNS][self.scene].left_from.model_copy(update={"steps": steps})
        del game[DAILY_RUNS][self.scene]

    def told(self) -> str:
        return "The daily run is over. The party is back where it was, as it was, with what it found."


class RunVoided(Event, topic="crawler.run-voided.1"):
    # It is part of a revert. As play, it would set the dungeon off in an action that cannot be taken back.
    revert_policy = RevertPolicy.PERMANENT
    began: int

    def evolve(self, game: Game) -> None:
        game[VOIDED][self.began] = True

    def told(self) -> str:
        return "After a revert, this daily run scores no further. A new one will."


class Scored(Event, topic="crawler.scored.1"):
    day: date
    score: Score

    def evolve(self, game: Game) -> None:
        game[SCORES][self.day.isoformat()] = self.score
        for old in [day for day in game[SCORES] if date.fromisoformat(day) <= self.day - timedelta(DAYS_KEPT)]:
            del game[SCORES][old]

    def told(self) -> str:
        return Fanfare(f"On the leaderboard, with {counted(self.score.floors, 'floor')}.")


def end_the_run(band: Band) -> Events:
    run, game = band.daily, band.game
    assert run
    yield RunEnded(scene=band.scene)
    yield from leave_loot(band)
    for who, (hb, mana) in zip(run.crawlers, run.pools, strict=True):
        hb_now, mana_now = game[HB][who.id].most, game[MANA][who.id].most
        yield SheetWritten(
            character=who, hb=Pool(current=hb.current, most=hb_now), mana=Pool(current=mana.current, most=mana_now)
        )


def keep_score(event: Event, context: Context) -> Events:
    game = context.game
    if isinstance(event, Reverted) and game.number > 0:
        yield from (RunVoided(began=run.began) for run in game[DAILY_RUNS].values() if not game[VOIDED][run.began])
    if not (isinstance(event, FightEnded) and event.felled_a_boss and (run := game[DAILY_RUNS].get(event.scene))):
        return
    if game[VOIDED][run.began] or not {who.id for who in event.crawlers} <= {who.id for who in run.crawlers}:
        return
    names, best = tuple(who.name for who in run.crawlers), game[SCORES].get(run.day.isoformat())
    score = Score(floors=game[SPOTS][event.scene].floor, level=run.level, crawlers=names, at=context.now)
    if best is None or score.rank < best.rank:
        yield Scored(day=run.day, score=score)
    if best is None:
        yield from share_gold(game, event.crawlers, BONUS * len(event.crawlers), Source.FIND)


class StartDaily(BandMove, command="daily start", who=Who.BY_REQUEST):
    """Take the party into today's dungeon, which runs itself, with the engine's dice. A defeat costs nothing there."""

    needs = DAILY
    button = "Start today’s dungeon"

    def play(self, band: Band, dice: OwnDice) -> Events:
        game, crawlers, today = band.game, band.crawlers, dice.context.now.astimezone(UTC).date()
        band.require_peace()
        if not crawlers:
            raise Refusal("There is no crawler yet. Make one with “create”.")
        run = DailyRun(
            began=0,
            day=today,
            modifier=modifier_of(today, game),
            crawlers=tuple(crawlers),
            level=max(game[LEVEL][who.id] for who in crawlers),
            left_from=band.spot,
            pools=tuple((game[HB][who.id], game[MANA][who.id]) for who in crawlers),
        )
        yield RunBegan(scene=band.scene, run=run)
        yield from leave_loot(band)
        yield from restore(game, crawlers)
        yield from arrive(dice.context, band, 1, Arrival.ENTERED)


class EndDaily(BandMove, command="daily end", who=Who.BY_REQUEST):
    """Leave the daily dungeon. The best score stands."""

    needs = DAILY
    button = "Leave today’s dungeon"

    def play(self, band: Band, dice: OwnDice) -> Events:
        if not band.daily:
            raise Refusal("The party is not in the daily dungeon.")
        yield from end_fight(band, Ending.FLED) if band.fight else ()
        yield from end_the_run(band)
