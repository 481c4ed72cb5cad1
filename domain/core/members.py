"""The people at the table. The record knows them by internal ids alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from domain.core.campaign import STORYTELLER
from domain.core.cast import CHARACTERS, PLAYERS, REMOVED
from domain.core.commands import Command, Who
from domain.core.engine import (
    AboutAMember,
    Backstage,
    Code,
    Collection,
    Context,
    Event,
    Events,
    Game,
    MemberId,
    Refusal,
    RevertPolicy,
    Slot,
)
from domain.core.fields import Options, Pick, on_or_off
from domain.core.requests import Decided, Outcome, waiting
from domain.core.wording import Option

REMOVALS = Collection("removals", MemberId, int, 0)
"""How often each member has been removed. A sign-in made before their latest removal never works again."""


SHARE_LINKS_ENDED = Slot("share-links-ended", int, 0)
"""How often a removal has ended the share link."""


def oneself(context: Context) -> MemberId | None:
    return None if context.actor.storyteller else context.actor.member


def members(*, removed: bool = False) -> Options:
    def options(context: Context) -> Sequence[Option[MemberId]]:
        game = context.game
        played: dict[MemberId, tuple[str, ...]] = {}
        for character, member in game[PLAYERS].items():
            played[member] = (*played.get(member, ()), game[CHARACTERS][character].name)
        return [
            Option(member, name, ", ".join(names), names, offered=game[REMOVED][member] == removed)
            for member, name in sorted(context.people.items(), key=lambda person: person[1].casefold())
            for names in [played.get(member, ())]
        ]

    return options


@dataclass(frozen=True)
class Person(Pick):
    """A member. A platform with a picker of its own for people uses that."""


@dataclass(frozen=True)
class Registrant(Person):
    """Also takes a bare member id, since a newcomer at the console has no name until their request is stored."""

    def read(self, text: str, context: Context) -> MemberId:
        askers = (asked.member for asked in waiting(context.game).values())
        member = MemberId(text) if text in (context.actor.member, *askers) else super().read(text, context)
        if not (context.actor.storyteller or member == context.actor.member):
            raise Refusal("Only the Storyteller can register a character for someone else.", code=Code.FORBIDDEN)
        return member


MEMBER = Person("player", members(), bare=True)


class MembershipSet(Backstage, AboutAMember, topic="table.membership-set.1"):
    revert_policy = RevertPolicy.PERMANENT
    removed: bool
    ends_share_link: bool = False

    def evolve(self, game: Game) -> None:
        game[REMOVED][self.member] = self.removed
        game[REMOVALS][self.member] += self.removed
        if self.ends_share_link:
            game[SHARE_LINKS_ENDED] += 1

    def told_of(self, name: str) -> str:
        if self.removed:
            share = " The share link is replaced too: “share” gives the new one." if self.ends_share_link else ""
            return f"{name} is removed. Their sign-ins have ended, and their characters are free to claim.{share}"
        return f"{name} is admitted again."


class HandedOver(Event, topic="table.handed-over.1"):
    revert_policy = RevertPolicy.PERMANENT
    member: MemberId

    def evolve(self, game: Game) -> None:
        game[STORYTELLER] = self.member

    def told(self) -> str:
        return "The campaign has a new Storyteller. In chat, a server manager should move the role too."


def _remove(game: Game, member: MemberId, *, ends_share_link: bool) -> Events:
    yield MembershipSet(member=member, removed=True, ends_share_link=ends_share_link)
    for number, asked in waiting(game).items():
        if asked.member == member:
            yield Decided(request=number, outcome=Outcome.WITHDRAWN)


class Leave(Command, command="leave"):
    """Removes a member who is being erased. Only `member erase` gives it, so no catalogue lists it."""

    for_people_only = True

    player: MemberId

    def decide(self, context: Context) -> Events:
        return _remove(context.game, self.player, ends_share_link=False)


class RemoveMember(Command, command="member remove", who=Who.STORYTELLER, example="member remove Wren"):
    """Remove someone from the table, end their links and the share link, and withdraw their requests."""

    for_people_only = True

    player: Annotated[MemberId, MEMBER]
    keep_link: Annotated[bool, Pick("Keep the share link, which they may have", on_or_off)] = False

    def decide(self, context: Context) -> Events:
        if self.player in (context.actor.member, context.game[STORYTELLER]):
            raise Refusal("The Storyteller cannot be removed. Hand the campaign over first, with “handover”.")
        if context.game[REMOVED][self.player]:
            raise Refusal(f"{context.people[self.player]} has already been removed.")
        yield from _remove(context.game, self.player, ends_share_link=not self.keep_link)


class AdmitMember(Command, command="member admit", who=Who.STORYTELLER, example="member admit Wren"):
    """Let a removed member play again."""

    for_people_only = True

    player: Annotated[MemberId, Person("player", members(removed=True), bare=True)]

    def decide(self, context: Context) -> Events:
        if not context.game[REMOVED][self.player]:
            raise Refusal(f"{context.people[self.player]} is already at the table.")
        yield MembershipSet(member=self.player, removed=False)


class HandOver(Command, command="handover", who=Who.STORYTELLER, example="handover Wren"):
    """Make someone else the campaign's Storyteller. This cannot be reverted."""

    for_people_only = True

    player: Annotated[MemberId, MEMBER]

    def decide(self, context: Context) -> Events:
        if context.game[REMOVED][self.player]:
            raise Refusal(f"{context.people[self.player]} was removed. Use “member admit” first.")
        if self.player == context.game[STORYTELLER]:
            raise Refusal(f"{context.people[self.player]} is already the campaign’s Storyteller.")
        yield HandedOver(member=self.player)
