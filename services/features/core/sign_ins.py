"""The Storyteller sees every browser that is signed in, every unused link and every token, and can end any of them."""

from datetime import datetime, tzinfo
from typing import Annotated

from domain.core.campaign import PREFERENCES
from domain.core.commands import Who
from domain.core.engine import Context, Frozen, MemberId, Refusal
from domain.core.fields import Text, never
from domain.core.members import MEMBER
from domain.core.time_zones import zone_called
from domain.core.wording import counted, fold
from services.cards.model import Card, Fact, runs
from services.commands.intents import Caller
from services.commands.paging import Paged
from services.commands.queries import Query
from services.members.access import ID_LENGTH, LINKS, TOKENS, Issued
from services.runtime.campaign import Campaign

BUTTONS_SHOWN = 15


class OpenSignIn(Frozen):
    id: str
    """What “member signout” takes to end just this one. It signs nobody in."""
    member: MemberId
    name: str
    is_unused_link: bool
    is_token: bool
    as_storyteller: bool
    since: datetime | None


class OpenSignIns(Frozen):
    sign_ins: tuple[OpenSignIn, ...]


def _sign_in_of(issued: Issued, context: Context, campaign: Campaign) -> OpenSignIn:
    holder = campaign.access.as_it_stands(issued.holder)
    actor = holder.actor(context.game)
    return OpenSignIn(
        id=issued.id,
        member=holder.member,
        name=context.people.get(holder.member) or str(holder.seat or "The Storyteller"),
        is_unused_link=issued.bucket is LINKS,
        is_token=issued.bucket is TOKENS,
        as_storyteller=bool(actor and actor.storyteller),
        since=holder.since,
    )


def _described(sign_in: OpenSignIn, zone: tzinfo) -> str:
    what = "an unused link" if sign_in.is_unused_link else "a program’s token" if sign_in.is_token else "a browser"
    power = ", as Storyteller" if sign_in.as_storyteller else ""
    since = f", from {sign_in.since.astimezone(zone):%d %B at %H:%M}" if sign_in.since else ""
    return f"{what}{power}{since} ({sign_in.id})"


class ListSignIns(Paged[OpenSignIns], command="member signins", who=Who.STORYTELLER, aliases=("signins",)):
    """See every browser that is signed in to the site, every link not yet used, and every API token."""

    button = "Sign-ins"
    for_people_only = True
    screened = True

    player: Annotated[MemberId | None, MEMBER] = None

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> OpenSignIns:
        known = (
            e for e in campaign.access.passes(context.game) if e.holder.member in context.people or e.bucket is TOKENS
        )
        passes = [each for each in known if self.player in (None, each.holder.member)]
        sign_ins = (_sign_in_of(each, context, campaign) for each in passes)
        return OpenSignIns(sign_ins=tuple(sorted(sign_ins, key=lambda each: (fold(each.name), each.is_unused_link))))

    def card(self, result: OpenSignIns, context: Context, campaign: Campaign, caller: Caller) -> Card:
        zone = zone_called(context.game[PREFERENCES].time_zone)
        body = tuple(Fact(each.name, _described(each, zone)) for each in result.sign_ins)
        if self.player:
            buttons = [runs(f"End {each.id}", SignOut, player=self.player, id=each.id) for each in result.sign_ins]
            buttons[:0] = [runs("End them all", SignOut, player=self.player)] if len(body) > 1 else []
        else:
            names = {each.member: each.name for each in result.sign_ins if each.member in context.people}
            buttons = [runs(name, ListSignIns, player=member) for member, name in names.items()]
        title = "Sign-ins" if body else "There is no sign-in."
        return self.paged(Card(title, body, buttons=tuple(buttons[:BUTTONS_SHOWN])))


class SignedOut(Frozen):
    name: str
    ended: int


class SignOut(Query[SignedOut], command="member signout", who=Who.STORYTELLER, example="member signout Wren"):
    """End a member's sign-ins, unused links and tokens. They stay at the table, and can sign in again."""

    button = "End a sign-in"
    for_people_only = True
    verb = "Sign them out"
    screened = True

    player: Annotated[MemberId, MEMBER]
    only: Annotated[str, Text("Only the sign-in with this id", ID_LENGTH, key="id", when=never)] = ""

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> SignedOut:
        theirs = [each for each in campaign.access.passes(context.game) if each.holder.member == self.player]
        ended = [each for each in theirs if self.only.lower() in ("", each.id)]
        name = context.people[self.player]
        if not ended:
            raise Refusal(f"{name} has no such sign-in. “member signins” lists those that there are.")
        for each in ended:
            campaign.access.end(each)
        return SignedOut(name=name, ended=len(ended))

    def card(self, result: SignedOut, context: Context, campaign: Campaign, caller: Caller) -> Card:
        return Card(f"Ended {counted(result.ended, 'sign-in')} of {result.name}.")
