"""The channels and threads whose posts are kept, and the commands that start and stop that."""

from typing import ClassVar

from domain.core.campaign import AI_READS_POSTS, PREFERENCES, Readership
from domain.core.commands import Who
from domain.core.engine import Context, Frozen, Refusal
from domain.core.engine.values import Venue
from domain.tools.story.posts import LeaveOut
from services.cards.model import Block, Card, Fact, Link, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.delivery.bindings import Channel
from services.runtime.campaign import Campaign
from services.store.private_store import Bucket, PrivateStore


class StoryPlace(Frozen):
    channel: Channel
    place: str
    slug: str
    is_private: bool
    is_on: bool = False
    """While it is off, no post is read. The lines that were kept still follow their posts."""
    since: int = 0
    """The message that told the place. Nothing before it is read."""
    heard: int = 0
    """The last post that has been dealt with."""

    @property
    def key(self) -> str:
        return f"{self.channel.platform}:{self.place}"


STORY_PLACES = Bucket("story-place", StoryPlace)


def places_of(store: PrivateStore, channel: Channel) -> list[StoryPlace]:
    return [each for each in store.all(STORY_PLACES).values() if each.channel == channel]


class Keeping(Frozen):
    is_on: bool


class KeepStory(Query[Keeping], command="story on", who=Who.STORYTELLER, aliases=("story start",)):
    """Keep what people post in this channel or thread as the story. It is told first."""

    button = "Keep the story here"
    for_people_only = True
    is_on: ClassVar[bool] = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Keeping:
        """The platform's listener does the rest, as it must post in the place before it reads anything there."""
        if caller.account is None or context.actor.venue is Venue.DIRECT_MESSAGE:
            raise Refusal(f"Give “{self.name}” in the Discord or Fluxer channel or thread that it is for.")
        return Keeping(is_on=self.is_on)

    def card(self, result: Keeping, context: Context, campaign: Campaign, caller: Caller) -> Card:
        """For the whole place."""
        if not result.is_on:
            return Card("Posts here are no longer kept.", ("What was kept stays in the story.",))
        if context.actor.venue is Venue.PRIVATE_THREAD:
            readers = "Only this thread, a line’s author and the Storyteller."
        elif context.game[PREFERENCES].story is Readership.PUBLIC:
            readers = "Everyone: members, the share link, the archive and the book."
        else:
            readers = "Members. The Storyteller’s narration is public too, and characters’ speech is not."
        body: tuple[Block, ...] = (
            Fact(
                "Kept", "Members’ posts and pictures, as their characters’ lines. Edit or delete one as you always do."
            ),
            Fact("Not kept", "Posts in ((double brackets)), or that start with // or ooc:"),
            Fact("Read by", readers + " The AI can look it up too." * context.game[AI_READS_POSTS]),
            Fact("To be left out", "Give “story leave-out”."),
            *([Link("Privacy", f"{caller.site}/privacy")] if caller.site else []),
        )
        return Card("From now on, the story here is kept.", body, buttons=(runs(LeaveOut.button, LeaveOut),))


class StopKeeping(KeepStory, command="story off", who=Who.STORYTELLER, aliases=("story stop",)):
    """Stop keeping what people post in this channel or thread."""

    button = "Stop keeping it"
    is_on = False
