"""The links and codes that let people in: to play, to watch, or to bind another channel."""

from typing import Annotated

from domain.core.cast import IN_STORY, REMOVED, characters, player_of, require
from domain.core.casting import AssignCharacter
from domain.core.commands import Command, Who
from domain.core.engine import Context, Frozen, MemberId, MissingField, Named, Offer, Refusal, order
from domain.core.fields import NAME_LENGTH, Pick, Text, never, on_or_off
from domain.core.members import Person, members
from domain.core.wording import fold
from services.cards.model import Block, Card, Fact, Link, opens
from services.commands.intents import Caller
from services.commands.queries import Errand, Query
from services.delivery import bindings
from services.members.access import pass_for
from services.runtime.campaign import Campaign
from services.runtime.settings import is_loopback

NO_ADDRESS = "The site has no address that others can reach. The host can serve it with --lan or --tunnel."


def site_of(caller: Caller) -> str:
    if caller.site is None:
        raise Refusal(NO_ADDRESS)
    return caller.site


class Invitation(Frozen):
    name: str
    character: str | None
    link: str
    is_local: bool
    """The link opens only on the host's own computer."""


class Invite(Errand[Invitation], command="invite", who=Who.STORYTELLER, example="invite Wren"):
    """Make a sign-in link for a player, new or known, to play in the browser."""

    for_people_only = True
    screened = True
    verb = "Make the link"
    called: Annotated[str, Text("The player’s name", NAME_LENGTH, bare=True, key="name")] = ""
    character: Annotated[Named | None, Pick("character that they play", characters(*IN_STORY))] = None
    player: Annotated[MemberId | None, Person("known player", members(), when=never)] = None

    def command(self, context: Context, campaign: Campaign, caller: Caller) -> Command | None:
        site_of(caller)
        if not self.character or player_of(context.game, self.character):
            return None
        return AssignCharacter(character=self.character, player=self._member(context, campaign))

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Invitation:
        site, member = site_of(caller), self._member(campaign.context(context.actor), campaign)
        return Invitation(
            name=campaign.people.names()[member],
            character=self.character.name if self.character else None,
            link=site + campaign.access.sign_in_link(pass_for(campaign.actor(member), context.game)),
            is_local=is_loopback(site),
        )

    def card(self, result: Invitation, context: Context, campaign: Campaign, caller: Caller) -> Card:
        reach = " It opens on this computer only: for phones, serve with --lan or --tunnel." if result.is_local else ""
        body: tuple[Block, ...] = (
            *([f"They play {result.character}."] if result.character else []),
            f"Send it to them alone. It works once, within 24 hours.{reach}",
            Link("Sign in", result.link, personal=True, is_for_a_phone=True),
        )
        return Card(f"A sign-in link for {result.name}", body)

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
        if player and player not in context.people:
            campaign.people.add(f"{self.character}’s player", player)
        member = player or named or campaign.people.add(self.called)
        if context.game[REMOVED][member]:
            raise Refusal(f"{context.people[member]} was removed. Use “member admit” first.")
        if campaign.actor(member).storyteller and member != context.actor.member:
            raise Refusal("That is the Storyteller’s own seat. The host gets its link from “kodranni serve”.")
        return member

    def _namesake(self, context: Context) -> MemberId | None:
        namesakes = [
            member for member, name in context.people.items() if self.called and fold(name) == fold(self.called)
        ]
        player = self.character and player_of(context.game, self.character)
        if len(namesakes) > 1 and player not in namesakes:
            raise Refusal(f"Several members are called {self.called}. Name their character instead.")
        return player if player in namesakes else next(iter(namesakes), None)


class SignInLink(Frozen):
    link: str


class SignIn(Query[SignInLink], command="signin", aliases=("sign in", "login")):
    """Get a private link that signs you in to the campaign's site."""

    for_people_only = True
    screened = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> SignInLink:
        return SignInLink(link=site_of(caller) + campaign.access.sign_in_link(pass_for(context.actor, context.game)))

    def card(self, result: SignInLink, context: Context, campaign: Campaign, caller: Caller) -> Card:
        return Card(
            "Your sign-in link",
            (
                "It is yours alone, and works once, within 24 hours.",
                Link("Sign in", result.link, personal=True, is_for_a_phone=True),
            ),
        )


class ShareLink(Frozen):
    link: str | None
    """None while the site has no address that others can reach."""
    is_replaced: bool


class Share(Query[ShareLink], command="share", who=Who.STORYTELLER, example="share replace:yes"):
    """Get the link that lets anyone watch, or replace it so that the old one stops working."""

    for_people_only = True
    screened = True
    renew: Annotated[bool, Pick("Replace the link", on_or_off, key="replace")] = False

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> ShareLink:
        if self.renew:
            campaign.keys.replace_all()
        link = None if caller.site is None else caller.site + campaign.share_link()
        return ShareLink(link=link, is_replaced=self.renew)

    def card(self, result: ShareLink, context: Context, campaign: Campaign, caller: Caller) -> Card:
        link = Link("Watch", result.link) if result.link else NO_ADDRESS
        title = "The share link is replaced" if result.is_replaced else "The share link"
        ended = ["The old one has stopped working, as have the links that “sheet” gave."] if result.is_replaced else []
        buttons = () if result.is_replaced else (opens("Replace it", Share, replace=True),)
        return Card(title, ("Whoever has it can read the sheets, and change nothing.", *ended, link), buttons=buttons)


class IssuedCode(Frozen):
    code: str


class BindingCode(Query[IssuedCode], command="code", who=Who.STORYTELLER):
    """Get a one-time code that binds another channel to this campaign."""

    for_people_only = True
    screened = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> IssuedCode:
        return IssuedCode(code=bindings.issue_code(campaign.store.database, campaign.slug))

    def card(self, result: IssuedCode, context: Context, campaign: Campaign, caller: Caller) -> Card:
        advice = "A server manager gives it to “bind” in the channel. It works once, within an hour."
        return Card("A binding code", (Fact("Code", result.code), advice))
