"""The game screen: what a member needs in the moment of play, around the feed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from domain.core.asks import awaited, unanswered_asks
from domain.core.campaign import SESSION, ChangeSettings, EndSession, StartSession
from domain.core.cast import PRESENCE, Presence, current, party, unmapped
from domain.core.engine import Context, Game, Named, Offer, Principal, order
from domain.core.engine.features import SWITCHED
from domain.core.letters import letters_for
from domain.core.requests import waiting
from domain.core.wording import clipped
from domain.core.wording.prose import capitalised
from domain.tools import journal
from domain.tools.journal import writings
from domain.tools.scenes import SCENES, scene_attended, scenes_of
from domain.tools.splitting import Attend
from domain.tools.world.entries import Kind
from domain.tools.world.keeping import AddEntry
from projections.prose import plain_words
from projections.site import Page
from services.cards.model import LONGEST_LABEL, Button, Card, Style, offered, opens, runs
from services.cards.request_cards import ASKS_THE_STORYTELLER, decision_buttons, draft_buttons, request_card
from services.delivery import notices
from services.features.core.invitations import BindingCode, Invite
from services.features.tools.turn_cards import turn_cards
from services.features.world.entry_cards import ShowEntry
from services.features.world.reading import reading_of
from services.runtime.campaign import Campaign
from services.site.feed import latest
from services.site.own_cards import saying_if_it_asks
from services.systems.screen import Group, Hand, Vitals

MOST_AWAITED = 10
"""Of calls, and of a rule system's own cards. The newest are shown."""


def play(campaign: Campaign, actor: Principal, query: Mapping[str, str]) -> Page:
    context, screen = campaign.context(actor), campaign.system.screen
    game, is_telling = context.game, runs_the_table(campaign, actor)
    who = None if is_telling else current(game, actor)
    is_playing = who is not None and game[PRESENCE][who.id] is Presence.PLAYING
    unread = unread_notices(campaign, context)
    inbox = [*requests_to_decide(campaign, context), *awaited_cards(campaign, context), *unread]
    hand = screen.hand(game, who) if who and is_playing else Hand()
    hand = hand._replace(
        chips=[each._replace(button=saying_if_it_asks(each.button, campaign, context)) for each in hand.chips]
    )
    pins = [*campaign.system.pinned(context), *turn_cards(game), *(() if is_telling else _quests(game))]
    feed = latest(campaign, actor, query, of_every_scene=is_telling)
    feed.cards[:1] = (_asking(each, campaign, context) for each in feed.cards[:1])
    shown = {
        "actor": actor,
        "is_telling": is_telling,
        "features": sorted(name for name, is_on in game[SWITCHED].items() if is_on),
        "mood": screen.mood(game),
        "vitals": _vitals(campaign, game, who) if who else None,
        "hand": hand,
        "hand_label": screen.hand_label,
        "session": game[SESSION],
        "plights": screen.plights(game),
        "first_steps": [] if is_playing or is_telling else _first_steps(game, who),
        "inbox": inbox,
        "nudge": _nudge(inbox[0], actor, who) if inbox else None,
        "dismiss_all": runs("Dismiss all notices", notices.ShowNotices, dismiss=notices.ALL) if unread[1:] else None,
        "pins": [_asking(each, campaign, context) for each in pins],
        "groups": screen.groups(context) if is_telling else _companions(campaign, game, who),
        "at_the_elbow": [*screen.at_the_elbow(game), _threads(campaign, actor), *_quests(game)] if is_telling else (),
        "session_button": session_button(game),
        "founding": _founding(campaign) if is_telling and not game[SESSION].number else [],
        "feed": feed,
        "scenes": _turns_to_a_scene(context) if is_telling and game[SCENES] else (),
    }
    return Page("Play", "play.html", shown)


class Nudge(NamedTuple):
    """The first thing that waits, in a line, with the button that answers it."""

    text: str
    button: Button | None


def _nudge(card: Card, actor: Principal, who: Named | None) -> Nudge:
    button = next((each for each in card.all_buttons if each.style is Style.PRIMARY and each.is_for(actor)), None)
    is_a_request = card.title.endswith(ASKS_THE_STORYTELLER)
    title = capitalised(card.title.removeprefix(f"{who}, "))
    parts = ("Asked:", *card.body[1:]) if is_a_request else (title,) if button else (title, *card.body[:1])
    return Nudge(clipped(" ".join(plain_words(str(each)) for each in parts), 140), button)


def _asking(card: Card, campaign: Campaign, context: Context) -> Card:
    return replace(card, buttons=tuple(saying_if_it_asks(each, campaign, context) for each in card.buttons))


def _companions(campaign: Campaign, game: Game, who: Named | None) -> list[Group]:
    others = [campaign.system.screen.vitals(game, each) for each in party(game) if each != who]
    return [Group("The party", others)] if others else []


def _quests(game: Game) -> list[Card]:
    titles = [each.named.name for each in writings(game, journal.Kind.QUEST) if each.outcome is None]
    return [Card("Open quests", tuple(titles[-MOST_AWAITED:]))] if titles else []


def _threads(campaign: Campaign, actor: Principal) -> Card:
    threads = [each for each in reading_of(campaign, actor).world.of_kind(Kind.THREAD) if each.ending is None]
    buttons = [
        runs(clipped(each.name, LONGEST_LABEL), ShowEntry, name=Named(each.id, "")) for each in threads[:MOST_AWAITED]
    ]
    return Card("Threads", buttons=(*buttons, opens("Add a thread", AddEntry, kind=Kind.THREAD)))


def session_button(game: Game) -> Button:
    if game[SESSION].open:
        return opens("End the game session", EndSession)
    return opens("Begin a game session", StartSession, Style.PRIMARY)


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


def _founding(campaign: Campaign) -> list[Button]:
    """What a new campaign needs before its first game session."""
    ways_in = [opens("Invite a player", Invite), runs("Play in Discord or Fluxer", BindingCode)]
    return [*campaign.system.screen.founding(campaign.game), *ways_in, opens("Settings", ChangeSettings)]
