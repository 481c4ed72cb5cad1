"""Who is speaking, and in which bound channel, from Fluxer's raw payloads."""

from typing import Any

from adapters.fluxer.connection import Connection, Json, Rejected
from domain.core.engine import Refusal
from domain.core.engine.values import Venue
from services.chat.platform import LEFT_THE_SERVER, Speaker
from services.delivery.bindings import Channel
from services.members.people import Account

PLATFORM = "fluxer"
_PUBLIC_THREADS, _PRIVATE_THREAD, _FORUMS = (10, 11), 12, (15, 16)
ADMINISTRATOR, _MANAGE_GUILD = 1 << 3, 1 << 5


def account_of(user: Json, member: Json | None = None) -> Account:
    name = (member or {}).get("nick") or user.get("global_name") or user["username"]
    return Account(platform=PLATFORM, id=user["id"], name=name)


def is_from_a_person(message: Json) -> bool:
    return not (message["author"].get("bot") or message.get("webhook_id"))


class Speakers:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._threads: dict[str, Json] = {}
        """Neither a thread's parent nor its privacy ever changes."""

    async def channel_of(self, message: Json) -> Channel:
        """A thread plays as its parent."""
        place: str = message["channel_id"]
        if message.get("channel_type") in (*_PUBLIC_THREADS, _PRIVATE_THREAD):
            place = (await self._thread(place))["parent_id"]
        return Channel(platform=PLATFORM, server=message["guild_id"], id=place)

    def whereabouts(self, channel: Channel, place: str) -> Json:
        """What a live event says of its place, and a message from the history does not."""
        kind = {} if place == channel.id else {"channel_type": _PUBLIC_THREADS[-1]}
        return {"guild_id": channel.server, "channel_id": place, **kind}

    async def _thread(self, place: str) -> Json:
        if place not in self._threads:
            self._threads[place] = await self._place(place)
        return self._threads[place]

    async def _venue_of(self, event: Json, channel: Channel) -> Venue:
        if not event.get("guild_id"):
            return Venue.DIRECT_MESSAGE
        is_open = (
            event["channel_id"] == channel.id or (await self._thread(event["channel_id"]))["type"] in _PUBLIC_THREADS
        )
        return Venue.OPEN if is_open else Venue.PRIVATE_THREAD

    async def is_a_forum(self, channel: Channel) -> bool:
        return (await self._place(channel.id))["type"] in _FORUMS

    async def speaker(self, channel: Channel, user_id: str, event: Json, venue: Venue | None = None) -> Speaker:
        """An event in a server brings the member's roles. For any other, they are asked for now."""
        member = event.get("member")
        user = event.get("author") or (member or {}).get("user")
        if not (member and user):
            member = await self._member(channel, user_id)
            user = member["user"]
        in_thread = event.get("guild_id") and event["channel_id"] != channel.id
        return Speaker(
            account=account_of(user, member),
            channel=channel,
            roles=frozenset([*member["roles"], channel.server]),
            thread=event["channel_id"] if in_thread else None,
            venue=venue or await self._venue_of(event, channel),
            mentioned={each["id"]: account_of(each) for each in event.get("mentions") or ()},
        )

    async def roles(self, channel: Channel) -> list[Json]:
        roles: list[Json] = await self._connection.call("GET", "/guilds/{guild_id}/roles", guild_id=channel.server)
        return roles

    async def manages_server(self, speaker: Speaker) -> bool:
        guild = await self._connection.call("GET", "/guilds/{guild_id}", guild_id=speaker.channel.server)
        held = (int(role["permissions"]) for role in await self.roles(speaker.channel) if role["id"] in speaker.roles)
        return guild["owner_id"] == speaker.account.id or any(bits & (ADMINISTRATOR | _MANAGE_GUILD) for bits in held)

    async def _place(self, place: str) -> Any:
        return await self._connection.call("GET", "/channels/{channel_id}", channel_id=place)

    async def _member(self, channel: Channel, user_id: str) -> Any:
        path = "/guilds/{guild_id}/members/{user_id}"
        try:
            return await self._connection.call("GET", path, guild_id=channel.server, user_id=user_id)
        except Rejected:
            raise Refusal(LEFT_THE_SERVER) from None
