"""The rest of a card's buttons, for the one person who asks, and only those that they may use."""

from typing import Annotated

from domain.core.engine import Code, Context, Frozen, Refusal, numbered
from domain.core.fields import ActionNumber
from domain.core.wording import Option
from services.cards.action_cards import MORE_COMMAND
from services.cards.model import Button, Card
from services.commands.intents import Caller
from services.commands.queries import Query
from services.runtime.campaign import Campaign


class CardOptions(Frozen):
    number: int
    title: str
    options: tuple[str, ...]


def _latest(context: Context) -> int | None:
    return context.game.public_actions or None


def _only_the_latest(context: Context) -> list[Option[int]]:
    return [Option(number, numbered(number))] if (number := _latest(context)) else []


class More(Query[CardOptions], command=MORE_COMMAND, example="more 7"):
    """See all that you can do with a card."""

    number: Annotated[int, ActionNumber("card", _only_the_latest, bare=True, key="id", suggest=_latest)]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> CardOptions:
        title, buttons = self._offered(context, campaign)
        return CardOptions(number=self.number, title=title, options=tuple(each.label for each in buttons))

    def card(self, result: CardOptions, context: Context, campaign: Campaign, caller: Caller) -> Card:
        _, buttons = self._offered(context, campaign)
        body = () if buttons else ("There is nothing more that you can do with it.",)
        return Card(f"{numbered(result.number)} {result.title}", body, buttons=buttons)

    def _offered(self, context: Context, campaign: Campaign) -> tuple[str, tuple[Button, ...]]:
        if (action := campaign.ledger.numbered(self.number)) is None:
            raise Refusal(f"There is no card {numbered(self.number)} on the table.", code=Code.UNKNOWN)
        card = campaign.card_for(action)
        return card.title, tuple(each for each in card.more or card.all_buttons if each.is_for(context.actor))
