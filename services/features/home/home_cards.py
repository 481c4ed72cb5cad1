"""`me` and `st`: one private card with what matters now, and a button for each next step."""

from collections.abc import Iterable
from itertools import starmap

from domain.core.absence import AWAY, ComeBack
from domain.core.campaign import SESSION
from domain.core.cast import PRESENCE, Presence, current
from domain.core.commands import Who
from domain.core.engine import Context, Frozen, numbered
from domain.core.revert import Revert
from domain.core.wording import clipped
from services.cards.model import Button, Card, Fact, Style, opens, runs, that_fit
from services.commands.intents import Caller
from services.commands.queries import Query
from services.features.core.help import Help
from services.features.home.catching_up import CatchUp, ShowWaiting
from services.features.home.inbox import first_steps, inbox_of, nudge_for, session_button, vitals_of, what_waits
from services.features.tools.evening_cards import ShowEvening
from services.features.tools.turn_cards import turn_cards
from services.runtime.campaign import Campaign
from services.systems.screen import Vitals

MOST_CHIPS = 8
MOST_LINES = 14
MOST_BUTTONS = 20


class Home(Frozen):
    conditions: dict[str, str]
    """Of one's own character, or for the Storyteller of everyone whom they run."""
    waiting: tuple[str, ...]


def _condition(vitals: Vitals) -> str:
    meters = (f"{each.label} {each.value} of {each.most}" for each in vitals.meters)
    return " · ".join(filter(None, [vitals.alarm, *meters, vitals.remark])) or "Well"


def _home(everyone: Iterable[Vitals], campaign: Campaign, context: Context) -> Home:
    waiting = (nudge_for(each, context).text for each in inbox_of(campaign, context))
    return Home(conditions={each.name: _condition(each) for each in everyone}, waiting=tuple(waiting))


def _card(title: str, result: Home, steps: Iterable[Button], campaign: Campaign, context: Context) -> Card:
    waiting, answers = what_waits(campaign, context)
    pins = [*campaign.system.pinned(context), *turn_cards(context.game)]
    conditions = list(starmap(Fact, result.conditions.items()))
    scene = (Fact(each.title, clipped(" · ".join(map(str, each.body)), 160)) for each in pins)
    in_the_scene = (each for card in pins for each in card.buttons if each.style is Style.PRIMARY)
    buttons = {each.control: each for each in that_fit((*answers, *in_the_scene, *steps)) if each.is_for(context.actor)}
    body = (
        *waiting,
        *conditions[:MOST_LINES],
        *([f"And {len(conditions) - MOST_LINES} more."] if conditions[MOST_LINES:] else []),
        *scene,
    )
    return Card(title, body, buttons=(*list(buttons.values())[: MOST_BUTTONS - 1], runs("Everything else", Help)))


class ShowHome(Query[Home], command="me"):
    """See how you stand and what waits for you, with a button for each next step."""

    button = "My home card"
    screened = is_live = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Home:
        who = current(context.game, context.actor)
        return _home([vitals_of(who, campaign, context.game)] if who else [], campaign, context)

    def card(self, result: Home, context: Context, campaign: Campaign, caller: Caller) -> Card:
        game, system = context.game, campaign.system
        who = current(game, context.actor)
        if who and game[PRESENCE][who.id] is Presence.PLAYING:
            hand = system.screen.hand(game, who)
            steps = [each.button._replace(label=f"{each.button.label} {each.figure}".strip()) for each in hand.chips]
            steps = [*steps[:MOST_CHIPS], *(each for each in system.bar(game) if each.label != Help.caption())]
        else:
            steps = first_steps(game, who)
        steps += [
            runs(CatchUp.button, CatchUp),
            runs(ShowEvening.button, ShowEvening),
            *([runs(ComeBack.button, ComeBack)] if game[AWAY][context.actor.member] else []),
        ]
        return _card(who.name if who else "You have no character yet", result, steps, campaign, context)


class ShowStorytellersHome(Query[Home], command="st", who=Who.STORYTELLER):
    """See the party, the foes, the scene and what waits, with a button for each next step."""

    button = "The Storyteller’s home card"
    screened = is_live = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Home:
        return _home(
            (each for group in campaign.system.screen.groups(context) for each in group.members), campaign, context
        )

    def card(self, result: Home, context: Context, campaign: Campaign, caller: Caller) -> Card:
        game, system = context.game, campaign.system
        latest = next((each for each in reversed(game.revertible) if each.action.revert_policy), None)
        steps = [
            *system.screen.for_anyone,
            *(each for group in system.screen.groups(context) for each in group.buttons),
            *([] if game[SESSION].number else system.screen.founding(game)),
            session_button(game),
            *([] if game[SESSION].open else [runs(each.button, each) for each in (ShowEvening, ShowWaiting, CatchUp)]),
            *([opens(f"Undo {numbered(latest.number)}", Revert, id=latest.number)] if latest else []),
        ]
        session = game[SESSION]
        return _card(
            str(session).rstrip(",") if session.open else "Between game sessions", result, steps, campaign, context
        )
