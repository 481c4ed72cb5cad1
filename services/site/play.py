"""The game screen: what a member needs in the moment of play, around the feed."""

from collections.abc import Mapping
from dataclasses import replace

from domain.core.asks import awaited, unanswered_asks
from domain.core.campaign import PREFERENCES, SESSION, ChangeSettings, StartSession
from domain.core.cast import PRESENCE, Presence, cast, current, unmapped
from domain.core.engine import Context, Game, Named, Offer, Principal, order
from domain.core.engine.features import SWITCHED
from domain.core.letters import letters_for
from domain.core.requests import waiting
from domain.tools.scenes import SCENES, scene_attended, scenes_of
from domain.tools.splitting import Attend
from projections.site import Page
from services.cards.model import Button, Card, Style, offered, opens, runs
from services.cards.request_cards import decision_buttons, draft_buttons, request_card
from services.delivery import notices
from services.features.core.invitations import BindingCode, Invite
from services.features.tools.turn_cards import turn_cards
from services.runtime.campaign import Campaign
from services.site.feed import latest
from services.systems.screen import FoundingStep, Hand, Vitals

MOST_AWAITED = 10
"""Of calls, and of a rule system's own cards. The newest are shown."""


def play(campaign: Campaign, actor: Principal, query: Mapping[str, str]) -> Page:
    context, screen = campaign.context(actor), campaign.system.screen
    game, is_telling = context.game, runs_the_table(campaign, actor)
    who = None if is_telling else current(game, actor)
    is_playing = who is not None and game[PRESENCE][who.id] is Presence.PLAYING
    unread = unread_notices(campaign, context)
    shown = {
        "actor": actor,
        "is_telling": is_telling,
        "features": sorted(name for name, is_on in game[SWITCHED].items() if is_on),
        "mood": screen.mood(game),
        "vitals": _vitals(campaign, game, who) if who else None,
        "hand": screen.hand(game, who) if who and is_playing else Hand(),
        "first_steps": [] if is_playing or is_telling else _first_steps(game, who),
        "inbox": [*requests_to_decide(campaign, context), *awaited_cards(campaign, context), *unread],
        "dismiss_all": runs("Dismiss all notices", notices.ShowNotices, dismiss=notices.ALL) if unread[1:] else None,
        "pins": [*campaign.system.pinned(context), *turn_cards(game)],
        "groups": screen.groups(context) if is_telling else (),
        "founding": _founding(campaign, context) if is_telling and not game[SESSION].number else (),
        "has_drafts": bool(cast(game, Presence.DRAFT)),
        "feed": latest(campaign, actor, query, of_every_scene=is_telling),
        "scenes": _turns_to_a_scene(context) if is_telling and game[SCENES] else (),
    }
    return Page("Play", "play.html", shown)


def runs_the_table(campaign: Campaign, actor: Principal) -> bool:
    return actor.storyteller and not campaign.system.screen.is_solo(campaign.game)


def _vitals(campaign: Campaign, game: Game, who: Named) -> Vitals:
    if (presence := game[PRESENCE][who.id]) is Presence.PLAYING:
        return campaign.system.screen.vitals(game, who)
    return (
        Vitals(who.name, remark="A draft") if presence is Presence.DRAFT else Vitals(who.name, alarm=presence.title())
    )


def _turns_to_a_scene(context: Context) -> list[Button]:
    here = scene_attended(context)
    return [
        runs(each.name, Attend, Style.CHOSEN if each.id == here else Style.PLAIN, name=each)
        for each in scenes_of(context.game).values()
    ]


def _first_steps(game: Game, who: Named | None) -> list[Button]:
    if who and game[PRESENCE][who.id] is Presence.DRAFT:
        return [offered(Offer("Go on with the draft", order("draft show")))]
    return [offered(each) for each in unmapped(game).offers]


def waiting_requests(campaign: Campaign, context: Context) -> list[Card]:
    specs = campaign.system.catalogue
    return [
        replace(
            request_card(asked, Card("", number=number), context, specs),
            buttons=(draft_buttons if asked.as_storyteller else decision_buttons)(number),
        )
        for number, asked in waiting(context.game).items()
    ]


def requests_to_decide(campaign: Campaign, context: Context) -> list[Card]:
    return waiting_requests(campaign, context) if context.actor.storyteller else []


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


def _founding(campaign: Campaign, context: Context) -> list[FoundingStep]:
    game, guests = context.game, len(context.people) - 1
    name = FoundingStep(
        "The name", f"This campaign is “{game[PREFERENCES].name}”.", True, [opens("Rename it", ChangeSettings)]
    )
    ways_in = [opens("Invite a player", Invite), runs("Play in Discord or Fluxer", BindingCode)]
    return [
        name,
        *campaign.system.screen.founding(game),
        FoundingStep("The players", "Each gets a link of their own, with a QR code.", guests > 0, ways_in),
        FoundingStep(
            "The first game session",
            "These steps go when it begins. The Desk keeps them all.",
            False,
            [opens("Begin it", StartSession, Style.PRIMARY)],
        ),
    ]
