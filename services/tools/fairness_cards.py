"""Are the dice fair? The answer in chat."""

from domain.table.context import Context
from projections.fairness import fairness_of
from services.cards.model import Block, Card, Fact, Gauge
from services.commands.intents import Caller
from services.commands.links import page_links
from services.commands.queries import Query
from services.runtime.campaign import Campaign

_TRACK = 16


class ShowFairness(Query, command="fairness", aliases=("fair", "luck")):
    """See whether the dice are fair, for the table and for each player."""

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        with campaign.history_at_hand() as history:
            fairness = fairness_of(history)
        body: list[Block] = [fairness.verdict]
        for each in fairness.rollers:
            body += [Fact(each.name, each.verdict), Gauge("low", "high", round(each.place * _TRACK), _TRACK)]
        return Card("Are the dice fair?", (*body, *page_links("Face by face", "dice.html", campaign, caller)))
