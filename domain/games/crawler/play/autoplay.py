"""What the dungeon does by itself after each action: end a fight that is over, and in solo play the mobs' part."""

from domain.core.cast import CHARACTERS, party
from domain.core.engine import Context, Event, Events, Game, Inert, RevertPolicy
from domain.core.wording import counted
from domain.core.wording.prose import Fanfare
from domain.games.crawler.character.checks import InspirationSet
from domain.games.crawler.character.dying import claim_the_fallen, roll_them_out
from domain.games.crawler.combat.endings import Ending, FightEnded, end_fight
from domain.games.crawler.combat.phases import run_on
from domain.games.crawler.core.bands import FIGHTS, Band, is_solo
from domain.games.crawler.core.feats import FEATS, Feat, Tallied
from domain.games.crawler.core.sheets import INSPIRED
from domain.games.crawler.core.worlds import WORLD
from domain.games.crawler.dungeon.daily import end_the_run
from domain.games.crawler.dungeon.floors import Arrival, arrive, wake_at_the_stairs
from domain.games.crawler.dungeon.quests import REWARDS, goals
from domain.tools.free_dice.own_dice import OwnDice
from domain.tools.journal import turned
from domain.tools.scenes import SCENE_OF

_INSPIRING = {Feat.GUARDS: "that was brave", Feat.CLOSE_CALLS: "that was close", Feat.BOSSES: "that was the boss"}


class CrawlWon(Inert, topic="crawler.crawl-won.1"):
    floors: int

    def told(self) -> str:
        return Fanfare(f"That was the last of {counted(self.floors, 'floor')}, and the crawl is won. The stairs go on.")


def bands(game: Game) -> list[Band]:
    scenes = {game[SCENE_OF][who.id] for who in party(game)} | set(game[FIGHTS])
    return [Band(game, scene) for scene in sorted(scenes)]


def is_play(event: Event, game: Game) -> bool:
    """Talk, requests, reverts and secrets set nothing off."""
    return game.number > 0 and event.revert_policy in (RevertPolicy.CHANGE, RevertPolicy.ROLL)


def run_the_dungeon(event: Event, context: Context) -> Events:
    game = context.game
    for band in bands(game) if is_play(event, game) and not isinstance(event, Tallied) else ():
        if band.is_solo and not (band.spot.floor_name or band.fight):
            yield from arrive(context, band, band.spot.floor, Arrival.ENTERED)
        yield from _play_the_mobs(band, OwnDice(context)) if band.is_solo else ()
        yield from claim_the_fallen(band)
        if band.fight and not band.living:
            yield from end_fight(band, Ending.WON if band.mobs else Ending.CALLED)
        elif band.fight and band.is_solo and not band.standing:
            yield from end_fight(band, Ending.LOST)
            yield from end_the_run(band) if band.daily else wake_at_the_stairs(context, band)


def _play_the_mobs(band: Band, dice: OwnDice) -> Events:
    """A natural 20 on the last death save puts the party back in the fight."""
    yield from run_on(band, dice)
    while band.fight and band.living and not band.standing:
        yield from roll_them_out(band, dice)
        if not band.standing:
            return
        yield from run_on(band, dice)


def party_count(game: Game, feat: Feat) -> int:
    return sum(game[FEATS.of(who)][feat] for who in game[CHARACTERS].values())


def terms_of(game: Game, quest: int) -> str:
    """What is left of an open quest, and what it pays."""
    if (reward := game[REWARDS].get(quest)) is None:
        return ""
    goal = reward.goal
    left = (
        f"{goal.feat.capitalize()} to go: {goal.until - party_count(game, goal.feat)}. " if goal and goal.feat else ""
    )
    return f"{left}It pays {reward}."


def close_quests(event: Event, context: Context) -> Events:
    game = context.game
    if isinstance(event, FightEnded) and event.felled_a_boss and not Band(game, event.scene).daily:
        floor = Band(game, event.scene).spot.floor
        if floor == game[WORLD].last_floor:
            yield CrawlWon(floors=floor)
        yield from (turned(game, quest, "") for quest, goal in goals(game).items() if goal.floor == floor)
    elif isinstance(event, Tallied):
        done = (
            quest for quest, g in goals(game).items() if g.feat is event.feat and party_count(game, g.feat) >= g.until
        )
        yield from (turned(game, quest, "") for quest in done)


def inspire_the_bold(event: Event, context: Context) -> Events:
    """With no Storyteller to award Inspiration, the dungeon does."""
    game = context.game
    if (
        isinstance(event, Tallied)
        and event.feat in _INSPIRING
        and is_solo(game)
        and not game[INSPIRED][event.character.id]
    ):
        yield InspirationSet(character=event.character, is_held=True, reason=_INSPIRING[event.feat])
