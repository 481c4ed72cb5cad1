"""Keeps the posts of story channels and threads: in order, once, and also those made while the bot was away."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from domain.core.actions import Action
from domain.core.engine import Refusal
from domain.tools.art import EVER_KEPT, MOST_EVER
from domain.tools.story.posts import is_table_talk, tidied
from domain.tools.story.talk import LONGEST_SPEECH, MOST_PICTURES
from services.cards.model import Card
from services.chat.posts import A_DAY_OF_IDS, Author, History, Post
from services.chat.proxies import Proxying
from services.chat.story_places import STORY_PLACES, StoryPlace
from services.chat.transcribing import author_of, follow_deletion, follow_edit, transcribe
from services.chat.uploads import fetch_picture
from services.delivery.bindings import BINDINGS, Binding
from services.delivery.heard import BY_POST, Heard, post_key
from services.delivery.outlet import Outlet, Parcel, Unreachable, Unsendable, in_time
from services.panels.answering import pace_of_lines
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.rate_limit import TooFast
from services.store.private_store import digest

HELD_SECONDS = 3.0
"""Where a proxy bot is at work, a post waits this long to see whether it is replaced."""
MOST_CAUGHT_UP = 50_000
"""Of one place's missed posts. Its new ones wait while those are read."""
TOO_MANY_MISSED = f"I read at most {MOST_CAUGHT_UP:,} posts that I missed, so I have stopped short of this one."
FLOOD = "You are posting faster than I keep the story, so this post is not kept. Nor are more, until you slow down."
TOO_LONG = f"A line takes at most {LONGEST_SPEECH:,} characters, so this post is not kept."
NO_ROOM = f"A campaign takes at most {MOST_EVER:,} pictures over the years."

IsForTheBot = Callable[[Post, Binding], Awaitable[bool]]
"""Says whether a post is a command or an answer to the bot, and so no part of the story."""


class _Room(NamedTuple):
    place: StoryPlace
    binding: Binding


class Listener:
    """Each place has a lock, which its events take in the order of their arrival."""

    def __init__(
        self, campaigns: OpenCampaigns, platform: str, outlet: Outlet, history: History, is_for_the_bot: IsForTheBot
    ) -> None:
        self._campaigns, self._platform, self._outlet, self.history = campaigns, platform, outlet, history
        self._is_for_the_bot = is_for_the_bot
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._read_up_to: dict[str, int] = {}
        """For each place that has been caught up since the bot last connected, the last post that that found."""
        self._proxying: dict[str, Proxying] = {}

    def note_gap(self) -> None:
        """The bot has connected anew, and may have missed events."""
        self._read_up_to.clear()

    async def turn(self, binding: Binding, place: StoryPlace, card: Card, nonce: str) -> None:
        """Starts or stops keeping a place's posts. Nothing is read there unless it has been told."""
        if place.is_on and self.history.why_deaf:
            raise Refusal(self.history.why_deaf)
        before = await self._room(place.place)
        if place.is_on == bool(before and before.place.is_on):
            raise Refusal("The story here is kept already." if place.is_on else "Posts here are not being kept.")
        if not place.is_on:
            await asyncio.to_thread(self._campaigns.store.put, STORY_PLACES, place.key, place)
        try:
            told = int(await in_time(self._outlet.send(Parcel(card, binding.channel, place.place, nonce))))
        except (Unreachable, Unsendable) as error:
            if place.is_on:
                raise Refusal(f"I cannot tell this place that it is kept, so it is not: {error}") from None
            return
        self._read_up_to.pop(place.place, None)
        place = place.model_copy(update={"since": told, "heard": told})
        await asyncio.to_thread(self._campaigns.store.put, STORY_PLACES, place.key, place)

    async def catch_up(self, place: str) -> None:
        async with self._alone_in(place):
            if (room := await self._room(place)) and self._is_listening(room):
                await self._catch_up(room)

    async def hear(self, post: Post) -> None:
        if post.author is Author.BOT:
            return
        await self._hold(post)
        async with self._alone_in(post.place):
            if not ((room := await self._room(post.place)) and self._is_listening(room)):
                return
            proxying = self._proxying.setdefault(post.place, Proxying())
            proxying.note(post)
            await self._catch_up(room, before=post)
            if int(post.id) > self._read_up_to[post.place]:
                if post.id not in proxying.deleted:
                    await self._take(post, room, is_live=True)
                await self._advance(room, post)
            await self._keep_copies(room)

    async def hear_edit(self, post: Post) -> None:
        await self._hold(post)
        async with self._alone_in(post.place):
            if not self.history.why_deaf and (room := await self._room(post.place)):
                await self._follow(post, await self._heard(room, post.id), room)

    async def hear_deletion(self, place: str, messages: Sequence[str]) -> None:
        if place in self._proxying:
            self._proxying[place].deleted.extend(messages)
        async with self._alone_in(place):
            if (room := await self._room(place)) is None:
                return
            for message in messages:
                if heard := await self._heard(room, message):
                    await self._campaigns.in_turn(room.binding.slug, partial(follow_deletion, heard))
            await self._keep_copies(room)

    async def keep_one(self, post: Post, place: StoryPlace, binding: Binding) -> Action | None:
        """For a post that someone has picked out, wherever it is. None if its author's posts are not kept."""
        async with self._alone_in(post.place):
            await asyncio.to_thread(self._campaigns.store.put_if_absent, STORY_PLACES, place.key, place)
            return await self._keep(post, post, _Room(place, binding))

    @asynccontextmanager
    async def _alone_in(self, place: str) -> AsyncIterator[None]:
        async with self._locks.setdefault(place, asyncio.Lock()):
            try:
                yield
            except Exception:
                # Whatever was dropped is found when the place is next caught up.
                self._read_up_to.pop(place, None)
                raise

    async def _hold(self, post: Post) -> None:
        if post.place in self._proxying and self._proxying[post.place].is_seen_here:
            await asyncio.sleep(HELD_SECONDS)

    def _is_listening(self, room: _Room) -> bool:
        return room.place.is_on and not self.history.why_deaf

    async def _room(self, place: str) -> _Room | None:
        def find() -> _Room | None:
            found = self._campaigns.store.get(STORY_PLACES, f"{self._platform}:{place}")
            binding = found and self._campaigns.store.get(BINDINGS, found.channel.key)
            return _Room(found, binding) if found and binding and binding.slug == found.slug else None

        return await asyncio.to_thread(find)

    async def _catch_up(self, room: _Room, before: Post | None = None) -> None:
        place, read_up_to, count = room.place, room.place.heard, 0
        if place.place in self._read_up_to:
            return
        async for post in self._missed_in(room):
            now = await self._room(place.place)
            if not (now and now.place.is_on) or (before and int(post.id) >= int(before.id)):
                break
            if (count := count + 1) > MOST_CAUGHT_UP:
                await self._tell(post, room, TOO_MANY_MISSED)
                break
            await self._take(post, room, is_live=False)
            await self._advance(room, post)
            read_up_to = int(post.id)
        self._read_up_to[place.place] = read_up_to

    async def _missed_in(self, room: _Room) -> AsyncIterator[Post]:
        """The posts since the last that was heard. First it follows the edits and deletions of the day before that."""
        place = room.place
        if not await self.history.has_posts(place.place):
            return
        after = max(place.since, place.heard - A_DAY_OF_IDS)
        first, last = (post_key(self._platform, place.place, each) for each in (after + 1, place.heard))
        kept = await asyncio.to_thread(self._campaigns.store_of(room.place.slug).between, BY_POST, first, last)
        gone, posts = {each.message: each for each in kept.values()}, self.history.posts_after(place.place, after)
        while (post := await anext(posts, None)) and int(post.id) <= place.heard:
            await self._follow(post, gone.pop(post.id, None), room)
        if gone and not await self.history.has_posts(place.place):
            # A history that is shut meanwhile just ends early, and then proves nothing.
            return
        for heard in gone.values():
            # The bot itself may have just replaced the post, and then no longer has it noted.
            if await self._heard(room, heard.message):
                await self._campaigns.in_turn(place.slug, partial(follow_deletion, heard))
        while post:
            yield post
            post = await anext(posts, None)

    async def _advance(self, room: _Room, post: Post) -> None:
        def advance() -> None:
            place = self._campaigns.store.get(STORY_PLACES, room.place.key)
            if place and place.is_on and place.heard < int(post.id):
                self._campaigns.store.revise(STORY_PLACES, place.key, place.model_copy(update={"heard": int(post.id)}))

        await asyncio.to_thread(advance)

    async def _take(self, post: Post, room: _Room, *, is_live: bool) -> None:
        if post.author is Author.PERSON and not await self._is_for_the_bot(post, room.binding):
            await self._keep(post, post, room, is_paced=is_live)

    async def _keep_copies(self, room: _Room) -> None:
        if self._is_listening(room) and room.place.place in self._proxying:
            for original, copy in list(self._proxying[room.place.place].take_pairs()):
                await self._keep(copy, original, room, is_paced=True)

    async def _keep(self, post: Post, original: Post, room: _Room, *, is_paced: bool = False) -> Action | None:
        """`original` is the post that says whose it is."""
        slug = room.binding.slug
        if is_table_talk(post.text) or not (tidied(post.text) or post.pictures):
            return None
        if (actor := await self._campaigns.visit(slug, partial(author_of, original, *room))) is None:
            return None
        try:
            if is_paced:
                self._campaigns.rate_limit.admit(pace_of_lines(original.account.key))
            if len(post.text) > LONGEST_SPEECH:
                raise Refusal(TOO_LONG)
        except Refusal as refusal:
            if not (isinstance(refusal, TooFast) and refusal.is_repeated):
                await self._tell(original, room, FLOOD if isinstance(refusal, TooFast) else refusal.text)
            return None
        if not ((jpegs := await self._pictures_of(post, room)) or tidied(post.text)):
            return None
        return await self._campaigns.in_turn(slug, partial(transcribe, post, original, jpegs, actor, room.place))

    async def _pictures_of(self, post: Post, room: _Room) -> list[bytes]:
        jpegs: list[bytes] = []
        try:
            for upload in post.pictures:
                if len(jpegs) == MOST_PICTURES:
                    raise Refusal(f"A line takes at most {MOST_PICTURES}.")
                if (
                    await self._campaigns.visit(room.place.slug, lambda c: c.game[EVER_KEPT][0]) + len(jpegs)
                    >= MOST_EVER
                ):
                    raise Refusal(NO_ROOM)
                jpegs.append(await fetch_picture(upload))
        except Refusal as refusal:
            await self._tell(post, room, f"Not every picture of this post is kept. {refusal.text}")
        return jpegs

    async def _follow(self, post: Post, heard: Heard | None, room: _Room) -> None:
        # A link's preview also comes as an update, with no new time.
        if heard is None or heard.is_replaced or (post.edited, len(post.pictures)) == (heard.edited, heard.pictures):
            return
        is_withdrawn = is_table_talk(post.text) or len(post.pictures) < heard.pictures
        if not is_withdrawn:
            await self._campaigns.in_turn(room.place.slug, partial(follow_edit, post, heard))
            return
        await self._campaigns.in_turn(room.place.slug, partial(follow_deletion, heard))
        if post.author is Author.PERSON:
            await self._keep(post, post, room)

    async def _heard(self, room: _Room, message: str) -> Heard | None:
        key = post_key(self._platform, room.place.place, message)
        return await asyncio.to_thread(self._campaigns.store_of(room.place.slug).get, BY_POST, key)

    async def _tell(self, post: Post, room: _Room, text: str) -> None:
        pings = (post.account.id,) if post.author is Author.PERSON else ()
        parcel = Parcel(
            Card("", (text,)), room.binding.channel, post.place, digest(post.id + text)[:25], post.id, pings
        )
        with suppress(Unreachable, Unsendable):
            await in_time(self._outlet.send(parcel))
