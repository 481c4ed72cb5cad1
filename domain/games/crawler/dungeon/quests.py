"""A quest is the journal's, with a reward. Its gold is split across the party, and each crawler gets its experience."""

from typing import Annotated

from domain.core.cast import party
from domain.core.commands import Who
from domain.core.engine import Collection, Context, Event, Events, Frozen, Game, Named
from domain.core.fields import Number
from domain.core.wording import listed
from domain.games.crawler.core.feats import Feat, Tallied
from domain.games.crawler.core.levels import LARGEST_AWARD, award_xp
from domain.games.crawler.core.purses import LARGEST_SUM, Source, share_gold
from domain.tools.journal import (
    JOURNAL,
    MOST_WRITINGS,
    Kind,
    QuestTurned,
    Written,
    with_its_words_sealed,
    write,
)
from domain.tools.world.promises import AddPromise


class Goal(Frozen):
    """What the engine itself can see done: the boss of a floor, or so many more of a feat."""

    floor: int | None = None
    feat: Feat | None = None
    until: int = 0
    """The party's count of that feat at which it is done."""


class Reward(Frozen):
    gold: int = 0
    xp: int = 0
    goal: Goal | None = None

    def __str__(self) -> str:
        return listed(
            f"{amount} {unit}" for amount, unit in ((self.gold, "gold in all"), (self.xp, "XP each")) if amount
        )


REWARDS = Collection("crawler-rewards", int, Reward)
"""Of the quests that have not yet paid."""


class RewardOffered(
    Written, topic="crawler.reward-offered.2", replaces={"crawler.reward-offered.1": with_its_words_sealed}
):
    reward: Reward

    def evolve(self, game: Game) -> None:
        super().evolve(game)
        game[REWARDS][self.writing.id] = self.reward

    def told(self) -> str:
        return f"A new quest, for {self.reward}: {self.writing.named}"


class RewardClaimed(Event, topic="crawler.reward-claimed.1"):
    """Notes that a quest has paid, so that one which is reopened does not pay twice."""

    quest: Named

    def evolve(self, game: Game) -> None:
        del game[REWARDS][self.quest.id]


def open_quest(context: Context, title: str, text: str, reward: Reward) -> Events:
    written = write(context, Kind.QUEST, title, text)
    yield RewardOffered(writing=written.writing, reward=reward) if str(reward) else written


def goals(game: Game) -> dict[Named, Goal]:
    """Of the open quests."""
    rewarded = ((game[JOURNAL].get(quest), reward.goal) for quest, reward in game[REWARDS].items())
    return {quest.named: goal for quest, goal in rewarded if quest and goal and quest.outcome is None}


def has_room_for_a_quest(game: Game) -> bool:
    return len(game[JOURNAL]) < MOST_WRITINGS


def pay_for_a_quest(event: Event, context: Context) -> Events:
    game = context.game
    if not (isinstance(event, QuestTurned) and event.outcome is not None and event.quest in game[REWARDS]):
        return
    reward, crawlers = game[REWARDS][event.quest], party(game)
    yield RewardClaimed(quest=Named(event.quest, ""))
    yield from share_gold(game, crawlers, reward.gold, Source.QUEST)
    yield from award_xp(game, crawlers, reward.xp)
    yield from (Tallied(character=who, feat=Feat.QUESTS) for who in crawlers)


class AddPaidQuest(
    AddPromise, command="quest add", who=Who.BY_REQUEST, example="quest add Find the stairs gold:30 xp:50"
):
    """Open a quest, with what it pays the party when it is done."""

    gold: Annotated[int, Number("Gold, in all", 0, LARGEST_SUM, usual=lambda context: (10, 25, 50, 100, 250))] = 0
    xp: Annotated[int, Number("XP for each", 0, LARGEST_AWARD, usual=lambda context: (25, 50, 100, 250))] = 0

    def opening(self, context: Context) -> Events:
        return open_quest(context, self.title, self.text, Reward(gold=self.gold, xp=self.xp))
