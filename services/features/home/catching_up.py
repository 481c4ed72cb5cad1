"""`catchup` and `waiting`: what a member has missed, and whom the table waits for."""

import heapq
from collections.abc import Sequence
from datetime import datetime
from itertools import takewhile
from operator import attrgetter, itemgetter
from typing import Annotated

from domain.core.absence import AWAY
from domain.core.actions import Action
from domain.core.asides import in_the_open
from domain.core.engine import Context, Frozen, MemberId, Principal, RevertPolicy, numbered, tell
from domain.core.engine.values import Agency
from domain.core.fields import ActionNumber, never
from domain.core.letters import readers_for
from domain.core.publicity.publication import Published
from domain.core.reminders import Remind, waits_of
from domain.core.requests import REQUESTS, Outcome
from domain.core.revert import REVERTED
from domain.core.roll_secrecy import Throw
from domain.core.wording import clipped, listed
from domain.core.wording.prose import SmallPrint
from domain.tools.story.talk import Said, Voice
from projections.prose import plain_words
from projections.story.tales import Tale
from services.cards.action_cards import is_shown
from services.cards.model import Block, Card, Verdict, facts, runs, that_fit, time_in
from services.commands.intents import Caller
from services.commands.links import member_links
from services.commands.queries import Query
from services.features.home.inbox import MOST_WAITING, inbox_of, nudge_for, what_waits
from services.runtime.campaign import Campaign
from services.store.private_store import Bucket


class Bookmark(Frozen):
    position: int = 0


CAUGHT_UP = Bucket("caught-up", Bookmark)
"""For each member, where the record stood when they last caught up."""

MOST_READ = 2000
TOLD_IN_FULL = 14
LATEST_KEPT = 5
LONGEST_HAPPENING = 220
_CONCERNS_THE_READER = 100


class Happening(Frozen):
    id: int
    text: str


class Missed(Frozen):
    happened: tuple[Happening, ...]
    """Oldest first."""
    left_out: int
    """How many lesser things happened between these."""
    goes_further_back: bool
    waiting: tuple[str, ...]


def _is_taking_part(action: Action, member: MemberId) -> bool:
    """Saying that one is back, or can come on Friday, does not mean that one has read what went before."""
    is_play = action.audience is None and action.revert_policy is not RevertPolicy.PERMANENT
    return action.actor == member and action.agency is Agency.PERSON and is_play


def _is_news(action: Action, campaign: Campaign, actor: Principal) -> bool:
    is_minor = action.folds_into or isinstance(action.lead, (*campaign.system.bookkeeping, Published))
    is_own = action.actor == actor.member and action.agency is Agency.PERSON
    return is_shown(action, actor) and not (is_minor or is_own or action.number in campaign.game[REVERTED])


def _weight_of(action: Action, campaign: Campaign, actor: Principal) -> int:
    game, events = campaign.game, in_the_open(action.events)
    readers = set(readers_for(game, actor))
    if action.audience is not None or any(readers.intersection(each.concerns(game)) for each in events):
        return _CONCERNS_THE_READER
    tales = (campaign.system.telling.tale_of(each, action.number, game) for each in events)
    is_narration = isinstance(action.lead, Said) and action.lead.voice is Voice.NARRATION
    return max([int(is_narration), *(each.weight for each in tales if isinstance(each, Tale))])


def _in_brief(news: Sequence[Action], campaign: Campaign, actor: Principal) -> list[Action]:
    """The weightiest, and then the latest, in the order in which they happened."""
    earlier, latest = list(enumerate(news[:-LATEST_KEPT])), news[-LATEST_KEPT:]
    weightiest = heapq.nlargest(
        TOLD_IN_FULL - LATEST_KEPT, earlier, key=lambda each: (_weight_of(each[1], campaign, actor), each[0])
    )
    return [*(action for _, action in sorted(weightiest, key=itemgetter(0))), *latest]


def _told(action: Action, context: Context, campaign: Campaign) -> str:
    """With what came of it, which later actions may have settled."""
    sentences = tell(action.as_it_reads(context.game).events, context.people)
    if isinstance(action.lead, Throw):
        sentences[1:1] = (f"{each.label}." for each in campaign.card_for(action).body if isinstance(each, Verdict))
    if (request := context.game[REQUESTS].get(action.number)) and request.outcome is not Outcome.WAITING:
        sentences.append(f"{request.outcome.title()}.")
    return clipped(plain_words(" ".join(sentences)), LONGEST_HAPPENING)


class CatchUp(Query[Missed], command="catchup", aliases=("catch up", "catch-up")):
    """See what has happened since you last took part or caught up, and what waits for you."""

    button = "Catch up"
    screened = True
    first: Annotated[int | None, ActionNumber("From this card on", key="from", when=never, reply=False)] = None

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Missed:
        actor, ledger, end = context.actor, campaign.ledger, campaign.ledger.view.position
        marked = (campaign.store.get(CAUGHT_UP, actor.member) or Bookmark()).position
        start = (ledger.position_of(self.first) or 1) - 1 if self.first else marked
        actions = (action for _, action in ledger.backwards(max(start, end - MOST_READ), end))
        unread = list(takewhile(lambda each: bool(self.first) or not _is_taking_part(each, actor.member), actions))
        news = [each for each in reversed(unread) if _is_news(each, campaign, actor) and each.lead.told()]
        told = _in_brief(news, campaign, actor)
        campaign.store.put(CAUGHT_UP, actor.member, Bookmark(position=end))
        return Missed(
            happened=tuple(Happening(id=each.number, text=_told(each, context, campaign)) for each in told),
            left_out=len(news) - len(told),
            goes_further_back=len(unread) == MOST_READ,
            waiting=tuple(nudge_for(each, context).text for each in inbox_of(campaign, context)),
        )

    def card(self, result: Missed, context: Context, campaign: Campaign, caller: Caller) -> Card:
        waiting, answers = what_waits(campaign, context)
        body: list[Block] = [each.text for each in result.happened]
        if result.left_out:
            left_out = f"{'Over ' * result.goes_further_back}{result.left_out:,} lesser things are left out."
            first = next((each.id for each in result.happened if each.id > 0), 1)
            body += [SmallPrint(left_out), *member_links("Read it all", f"earlier?at={first}", campaign, caller)]
        title = "Since you were last here" if result.happened else "You have missed nothing."
        return Card(title, (*body, *waiting), buttons=that_fit(answers))


class Awaited(Frozen):
    id: int
    what: str
    who: tuple[str, ...]
    since: datetime


class Waits(Frozen):
    waits: tuple[Awaited, ...]
    """Oldest first."""
    away: tuple[str, ...]


class ShowWaiting(Query[Waits], command="waiting"):
    """See whom the table waits for, for what, and since when."""

    button = "Whom we wait for"
    is_live = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Waits:
        asked = ((each, campaign.ledger.public_or_secret(each.number)) for each in waits_of(context))
        waits = [
            Awaited(
                id=wait.number, what=wait.what, who=tuple(map(str, wait.who)) or ("The Storyteller",), since=action.at
            )
            for wait, action in asked
            if action and context.actor.sees(action.audience)
        ]
        context.confide(any(each.id < 0 for each in waits))
        away = (context.people.get(member, "A member") for member, is_away in context.game[AWAY].items() if is_away)
        return Waits(waits=tuple(sorted(waits, key=attrgetter("since"))), away=tuple(away))

    def card(self, result: Waits, context: Context, campaign: Campaign, caller: Caller) -> Card:
        lines = (
            time_in(
                context.game, f"{listed(each.who, most=6)}, for the {each.what} {numbered(each.id)}, since", each.since
            )
            for each in result.waits
        )
        players = [each for each in waits_of(context) if each.who][:MOST_WAITING]
        return Card(
            "The table waits for" if result.waits else "The table waits for nobody.",
            (*lines, *facts({"Away": listed(result.away)})),
            buttons=tuple(
                runs(f"Remind {numbered(each.number)}", Remind, id=each.number)
                for each in players
                if context.actor.storyteller
            ),
        )
