"""What waits for a member, and how they stand. The game screen and the home cards both show it."""

from dataclasses import replace
from typing import NamedTuple

from domain.core.asks import awaited, unanswered_asks
from domain.core.campaign import SESSION, EndSession, StartSession
from domain.core.cast import PRESENCE, Presence, current, unmapped
from domain.core.engine import Context, Game, Named, Offer, Principal, order
from domain.core.letters import letters_for
from domain.core.requests import waiting
from domain.core.wording import clipped
from domain.core.wording.prose import capitalised
from projections.prose import plain_words
from services.cards.model import Block, Button, Card, Fact, Style, offered, opens, runs
from services.cards.request_cards import ASKS_THE_STORYTELLER, decision_buttons, draft_buttons, request_card
from services.delivery import notices
from services.delivery.notices import ShowNotices
from services.runtime.campaign import Campaign
from services.systems.screen import Vitals

MOST_WAITING = 3
"""On a card that has other things to say."""
MOST_AWAITED = 10
"""Of calls, and of a rule system's own cards. The newest are shown."""


def inbox_of(campaign: Campaign, context: Context) -> list[Card]:
    """What must be answered comes before what need only be read."""
    to_answer = (*requests_to_decide(campaign, context), *awaited_cards(campaign, context))
    invitations = (card for part in campaign.system.parts for invite in part.invitations for card in invite(context))
    return [*to_answer, *invitations, *unread_notices(campaign, context)]


class Nudge(NamedTuple):
    """The first thing that waits, in a line, with the button that answers it."""

    text: str
    button: Button | None


def nudge_for(card: Card, context: Context) -> Nudge:
    actor, who = context.actor, current(context.game, context.actor)
    button = next((each for each in card.all_buttons if each.style is Style.PRIMARY and each.is_for(actor)), None)
    is_a_request = card.title.endswith(ASKS_THE_STORYTELLER)
    title = capitalised(card.title.removeprefix(f"{who}, "))
    parts = ("Asked:", *card.body[1:]) if is_a_request else (title,) if button else (title, *card.body[:1])
    return Nudge(clipped(" ".join(plain_words(str(each)) for each in parts), 140), button)


def what_waits(campaign: Campaign, context: Context) -> tuple[list[Block], list[Button]]:
    """The first few in a line each, and the buttons that answer them."""
    cards, news = inbox_of(campaign, context), unread_notices(campaign, context)
    lines: list[Block] = [
        Fact(
            ("New" if each in news else "Waiting") + (each.footer and f", {each.footer}"), nudge_for(each, context).text
        )
        for each in cards[:MOST_WAITING]
    ]
    lines += [f"And {len(cards) - MOST_WAITING} more."] if cards[MOST_WAITING:] else []
    answers = (
        button._replace(label=f"{button.label} {each.footer.partition(' ')[0]}".strip())
        for each in cards[:MOST_WAITING]
        for button in each.buttons
        if (button.style in (Style.PRIMARY, Style.DANGER) or not each.number) and button.is_for(context.actor)
    )
    return lines, [*answers, *([runs("Notices", ShowNotices)] if news else [])]


def runs_the_table(campaign: Campaign, actor: Principal) -> bool:
    return actor.storyteller and not campaign.system.screen.is_solo(campaign.game)


def vitals_of(who: Named, campaign: Campaign, game: Game) -> Vitals:
    if (presence := game[PRESENCE][who.id]) is Presence.PLAYING:
        return campaign.system.screen.vitals(game, who)
    return (
        Vitals(who.name, remark="A draft") if presence is Presence.DRAFT else Vitals(who.name, alarm=presence.title())
    )


def first_steps(game: Game, who: Named | None) -> list[Button]:
    if who and game[PRESENCE][who.id] is Presence.DRAFT:
        return [offered(Offer("Go on with the draft", order("draft show")))]
    return [offered(each) for each in unmapped(game).offers]


def session_button(game: Game) -> Button:
    if game[SESSION].open:
        return opens("End the game session", EndSession)
    return opens("Begin a game session", StartSession, Style.PRIMARY)


def requests_to_decide(campaign: Campaign, context: Context) -> list[Card]:
    specs = campaign.system.catalogue
    return [
        replace(
            request_card(asked, Card("", number=number), context, specs),
            buttons=(draft_buttons if asked.as_storyteller else decision_buttons)(number),
        )
        for number, asked in waiting(context.game).items()
        if context.actor.storyteller
    ]


def awaited_cards(campaign: Campaign, context: Context) -> list[Card]:
    """What only acting on it takes out of the inbox."""
    is_telling = runs_the_table(campaign, context.actor)
    calls = [] if is_telling else [number for number in unanswered_asks(context.game) if awaited(context, number)]
    numbers = [*calls[-MOST_AWAITED:], *list(campaign.system.screen.awaits(context))[-MOST_AWAITED:]]
    actions = filter(None, map(campaign.ledger.numbered, reversed(numbers)))
    cards = [campaign.card_for(action, context.game) for action in actions]
    return list(map(_without_lesser_buttons, cards))


def _without_lesser_buttons(card: Card) -> Card:
    return replace(card, buttons=tuple(each for each in card.all_buttons if not each.is_seldom), more=())


def unread_notices(campaign: Campaign, context: Context) -> list[Card]:
    """Newest first. Secret requests and the AI's drafts wait as requests, so the letters that tell of them need not."""
    game, actor = context.game, context.actor
    lists = {each.number for each in letters_for(game, actor) if any(each.event.sums_up())}
    requests = waiting(game) if actor.storyteller else {}
    cards = reversed(notices.waiting(campaign, actor).values())
    return [each for each in cards if each.number not in lists and each.number not in requests]
