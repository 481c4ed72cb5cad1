"""Are the dice fair? The answer in chat."""

from domain.core.engine import Context, Frozen
from projections.fairness import fairness_of
from services.cards.model import Block, Card, Fact, Gauge
from services.commands.intents import Caller
from services.commands.links import page_links
from services.commands.queries import Query
from services.runtime.campaign import Campaign

_TRACK = 16


class RollerLuck(Frozen):
    name: str
    verdict: str
    place: float
    """From 0 for very low rolls to 1 for very high ones. Fair dice tend to 0.5."""


class DiceFairness(Frozen):
    verdict: str
    rollers: tuple[RollerLuck, ...]


class ShowFairness(Query[DiceFairness], command="fairness", aliases=("fair", "luck")):
    """See whether the dice are fair, for the table and for each player."""

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> DiceFairness:
        fairness = fairness_of(campaign.history_at_hand())
        rollers = (RollerLuck(name=each.name, verdict=each.verdict, place=each.place) for each in fairness.rollers)
        return DiceFairness(verdict=fairness.verdict, rollers=tuple(rollers))

    def card(self, result: DiceFairness, context: Context, campaign: Campaign, caller: Caller) -> Card:
        body: list[Block] = [result.verdict]
        for each in result.rollers:
            body += [Fact(each.name, each.verdict), Gauge("low", "high", round(each.place * _TRACK), _TRACK)]
        return Card("Are the dice fair?", (*body, *page_links("Face by face", "dice.html", campaign, caller)))
