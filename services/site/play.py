"""The game screen: what a member needs in the moment of play, around the feed."""

from collections.abc import Mapping
from dataclasses import replace

from domain.core.campaign import SESSION, ChangeSettings
from domain.core.cast import PRESENCE, Presence, current, party
from domain.core.engine import Context, Game, Named, Principal
from domain.core.engine.features import SWITCHED
from domain.core.wording import clipped
from domain.tools import journal
from domain.tools.journal import writings
from domain.tools.scenes import SCENES, scene_attended, scenes_of
from domain.tools.splitting import Attend
from domain.tools.world.entries import Kind
from domain.tools.world.keeping import AddEntry
from projections.site import Page
from services.cards.model import LONGEST_LABEL, Button, Card, Style, opens, runs
from services.delivery import notices
from services.features.core.invitations import BindingCode, Invite
from services.features.home.inbox import (
    first_steps,
    inbox_of,
    nudge_for,
    runs_the_table,
    session_button,
    unread_notices,
    vitals_of,
)
from services.features.tools.turn_cards import turn_cards
from services.features.world.entry_cards import ShowEntry
from services.features.world.reading import reading_of
from services.runtime.campaign import Campaign
from services.site.feed import latest
from services.site.own_cards import saying_if_it_asks
from services.systems.screen import Group, Hand

MOST_LISTED = 10


def play(campaign: Campaign, actor: Principal, query: Mapping[str, str]) -> Page:
    context, screen = campaign.context(actor), campaign.system.screen
    game, is_telling = context.game, runs_the_table(campaign, actor)
    who = None if is_telling else current(game, actor)
    is_playing = who is not None and game[PRESENCE][who.id] is Presence.PLAYING
    unread = unread_notices(campaign, context)
    inbox = inbox_of(campaign, context)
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
        "vitals": vitals_of(who, campaign, game) if who else None,
        "hand": hand,
        "hand_label": screen.hand_label,
        "session": game[SESSION],
        "plights": screen.plights(game),
        "first_steps": [] if is_playing or is_telling else first_steps(game, who),
        "inbox": inbox,
        "nudge": nudge_for(inbox[0], context) if inbox else None,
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


def _asking(card: Card, campaign: Campaign, context: Context) -> Card:
    return replace(card, buttons=tuple(saying_if_it_asks(each, campaign, context) for each in card.buttons))


def _companions(campaign: Campaign, game: Game, who: Named | None) -> list[Group]:
    others = [campaign.system.screen.vitals(game, each) for each in party(game) if each != who]
    return [Group("The party", others)] if others else []


def _quests(game: Game) -> list[Card]:
    titles = [each.named.name for each in writings(game, journal.Kind.QUEST) if each.outcome is None]
    return [Card("Open quests", tuple(titles[-MOST_LISTED:]))] if titles else []


def _threads(campaign: Campaign, actor: Principal) -> Card:
    threads = [each for each in reading_of(campaign, actor).world.of_kind(Kind.THREAD) if each.ending is None]
    buttons = [
        runs(clipped(each.name, LONGEST_LABEL), ShowEntry, name=Named(each.id, "")) for each in threads[:MOST_LISTED]
    ]
    return Card("Threads", buttons=(*buttons, opens("Add a thread", AddEntry, kind=Kind.THREAD)))


def _turns_to_a_scene(context: Context) -> list[Button]:
    here = scene_attended(context)
    return [
        runs(each.name, Attend, Style.CHOSEN if each.id == here else Style.PLAIN, name=each)
        for each in scenes_of(context.game).values()
    ]


def _founding(campaign: Campaign) -> list[Button]:
    """What a new campaign needs before its first game session."""
    ways_in = [opens("Invite a player", Invite), runs("Play in Discord or Fluxer", BindingCode)]
    return [*campaign.system.screen.founding(campaign.game), *ways_in, opens("Settings", ChangeSettings)]
