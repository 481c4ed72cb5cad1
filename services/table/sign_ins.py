"""The Storyteller sees every browser that is signed in, and every unused link, and can end any of them."""

from typing import Annotated
from zoneinfo import ZoneInfo

from domain.table.campaign import PREFERENCES
from domain.table.commands import Who
from domain.table.context import Context
from domain.table.fields import Text, never
from domain.table.members import MEMBER
from domain.table.names import fold
from domain.table.prose import counted
from domain.table.refusal import Refusal
from domain.table.values import MemberId
from services.cards.model import Card, Fact, runs
from services.commands.intents import Caller
from services.commands.paging import Paged
from services.commands.queries import Query
from services.members.access import LINKS, Issued
from services.runtime.campaign import Campaign

BUTTONS_SHOWN = 15
_ID_LENGTH = 6


def _id_of(issued: Issued) -> str:
    return issued.key[:_ID_LENGTH]


def _described(issued: Issued, context: Context, campaign: Campaign) -> str:
    holder, zone = campaign.access.as_it_stands(issued.holder), ZoneInfo(context.game[PREFERENCES].time_zone)
    actor = holder.actor(context.game)
    what = "an unused link" if issued.drawer is LINKS else "a browser"
    power = ", as Storyteller" if actor and actor.storyteller else ""
    since = f", from {holder.since.astimezone(zone):%d %B at %H:%M}" if holder.since else ""
    return f"{what}{power}{since} ({_id_of(issued)})"


class ListSignIns(Paged, command="member signins", who=Who.STORYTELLER, aliases=("signins",)):
    """See every browser that is signed in to the site, and every link not yet used."""

    for_people_only = True
    screened = True

    player: Annotated[MemberId | None, MEMBER] = None

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        wanted = context.people.keys() & {self.player} if self.player else context.people.keys()
        passes = [each for each in campaign.access.passes(context.game) if each.holder.member in wanted]
        passes.sort(key=lambda each: (fold(context.people[each.holder.member]), each.drawer is LINKS))
        body = tuple(Fact(context.people[each.holder.member], _described(each, context, campaign)) for each in passes)
        if self.player:
            buttons = [runs(f"End {_id_of(each)}", SignOut, player=self.player, id=_id_of(each)) for each in passes]
            buttons[:0] = [runs("End them all", SignOut, player=self.player)] if len(passes) > 1 else []
        else:
            members = dict.fromkeys(each.holder.member for each in passes)
            buttons = [runs(context.people[member], ListSignIns, player=member) for member in members]
        title = "Sign-ins" if body else "There is no sign-in."
        return self.paged(Card(title, body, buttons=tuple(buttons[:BUTTONS_SHOWN])))


class SignOut(Query, command="member signout", who=Who.STORYTELLER, example="member signout Wren"):
    """End a member's sign-ins and unused links. They stay at the table, and can sign in again."""

    for_people_only = True
    verb = "Sign them out"
    screened = True

    player: Annotated[MemberId, MEMBER]
    only: Annotated[str, Text("Only the sign-in with this id", _ID_LENGTH, key="id", when=never)] = ""

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        theirs = [each for each in campaign.access.passes(context.game) if each.holder.member == self.player]
        ended = [each for each in theirs if self.only.lower() in ("", _id_of(each))]
        name = context.people[self.player]
        if not ended:
            raise Refusal(f"{name} has no such sign-in. “member signins” lists those that there are.")
        for each in ended:
            campaign.access.end(each)
        return Card(f"Ended {counted(len(ended), 'sign-in')} of {name}.")
