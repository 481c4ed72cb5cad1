"""Errands that any table has: what waits, who is here, and the links that let people in."""

from typing import Annotated

from domain.table.cast import CHARACTERS, IN_STORY, REMOVED, characters, player_of, require
from domain.table.casting import AssignCharacter
from domain.table.commands import Who
from domain.table.context import Context
from domain.table.fields import NAME_LENGTH, Pick, Text, never, on_or_off
from domain.table.members import Person, members
from domain.table.names import fold
from domain.table.prose import clipped, listed
from domain.table.refusal import MissingField, Offer, Refusal
from domain.table.requests import Requested, Withdraw, as_it_stands, waiting
from domain.table.values import MemberId, Named, numbered, order
from services.cards.model import Block, Button, Card, Fact, Link, runs
from services.cards.request_cards import decision_buttons, proposal
from services.commands.gateway import Gateway
from services.commands.intents import Caller
from services.commands.queries import Query
from services.delivery import bindings
from services.members.access import pass_for
from services.members.people import ACCOUNTS
from services.runtime.campaign import Campaign
from services.runtime.settings import is_loopback

REQUESTS_SHOWN = 5
NO_ADDRESS = "The site has no address that others can reach. The host can serve it with --lan or --tunnel."


def site_of(caller: Caller) -> str:
    if caller.site is None:
        raise Refusal(NO_ADDRESS)
    return caller.site


def _in_brief(asked: Requested, context: Context, campaign: Campaign) -> str:
    words = " ".join(map(str, proposal(as_it_stands(asked, context) or asked, campaign.system.catalogue)))
    return clipped(f"{asked.who} asks: {words}", 300)


class ListRequests(Query, command="requests"):
    """See the requests that wait for the Storyteller."""

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        actor = context.actor
        requests = {n: r for n, r in waiting(context.game).items() if actor.storyteller or r.member == actor.member}
        context.confide(any(number < 0 for number in requests))
        buttons: list[Button] = []
        for number in list(requests)[:REQUESTS_SHOWN]:
            name = f" {numbered(number)}"
            buttons += (
                decision_buttons(number, name) if actor.storyteller else [runs(f"Withdraw{name}", Withdraw, id=number)]
            )
        body = tuple(Fact(numbered(number), _in_brief(asked, context, campaign)) for number, asked in requests.items())
        return Card("Waiting requests" if body else "No request is waiting.", body, buttons=tuple(buttons))


class ListMembers(Query, command="member list", who=Who.STORYTELLER, aliases=("members",)):
    """See who is at the table, and whom they play."""

    for_people_only = True

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        game, accounts = context.game, campaign.vault.all(ACCOUNTS).values()

        def role(member: MemberId) -> str:
            played = listed(who for who in game[CHARACTERS].values() if player_of(game, who) == member)
            own = [each for each in accounts if each.member == member]
            is_storyteller = campaign.actor(member).storyteller or any(each.had_role for each in own)
            part = (
                "removed" if game[REMOVED][member] else played or ("Storyteller" if is_storyteller else "no character")
            )
            return f"{part}, on {listed(each.account.platform.capitalize() for each in own) or 'the site'}"

        people = sorted(context.people.items(), key=lambda person: fold(person[1]))
        return Card("Members", tuple(Fact(name, role(member)) for member, name in people))


class Invite(Query, command="invite", who=Who.STORYTELLER, example="invite Wren"):
    """Make a sign-in link for a player, new or known, to play in the browser."""

    for_people_only = True
    screened = True
    verb = "Make the link"
    called: Annotated[str, Text("The player’s name", NAME_LENGTH, bare=True, key="name")] = ""
    character: Annotated[Named | None, Pick("character that they play", characters(*IN_STORY))] = None
    player: Annotated[MemberId | None, Person("known player", members(), when=never)] = None

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        site, member = site_of(caller), self._member(context, campaign)
        if context.game[REMOVED][member]:
            raise Refusal(f"{context.people[member]} was removed. Use “member admit” first.")
        if campaign.actor(member).storyteller and member != context.actor.member:
            raise Refusal("That is the Storyteller’s own seat. The host gets its link from “kodranni serve”.")
        seated = self._seat(member, context, campaign)
        link = campaign.access.sign_in_link(pass_for(campaign.actor(member), context.game))
        reach = (
            " It opens on this computer only: for phones, serve with --lan or --tunnel." if is_loopback(site) else ""
        )
        body: tuple[Block, ...] = (
            *seated,
            f"Send it to them alone. It works once, within 24 hours.{reach}",
            Link("Sign in", site + link, personal=True),
        )
        return Card(f"A sign-in link for {context.people.get(member, self.called)}", body)

    def _member(self, context: Context, campaign: Campaign) -> MemberId:
        player, named = (
            self.character and player_of(context.game, self.character),
            self.player or self._namesake(context),
        )
        if player and (self.called or self.player) and named != player:
            raise Refusal(
                f"{context.people.get(player, 'Someone')} plays {self.character}. For their link, leave out the name. "
                f"To give {self.character} to someone else, free the character first.",
                Offer(f"Free {self.character}", order(AssignCharacter.name, character=self.character)),
            )
        if not (player or named or self.called):
            whose = f"Nobody plays {self.character} yet. " if self.character else ""
            raise MissingField("name", f"{whose}Name the player. Once signed in, they can claim or create a character.")
        if self.character:
            require(context.game, self.character, *IN_STORY)
        return player or named or campaign.people.add(self.called)

    def _namesake(self, context: Context) -> MemberId | None:
        namesakes = [
            member for member, name in context.people.items() if self.called and fold(name) == fold(self.called)
        ]
        player = self.character and player_of(context.game, self.character)
        if len(namesakes) > 1 and player not in namesakes:
            raise Refusal(f"Several members are called {self.called}. Name their character instead.")
        return player if player in namesakes else next(iter(namesakes), None)

    def _seat(self, member: MemberId, context: Context, campaign: Campaign) -> list[str]:
        if self.character is None:
            return []
        if player_of(context.game, self.character) != member:
            Gateway(campaign).require(context.actor, AssignCharacter(character=self.character, player=member))
        return [f"They play {self.character}."]


class SignIn(Query, command="signin", aliases=("sign in", "login")):
    """Get a private link that signs you in to the campaign's site."""

    for_people_only = True
    screened = True

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        link = site_of(caller) + campaign.access.sign_in_link(pass_for(context.actor, context.game))
        return Card(
            "Your sign-in link",
            ("It is yours alone, and works once, within 24 hours.", Link("Sign in", link, personal=True)),
        )


class Share(Query, command="share", who=Who.STORYTELLER, example="share replace:yes"):
    """Get the link that lets anyone watch, or replace it so that the old one stops working."""

    for_people_only = True
    screened = True
    renew: Annotated[bool, Pick("Replace the link", on_or_off, key="replace")] = False

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        if self.renew:
            campaign.access.replace_share_key()
        link = NO_ADDRESS if caller.site is None else Link("Watch", caller.site + campaign.access.share_link())
        title = "The share link is replaced" if self.renew else "The share link"
        return Card(title, ("Whoever has it can read the sheets, and change nothing.", link))


class BindingCode(Query, command="code", who=Who.STORYTELLER):
    """Get a one-time code that binds another channel to this campaign."""

    for_people_only = True
    screened = True

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        code = bindings.issue_code(campaign.vault.database, campaign.slug)
        advice = "A server manager gives it to “bind” in the channel. It works once, within an hour."
        return Card("A binding code", (Fact("Code", code), advice))
