"""Duels. They are fought on copies of the figures, with the engine's dice, and none of it can be reverted."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Annotated, Self

from domain.core.campaign import IDENTITY
from domain.core.cast import party, players_of
from domain.core.engine import (
    Code,
    Collection,
    Context,
    Event,
    Events,
    Frozen,
    Game,
    MemberId,
    Named,
    Refusal,
    RevertPolicy,
)
from domain.core.fields import Pick
from domain.core.publicity.texts import with_texts
from domain.core.roll_secrecy import Throw
from domain.core.wording import Option, Worded
from domain.games.crawler.combat.ladder import (
    GHOSTS,
    MOST_IN_A_SEASON,
    RESULTS,
    ArenaNews,
    Duellist,
    Result,
    all_news,
    ratings,
    season_of,
)
from domain.games.crawler.combat.visitors import STRUCK_AT_HOME, welcome
from domain.games.crawler.core.bands import Band
from domain.games.crawler.core.combat_stats import attacks_of, damage_of, dr_of, evade_of, likely_damage, to_hit
from domain.games.crawler.core.decks import Table, Tag, cards_of
from domain.games.crawler.core.dice import Blow, strike
from domain.games.crawler.core.sheets import HB, LEVEL
from domain.games.crawler.core.turns import Deed
from domain.games.crawler.core.worlds import ARENA
from domain.tools.free_dice.own_dice import OwnDice
from domain.tools.free_dice.plain_dice import plain_dice
from domain.tools.solo import OFFERED_AT, check_still

EDGE = 3
MOST_BLOWS = 40
MOST_GHOSTS_OFFERED = 20
PATIENCE = timedelta(days=1)


class Tactic(Worded):
    AIM = "aim", f"+{EDGE} to hit"
    LUNGE = "lunge", f"+{EDGE} damage, −{EDGE} Evade"
    GUARD = "guard", f"+{EDGE} Evade"


class Corner(Frozen):
    duellist: Duellist
    character: Named | None
    """None for a ghost."""
    hb: int
    tactic: Tactic | None = None

    @property
    def evade(self) -> int:
        if self.tactic is Tactic.GUARD:
            return self.duellist.evade + EDGE
        return self.duellist.evade - EDGE if self.tactic is Tactic.LUNGE else self.duellist.evade


class Duel(Frozen):
    challenger: int
    to_strike: Corner
    waiting: Corner
    blows: int = 0
    since: datetime


DUELS = Collection("crawler-duels", int, Duel)
"""By challenger."""


class _InTheArena(Event):
    revert_policy = RevertPolicy.PERMANENT

    def as_it_reads(self, game: Game) -> Self:
        renamed = game[STRUCK_AT_HOME]
        shown: Self = with_texts(self, lambda text: renamed.get(text, text)) if renamed else self
        return shown


class GhostLeft(_InTheArena, topic="crawler.ghost-left.1"):
    character: Named
    ghost: Duellist
    is_told: bool = False

    def evolve(self, game: Game) -> None:
        game[GHOSTS][self.character.id] = self.ghost

    def told(self) -> str:
        return f"{self.character} leaves a ghost in the arena, for others to challenge." if self.is_told else ""


class DuelMoved(_InTheArena, topic="crawler.duel-moved.1"):
    duel: Duel

    def evolve(self, game: Game) -> None:
        game[DUELS][self.duel.challenger] = self.duel
        opponent = self.duel.waiting.duellist
        if not self.duel.blows and opponent.home not in ("", game[IDENTITY].slug):
            welcome(game, opponent.name, opponent.home)

    def told(self) -> str:
        names = (self.duel.to_strike.duellist.name, self.duel.waiting.duellist.name)
        return "" if self.duel.blows else f"A duel: {' against '.join(names)}."

    def concerns(self, game: Game) -> Iterable[MemberId]:
        corners = self.duel.to_strike.character, self.duel.waiting.character
        return players_of(game, filter(None, corners[:1])) if all(corners) else ()


class BlowTraded(_InTheArena, Throw, topic="crawler.blow-traded.1"):
    striker: str
    target: str
    tactic: Tactic
    blow: Blow
    dealt: int

    def thrown(self) -> Iterable[tuple[int, int]]:
        return self.blow.by_chance()

    def told(self) -> str:
        outcome = f"{self.blow.verb} {self.target}{f' for {self.dealt}' if self.dealt else ''}"
        return f"{self.striker} {self.tactic}s, and {outcome}: {self.blow.roll} against Evade {self.blow.evade}."


class DuelEnded(_InTheArena, topic="crawler.duel-ended.1"):
    challenger: int
    result: Result | None
    """None if it was declined."""
    winner: str = ""
    rating: int = 0

    def evolve(self, game: Game) -> None:
        del game[DUELS][self.challenger]
        if result := self.result:
            game[RESULTS].remove_where(lambda each: season_of(each.at) != season_of(result.at))
            game[RESULTS][game.number] = result

    def told(self) -> str:
        return f"{self.winner} wins the duel, and is rated {self.rating}." if self.result else "The duel is called off."


def duellist_of(game: Game, who: Named) -> Duellist:
    """With their best attack that costs no mana."""
    free = [each for each in attacks_of(game, who) if not each.mana]
    attack = max(free, key=lambda each: likely_damage(game, who, each, 12), default=None)
    return Duellist(
        key=f"{game[IDENTITY].slug}/{who.id}",
        name=who.name,
        level=game[LEVEL][who.id],
        hb=game[HB][who.id].most,
        evade=evade_of(game, who),
        dr=dr_of(game, who),
        hit=to_hit(game, who, attack) if attack else 0,
        damage=str(damage_of(game, who, attack)) if attack else "1d4",
    )


def champions(game: Game) -> Iterator[Duellist]:
    """The house's own ghosts, which are the same on the whole host."""
    for card in cards_of(Game(game.layout), Table.CHAMPIONS):
        level, hb, evade, dr, hit = (card.tags.get(tag, 0) for tag in (Tag.FLOOR, Tag.HB, Tag.EVADE, Tag.DR, Tag.HIT))
        yield Duellist(
            key=f"/{card.name}",
            name=card.name,
            level=level,
            hb=hb,
            evade=evade,
            dr=dr,
            hit=hit,
            damage=card.dice[Tag.DAMAGE],
        )


def duel_of(game: Game, who: Named) -> Duel | None:
    return next(
        (
            d
            for d in game[DUELS].values()
            if who.id in (c.character and c.character.id for c in (d.to_strike, d.waiting))
        ),
        None,
    )


def _ghosts(context: Context) -> dict[str, tuple[Duellist, str]]:
    """With where each is from."""
    visitors = ((ghost, news.campaign) for news in all_news(context) for ghost in news.ghosts)
    return {
        ghost.key: (ghost, home)
        for ghost, home in (*visitors, *((each, "the house") for each in champions(context.game)))
    }


def _opponents(context: Context) -> Sequence[Option[Named | str]]:
    game, who = context.game, context.given.get("character")
    own, level = (duellist_of(game, who).key, game[LEVEL][who.id]) if who else ("", 1)
    ghosts = sorted(
        (e for e in _ghosts(context).values() if e[0].key != own), key=lambda e: (abs(e[0].level - level), e[0].key)
    )
    return [
        *(Option(each, each.name, f"live, level {game[LEVEL][each.id]}") for each in party(game) if each != who),
        *(
            Option(
                g.key,
                g.name if home == "the house" else f"Ghost of {g.name}",
                f"level {g.level}, of {home}",
                offered=n < MOST_GHOSTS_OFFERED,
            )
            for n, (g, home) in enumerate(ghosts)
        ),
    ]


class _Duelling(Deed):
    needs = ARENA
    for_people_only = True

    def the_duel(self, game: Game) -> Duel:
        if not (duel := duel_of(game, self.character)):
            raise Refusal(f"{self.character} is in no duel. “arena duel” starts one.", code=Code.STALE)
        return duel


class LeaveGhost(_Duelling, command="arena enter"):
    """Leave a ghost of your crawler as they are now, for others to challenge. Each duel does this too."""

    button = "Leave a ghost"

    def play(self, band: Band, dice: OwnDice) -> Events:
        yield GhostLeft(character=self.character, ghost=duellist_of(band.game, self.character), is_told=True)


class Challenge(_Duelling, command="arena duel", example="arena duel Bran", aliases=("duel",)):
    """Challenge a ghost, or another crawler, who accepts by striking first."""

    button = "Start a duel"
    verb = "Challenge"
    opponent: Annotated[Named | str, Pick("opponent", _opponents, bare=True)]

    def play(self, band: Band, dice: OwnDice) -> Events:
        game, context, who = band.game, dice.context, self.character
        live = self.opponent if isinstance(self.opponent, Named) else None
        if busy := next((each for each in filter(None, (who, live)) if duel_of(game, each)), None):
            raise Refusal(f"{busy} is in a duel already.")
        if sum(season_of(each.at) == season_of(context.now) for each in game[RESULTS].values()) >= MOST_IN_A_SEASON:
            raise Refusal(f"A campaign fights at most {MOST_IN_A_SEASON} duels in a season.", code=Code.LIMIT)
        mine, theirs = (
            duellist_of(game, who),
            duellist_of(game, live) if live else _ghosts(context)[str(self.opponent)][0],
        )
        own, other = (
            Corner(duellist=mine, character=who, hb=mine.hb),
            Corner(duellist=theirs, character=live, hb=theirs.hb),
        )
        first, second = (other, own) if live else (own, other)
        yield DuelMoved(duel=Duel(challenger=who.id, to_strike=first, waiting=second, since=context.now))
        yield GhostLeft(character=who, ghost=mine)


def _trade(duel: Duel, tactic: Tactic, dice: OwnDice) -> tuple[BlowTraded, Duel]:
    """A hit deals at least 1, so that no duel is a stalemate."""
    striker, target = duel.to_strike, duel.waiting
    damage = plain_dice(striker.duellist.damage).plus(EDGE if tactic is Tactic.LUNGE else 0)
    hit = striker.duellist.hit + (EDGE if tactic is Tactic.AIM else 0)
    blow = strike(dice, hit, damage, evade=target.evade, dr=target.duellist.dr)
    dealt = max(1, blow.dealt) if blow.damage else 0
    corners = {
        "to_strike": target.model_copy(update={"hb": max(0, target.hb - dealt)}),
        "waiting": striker.model_copy(update={"tactic": tactic}),
    }
    after = duel.model_copy(update=corners | {"blows": duel.blows + 1, "since": dice.context.now})
    return BlowTraded(
        striker=striker.duellist.name, target=target.duellist.name, tactic=tactic, blow=blow, dealt=dealt
    ), after


def _ended(context: Context, duel: Duel, winner: Corner, loser: Corner) -> DuelEnded:
    result = Result(at=context.now, winner=winner.duellist.key, loser=loser.duellist.key)
    rating = ratings([*all_news(context), ArenaNews(campaign="", ghosts=(), results=(result,))], context.now)[
        result.winner
    ]
    return DuelEnded(challenger=duel.challenger, result=result, winner=winner.duellist.name, rating=round(rating))


_TACTICS = [Option(each, each.title(), each.wording) for each in Tactic]


class Strike(_Duelling, command="arena strike", example="arena strike lunge"):
    """Strike in your duel: aim, lunge or guard. An opponent who is a ghost, or a day late, is played by the engine."""

    button = "Strike in a duel"
    verb = "Strike"
    tactic: Annotated[Tactic, Pick("tactic", lambda context: _TACTICS, bare=True, buttons=True)]
    offered_at: Annotated[int | None, OFFERED_AT] = None

    def play(self, band: Band, dice: OwnDice) -> Events:
        duel, context, who = self.the_duel(band.game), dice.context, self.character
        check_still(self.offered_at, duel.blows)
        is_theirs = duel.to_strike.character is not None and duel.to_strike.character.id == who.id
        if not is_theirs and (not duel.blows or context.now - duel.since < PATIENCE):
            raise Refusal(f"It is {duel.to_strike.duellist.name}’s turn to strike.")
        # The dice choose the tactic of a ghost, or of a player who is away.
        tactics: list[Tactic | None] = [self.tactic] if is_theirs else [None, self.tactic]
        if is_theirs and duel.waiting.character is None:
            tactics.append(None)
        for tactic in tactics:
            traded, duel = _trade(duel, tactic or list(Tactic)[context.dice(len(Tactic)) - 1], dice)
            yield traded
            if not duel.to_strike.hb or duel.blows >= MOST_BLOWS:
                loser, winner = sorted((duel.to_strike, duel.waiting), key=lambda each: each.hb / each.duellist.hb)
                yield _ended(context, duel, winner, loser)
                break
        else:
            yield DuelMoved(duel=duel)
        if who.id not in band.game[GHOSTS]:
            yield GhostLeft(character=who, ghost=duellist_of(band.game, who))


class Yield(_Duelling, command="arena yield"):
    """Give up your duel, which is a loss. Before the first blow, it is only called off."""

    button = "Yield"

    def play(self, band: Band, dice: OwnDice) -> Events:
        duel = self.the_duel(band.game)
        own, other = sorted(
            (duel.to_strike, duel.waiting), key=lambda c: not c.character or c.character.id != self.character.id
        )
        yield (
            _ended(dice.context, duel, other, own) if duel.blows else DuelEnded(challenger=duel.challenger, result=None)
        )
