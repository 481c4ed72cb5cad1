"""The list of members, for the Storyteller."""

from domain.core.cast import CHARACTERS, REMOVED, player_of
from domain.core.commands import Who
from domain.core.engine import Context, Frozen, MemberId
from domain.core.wording import fold, listed
from services.cards.model import Card, Fact
from services.commands.intents import Caller
from services.commands.queries import Query
from services.members.people import ACCOUNTS
from services.runtime.campaign import Campaign


class Member(Frozen):
    id: MemberId
    name: str
    characters: tuple[str, ...]
    platforms: tuple[str, ...]
    """One for each chat account. Someone who plays only on the site has none."""
    is_storyteller: bool
    is_removed: bool


class Members(Frozen):
    members: tuple[Member, ...]


class ListMembers(Query[Members], command="member list", who=Who.STORYTELLER, aliases=("members",)):
    """See who is at the table, and whom they play."""

    button = "Members"
    for_people_only = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Members:
        game, accounts = context.game, campaign.store.all(ACCOUNTS).values()

        def described(member: MemberId, name: str) -> Member:
            own = [each for each in accounts if each.member == member]
            return Member(
                id=member,
                name=name,
                characters=tuple(who.name for who in game[CHARACTERS].values() if player_of(game, who) == member),
                platforms=tuple(each.account.platform for each in own),
                is_storyteller=campaign.actor(member).storyteller or any(each.had_role for each in own),
                is_removed=game[REMOVED][member],
            )

        people = sorted(context.people.items(), key=lambda person: fold(person[1]))
        return Members(members=tuple(described(member, name) for member, name in people))

    def card(self, result: Members, context: Context, campaign: Campaign, caller: Caller) -> Card:
        return Card("Members", tuple(Fact(each.name, _role(each)) for each in result.members))


def _role(member: Member) -> str:
    without_character = "Storyteller" if member.is_storyteller else "no character"
    role = "removed" if member.is_removed else listed(member.characters) or without_character
    return f"{role}, on {listed(each.capitalize() for each in member.platforms) or 'the site'}"
