"""What a terminal screen shows of a game that keeps a book."""

from typing import NamedTuple

from domain.core.campaign import PREFERENCES
from domain.core.cast import CHARACTERS, Presence, cast, current, party, player_of, unmapped
from domain.core.engine import Context, Principal, order
from domain.tools.ai.turns import OPEN_TURNS, Replied
from domain.tools.journal import Kind, writings
from services.cards.model import Button, Card, offered
from services.commands.intents import TEXT_ONLY, Caller, Ordered
from services.features.home.inbox import awaited_cards, requests_to_decide, unread_notices
from services.panels import dispatch
from services.runtime.campaign import Campaign
from services.site.days import Days
from services.systems.screen import Vitals


class Dashboard(NamedTuple):
    name: str
    tasks: list[str]
    sheet: Card | None
    vitals: Vitals | None
    pins: list[Card]
    news: list[Card]
    """What no page of the book will show: a request, a whisper, or an answer or a failure of the AI's."""
    choices: list[Button]
    days: Days
    is_thinking: bool
    """The AI has a turn in hand."""


def dashboard_for(campaign: Campaign, actor: Principal) -> Dashboard:
    """It follows the actor's own character, or else whoever is in play, or else the last to die."""
    annals, screen, game = campaign.system.annals, campaign.system.screen, campaign.public_game()
    assert annals
    own, living, context = current(game, actor), party(game), campaign.context(actor, game)
    if own and own not in living:
        # Their character's death calls for a successor, and not for taking over another player's.
        living = [each for each in living if player_of(game, each) in (None, actor.member)]
    who = own if own in living else next(iter(living), None) or next(reversed(cast(game, Presence.DEAD)), None)
    calls = awaited_cards(campaign, context)
    choices = [card.buttons[0] for card in calls if card.buttons]
    if who and who in living and (actor.storyteller or who == own):
        chips = screen.hand(game, who).chips
        choices += [each.button._replace(label=f"{each.button.label} {each.figure}".strip()) for each in chips]
    else:
        choices += map(offered, unmapped(game).offers)
    news = _news(campaign, campaign.context(actor))
    # Last, so that a number typed from habit approves nothing.
    choices += (each for card in news for each in card.buttons if each.is_for(actor) and not each.is_in_hand)
    asking = Caller(actor, "", TEXT_ONLY), Ordered(order("sheet", as_=who))
    return Dashboard(
        name=game[PREFERENCES].name,
        tasks=[each.named.name for each in writings(game, Kind.QUEST) if each.outcome is None],
        sheet=dispatch.take(campaign, *asking).card if who else None,
        vitals=screen.vitals(game, game[CHARACTERS][who.id]) if who else None,
        pins=[*screen.pins(context), *calls],
        news=campaign.censored(news),
        choices=campaign.censored(choices),
        days=Days(campaign, annals),
        is_thinking=bool(game[OPEN_TURNS]),
    )


def _news(campaign: Campaign, context: Context) -> list[Card]:
    news = [*requests_to_decide(campaign, context)[:1], *unread_notices(campaign, context)[:1]]
    latest = campaign.ledger.numbered(context.game.public_actions)
    if latest and isinstance(said := latest.lead, Replied) and not _is_in_the_book(said):
        news.append(campaign.card_for(latest))
    return news


def _is_in_the_book(said: Replied) -> bool:
    return said.turn.task.runs_the_game and not (said.reply.failure or said.reply.refusal)
